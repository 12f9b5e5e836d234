import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Ridge

import labcode as lc

X = np.sort(np.random.default_rng(0).uniform(0, 3, 15))
X_NEW = np.linspace(0.2, 2.8, 30)


@pytest.mark.parametrize(
    "basis, order, options",
    [
        (lc.Polynomial(), 0, {}),
        (lc.Polynomial(), 4, {}),
        (lc.Fourier(period=4), 2, {}),
        (lc.RadialBasis(), 8, {"penalty": 0.1}),
        (lc.Polynomial(), 40, {"minimum_norm": True}),
    ],
    ids=str,
)
def test_it_matches_scikit_learn_fitted_to_every_point_in_turn(basis, order, options):
    adapted = basis.adapted_to(X)
    model = Ridge(options["penalty"]) if "penalty" in options else LinearRegression()
    model.fit(adapted.design(X, order), np.eye(len(X)))
    smoother = model.predict(adapted.design(X_NEW, order))
    parts = lc.bias_variance(basis, X, np.sin, 0.5, [order], X_NEW, **options)
    assert parts.squared_bias == pytest.approx(np.mean((smoother @ np.sin(X) - np.sin(X_NEW)) ** 2))
    assert parts.variance == pytest.approx(0.25 * np.mean(np.sum(smoother**2, axis=1)))


def test_the_sum_is_the_error_measured_on_fresh_noisy_points():
    rng, orders = np.random.default_rng(1), [5, 0, 2]
    parts = lc.bias_variance(lc.Polynomial(), X, np.sin, 0.5, orders, X_NEW)
    for order, expected in zip(orders, parts.expected_error, strict=True):
        ys, fresh = (np.sin(x)[:, None] + rng.normal(0, 0.5, (len(x), 20_000)) for x in (X, X_NEW))
        curves = np.vander(X_NEW, order + 1) @ np.polyfit(X, ys, order)
        errors = np.mean((fresh - curves) ** 2, axis=0)
        assert abs(errors.mean() - expected) < 4 * errors.std() / np.sqrt(len(errors))


def test_at_the_training_inputs_each_weight_adds_the_same_variance():
    parts = lc.bias_variance(lc.Polynomial(), X, np.sin, 2, range(6), X)
    assert parts.variance == pytest.approx(4 * np.arange(1, 7) / len(X))


def test_the_table_shows_no_rounding_residue():
    parts = lc.bias_variance(lc.Polynomial(), [0, 1, 2, 3], lambda x: x / 3, 1, [1], [0, 1, 2, 3])
    assert parts.table().rows == [("1", "0", "0.5000", "1.000", "1.500")]


@pytest.mark.parametrize(
    "change, message",
    [
        ({"basis": lc.Polynomial}, "with the brackets"),
        ({"truth": np.sin(X)}, "Pass a function"),
        ({"truth": lambda x: 1.0}, r"truth\(x\) has 1"),
        ({"truth": lambda x: x * np.nan}, r"truth\(x\)\[0\] is nan"),
        ({"noise": -1}, "noise is -1"),
        ({"orders": 3}, "orders is 3"),
        ({"orders": [15]}, "needs 16 distinct"),
        ({"x_new": []}, "x_new has no rows"),
        ({"penalty": -1}, "penalty is -1"),
    ],
)
def test_bad_input_is_refused(change, message):
    good = {"basis": lc.Polynomial(), "x": X, "truth": np.sin, "noise": 1, "orders": [2]}
    with pytest.raises(ValueError, match=message):
        lc.bias_variance(**good | {"x_new": X_NEW} | change)
