"""`load_table` against `pandas.read_csv`, which is told the options that `load_table` works out."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pandas as pd

from labcode.data.tables import load_table

MILLION = 1_000_000


def forms():
    """A description, the table, and the options for writing and for reading it."""
    rng = np.random.default_rng(0)
    wide = pd.DataFrame(rng.normal(50, 9, (MILLION, 10)).round(4), columns=list("xyabcdefgh"))
    table = wide[["x", "y"]]
    european = {"sep": ";", "decimal": ",", "encoding": "cp1252"}
    gaps = table.assign(y=table.y.mask(rng.random(MILLION) < 0.01))
    dated = table.assign(x=pd.date_range("2020-01-01", periods=MILLION, freq="min"))
    day_first = {"date_format": "%d/%m/%Y %H:%M"}
    yield "100 rows", table[:100], {}, {}
    yield "a million rows", table, {}, {}
    yield "a million rows, 17 digits", table / 7, {}, {}
    yield "a million rows, ten columns", wide, {}, {"usecols": ["x", "y"]}
    yield "a million rows, decimal commas", table, european, european
    yield "a million rows, blanks between", table, {"sep": " "}, {"sep": r"\s+"}
    yield "a million rows, 1% missing", gaps, {"na_rep": "***"}, {"na_values": "***"}
    yield "a million ISO dates", dated, {}, {"parse_dates": ["x"], "date_format": "ISO8601"}
    yield "a million day-first dates", dated, day_first, {"parse_dates": ["x"], **day_first}


def timed(work, repeats):
    seconds = []
    for _ in range(repeats):
        start = perf_counter()
        result = work()
        seconds.append(perf_counter() - start)
    return result, min(seconds)


def decimal_years(dates):
    days = dates.dt.dayofyear - 1 + (dates - dates.dt.normalize()) / pd.Timedelta("1D")
    return dates.dt.year + days / (365 + dates.dt.is_leap_year)


def measure() -> Iterator[tuple[str, float, str, float]]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for form, table, writing, reading in forms():
            table.to_csv(path, index=False, **writing)
            repeats = 2 if len(table) == MILLION else 20
            data, ours = timed(partial(load_table, path, "x", "y"), repeats)
            frame, theirs = timed(partial(pd.read_csv, path, **reading), repeats)
            frame = frame.dropna()
            x = decimal_years(frame.x) if "parse_dates" in reading else frame.x
            np.testing.assert_allclose([data.x, data.y], [x, frame.y], rtol=1e-14)
            yield f"load_table, {form}", ours, "pandas.read_csv", theirs
