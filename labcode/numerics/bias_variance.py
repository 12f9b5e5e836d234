"""Where the error on new data comes from: bias² + variance + noise.

The training inputs x are fixed and only the noise in y is random, so no simulation is needed.
A fit is linear in y, which makes it the fit to the truth plus the fit to the noise:

- The noise averages to zero, so the mean fit is the fit to the noiseless truth.
- A fit sees y only through Φᵀy. If Φ = QR, the noise has an independent part of variance σ² along
  each column q of Q, and the rest is ignored. So the variance is σ² Σ (fit to q)².
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from labcode.display import ShownAsTable, Table
from labcode.numerics.bases import Basis, as_basis
from labcode.numerics.fitting import fit
from labcode.numerics.inputs import Floats, as_orders, as_pair, as_positive, as_vector
from labcode.numerics.scores import mse


@dataclass(frozen=True, eq=False, repr=False)
class BiasVariance(ShownAsTable):
    """Entry j of each array belongs to `orders[j]`, and is a mean over the new inputs."""

    basis: Basis
    orders: list[int]
    squared_bias: Floats
    variance: Floats
    noise_variance: float

    @property
    def expected_error(self) -> Floats:
        """The MSE on new noisy points, averaged over all training samples."""
        return self.squared_bias + self.variance + self.noise_variance

    def table(self) -> Table:
        above_rounding = self.squared_bias > 1e-12 * self.expected_error
        return Table(
            {
                self.basis.order_label: self.orders,
                "Bias²": self.squared_bias * above_rounding,
                "Variance": self.variance,
                "Noise": [self.noise_variance] * len(self.orders),
                "Expected error": self.expected_error,
            }
        )


def bias_variance(
    basis: Basis,
    x: ArrayLike,
    truth: Callable[[Floats], ArrayLike],
    noise: float,
    orders: Iterable[int],
    x_new: ArrayLike,
    penalty: float = 0.0,
    minimum_norm: bool = False,
) -> BiasVariance:
    """Decompose, exactly, the error at `x_new` of fits to y = truth(x) + independent noise.

    `noise` is a standard deviation. `penalty` and `minimum_norm` are passed to `fit`.
    """
    if not callable(truth):
        raise ValueError(f"truth is {truth!r:.60}. Pass a function of x, such as np.sin.")
    basis, orders = as_basis(basis), as_orders(orders)
    noise_variance = as_positive(noise, "noise", or_zero=True) ** 2
    x, y = as_pair(x, truth(as_vector(x, "x")), ("x", "truth(x)"))
    x_new, y_new = as_pair(x_new, truth(as_vector(x_new, "x_new")), ("x_new", "truth(x_new)"))

    def curve(values: Floats, order: int) -> Floats:
        return fit(basis, x, values, order, penalty, minimum_norm).predict(x_new)

    def variance(order: int) -> float:
        directions = np.linalg.qr(basis.design(x, order)).Q.T
        return noise_variance * sum(float(np.mean(curve(q, order) ** 2)) for q in directions)

    squared_biases = np.array([mse(y_new, curve(y, order)) for order in orders])
    variances = np.array([variance(order) for order in orders])
    return BiasVariance(basis, orders, squared_biases, variances, noise_variance)
