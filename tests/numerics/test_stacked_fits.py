import numpy as np
import pytest

from labcode.numerics.stacked_fits import stacked_weights


def test_it_matches_a_loop_over_repeated_rows():
    rng = np.random.default_rng(0)
    designs, ys = rng.normal(size=(3, 20, 4)), rng.normal(size=(3, 20))
    uses = rng.integers(3, size=(5, 20))
    weights = stacked_weights(designs, ys, uses.astype(float))
    assert weights.shape == (3, 5, 4)
    for sample, fit in np.ndindex(3, 5):
        rows = np.repeat(np.arange(20), uses[fit])
        plain = np.linalg.lstsq(designs[sample, rows], ys[sample, rows])[0]
        assert weights[sample, fit] == pytest.approx(plain)
