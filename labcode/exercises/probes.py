"""Made-up data to try a student's function on. It is well conditioned, so any method agrees."""

import numpy as np

from labcode.numerics.inputs import Floats


def points(rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
    """n noisy points of a curve, spread over [−1, 1] and in no order."""
    x = rng.permutation(np.linspace(-1, 1, n) + rng.uniform(-0.6, 0.6, n) / n)
    return x, 2 + np.sin(2.5 * x) + rng.normal(0, 0.4, n)
