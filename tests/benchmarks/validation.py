"""Cross validation against its peers, on the same data and splits, with equal results.

Every rival starts from x, y and ready-made splits, and builds its design matrix only once.
"""

import tracemalloc
from functools import partial

import numpy as np
from cvmatrix.cvmatrix import CVMatrix
from numpy.testing import assert_allclose
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV

import labcode as lc
from tests.benchmarks.timing import race

FOURIER, POLYNOMIAL = lc.Fourier(period=60), lc.Polynomial()


def plain_design(basis, x, order):
    if basis is POLYNOMIAL:
        return np.polynomial.chebyshev.chebvander(2 * (x - x.min()) / np.ptp(x) - 1, order)
    angles = np.outer(x, 2 * np.pi / basis.period * np.arange(1, order + 1))
    design = np.ones((len(x), 2 * order + 1))
    design[:, 1::2], design[:, 2::2] = np.cos(angles), np.sin(angles)
    return design


def with_lstsq(basis, x, y, orders, splits):
    design, errors = plain_design(basis, x, max(orders)), []
    for train, validation in splits:
        known, held_out, y_known, y_held_out = (
            design[train],
            design[validation],
            y[train],
            y[validation],
        )
        for size in map(basis.size, orders):
            weights = np.linalg.lstsq(known[:, :size], y_known)[0]
            errors.append(np.mean((y_held_out - held_out[:, :size] @ weights) ** 2))
    return np.reshape(errors, (len(splits), -1)).mean(axis=0)


def with_cvmatrix(basis, x, y, orders, splits):
    design, errors = plain_design(basis, x, max(orders)), []
    matrices = CVMatrix(center_X=False, center_Y=False, scale_X=False, scale_Y=False, copy=False)
    matrices.fit(design, y)
    for _, validation in splits:
        (gram, moments), _ = matrices.training_XTX_XTY(validation)
        held_out, y_held_out = design[validation], y[validation]
        for size in map(basis.size, orders):
            weights = np.linalg.solve(gram[:size, :size], moments[:size, 0])
            errors.append(np.mean((y_held_out - held_out[:, :size] @ weights) ** 2))
    return np.reshape(errors, (len(splits), -1)).mean(axis=0)


class FirstColumns(RegressorMixin, BaseEstimator):
    def __init__(self, size=1):
        self.size = size

    def fit(self, design, y):
        self.model_ = LinearRegression(fit_intercept=False).fit(design[:, : self.size], y)
        return self

    def predict(self, design):
        return self.model_.predict(design[:, : self.size])


def with_grid_search(basis, x, y, orders, splits):
    grid, scoring = {"size": [*map(basis.size, orders)]}, "neg_mean_squared_error"
    search = GridSearchCV(FirstColumns(), grid, cv=splits, scoring=scoring, refit=False)
    return -search.fit(plain_design(basis, x, max(orders)), y).cv_results_["mean_test_score"]


def with_labcode(*problem):
    return lc.cross_validate(*problem).mean


def simulated(n):
    rng = np.random.default_rng(n)
    x = rng.uniform(0, 60, n)
    return x, np.sin(x / 5) + rng.normal(0, 0.3, n)


PEERS = {"cvmatrix": with_cvmatrix, "GridSearchCV": with_grid_search, "loop of lstsq": with_lstsq}


def against(peers, work, *problem, splits):
    ours = partial(with_labcode, *problem, splits)
    for name in peers:
        theirs = partial(PEERS[name], *problem, list(splits))
        assert_allclose(ours(), theirs(), rtol=1e-6)
        our_time, their_time = race(ours, theirs, rounds=5 if name == "GridSearchCV" else 11)
        yield work, our_time, name, their_time


def measure():
    crash = lc.load_motorcycle().subset(lc.random_hold_out(94, 0.25)[0][0])
    work, splits = "70 points, 10 × 10 folds, 0–9 harmonics", lc.repeated_k_fold(70, 10, 10)
    yield from against(PEERS, work, FOURIER, crash.x, crash.y, range(10), splits=splits)

    races, splits = lc.load_olympics(), lc.repeated_k_fold(27, 5, 1000)
    work, peers = "Olympic data, 1,000 shuffles of 5-fold", ["loop of lstsq"]
    yield from against(peers, work, POLYNOMIAL, races.x, races.y, range(7), splits=splits)

    for n, k, top in [(3_000, 7, 6), (100_000, 10, 10), (1_000_000, 10, 10)]:
        work, problem = (
            f"{n:,} points, {k} folds, 0–{top} harmonics",
            (*simulated(n), range(top + 1)),
        )
        yield from against(["cvmatrix"], work, FOURIER, *problem, splits=lc.k_fold(n, k))

    for n in [100_000, 1_000_000]:
        x, y = simulated(n)
        ours, theirs = race(
            partial(with_labcode, POLYNOMIAL, x, y, range(21), lc.leave_one_out(n)),
            partial(np.linalg.lstsq, plain_design(POLYNOMIAL, x, 20), y),
        )
        yield f"{n:,} points, leave-one-out, orders 0–20", ours, "one lstsq fit", theirs


def peak_memory():
    """Megabytes, for each scheme and size."""
    for name, splitter in [
        ("10 folds", partial(lc.k_fold, k=10)),
        ("leave-one-out", lc.leave_one_out),
    ]:
        for n in [100_000, 1_000_000]:
            x, y = simulated(n)
            tracemalloc.start()
            with_labcode(POLYNOMIAL, x, y, range(21), splitter(n))
            yield f"{n:,} points, {name}, orders 0–20", tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
