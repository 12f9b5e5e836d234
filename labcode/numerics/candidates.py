"""Which orders the data can support, and which of many scored candidates to keep."""

from collections.abc import Sequence

import numpy as np

from labcode.numerics.bases import Basis
from labcode.numerics.fitting import SUSPECT_CONDITION
from labcode.numerics.inputs import Floats


def supported_orders(basis: Basis, training_xs: Sequence[Floats], most_weights: int) -> list[int]:
    """The orders, of at most `most_weights` weights, that every one of `training_xs` determines.

    Too few distinct x values, or values too crowded to tell apart, both make Φ nearly singular.
    """
    distinct = [np.unique(x) for x in training_xs]

    def determines(x: Floats, order: int) -> bool:
        design = basis.adapted_to(x).columns(x, order)
        low, *_, high = np.linalg.eigvalsh(design.T @ design)  # Squares of Φ's singular values.
        return bool(high < SUSPECT_CONDITION**2 * low)

    orders = [order for order in range(1, most_weights) if basis.size(order) <= most_weights]
    return [0, *(order for order in orders if all(determines(x, order) for x in distinct))]


def simplest_good(sizes: Floats, means: Floats, errors: Floats, rounding: float = 0.0) -> int:
    """The position of the smallest candidate within one standard error of the lowest mean.

    Among those of equal size the lower mean wins, or the first if they differ only by `rounding`.
    """
    best = np.argmin(means)
    good = means <= means[best] + errors[best] + rounding
    smallest = good & (sizes == sizes[good].min())
    return int(np.argmax(smallest & (means <= means[smallest].min() * (1 + 1e-9) + rounding)))
