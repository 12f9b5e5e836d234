"""Lab 01: training error."""

from collections.abc import Iterator

import numpy as np

from labcode.data.bundled import load_olympics
from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.probes import points
from labcode.exercises.question import Option, Question
from labcode.numerics.bases import Polynomial
from labcode.numerics.fitting import fit
from labcode.numerics.inputs import Floats
from labcode.numerics.scores import gaussian_error, mse, training_errors

OLYMPICS = load_olympics()
GRID = np.linspace(1890, 2016, 100)


def powers(z: Floats, order: int) -> Floats:
    return np.vander(z, order + 1, increasing=True)


def weights(Phi: Floats, y: Floats) -> Floats:
    return np.linalg.pinv(Phi) @ y


def curve(z: Floats, y: Floats, order: int, z_new: Floats) -> Floats:
    return fit(Polynomial(), z, y, order).predict(z_new)


def errors(z: Floats, y: Floats, orders: list[int]) -> Floats:
    return training_errors(Polynomial(), z, y, orders)


def paces(order: int, years: Floats) -> Floats:
    return curve(OLYMPICS.x, OLYMPICS.y, order, years)


def rescale(years: Floats) -> Floats:
    return Polynomial().adapted_to(OLYMPICS.x).rescale(years)


def forecasts(year: float = 2040) -> Floats:
    return np.concatenate([paces(order, np.array([year])) for order in range(7)])


def design_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, order in [(6, 2), (9, 4), (5, 1)]:
        yield Probe(f"{n} points at order {order}", points(rng, n)[0], order)
    yield Probe("4 points at order 0, where Φ is one column of ones", points(rng, 4)[0], 0)


def weight_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, order in [(8, 2), (12, 3), (5, 0)]:
        z, y = points(rng, n)
        yield Probe(f"a design matrix of {n} × {order + 1}", powers(z, order), y)


def curve_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, order, new in [(9, 2, 6), (12, 3, 7), (6, 1, 3), (5, 0, 2)]:
        case = f"{n} points, order {order} and {new} new inputs"
        yield Probe(case, *points(rng, n), order, rng.uniform(-1.3, 1.3, new))


def prediction_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n in [5, 12, 3]:
        y = points(rng, n)[1]
        yield Probe(f"{n} predictions", y, y + rng.normal(0.2, 0.7, n))


def order_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, orders in [(12, [0, 1, 2, 3]), (15, [1, 3, 4])]:
        yield Probe(f"{n} points and the orders {orders}", *points(rng, n), orders)


EXERCISES = [
    Exercise(
        "design_matrix",
        reference=powers,
        probes=design_probes,
        success="One row for each point, one column for each power.",
        hints=[
            "Column j is `z**j`, for j from 0 up to and including `order`.",
            "Make the columns in a list comprehension over `range(order + 1)`.",
            "`np.column_stack` sets a list of flat arrays side by side.",
        ],
        mistakes=[
            Mistake(
                "one column short",
                "The powers run from 0 up to and including `order`, and `range(order)` stops "
                "one before that.",
                lambda z, order: powers(z, order)[:, :-1],
            ),
            Mistake(
                "no constant column",
                "Start at the power 0. Without a column of ones, every curve would have to pass "
                "through y = 0 at z = 0.",
                lambda z, order: powers(z, order)[:, 1:],
            ),
            Mistake(
                "powers in reverse",
                "Your highest power comes first. Start with the constant, so that `w[j]` goes with "
                "`z**j`. `np.vander` needs `increasing=True` for that.",
                lambda z, order: powers(z, order)[:, ::-1],
            ),
            Mistake(
                "rows and columns swapped",
                "You have a row for each power. Φ has a row for each point: transpose it.",
                lambda z, order: powers(z, order).T,
            ),
            Mistake(
                "multiples, not powers",
                "Column j holds j times z. A power is written `z**j`.",
                lambda z, order: np.outer(z, range(order + 1)),
            ),
            Mistake(
                "powers start at 1",
                "Your powers run from 1 to `order + 1`. Start at 0, which gives the column of "
                "ones.",
                lambda z, order: powers(z, order + 1)[:, 1:],
            ),
            Mistake(
                "the same power in every column",
                "Every column is `z**order`. The power should be the loop's variable.",
                lambda z, order: powers(z, order)[:, [order] * (order + 1)],
            ),
            Mistake(
                "columns joined end to end",
                "`np.hstack`, `np.append` and `np.concatenate` join flat arrays into one long "
                "one. `np.column_stack` sets them side by side.",
                lambda z, order: powers(z, order).T.ravel(),
            ),
            Mistake(
                "rescaled twice",
                "`z` arrives already rescaled, so take its powers as it is.",
                lambda z, order: powers(rescale(z), order),
            ),
            Mistake(
                "fractions cut off",
                "Your matrix holds integers, so every fraction was cut off. Start from floats, as "
                "`np.zeros` and `np.ones` do.",
                lambda z, order: np.trunc(powers(z, order)),
            ),
        ],
    ),
    Exercise(
        "fit_weights",
        reference=weights,
        probes=weight_probes,
        success="No other weights give a smaller sum of squared residuals.",
        hints=[
            "The normal equations have the form A w = b. What are A and b?",
            "`@` multiplies matrices and `.T` transposes, so ΦᵀΦ is `Phi.T @ Phi`.",
            "`np.linalg.solve(A, b)` returns w. Here b is `Phi.T @ y`.",
        ],
        mistakes=[
            Mistake(
                "only the right-hand side",
                "That is Φᵀy. The equations ΦᵀΦw = Φᵀy still have to be solved for w.",
                lambda Phi, y: Phi.T @ y,
            ),
            Mistake(
                "multiplied, not solved",
                "You multiplied Φᵀy by ΦᵀΦ. To get w alone, that matrix has to be undone.",
                lambda Phi, y: Phi.T @ Phi @ Phi.T @ y,
            ),
            Mistake(
                "divided element by element",
                "`/` divides entry by entry, which does not undo a matrix product. "
                "Use `np.linalg.solve`.",
                lambda Phi, y: (Phi.T @ y) / (Phi.T @ Phi),
            ),
            Mistake(
                "fitted values, not weights",
                "That is Φw, with one value for each point. Return w, with one for each column.",
                lambda Phi, y: Phi @ weights(Phi, y),
            ),
            Mistake(
                "inverted entry by entry",
                "`1 / A` and `A ** -1` invert each entry, which is not the inverse of a matrix. "
                "Use `np.linalg.solve`.",
                lambda Phi, y: (1 / (Phi.T @ Phi)) @ Phi.T @ y,
            ),
            Mistake(
                "everything that lstsq returns",
                "`np.linalg.lstsq` returns four things. The weights are its item `[0]`.",
                lambda Phi, y: np.linalg.lstsq(Phi, y),
            ),
        ],
    ),
    Exercise(
        "fitted_curve",
        reference=curve,
        probes=curve_probes,
        success="The weights come from the data, and the same weights serve any new input.",
        hints=[
            "You need two design matrices: one to fit with and one to predict with.",
            "Get the weights from `design_matrix(z, order)` and `y`.",
            "Multiply `design_matrix(z_new, order)` by those weights, with `@`.",
        ],
        mistakes=[
            Mistake(
                "predictions at the old inputs",
                "These are the fitted values at `z`. Build a second design matrix from `z_new`.",
                lambda z, y, order, z_new: curve(z, y, order, z),
            ),
            Mistake(
                "terms not added up",
                "`*` multiplies entry by entry and leaves a matrix. `@` also adds up each row.",
                lambda z, y, order, z_new: powers(z_new, order) * weights(powers(z, order), y),
            ),
            Mistake(
                "weights in reverse",
                "Your weights start with the constant, but are being used highest power first, "
                "as `np.polyval` and `np.vander` do by default.",
                lambda z, y, order, z_new: np.polyval(weights(powers(z, order), y), z_new),
            ),
            Mistake(
                "weights, not predictions",
                "Those are the weights. Go on to multiply the design matrix of `z_new` by them.",
                lambda z, y, order, z_new: weights(powers(z, order), y),
            ),
            Mistake(
                "new inputs rescaled twice",
                "`z` and `z_new` arrive already rescaled, so use them as they are.",
                lambda z, y, order, z_new: curve(z, y, order, rescale(z_new)),
            ),
        ],
    ),
    Exercise(
        "grid_paces",
        reference=lambda: paces(2, GRID),
        success="New years go through the same rescaling as the training years.",
        hints=[
            "`np.linspace(first, last, count)` makes evenly spaced values, with both ends.",
            "The model was fitted to rescaled years, so pass the grid through `rescale` too.",
        ],
        mistakes=[
            Mistake(
                "grid not rescaled",
                "The weights belong to z, which runs from −1 to 1, and you gave them years "
                "near 2000. Rescale the grid as well.",
                lambda: paces(2, 1954 + 58 * GRID),
            ),
            Mistake(
                "grid rescaled on its own range",
                "Your z runs from exactly −1 to 1, which means 1896 to 2012. A year must get the "
                "same z when you predict as when you fit, so use `rescale`.",
                lambda: paces(2, np.linspace(1896, 2012, 100)),
            ),
            Mistake(
                "a straight line",
                "That is order 1, which has two weights. Order 2 has three.",
                lambda: paces(1, GRID),
            ),
            Mistake(
                "the default number of points",
                "`np.linspace` makes 50 points unless its third argument says otherwise.",
                lambda: paces(2, np.linspace(1890, 2016)),
            ),
            Mistake(
                "years, not paces",
                "That is the grid itself. Go on to predict at it with `fitted_curve`.",
                lambda: GRID,
            ),
            Mistake(
                "the rescaled grid, not paces",
                "That is the rescaled grid. Give it to `fitted_curve` as `z_new`.",
                lambda: rescale(GRID),
            ),
            Mistake(
                "only the grid rescaled",
                "You fitted to the years themselves, and predicted at rescaled ones. Fit to `z`.",
                lambda: paces(2, rescale(GRID)),
            ),
            Mistake(
                "a step of 100",
                "The third argument of `np.arange` is a step. `np.linspace` takes a count.",
                lambda: paces(2, np.arange(1890.0, 2016, 100)),
            ),
            Mistake(
                "one point for each year",
                "Steps of one year give 127 points. `np.linspace` lets you ask for 100.",
                lambda: paces(2, np.arange(1890.0, 2017)),
            ),
            Mistake(
                "one year too far",
                "Unlike `range`, `np.linspace` includes its end point, so stop at 2016.",
                lambda: paces(2, np.linspace(1890, 2017, 100)),
            ),
            Mistake(
                "a cubic",
                "That is order 3. The order is the highest power, not the number of weights.",
                lambda: paces(3, GRID),
            ),
        ],
    ),
    Exercise(
        "mse",
        reference=mse,
        probes=prediction_probes,
        success="From here on it is also available as `lc.mse`.",
        hints=[
            "Read the name backwards: take the errors, square them, take their mean.",
            "`y - predictions` gives all the residuals at once, and `np.mean` averages an array.",
        ],
        mistakes=[
            Mistake(
                "a sum, not a mean",
                "That is the SSE. It grows with the number of points, so divide by that number.",
                lambda y, predictions: np.sum((y - predictions) ** 2),
            ),
            Mistake(
                "RMSE, not MSE",
                "You took a square root. That is a useful number too, but this course uses MSE.",
                lambda y, predictions: np.sqrt(mse(y, predictions)),
            ),
            Mistake(
                "squared after averaging",
                "Averaging first lets positive and negative residuals cancel. Square each first.",
                lambda y, predictions: np.mean(y - predictions) ** 2,
            ),
            Mistake(
                "absolute, not squared",
                "That is the mean absolute error. Square the residuals instead.",
                lambda y, predictions: np.mean(np.abs(y - predictions)),
            ),
            Mistake(
                "a column minus a flat array",
                "Shapes `(n, 1)` and `(n,)` broadcast to an n × n table, which compares every "
                "point with every prediction. Keep both arrays flat.",
                lambda y, predictions: np.mean((y[:, None] - predictions) ** 2),
            ),
            Mistake(
                "not squared",
                "Positive and negative residuals cancel in a plain mean. Square each first.",
                lambda y, predictions: np.mean(y - predictions),
            ),
            Mistake(
                "squared after adding",
                "You squared the sum, in which residuals cancel. Square each one, then add.",
                lambda y, predictions: np.sum(y - predictions) ** 2 / len(y),
            ),
            Mistake(
                "missing brackets",
                "`**` comes before `-`, so only the predictions were squared. Bracket the "
                "difference.",
                lambda y, predictions: np.mean(y - predictions**2),
            ),
            Mistake(
                "squared before subtracting",
                "(a − b)² is not a² − b². Subtract first, and then square.",
                lambda y, predictions: np.mean(y**2 - predictions**2),
            ),
            Mistake(
                "variance of the residuals",
                "`np.var` first subtracts the mean residual, so it would forgive a curve that is "
                "too high everywhere. Average the squares themselves.",
                lambda y, predictions: np.var(y - predictions),
            ),
            Mistake(
                "always 27 points",
                "You divided by 27, which suits only the marathon data. Use `len(y)`.",
                lambda y, predictions: np.sum((y - predictions) ** 2) / 27,
            ),
        ],
    ),
    Exercise(
        "gaussian_error",
        reference=lambda y, predictions: gaussian_error(y, predictions),
        probes=prediction_probes,
        success="Lower is better, and unlike the MSE it can be negative.",
        hints=[
            "Work out three things first: N, the SSE, and σ² = SSE / N.",
            "`np.log` is the natural logarithm. Mind the brackets: `sse / (2 * variance)`.",
        ],
        mistakes=[
            Mistake(
                "σ in the logarithm",
                "The logarithm is of the variance σ², which is SSE / N. No square root is needed.",
                lambda y, p: len(y) / 4 * np.log(mse(y, p)) + len(y) / 2,
            ),
            Mistake(
                "variance squared again",
                "SSE / N is already σ². Do not square it a second time.",
                lambda y, p: len(y) * np.log(mse(y, p)) + len(y) / (2 * mse(y, p)),
            ),
            Mistake(
                "missing brackets",
                "`sse / 2 * variance` multiplies by the variance. Bracket `2 * variance`.",
                lambda y, p: len(y) / 2 * (np.log(mse(y, p)) + mse(y, p) ** 2),
            ),
            Mistake(
                "MSE in place of SSE",
                "The second term has the sum of the squared residuals on top, not their mean.",
                lambda y, p: len(y) / 2 * np.log(mse(y, p)) + 1 / 2,
            ),
            Mistake(
                "the constant left in",
                "That is the whole negative log likelihood. E leaves out (N/2) log 2π.",
                lambda y, p: gaussian_error(y, p) + len(y) / 2 * np.log(2 * np.pi),
            ),
            Mistake(
                "variance about the mean residual",
                "`np.var` first subtracts the mean of the residuals. Here σ² is SSE / N.",
                lambda y, p: gaussian_error(y, p, np.var(y - p)),
            ),
            Mistake(
                "logarithm to base 10",
                "E uses the natural logarithm, which is `np.log`.",
                lambda y, p: len(y) / 2 * (np.log10(mse(y, p)) + 1),
            ),
            Mistake(
                "second term left out",
                "That is the first term of E. Add SSE / (2σ²).",
                lambda y, p: len(y) / 2 * np.log(mse(y, p)),
            ),
            Mistake(
                "variance of y",
                "σ² is the variance of the noise about the curve, SSE / N, and not that of `y`.",
                lambda y, p: gaussian_error(y, p, float(np.var(y))),
            ),
        ],
    ),
    Exercise(
        "training_errors",
        reference=errors,
        probes=order_probes,
        success="One fit and one score for each order.",
        hints=[
            "For each order: fit, predict, score. Collect the scores in a list.",
            "Training error is scored at the training inputs, so `z_new` is `z` itself.",
            "One entry is `mse(y, fitted_curve(z, y, order, z))`.",
        ],
        mistakes=[
            Mistake(
                "only the last order",
                "Each pass of the loop overwrites the one before. Append each score to a list.",
                lambda z, y, orders: errors(z, y, orders)[-1],
            ),
            Mistake(
                "returned inside the loop",
                "The function stops after the first order. Move `return` out of the loop.",
                lambda z, y, orders: errors(z, y, orders)[:1],
            ),
            Mistake(
                "a position for an order",
                "You fitted orders 0, 1, 2, … whatever `orders` holds. Loop over its values.",
                lambda z, y, orders: errors(z, y, list(range(len(orders)))),
            ),
            Mistake(
                "sums, not means",
                "These are SSEs. Divide by the number of points, or use your `mse`.",
                lambda z, y, orders: len(y) * errors(z, y, orders),
            ),
            Mistake(
                "only the first order",
                "That is the first order's score alone. Append each score to a list, and return "
                "the list after the loop.",
                lambda z, y, orders: errors(z, y, orders)[0],
            ),
            Mistake(
                "E, not MSE",
                "Those are values of E. This exercise asks for the MSE.",
                lambda z, y, orders: len(y) / 2 * (np.log(errors(z, y, orders)) + 1),
            ),
            Mistake(
                "compared with the inputs",
                "You compared the predictions with `z`. They are predictions of `y`.",
                lambda z, y, orders: np.array([mse(z, curve(z, y, d, z)) for d in orders]),
            ),
            Mistake(
                "predicted at y",
                "You passed `y` as `z_new`. Predict at the training inputs, `z`.",
                lambda z, y, orders: np.array([mse(y, curve(z, y, d, y)) for d in orders]),
            ),
        ],
    ),
    Exercise(
        "forecasts",
        reference=lambda: forecasts(),
        success="Print them. Would you bet on the model with the lowest training error?",
        hints=[
            "`fitted_curve` wants an array of new inputs, even for one: `np.array([2040])`.",
            "Rescale that array, loop over `range(7)`, and take entry `[0]` of each result.",
        ],
        mistakes=[
            Mistake(
                "year not rescaled",
                "The models were fitted to rescaled years, so 2040 must go through `rescale` too.",
                lambda: forecasts(1954 + 58 * 2040),
            ),
            Mistake(
                "order 6 left out",
                "`range(6)` stops at 5. Orders 0 to 6 are seven models.",
                lambda: forecasts()[:6],
            ),
            Mistake(
                "seven arrays, not seven numbers",
                "The paces are right, but each is inside an array of length 1. Take entry `[0]` "
                "of each prediction.",
                lambda: forecasts()[:, None],
            ),
            Mistake(
                "year rescaled twice",
                "A model that was fitted to the years themselves wants 2040 as it is.",
                lambda: forecasts(rescale(np.array([2040.0]))[0]),
            ),
            Mistake(
                "only the low orders are right",
                "The low orders are right and the high ones are not. That is what rounding does "
                "to a fit on raw years: fit to `z`, and rescale 2040.",
                lambda: np.ravel(
                    [
                        powers(np.array([2040.0]), d) @ weights(powers(OLYMPICS.x, d), OLYMPICS.y)
                        for d in range(7)
                    ]
                ),
                lambda answer: np.allclose(answer[:3], forecasts()[:3], rtol=1e-3),
            ),
        ],
    ),
]

QUESTIONS = {
    "column": Question(
        "Suppose `y` has shape (27, 1), a column, and `predictions` has shape (27,). "
        "What does `np.mean((y - predictions) ** 2)` do?",
        Option(
            "It raises an error, because the shapes differ.",
            "That would be kinder. NumPy stretches a column and a flat array to fit each other, "
            "and carries on.",
        ),
        Option(
            "It returns a wrong number, with no warning.",
            "The difference is a 27 × 27 table of every race minus every prediction, and its mean "
            "looks like a perfectly good MSE.",
            right=True,
        ),
        Option(
            "It returns the MSE, since both hold 27 numbers.",
            "NumPy lines shapes up from the right, so the flat array acts as a row. A column minus "
            "a row is a 27 × 27 table, not 27 residuals.",
        ),
    ),
    "trend": Question(
        "As the order goes from 0 to 6, what will the training error do?",
        Option(
            "Fall, then rise once the curve is too wiggly.",
            "That shape belongs to the error on new data, which you will meet in lab 02. Here "
            "the wiggles are chosen precisely because they bring the curve closer to these points.",
        ),
        Option(
            "Go up and down with no pattern.",
            "The models are not unrelated. Each order can draw every curve that the order below "
            "it can, and that forces a pattern.",
        ),
        Option(
            "Fall or stay level, at every step.",
            "Each order can copy the best curve of the order below, so its own best is at least "
            "as close. That holds for any data at all.",
            right=True,
        ),
    ),
    "raw_years": Question(
        "You skip the rescaling and build Φ from the years themselves, 1896 to 2012. "
        "What happens to the order-5 fit?",
        Option(
            "Nothing: it is the same family of curves.",
            "True on paper. But a computer keeps about 16 digits, and these equations need far "
            "more than that.",
        ),
        Option(
            "NumPy stops with an error.",
            "Now and then it does, with `Singular matrix`, and that is the lucky case. Usually "
            "it returns weights as if nothing were wrong.",
        ),
        Option(
            "You get a plausible curve that is not the best fit.",
            "Rounding swamps the differences between the columns, and the solver returns the "
            "wrong weights without a word.",
            right=True,
        ),
    ),
}
