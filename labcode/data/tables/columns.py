"""Turn the x and y columns into floats, as dates or as numbers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from labcode.data.tables.body import Body
from labcode.data.tables.dates import DATE, PACKED_DATE, as_years
from labcode.data.tables.layout import MISSING, is_value
from labcode.data.tables.numbers import as_numbers, settle_mark
from labcode.numerics.inputs import Floats

# What instruments and archives write for "no measurement".
NINES = [99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999]
MISSING_CODES = [-9.99, -99, -99.9, *NINES, *(-code for code in NINES)]


@dataclass
class Converter:
    """Axis 0 is x and axis 1 is y."""

    body: Body
    labels: list[str]
    separator: str
    decimal: str | None
    day_first: bool | None
    date_format: str | None
    missing: Sequence[float] | None
    notes: list[str] = field(default_factory=list)

    def values(self, axis: int) -> Floats:
        """NaN marks a cell that is not a value."""
        cells = self.body.columns[axis]
        sample = list(islice(filter(is_value, map(str.strip, cells)), 50))
        dates = [cell for cell in sample if DATE.match(cell)]
        if axis == 0 and sample[1:] and all(map(PACKED_DATE.fullmatch, sample)):
            dates = sample
        if 2 * len(dates) > len(sample) or (self.date_format and axis == 0):
            self.notes.append(f"The dates in {self.labels[axis]!r} are now decimal years.")
            # "May" does not show whether months are abbreviated.
            example = min(dates, key=lambda date: "may" in date.lower(), default="")
            return as_years(cells, example, self.date_format, self.day_first)
        other = self.body.columns[1 - axis]
        return as_numbers(cells, self.decimal or settle_mark(cells, other, self.separator))

    def refuse_unreadable(self, axis: int, values: Floats, partners: Floats) -> None:
        """Stop at a measurement such as <0.1 or (4.5): leaving those out would bias the rest."""
        for row in np.flatnonzero(np.isnan(values) & ~np.isnan(partners)):
            cell = self.body.columns[axis][row].strip()
            if re.search(r"\d", cell) and not MISSING.fullmatch(cell):
                raise ValueError(
                    f"Line {self.body.lines[row]} has {cell!r} in {self.labels[axis]!r}, which is "
                    "not written like the other values. Correct the cell, or empty it to leave "
                    "the row out."
                )

    def is_measured(self, axis: int, values: Floats) -> NDArray[np.bool_]:
        """Stops at a value such as -999 that lies further from the others than they spread."""
        codes = MISSING_CODES if self.missing is None else self.missing
        coded, read = np.isin(values, np.asarray(codes, float)), ~np.isnan(values)
        if self.missing is not None:
            return read & ~coded
        others = values[read & ~coded]
        for code in np.unique(values[coded]) if len(others) > 1 else ():
            if max(others.min() - code, code - others.max()) > np.ptp(others):
                raise ValueError(
                    f"{code:g} in {self.labels[axis]!r} looks like a code for a missing value. "
                    f"Pass missing=[{code:g}] to leave those rows out, or missing=[] to keep them."
                )
        return read
