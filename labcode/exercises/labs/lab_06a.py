"""Lab 06a: bias and variance."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate

import numpy as np

from labcode.data.simulated import Simulation
from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.probes import points
from labcode.exercises.question import Option, Question
from labcode.numerics.bases import Polynomial
from labcode.numerics.bias_variance import bias_variance
from labcode.numerics.fitting import fit
from labcode.numerics.inputs import Floats, Indices

WORLD = Simulation()


def fits(x: Floats, ys: Floats, order: int, grid: Floats) -> Floats:
    basis = Polynomial().adapted_to(x)
    weights = np.linalg.lstsq(basis.design(x, order), ys.T)[0]
    return np.asarray(basis.design(grid, order) @ weights, float).T


def squared_bias(curves: Floats, truth: Floats) -> float:
    return float(np.mean((curves.mean(axis=0) - truth) ** 2))


def variance(curves: Floats) -> float:
    return float(curves.var(axis=0).mean())


@cache
def order_5_parts() -> tuple[float, float]:
    """Bias² and variance."""
    xs, ys = WORLD.samples(20, 1000, evenly=True)
    curves = fits(xs[0], ys, 5, WORLD.grid)
    return squared_bias(curves, WORLD.truth(WORLD.grid)), variance(curves)


def order_5_error(noise_term: float = WORLD.noise**2) -> float:
    return sum(order_5_parts()) + noise_term


def exact_order_5_error() -> float:
    x = np.linspace(0, 1, 20)
    parts = bias_variance(Polynomial(), x, WORLD.truth, WORLD.noise, [5], WORLD.grid)
    return float(parts.expected_error[0])


def refits(x: Floats, y: Floats, order: int, grid: Floats, draws: list[Indices]) -> Floats:
    return np.array([fit(Polynomial(), x[rows], y[rows], order).predict(grid) for rows in draws])


def compounded(draws: list[Indices]) -> list[Indices]:
    """The rows fitted to if each draw is taken from the resample before it."""
    return list(accumulate(draws, lambda rows, draw: rows[draw]))


def smallest_weights(Phi: Floats, y: Floats) -> Floats:
    return np.asarray(np.linalg.lstsq(Phi, y)[0], float)


def fit_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for samples, n, order, new in [(4, 9, 2, 6), (3, 12, 3, 5), (2, 7, 1, 4)]:
        x, y = points(rng, n)
        case = f"{samples} samples of {n} points, order {order} and a grid of {new}"
        yield Probe(case, x, y + rng.normal(0, 0.5, (samples, n)), order, rng.uniform(-1, 1, new))


def bias_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for count, size in [(5, 5), (3, 8), (7, 4)]:
        truth = points(rng, size)[1]
        curves = truth + rng.normal(0.2, 0.6, size) + rng.normal(0, 0.7, (count, size))
        yield Probe(f"{count} curves on a grid of {size}", curves, truth)


def variance_probes(rng: np.random.Generator) -> Iterator[Probe]:
    return (Probe(probe.case, probe.arguments[0]) for probe in bias_probes(rng))


def bootstrap_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for count, n, order, new in [(4, 16, 2, 6), (3, 20, 3, 5), (2, 12, 1, 4)]:
        draws = [rng.integers(n, size=n) for _ in range(count)]
        case = f"{count} resamples of {n} points, order {order} and a grid of {new}"
        yield Probe(case, *points(rng, n), order, rng.uniform(-1, 1, new), draws)


def wide_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, columns in [(3, 7), (4, 9), (2, 6)]:
        Phi = rng.normal(size=(n, columns))
        yield Probe(f"a {n} × {columns} design matrix", Phi, points(rng, n)[1])


EXERCISES = [
    Exercise(
        "many_fits",
        reference=fits,
        probes=fit_probes,
        success="Along a row you follow one curve. Down a column you see the fits disagree.",
        hints=[
            "`for y in ys` gives one sample at a time. Each needs a fit of its own.",
            "`lc.fit(lc.Polynomial(), x, y, order)` returns a model, which can `predict`.",
            "Collect each model's predictions at `grid` in a list, and pass it to `np.array`.",
        ],
        mistakes=[
            Mistake(
                "rows and columns swapped",
                "You have a column for each sample. Give each a row, as `ys` does.",
                lambda x, ys, order, grid: fits(x, ys, order, grid).T,
            ),
            Mistake(
                "predictions at the old inputs",
                "These are the fitted values at `x`. Predict at `grid`, to see between the points.",
                lambda x, ys, order, grid: fits(x, ys, order, x),
            ),
            Mistake(
                "one curve for all the samples",
                "That is the mean curve. Keep the fits apart: their differences are the point.",
                lambda x, ys, order, grid: fits(x, ys, order, grid).mean(axis=0),
            ),
            Mistake(
                "returned inside the loop",
                "The function stops after the first sample. Move `return` out of the loop.",
                lambda x, ys, order, grid: fits(x, ys[:1], order, grid),
            ),
            Mistake(
                "only the first curve",
                "That is the first sample's curve alone. Collect a curve for each sample, and "
                "return them all after the loop.",
                lambda x, ys, order, grid: fits(x, ys, order, grid)[0],
            ),
            Mistake(
                "one sample fitted again and again",
                "Every row is the fit to the first sample. Give each fit its own row of `ys`.",
                lambda x, ys, order, grid: fits(x, ys[[0] * len(ys)], order, grid),
            ),
            Mistake(
                "curves joined end to end",
                "`np.append` and `extend` join the curves into one long row. Use a list's "
                "`append`, which keeps them apart.",
                lambda x, ys, order, grid: fits(x, ys, order, grid).ravel(),
            ),
        ],
    ),
    Exercise(
        "mean_squared_bias",
        reference=squared_bias,
        probes=bias_probes,
        success="Averaging the curves first cancels their scatter, and leaves what they share.",
        hints=[
            "First find the mean curve: one value for each column of `curves`.",
            "`axis=0` averages down the rows. Then you need the MSE of that curve against `truth`.",
        ],
        mistakes=[
            Mistake(
                "squared before averaging the curves",
                "That is each curve's own distance from the truth, which holds the variance as "
                "well. Average the curves first, and compare that one curve with the truth.",
                lambda curves, truth: np.mean((curves - truth) ** 2),
            ),
            Mistake(
                "squared after averaging over the grid",
                "Too high in one place and too low in another would cancel. Square the gap at "
                "each grid point, and then average over the grid.",
                lambda curves, truth: np.mean(curves - truth) ** 2,
            ),
            Mistake(
                "one mean for the whole table",
                "Without an `axis`, `mean` gives one number. You need a mean at each grid point.",
                lambda curves, truth: np.mean((curves.mean() - truth) ** 2),
            ),
            Mistake(
                "a sum, not a mean",
                "A sum grows with the size of the grid. Take the mean over the grid points.",
                lambda curves, truth: len(truth) * squared_bias(curves, truth),
            ),
            Mistake(
                "not squared",
                "Square the gap at each grid point, or gaps of opposite sign will cancel.",
                lambda curves, truth: np.mean(curves - truth),
            ),
            Mistake(
                "not averaged over the grid",
                "That is the bias² at each grid point. Take their mean, to get one number.",
                lambda curves, truth: (curves.mean(axis=0) - truth) ** 2,
            ),
            Mistake(
                "absolute values",
                "It is squared errors that add up, so square each gap in place of taking its size.",
                lambda curves, truth: np.abs(curves.mean(axis=0) - truth).mean(),
            ),
        ],
    ),
    Exercise(
        "mean_variance",
        reference=variance,
        probes=variance_probes,
        success="Notice that it never needed the truth. Section 4 makes use of that.",
        hints=[
            "At one grid point, the curves' values are one column. How much do they vary?",
            "`np.var` takes an `axis`. Find a variance for each column, and average those.",
        ],
        mistakes=[
            Mistake(
                "variance along each curve",
                "That measures how much each curve rises and falls along x. You want how much "
                "the curves differ from each other at the same x: down the rows.",
                lambda curves: variance(curves.T),
            ),
            Mistake(
                "variance of the whole table",
                "That also counts the rise and fall along x, which even identical curves have. "
                "Take a variance at each grid point, and then the mean of those.",
                lambda curves: curves.var(),
            ),
            Mistake(
                "standard deviation",
                "That is a standard deviation. It is squared errors that add up, so use variances.",
                lambda curves: curves.std(axis=0).mean(),
            ),
            Mistake(
                "divided by one less",
                "Dividing by one less than the number of curves has its uses, but here the parts "
                "must add up exactly. Take the plain mean of the squares.",
                lambda curves: curves.var(axis=0, ddof=1).mean(),
            ),
            Mistake(
                "a sum, not a mean",
                "A sum grows with the size of the grid. Take the mean over the grid points.",
                lambda curves: curves.var(axis=0).sum(),
            ),
            Mistake(
                "not averaged over the grid",
                "That is the variance at each grid point. Take their mean, to get one number.",
                lambda curves: curves.var(axis=0),
            ),
            Mistake(
                "variance of the mean curve",
                "Averaging the curves first removes the disagreement that you want to measure. "
                "Take the variances first, and their mean second.",
                lambda curves: curves.mean(axis=0).var(),
            ),
            Mistake(
                "squared after averaging",
                "Square each standard deviation before you average over the grid, not after.",
                lambda curves: curves.std(axis=0).mean() ** 2,
            ),
        ],
    ),
    Exercise(
        "order_5_error",
        reference=order_5_error,
        success="Print it, and hold it against the order-5 row of the table below.",
        hints=[
            "Start with the curves: your `many_fits`, on `x` and `ys`, at order 5 and on `grid`.",
            "Add three terms. `world.noise` is σ, and the formula needs σ².",
        ],
        mistakes=[
            Mistake(
                "noise left out",
                "That is the distance from the true curve. New points are noisy too: add σ².",
                lambda: order_5_error(0),
            ),
            Mistake(
                "noise not squared",
                "`world.noise` is a standard deviation. The other terms are squares, so square it.",
                lambda: order_5_error(WORLD.noise),
            ),
            Mistake(
                "the exact value",
                "That is the exact value, for endless samples. Estimate it from the 1,000 in `ys`.",
                exact_order_5_error,
            ),
            Mistake(
                "bias left out, or squared twice",
                "Bias² is tiny at this order, but it counts. Add what `mean_squared_bias` returns "
                "as it is: it is squared already.",
                lambda: order_5_error() - order_5_parts()[0],
            ),
            Mistake(
                "variance left out",
                "That is the error of the mean fit. One sample gives you one fit, so add the "
                "variance.",
                lambda: order_5_error() - order_5_parts()[1],
            ),
            Mistake(
                "variance squared",
                "A variance is a mean of squares already. Add it as it is.",
                lambda: order_5_error() - order_5_parts()[1] + order_5_parts()[1] ** 2,
            ),
            Mistake(
                "rounded",
                "That agrees to a few decimal places. Assign the sum itself, with no rounding.",
                lambda: round(order_5_error(), 4),
                shown_by=lambda error: error in [round(order_5_error(), n) for n in range(2, 7)],
            ),
        ],
    ),
    Exercise(
        "bootstrap_fits",
        reference=refits,
        probes=bootstrap_probes,
        success="Many curves from one sample, with no use of the truth.",
        hints=[
            "Each item of `draws` is an array of row numbers. Make one fit for each item.",
            "`x[rows]` picks those rows, repeats included. Pick the same rows of `y`.",
        ],
        mistakes=[
            Mistake(
                "only y resampled",
                "Each y has been parted from its x, which destroys the pattern. Resample both.",
                lambda x, y, order, grid, draws: fits(x, y[np.array(draws)], order, grid),
            ),
            Mistake(
                "only x resampled",
                "Each x has been parted from its y, which destroys the pattern. Resample both.",
                lambda x, y, order, grid, draws: np.array(
                    [fit(Polynomial(), x[rows], y, order).predict(grid) for rows in draws]
                ),
            ),
            Mistake(
                "repeats dropped",
                "A row that is drawn twice must count twice, so that a resample has N rows. "
                "Index with the row numbers as they are, not with a mask or a set.",
                lambda x, y, order, grid, draws: refits(
                    x, y, order, grid, [np.unique(rows) for rows in draws]
                ),
            ),
            Mistake(
                "nothing resampled",
                "Every curve is the fit to the whole sample. Fit to the rows of each draw.",
                lambda x, y, order, grid, draws: fits(x, np.tile(y, (len(draws), 1)), order, grid),
            ),
            Mistake(
                "rows and columns swapped",
                "You have a column for each resample. Give each a row, as in `many_fits`.",
                lambda x, y, order, grid, draws: refits(x, y, order, grid, draws).T,
            ),
            Mistake(
                "the sample overwritten",
                "`x = x[rows]` replaces the sample, so the next draw resamples a resample. Leave "
                "`x` and `y` as they are, and give the picked rows new names.",
                lambda x, y, order, grid, draws: refits(x, y, order, grid, compounded(draws)),
            ),
        ],
    ),
    Exercise(
        "smallest_weights",
        reference=smallest_weights,
        probes=wide_probes,
        success="`np.linalg.lstsq` and `np.linalg.pinv` make this same choice, without saying so.",
        hints=[
            "Substituting gives ΦΦᵀa = y: N equations in N unknowns.",
            "Solve that for a with `np.linalg.solve`, and then turn a into w.",
        ],
        mistakes=[
            Mistake(
                "stopped at a",
                "That is a, with one entry for each point. The weights are Φᵀa.",
                lambda Phi, y: np.linalg.solve(Phi @ Phi.T, y),
            ),
            Mistake(
                "y in place of a",
                "Φᵀy does not pass through the points. First solve for the a that makes Φw = y.",
                lambda Phi, y: Phi.T @ y,
            ),
            Mistake(
                "exact, but not the shortest",
                "These weights pass through every point, but shorter ones do too. With more "
                "weights than points ΦᵀΦ is singular, so the normal equations cannot choose.",
                lambda Phi, y: np.pad(smallest_weights(Phi[:, :-1], y), (0, 1)),
                shown_by=lambda w, Phi, y: (
                    np.allclose(Phi @ w, y) and not np.allclose(w, smallest_weights(Phi, y))
                ),
            ),
            Mistake(
                "multiplied, not solved",
                "ΦΦᵀa = y has to be solved for a. You multiplied y by ΦΦᵀ.",
                lambda Phi, y: Phi.T @ Phi @ Phi.T @ y,
            ),
        ],
    ),
]

QUESTIONS = {
    "mean_fit": Question(
        "You fit order 1 to each of 1,000 samples and average the lines. Then you do the same "
        "with the wiggly curves of order 12. Which average is closer to the truth?",
        Option(
            "Order 1, since its fits are steadier.",
            "They are steady, but they all make the same mistake. An average of straight lines "
            "is a straight line, and the truth is a wave.",
        ),
        Option(
            "Order 12, by a long way.",
            "Each curve wiggles after its own sample's noise, so the wiggles cancel in the "
            "average. The lines all share one mistake, which no averaging removes.",
            right=True,
        ),
        Option(
            "Neither: both averages reach the truth.",
            "Averaging removes only the errors that differ from sample to sample. Every line "
            "fails to bend, so their average fails too.",
        ),
    ),
    "perfect": Question(
        "Suppose a fit happened to equal the truth exactly. With σ = 0.3, what would its MSE be "
        "on new points?",
        Option(
            "0.00",
            "It has no bias and no variance, but the new points do not lie on the truth. Each "
            "brings noise of its own.",
        ),
        Option(
            "0.30",
            "That is the typical size of a residual. The MSE is the mean of their squares.",
        ),
        Option(
            "0.09",
            "Its residuals would be the new points' noise, whose mean square is σ². No model "
            "can expect to do better.",
            right=True,
        ),
    ),
    "beyond": Question(
        "Order 19 passes through all 20 points, and its expected error is enormous. The "
        "minimum-norm fit of order 30 passes through them too. What is its expected error?",
        Option(
            "Far lower than that of order 19.",
            "Order 19 has just one way through the points, however wild. Order 30 has endless "
            "ways, and takes the one with the smallest weights.",
            right=True,
        ),
        Option(
            "The same, as it passes through the same points.",
            "They agree at the 20 training inputs. New points fall between those, where the two "
            "curves are free to differ.",
        ),
        Option(
            "Higher still, as it has more weights to overfit with.",
            "That holds for most of the curves that order 30 could draw through the points. But "
            "it is made to take the one with the smallest weights, which is a tame one.",
        ),
    ),
}
