import numpy as np
import pytest

import labcode as lc
from labcode.numerics.candidates import simplest_good, supported_orders


def test_the_poorest_training_part_sets_the_limit():
    parts = [np.arange(20.0), np.repeat([0.0, 1, 3, 7], 50)]
    assert supported_orders(lc.Polynomial(), parts, 13) == [0, 1, 2, 3]
    assert supported_orders(lc.Fourier(30), parts, 13) == [0, 1]
    assert supported_orders(lc.Fourier(30), parts[:1], 6) == [0, 1, 2]
    assert supported_orders(lc.Fourier(1), parts, 13) == [0]
    assert supported_orders(lc.Polynomial(), [np.ones(5)], 13) == [0]


@pytest.mark.parametrize("basis", [lc.Polynomial(), lc.RadialBasis(), lc.Fourier(50)], ids=repr)
def test_an_order_is_supported_if_its_design_is_well_conditioned(basis):
    rng = np.random.default_rng(0)
    for _ in range(30):
        x = rng.lognormal(0, rng.uniform(0.1, 4), rng.integers(2, 30))
        supported = supported_orders(basis, [x], 13)
        for order in (order for order in range(13) if basis.size(order) <= 13):
            condition = np.linalg.cond(basis.design(x, order))
            if order in supported:
                assert condition < 1.1e6
                lc.fit(basis, x, x, order)
            else:
                assert condition > 0.9e6 or basis.size(order) > len(x)


def test_on_one_basis_the_choice_is_the_one_standard_error_rule():
    for seed in range(10):
        data = lc.Simulation().sample(25, seed)
        result = lc.cross_validate(lc.Polynomial(), data.x, data.y, range(8), lc.k_fold(25))
        position = simplest_good(np.arange(1, 9), result.mean, result.standard_error)
        assert position == result.best_within_one_se


def test_equal_sizes_go_to_the_lower_mean_but_rounding_does_not_decide():
    sizes, errors = np.array([2, 2, 2, 5]), np.ones(4)
    assert simplest_good(sizes, np.array([1.9, 1.5, 1.5 - 1e-14, 1]), errors) == 1
