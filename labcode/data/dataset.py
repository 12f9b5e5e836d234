"""A data set: x and y, with the words that describe them."""

import re

import numpy as np
from numpy.typing import ArrayLike

from labcode.display import ShownAsTable, Table
from labcode.numerics.inputs import as_pair

ROWS_SHOWN = 5


class Dataset(ShownAsTable):
    """Flat float arrays `x` and `y`, and their axis labels.

    `groups` says which subject each row belongs to. `notes` are sentences that whoever looks at
    the data must see, such as which rows of a file were left out.
    """

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        x_label: str = "x",
        y_label: str = "y",
        name: str = "Data",
        groups: ArrayLike | None = None,
        notes: tuple[str, ...] = (),
    ) -> None:
        self.x, self.y = as_pair(x, y)
        self.x_label, self.y_label, self.name, self.notes = x_label, y_label, name, notes
        self.groups = None if groups is None else np.ravel(groups)
        if self.groups is not None and len(self.groups) != len(self):
            raise ValueError(
                f"groups has {len(self.groups)} values and x has {len(self)}. "
                "Pass one group for every row."
            )

    def __len__(self) -> int:
        return len(self.x)

    @property
    def mse_label(self) -> str:
        """An axis label for squared errors, with the unit that ends `y_label` if it has one."""
        unit = re.search(r"\(([^()]+)\)$", self.y_label)
        if not unit:
            return "MSE"
        return f"MSE, {unit[1]}²" if unit[1].isalpha() else f"MSE, ({unit[1]})²"

    def subset(self, rows: ArrayLike) -> "Dataset":
        """The rows picked by indices or by a True/False mask."""
        rows = np.asarray(rows)
        groups = None if self.groups is None else self.groups[rows]
        return Dataset(self.x[rows], self.y[rows], self.x_label, self.y_label, self.name, groups)

    def table(self) -> Table:
        """The first rows."""
        columns = {
            f"x: {self.x_label}": [f"{value:.12g}" for value in self.x[:ROWS_SHOWN]],
            f"y: {self.y_label}": [f"{value:.6g}" for value in self.y[:ROWS_SHOWN]],
        }
        if self.groups is not None:
            columns["group"] = [str(group) for group in self.groups[:ROWS_SHOWN]]
        shown = f", of which these are the first {ROWS_SHOWN}" if len(self) > ROWS_SHOWN else ""
        return Table(columns, " ".join([f"{self.name}: {len(self):,} rows{shown}.", *self.notes]))
