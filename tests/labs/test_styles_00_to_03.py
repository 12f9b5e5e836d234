"""Labs 00 to 03 as a newcomer might answer them, rightly and wrongly."""

import random

import numpy as np
import pytest
from numpy.linalg import inv, lstsq, pinv, solve

import labcode as lc
from labcode.exercises.checker import check
from labcode.exercises.lab import Lab

EXERCISES = {name: e for n in ["00", "01", "02", "03"] for name, e in Lab(n).exercises.items()}
DATA = lc.load_olympics()
X, Y, GRID = DATA.x, DATA.y, np.linspace(1890, 2016, 100)


def by_polyfit(x, y, order, new):
    return np.polyval(np.polyfit(x, y, order), new)


def by_course(x, y, order, new):
    return lc.fit(lc.Polynomial(), x, y, order).predict(new)


def by_raw_powers(x, y, order, new):
    return np.vander(new, order + 1) @ lstsq(np.vander(x, order + 1), y)[0]


def hold_out_errors(curve):
    return lambda x, y, t, v, orders: [lc.mse(y[v], curve(x[t], y[t], d, x[v])) for d in orders]


def loo_errors(curve):
    return lambda x, y, orders: np.mean(
        [hold_out_errors(curve)(x, y, *split, orders) for split in lc.leave_one_out(len(x))], axis=0
    )


def held_out_e(curve):
    def answer(x, y, t, v, order):
        variance = lc.mse(y[t], curve(x[t], y[t], order, x[t]))
        return lc.gaussian_error(y[v], curve(x[t], y[t], order, x[v]), variance)

    return answer


def cut(rows, size):
    return rows[size:], rows[:size]


RIGHT = [
    ("fastest_pace", sorted(Y)[0]),
    ("design_matrix", np.polynomial.polynomial.polyvander),
    ("design_matrix", lambda z, order: z[:, None] ** np.arange(order + 1)),
    ("fit_weights", lambda Phi, y: inv(Phi.T @ Phi) @ Phi.T @ y),
    ("fit_weights", lambda Phi, y: lstsq(Phi, y)[0]),
    ("fitted_curve", by_polyfit),
    ("grid_paces", by_polyfit(X, Y, 2, GRID)),
    ("mse", lambda y, p: np.linalg.norm(y - p) ** 2 / y.size),
    ("gaussian_error", lambda y, p: len(y) / 2 * (np.log(lc.mse(y, p)) + 1)),
    ("forecasts", [by_course(X, Y, d, 2040)[0] for d in range(7)]),
    ("hold_out_errors", hold_out_errors(by_polyfit)),
    ("best_order", lambda orders, errors: orders[list(errors).index(min(errors))]),
    ("held_out_e", held_out_e(by_polyfit)),
    ("random_split", lambda n, size, rng: cut(random.Random(n).sample(range(n), n), size)),
    ("loo_errors", loo_errors(by_polyfit)),
    ("leverages", lambda Phi: [row @ solve(Phi.T @ Phi, row) for row in Phi]),
]

WRONG = [
    ("fastest_pace", 3.0, "rounded"),
    (
        "design_matrix",
        lambda z, d: np.hstack([z**j for j in range(d + 1)]),
        "columns joined end to end",
    ),
    ("fit_weights", lambda Phi, y: lstsq(Phi, y), "everything that lstsq returns"),
    ("fit_weights", lambda Phi, y: (Phi.T @ Phi) ** -1 @ Phi.T @ y, "inverted entry by entry"),
    ("grid_paces", by_polyfit(X, Y, 2, (GRID - 1954) / 58), "only the grid rescaled"),
    ("mse", lambda y, p: sum(y - p) ** 2 / len(y), "squared after adding"),
    ("forecasts", [by_course(X, Y, d, 2040) for d in range(7)], "seven arrays, not seven numbers"),
    (
        "forecasts",
        [by_raw_powers(X, Y, d, [2040.0])[0] for d in range(7)],
        "only the low orders are right",
    ),
    (
        "random_split",
        lambda n, size, rng: cut(np.random.default_rng(42).permutation(n), size),
        "a seed of its own",
    ),
    ("random_split", lambda n, size, rng: lc.random_hold_out(n, size / n)[0], "a seed of its own"),
    ("leverages", lambda Phi: (Phi @ pinv(Phi)).sum(axis=0), "row sums"),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_a_correct_style_passes(name, answer):
    assert all(check(EXERCISES[name], answer, seed).passed for seed in range(3))


@pytest.mark.parametrize(("name", "answer", "mistake"), WRONG)
def test_a_beginners_mistake_is_named(name, answer, mistake):
    assert check(EXERCISES[name], answer).mistake == mistake


@pytest.mark.parametrize("solution", [hold_out_errors, held_out_e, loo_errors])
def test_powers_of_raw_years_are_refused(solution):
    verdict = check(EXERCISES[solution.__name__], solution(by_raw_powers))
    assert not verdict.passed and "rescaling" in verdict.message


def test_best_order_must_take_the_array_that_hold_out_errors_may_return():
    verdict = check(EXERCISES["best_order"], lambda ds, errors: ds[errors.index(min(errors))])
    assert not verdict.passed and "NumPy array" in verdict.message
