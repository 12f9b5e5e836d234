import numpy as np
import pytest
from scipy.integrate import quad
from scipy.optimize import minimize_scalar
from scipy.stats import multivariate_normal, norm
from sklearn.linear_model import Ridge
from sklearn.mixture import GaussianMixture

import labcode as lc

DATA = lc.Simulation().sample(25)
X, Y = DATA.x, DATA.y
MODELS = [(lc.Polynomial(), 4), (lc.Fourier(period=1.5), 2), (lc.RadialBasis(), 7)]
each_model = pytest.mark.parametrize(("basis", "order"), MODELS, ids=repr)
each_score = pytest.mark.parametrize("score", [lc.aic, lc.bic, lc.gcv, lc.log_evidence])


def hat_matrix(basis, order, penalty):
    """Column i is scikit-learn's fit to a y that is 1 in row i and 0 elsewhere."""
    columns = basis.design(X, order)[:, 1:]
    return Ridge(penalty, solver="svd").fit(columns, np.eye(len(X))).predict(columns)


@each_model
@pytest.mark.parametrize("penalty", [0, 0.01, 30])
def test_the_scores_follow_from_scikit_learns_hat_matrix(basis, order, penalty):
    hat, n = hat_matrix(basis, order, penalty), len(X)
    df, residuals = np.trace(hat), Y - hat @ Y
    deviance = -2 * norm.logpdf(residuals, scale=np.sqrt(np.mean(residuals**2))).sum()
    arguments = basis, X, Y, order, penalty
    assert lc.degrees_of_freedom(basis, X, order, penalty) == pytest.approx(df)
    assert lc.gcv(*arguments) == pytest.approx(n * residuals @ residuals / (n - df) ** 2)
    assert lc.aic(*arguments) == pytest.approx(deviance + 2 * (df + 1))
    assert lc.bic(*arguments) == pytest.approx(deviance + np.log(n) * (df + 1))


def test_a_constant_has_scikit_learns_aic_and_bic_for_one_gaussian():
    gaussian = GaussianMixture(reg_covar=0).fit(Y[:, None])
    assert lc.aic(lc.Polynomial(), X, Y, 0) == pytest.approx(gaussian.aic(Y[:, None]))
    assert lc.bic(lc.Polynomial(), X, Y, 0) == pytest.approx(gaussian.bic(Y[:, None]))


def test_gcv_is_loo_when_the_leverages_are_equal():
    basis, x = lc.Fourier(period=25), np.arange(25)
    loo = lc.cross_validate(basis, x, Y, [3], lc.leave_one_out(25)).mean[0]
    assert lc.gcv(basis, x, Y, 3) == pytest.approx(loo)


def test_degrees_of_freedom_fall_from_the_rank_to_one():
    dfs = [lc.degrees_of_freedom(lc.RadialBasis(), [0, 1, 2, 2], 9, 10.0**k) for k in range(-9, 10)]
    assert (dfs[0], dfs[-1]) == pytest.approx((3, 1))
    assert (np.diff(dfs) < 0).all()


@pytest.mark.parametrize(
    ("basis", "order"), [*MODELS, (lc.Polynomial(), 0), (lc.RadialBasis(), 40)], ids=repr
)
def test_the_evidence_is_the_marginal_density_at_the_best_noise_variance(basis, order):
    columns, penalty = basis.design(X, order)[:, 1:], 0.3
    shape = np.eye(len(X)) + columns @ columns.T / penalty

    def surprise(log_variance):
        density = multivariate_normal(cov=np.exp(log_variance) * shape).pdf
        return -np.log(quad(lambda intercept: density(Y - intercept), -9, 9, epsabs=0)[0])

    best = minimize_scalar(surprise, bounds=(-4, 1), options={"xatol": 1e-4})
    assert lc.log_evidence(basis, X, Y, order, penalty) == pytest.approx(-best.fun)


@each_score
def test_units_and_offsets_do_not_change_the_ranking(score):
    def ranking(x, y):
        return np.argsort([score(lc.Polynomial(), x, y, order, 0.1) for order in range(8)])

    assert (ranking(X, Y) == ranking(1900 + 100 * X[::-1], 1e6 + 1e-3 * Y[::-1])).all()


@each_score
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((lc.Polynomial, X, Y, 2, 1), "with the brackets"),
        ((lc.Polynomial(), X, Y[1:], 2, 1), "x has 25 values and y has 24"),
        ((lc.Polynomial(), X, Y * np.nan, 2, 1), r"y\[0\] is nan"),
        ((lc.Polynomial(), X, Y, -1, 1), "order is -1"),
        ((lc.Polynomial(), X, Y, 2, -1), "penalty.* is -1"),
    ],
)
def test_bad_input_is_refused(score, arguments, message):
    with pytest.raises(ValueError, match=message):
        score(*arguments)


@pytest.mark.parametrize("score", [lc.aic, lc.bic, lc.gcv])
def test_a_model_that_fits_any_y_is_refused(score):
    with pytest.raises(ValueError, match="spends all 3 degrees of freedom"):
        score(lc.Polynomial(), [0, 1, 2], [1, 5, 2], 2)


@pytest.mark.parametrize(("score", "penalty"), [(lc.aic, 0), (lc.bic, 0), (lc.log_evidence, 1)])
def test_data_without_noise_has_no_likelihood(score, penalty):
    with pytest.raises(ValueError, match="fits y exactly"):
        score(lc.Polynomial(), X, 0.1 + (0 if penalty else 3) * X, 1, penalty)


def test_the_evidence_needs_a_prior():
    with pytest.raises(ValueError, match="width of the prior, is 0"):
        lc.log_evidence(lc.Polynomial(), X, Y, 2, 0)


def test_degrees_of_freedom_refuse_an_undetermined_model():
    with pytest.raises(ValueError, match="order 3 needs 4 distinct x values"):
        lc.degrees_of_freedom(lc.Polynomial(), [1, 1, 2, 2, 3, 3], 3)
