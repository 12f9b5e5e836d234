"""Cross validation over orders and penalties together."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from labcode.display import ShownAsTable, Table
from labcode.numerics.bases import Basis, as_basis
from labcode.numerics.fitting import ridge_weights
from labcode.numerics.inputs import Floats, as_orders, as_pair, as_positive, require_memory
from labcode.numerics.splits import AnySplits, Splits, as_splits
from labcode.numerics.validation import CrossValidation, cross_validate


@dataclass(frozen=True, eq=False, repr=False)
class Grid(ShownAsTable):
    """`results[j]` is the cross validation of all the `orders` at `penalties[j]`."""

    orders: list[int]
    penalties: list[float]
    results: list[CrossValidation]

    @cached_property
    def mean(self) -> Floats:
        """`mean[i, j]` is the mean validation MSE of `orders[i]` at `penalties[j]`."""
        return np.column_stack([result.mean for result in self.results])

    @property
    def best(self) -> tuple[int, float]:
        """The (order, penalty) with the lowest mean. A tie goes to the larger penalty."""
        j = self._best_column(self.mean.min(axis=0))
        return self.results[j].best, self.penalties[j]

    def _best_column(self, means: Floats) -> int:
        return min(range(len(means)), key=lambda j: (means[j], -self.penalties[j]))

    def table(self) -> Table:
        """The best penalty for each order."""
        first, best = self.results[0], self.best[0]
        columns: dict[str, Iterable[object]] = {
            first.basis.order_label: self.orders,
            "Best penalty": [f"{self.penalties[self._best_column(row)]:.3g}" for row in self.mean],
            "Validation MSE": self.mean.min(axis=1),
            "": ["← lowest" if order == best else "" for order in self.orders],
        }
        return Table(columns, f"{self.mean.size:,} candidates on {first.splits!r}.")


def cross_validate_grid(
    basis: Basis,
    x: ArrayLike,
    y: ArrayLike,
    orders: Iterable[int],
    splits: AnySplits,
    penalties: Iterable[float],
) -> Grid:
    """`cross_validate` at each of the `penalties`, on the same `splits`, in little more time."""
    basis, (x, y), orders = as_basis(basis), as_pair(x, y), as_orders(orders)
    splits, penalties = as_splits(splits, len(x)), as_penalties(penalties)
    ridge = np.array([penalty for penalty in penalties if penalty])
    tables = iter(_ridge_errors(basis, x, y, orders, splits, ridge) if len(ridge) else ())
    results = [
        CrossValidation(basis, orders, splits, next(tables), rounding=0.0)
        if penalty
        else cross_validate(basis, x, y, orders, splits)
        for penalty in penalties
    ]
    return Grid(orders, penalties, results)


def as_penalties(penalties: Iterable[float]) -> list[float]:
    """One or more candidate penalties, in the caller's sequence."""
    listed = list(penalties) if isinstance(penalties, Iterable) else []
    if not listed:
        raise ValueError(f"penalties is {penalties}. List the candidates, such as [0.01, 0.1, 1].")
    return [as_positive(penalty, "penalty", or_zero=True) for penalty in listed]


def _ridge_errors(
    basis: Basis, x: Floats, y: Floats, orders: list[int], splits: Splits, penalties: Floats
) -> Floats:
    """The validation MSEs, of shape (penalties, splits, orders). One SVD serves each penalty."""
    shape = len(penalties), len(splits), len(orders)
    require_memory(
        shape[0] * (shape[1] * shape[2] + 2 * len(x)) + 4 * len(x) * basis.size(max(orders)),
        f"Scoring {len(penalties):,} penalties and orders up to {max(orders):,}",
    )
    errors = np.empty(shape)
    with np.errstate(all="ignore"):
        for split, (train, validation) in enumerate(splits):
            adapted = basis.adapted_to(x[train])
            for j, order in enumerate(orders):
                design = adapted.columns(x, order)
                weights = ridge_weights(design[train], y[train], penalties)
                residuals = y[validation] - weights @ design[validation].T
                errors[:, split, j] = np.mean(residuals**2, axis=1)
    return errors
