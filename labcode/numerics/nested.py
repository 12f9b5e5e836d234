"""Nested cross validation: score the whole procedure of choosing a model and fitting it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from labcode.display import ShownAsTable, Table, number
from labcode.numerics.bases import Basis, as_basis
from labcode.numerics.fitting import Model, fit
from labcode.numerics.grid import Grid, as_penalties, cross_validate_grid
from labcode.numerics.inputs import Floats, as_orders, as_pair
from labcode.numerics.scores import mse
from labcode.numerics.splits import AnySplits, Splits, as_splits
from labcode.numerics.splitters import k_fold


@dataclass(frozen=True, eq=False, repr=False)
class NestedCrossValidation(ShownAsTable):
    """On outer split s, `searches[s]` chose `models[s]`, which then had the MSE `errors[s]`."""

    splits: Splits
    searches: list[Grid]
    models: list[Model]
    errors: Floats

    @property
    def mean(self) -> float:
        """The nested estimate of the error on new data."""
        return float(self.errors.mean())

    @property
    def choices(self) -> list[tuple[int, float]]:
        """The (order, penalty) that each outer split chose."""
        return [search.best for search in self.searches]

    def table(self) -> Table:
        orders, penalties = zip(*self.choices, strict=True)
        columns: dict[str, Iterable[object]] = {
            "Outer split": range(len(self.splits)),
            self.models[0].basis.order_label: orders,
            "Penalty": [f"{penalty:.3g}" for penalty in penalties],
            "Winner's inner MSE": [search.mean.min() for search in self.searches],
            "Outer MSE": self.errors,
        }
        if not any(self.searches[0].penalties):
            del columns["Penalty"]
        return Table(columns, f"{self.splits!r}. Nested MSE: {number(self.mean)}.")


def nested_cross_validate(
    basis: Basis,
    x: ArrayLike,
    y: ArrayLike,
    orders: Iterable[int],
    splits: AnySplits,
    penalties: Iterable[float] = (0.0,),
    inner: Callable[[int], AnySplits] = k_fold,
) -> NestedCrossValidation:
    """For each outer split: choose and refit on its training part alone, and score on the rest.

    The choice is by cross validation on `inner(n)`, where the training part has n rows. The
    default is shuffled 5-fold; `leave_one_out` and `lambda n: k_fold(n, k=10)` are others.
    """
    basis, (x, y), orders = as_basis(basis), as_pair(x, y), as_orders(orders)
    splits, penalties = as_splits(splits, len(x)), as_penalties(penalties)
    if not callable(inner):
        raise ValueError(
            f"inner is {inner!r:.60}. Pass a function that splits any number of rows, such as "
            "lambda n: k_fold(n, k=5)."
        )
    searches, models, errors = [], [], []
    for split, (train, held_out) in enumerate(splits):
        try:
            inner_splits = inner(len(train))
            search = cross_validate_grid(basis, x[train], y[train], orders, inner_splits, penalties)
        except ValueError as error:
            raise ValueError(f"In the inner loop of outer split {split}: {error}") from None
        model = fit(basis, x[train], y[train], *search.best)
        searches.append(search)
        models.append(model)
        errors.append(mse(y[held_out], model.predict(x[held_out])))
    return NestedCrossValidation(splits, searches, models, np.array(errors))
