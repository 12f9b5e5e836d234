"""Turn a column of dates into decimal years."""

import re
import warnings

import pandas as pd
from pandas.tseries.api import guess_datetime_format

from labcode.data.years import decimal_years
from labcode.numerics.inputs import Floats

MONTHS = "january february march april may june july august september october november december"
MONTH = "|".join(f"{name}|{name[:3]}" for name in MONTHS.split())
YEAR_FIRST = r"\d{4}(?:[-/]\d\d?\b|\.\d\d?\.\d)"
YEAR_LAST = r"\d\d?([-/.])\d\d?\1\d\d"
WORDED = rf"(?:[a-z]+,? )?(?:\d+[-/. ]*)?(?:{MONTH})[-/., ]*\d|\d{{4}}[- ](?:{MONTH})\b"
DATE = re.compile(rf"(?i)(?:{YEAR_FIRST}|{YEAR_LAST}|{WORDED}|\d\d?[-/]\d{{4}}\b)")
PACKED_DATE = re.compile(r"(1[89]|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])")
ABOVE_12 = r"(?:1[3-9]|2\d|3[01])"


def as_years(
    cells: list[str], example: str, date_format: str | None, day_first: bool | None
) -> Floats:
    """Decimal years in UTC; NaN where there is no date."""
    texts = [text if text not in ("now", "today") else "" for text in map(str.strip, cells)]
    short_year = "%y" in date_format if date_format else not re.search(r"\d{4}", example)
    if date_format:
        day_first = False
    elif re.match(YEAR_LAST, example) and not (short_year and day_first is None):
        day_first = settle_order("\n".join(texts), example, day_first)
    elif short_year:
        raise ValueError(
            f"In {example!r} it is unclear which part is the year. Pass day_first=True for "
            "31/12/24, day_first=False for 12/31/24, or a date_format such as '%d-%b-%y'."
        )
    else:
        day_first = False  # Or pandas would read 2024/01/02 as the first of February.
    if re.match(r"\d{4}-\d\d-\d\d", example):
        date_format = date_format or "ISO8601"
    example = re.sub(r"\d+(:[\d:]+ ?)[AP]M", r"01\1AM", example)  # pandas cannot guess from 1 PM.
    with warnings.catch_warnings(action="ignore"):
        date_format = date_format or guess_datetime_format(example, dayfirst=day_first) or "mixed"
    if date_format == "mixed":  # This would find a date in almost any text.
        texts = [text if DATE.match(text) else "" for text in texts]
    dates = pd.to_datetime(texts, format=date_format, dayfirst=day_first, errors="coerce", utc=True)
    if short_year and dates.max() > pd.Timestamp.now("UTC") + pd.Timedelta(days=1):
        raise ValueError(
            f"The century of {texts[dates.argmax()]!r} is unclear. Save the years with four digits."
        )
    return decimal_years(dates.tz_localize(None).to_numpy().astype("datetime64[us]"))


def settle_order(text: str, example: str, day_first: bool | None) -> bool:
    """Whether the day comes before the month. Only a day above 12 can show it."""
    first = re.search(rf"\n({ABOVE_12}[-/.]\d\d?[-/.].*)", "\n" + text)
    second = re.search(rf"\n(\d\d?[-/.]{ABOVE_12}[-/.].*)", "\n" + text)
    if day_first is None and not first and not second:
        raise ValueError(
            f"In {example!r} and every other date, the day could be the month. "
            "Pass day_first=True or day_first=False."
        )
    day_first = bool(first) if day_first is None else day_first
    if against := second if day_first else first:
        raise ValueError(
            f"The dates are being read with day_first={day_first}, which {against[1]!r} "
            "contradicts. Correct that date, or pass the other order."
        )
    return day_first
