import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import model_selection as sk
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import labcode as lc

rng = np.random.default_rng(0)
X = rng.uniform(-1, 1, 43)
Y = np.sin(3 * X) + rng.normal(0, 0.3, 43)
GROUPS = rng.choice(list("abcdefghijk"), 43)
SPLITTERS = [
    (lc.k_fold(43, 5, shuffle=False), sk.KFold(5)),
    (lc.k_fold(43, 4, seed=3), sk.KFold(4, shuffle=True, random_state=3)),
    (
        lc.repeated_k_fold(43, 5, 3, seed=1),
        sk.RepeatedKFold(n_splits=5, n_repeats=3, random_state=1),
    ),
    (lc.leave_one_out(43), sk.LeaveOneOut()),
    (lc.random_hold_out(43, 0.33, seed=2), sk.ShuffleSplit(1, test_size=0.33, random_state=2)),
    (lc.grouped_k_fold(GROUPS, 4, seed=5), sk.GroupKFold(4, shuffle=True, random_state=5)),
    (lc.forward_chaining(43, 3, gap=2), sk.TimeSeriesSplit(3, gap=2)),
    (lc.forward_chaining(43, 4, size=5), sk.TimeSeriesSplit(4, test_size=5)),
]


@pytest.mark.parametrize(("ours", "theirs"), SPLITTERS, ids=lambda value: type(value).__name__)
def test_the_same_splits_and_errors(ours, theirs):
    splits = list(theirs.split(X, groups=GROUPS if isinstance(theirs, sk.GroupKFold) else None))
    assert [[*map(sorted, s)] for s in ours] == [[*map(sorted, s)] for s in splits]
    pipeline = make_pipeline(PolynomialFeatures(3), LinearRegression())
    scores = sk.cross_val_score(
        pipeline, X[:, None], Y, cv=splits, scoring="neg_mean_squared_error"
    )
    for given in (ours, iter(splits)):
        errors = lc.cross_validate(lc.Polynomial(), X, Y, [3], given).errors
        assert_allclose(errors[:, 0], -scores, rtol=1e-8)


def test_the_radial_basis_is_gaussian():
    centres = np.array([[0.5], [1.5], [2.5]])
    design = lc.RadialBasis(span=(0, 3)).design(X, 3)
    assert_allclose(design, np.c_[np.ones(43), rbf_kernel(X[:, None], centres, gamma=0.5)])


def test_the_fourier_columns_are_cos_then_sin():
    angle = 2 * np.pi * X / 0.7
    waves = [wave(j * angle) for j in range(1, 31) for wave in (np.cos, np.sin)]
    assert_allclose(lc.Fourier(0.7).design(X, 30).T, [np.ones(43), *waves], atol=1e-12)


@pytest.mark.parametrize("penalty", [1e-4, 0.5, 1e4])
@pytest.mark.parametrize("order", [1, 8, 60])
def test_ridge_leaves_the_intercept_unpenalised(order, penalty):
    theirs = Ridge(penalty).fit(lc.RadialBasis().design(X, order)[:, 1:], Y + 50)
    ours = lc.fit(lc.RadialBasis(), X, Y + 50, order, penalty=penalty)
    assert_allclose(ours.weights, [theirs.intercept_, *theirs.coef_], rtol=1e-6, atol=1e-8)


def test_minimum_norm_only_on_request():
    x, y = np.linspace(0, 1, 8), Y[:8]
    theirs = LinearRegression().fit(lc.Polynomial().design(x, 20)[:, 1:], y)
    ours = lc.fit(lc.Polynomial(), x, y, 20, minimum_norm=True)
    assert_allclose(ours.weights, [theirs.intercept_, *theirs.coef_], atol=1e-9)
    with pytest.raises(ValueError, match="needs 21 distinct"):
        lc.fit(lc.Polynomial(), x, y, 20)


def test_a_bootstrap_validates_on_the_rows_it_never_drew():
    splits = lc.bootstrap(43, 300)
    assert all(len(t) == 43 and set(v) == set(range(43)) - set(t) for t, v in splits)
    assert np.mean([len(v) for _, v in splits]) == pytest.approx(43 * (42 / 43) ** 43, rel=0.03)


def test_leverages_are_the_diagonal_of_the_hat_matrix():
    design = np.vander(X, 4)
    assert_allclose(lc.leverages(lc.Polynomial(), X, 3), np.diag(design @ np.linalg.pinv(design)))
