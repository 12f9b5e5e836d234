"""Labs 06a to 07b as a newcomer might answer them, rightly and wrongly."""

import statistics

import numpy as np
import pytest
from numpy.linalg import inv, lstsq, pinv, solve

import labcode as lc
from labcode.exercises.checker import check

EXERCISES = {
    name: exercise
    for number in ["06a", "06b", "07a", "07b"]
    for name, exercise in lc.open_lab(number).exercises.items()
}
WORLD = lc.Simulation()


def curve(x, y, order, new):
    return np.polyval(np.polyfit(x, y, order), new)


def many_fits(x, ys, order, grid):
    return (np.vander(grid, order + 1) @ lstsq(np.vander(x, order + 1), ys.T)[0]).T


CURVES = many_fits(np.linspace(0, 1, 20), WORLD.samples(20, 1000, evenly=True)[1], 5, WORLD.grid)
BIAS, VARIANCE = lc.mse(WORLD.truth(WORLD.grid), CURVES.mean(0)), CURVES.var(0).mean()


def overwriting(x, y, order, grid, draws):
    curves = []
    for rows in draws:
        x, y = x[rows], y[rows]
        curves.append(curve(x, y, order, grid))
    return curves


def two_errors(x, y, order, size, train, validation):
    squares = (y - curve(x[train][:size], y[train][:size], order, x)) ** 2
    return np.array([squares[train[:size]].mean(), squares[validation].mean()])


def medians(carry_over):
    def answer(x, y, order, sizes, splits):
        errors = []
        for size in sizes:
            errors = errors if carry_over else []
            errors += [two_errors(x, y, order, size, *split)[1] for split in splits]
            yield statistics.median(errors)

    return answer


def overtaking(inputs):
    def errors(n):
        problem = lc.Polynomial(), inputs(n), WORLD.truth, WORLD.noise, [3, 9], WORLD.grid
        return lc.bias_variance(*problem).expected_error

    return next(n for n in np.arange(20, 201, 20) if errors(n).argmin())


def bumps(exponent):
    return lambda x, centres, w: [[1] + [np.exp(exponent(a - c, w)) for c in centres] for a in x]


def flat_d(Phi):
    return np.array([0] + [1] * (Phi.shape[1] - 1))


def middle(Phi, penalty):
    return Phi.T @ Phi + penalty * np.diag(flat_d(Phi))


def ridge(Phi, y, penalty):
    return pinv(middle(Phi, penalty)) @ Phi.T @ y


def ridge_by_refits(Phi, y, penalty):
    splits = lc.leave_one_out(len(y))
    return np.mean([(y[v] - Phi[v] @ ridge(Phi[t], y[t], penalty)) ** 2 for t, v in splits])


def whole_hat(Phi, y, penalty):
    hat = Phi @ inv(middle(Phi, penalty)) @ Phi.T
    return np.mean(((y - hat @ y) / (1 - hat)) ** 2)


def criteria(log):
    def answer(y, predictions, n_weights):
        misfit = 2 * lc.gaussian_error(y, predictions) + len(y) * log(2 * np.pi)
        return misfit + (n_weights + 1) * np.array([2, log(len(y))])

    return answer


def procedure(x, y, orders, x_new, pick=min):
    def loo(order):
        splits = lc.leave_one_out(len(x))
        return np.mean([(y[v] - curve(x[t], y[t], order, x[v])) ** 2 for t, v in splits])

    return list(curve(x, y, pick(orders, key=loo), x_new))


RIGHT = [
    ("many_fits", many_fits),
    ("mean_squared_bias", lambda curves, truth: lc.mse(truth, sum(curves) / len(curves))),
    ("mean_variance", lambda curves: np.mean((curves**2).mean(0) - curves.mean(0) ** 2)),
    ("order_5_error", BIAS + VARIANCE + 0.09),
    ("bootstrap_fits", lambda x, y, d, grid, draws: [curve(x[r], y[r], d, grid) for r in draws]),
    ("smallest_weights", lambda Phi, y: pinv(Phi) @ y),
    ("rule_of_thumb", lambda noise, d, n: noise**2 * (1 + np.array([-1, 1]) * (d + 1) / n)),
    ("errors_at_size", two_errors),
    ("median_curve", medians(carry_over=False)),
    ("pessimism", lambda noise, d, n, k: noise**2 * (d + 1) / (n * (k - 1))),
    ("bias_and_spread", lambda a, b: [a.mean() - b.mean(), statistics.pstdev(a - b)]),
    ("overtaking_size", overtaking(lambda n: WORLD.sample(n, evenly=True).x)),
    ("bump_matrix", bumps(lambda gap, w: -(gap**2) / (2 * w**2))),
    ("ridge_weights", ridge),
    ("best_pair", lambda e, orders, ps: [orders[e.min(1).argmin()], ps[e.min(0).argmin()]]),
    ("effective_df", lambda Phi, penalty: np.trace(solve(middle(Phi, penalty), Phi.T @ Phi))),
    ("gcv", lambda y, fitted, df: len(y) * sum((y - fitted) ** 2) / (len(y) - df) ** 2),
    ("ridge_loo", ridge_by_refits),
    ("aic_and_bic", criteria(np.log)),
    ("average_winner", lambda scores: sum(map(min, scores)) / len(scores)),
    ("choose_and_fit", procedure),
    (
        "nested_errors",
        lambda x, y, ds, splits: [lc.mse(y[h], procedure(x[t], y[t], ds, x[h])) for t, h in splits],
    ),
    ("inner_rows", lambda train, splits: [[[train[i] for i in p] for p in s] for s in splits]),
]

WRONG = [
    ("many_fits", "only the first curve", lambda x, ys, d, grid: curve(x, ys[0], d, grid)),
    ("mean_variance", "variance of the mean curve", lambda curves: np.var(curves.mean(0))),
    ("order_5_error", "bias left out, or squared twice", BIAS**2 + VARIANCE + 0.09),
    ("order_5_error", "rounded", round(BIAS + VARIANCE + 0.09, 3)),
    ("bootstrap_fits", "the sample overwritten", overwriting),
    (
        "rule_of_thumb",
        "no brackets at all",
        lambda noise, d, n: (noise**2 * (1 - d + 1 / n), noise**2 * (1 + d + 1 / n)),
    ),
    (
        "errors_at_size",
        "validation rows cut too",
        lambda x, y, d, size, train, held: two_errors(x, y, d, size, train, held[:size]),
    ),
    ("median_curve", "errors carried over", medians(carry_over=True)),
    ("bias_and_spread", "bias squared", lambda a, b: (np.mean(a - b) ** 2, np.std(a - b))),
    ("overtaking_size", "too late", overtaking(lambda n: (np.arange(n) + 0.5) / n)),
    ("overtaking_size", "too late", overtaking(lambda n: WORLD.sample(n).x)),
    ("bump_matrix", "multiplied by the width", bumps(lambda gap, w: -(gap**2) / 2 * w**2)),
    ("bump_matrix", "the half squared too", bumps(lambda gap, w: (-0.5 * gap / w) ** 2)),
    (
        "ridge_weights",
        "D is a flat array",
        lambda Phi, y, penalty: solve(Phi.T @ Phi + penalty * flat_d(Phi), Phi.T @ y),
    ),
    ("gcv", "N of the crash data", lambda y, fitted, df: lc.mse(y, fitted) / (1 - df / 94) ** 2),
    ("ridge_loo", "the whole hat matrix", whole_hat),
    ("aic_and_bic", "every logarithm to base 10", criteria(np.log10)),
    ("choose_and_fit", "the highest error", lambda *given: procedure(*given, pick=max)),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT, ids=[name for name, _ in RIGHT])
def test_another_style_passes(name, answer):
    assert check(EXERCISES[name], answer).passed


@pytest.mark.parametrize(("name", "mistake", "answer"), WRONG, ids=[row[1] for row in WRONG])
def test_a_beginners_mistake_is_named(name, mistake, answer):
    assert check(EXERCISES[name], answer).mistake == mistake
