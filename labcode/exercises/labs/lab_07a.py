"""Lab 07a: regularisation."""

from collections.abc import Iterator

import numpy as np

from labcode.data.bundled import load_motorcycle
from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.probes import points
from labcode.exercises.question import Option, Question
from labcode.numerics.bases import RadialBasis
from labcode.numerics.inputs import Floats
from labcode.numerics.scores import mse


def bumps(x: Floats, centres: Floats, width: float) -> Floats:
    return np.column_stack([np.ones(len(x)), np.exp(-0.5 * ((x[:, None] - centres) / width) ** 2)])


def penalised(Phi: Floats, penalty: float, intercept: float = 0.0) -> Floats:
    """ΦᵀΦ + λD. `intercept` is the top-left entry of D."""
    return Phi.T @ Phi + penalty * np.diag([intercept] + [1.0] * (Phi.shape[1] - 1))


def solver(Phi: Floats, penalty: float, intercept: float = 0.0) -> Floats:
    """The matrix that turns y into weights."""
    return np.asarray(np.linalg.solve(penalised(Phi, penalty, intercept), Phi.T), float)


def weights_with(D: Floats, Phi: Floats, y: Floats, penalty: float) -> Floats:
    return np.asarray(np.linalg.solve(Phi.T @ Phi + penalty * D, Phi.T @ y), float)


def ones_but(index: int, *shape: int) -> Floats:
    """An array of ones, with a 0 at `index` of its flattened entries."""
    return (np.arange(np.prod(shape)) != index).reshape(shape).astype(float)


def leverages(Phi: Floats, penalty: float, intercept: float = 0.0) -> Floats:
    return np.diag(Phi @ solver(Phi, penalty, intercept))


def best_pair(errors: Floats, orders: list[int], penalties: list[float]) -> tuple[int, float]:
    i, j = divmod(int(errors.argmin()), len(penalties))
    return orders[i], penalties[j]


def gcv(y: Floats, predictions: Floats, df: float) -> float:
    return mse(y, predictions) / (1 - df / len(y)) ** 2


def residuals(Phi: Floats, y: Floats, penalty: float) -> Floats:
    return y - Phi @ solver(Phi, penalty) @ y


def left_out(Phi: Floats, y: Floats, penalty: float) -> Floats:
    return residuals(Phi, y, penalty) / (1 - leverages(Phi, penalty))


def ridge_loo(Phi: Floats, y: Floats, penalty: float) -> float:
    return float(np.mean(left_out(Phi, y, penalty) ** 2))


def bump_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, count, width in [(7, 3, 0.6), (5, 8, 1.5), (4, 1, 0.8)]:
        case = f"{n} points and {count} bump(s) of width {width}"
        yield Probe(case, points(rng, n)[0], rng.uniform(-1, 1, count), width)


def ridge_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, order, penalty in [(12, 3, 0.3), (9, 5, 2.0), (15, 2, 0.05)]:
        x, y = points(rng, n)
        case = f"a {n} × {order + 1} design matrix and a penalty of {penalty}"
        yield Probe(case, RadialBasis().design(x, order), y, penalty)


def freedom_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for probe in ridge_probes(rng):
        Phi, _, penalty = probe.arguments
        yield Probe(probe.case, Phi, penalty)


def table_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for orders, penalties, cell in [
        ([4, 8, 12], [0.01, 0.1, 0.5, 3.0, 10.0], (1, 3)),
        ([20, 5, 10, 15], [7.0, 0.2], (2, 0)),
        ([3, 6, 9], [0.3, 1.5, 30.0], (0, 2)),
    ]:
        errors = rng.uniform(4, 5, (len(orders), len(penalties)))
        errors[cell[0]] += 3  # The winner's row is poor on average,
        errors[:, cell[1]] += 3  # and so is its column.
        errors[cell] = rng.uniform(2, 3)
        yield Probe(f"a {len(orders)} × {len(penalties)} table", errors, orders, penalties)


def gcv_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, df in [(10, 3.4), (25, 7.0), (6, 1.5)]:
        y = points(rng, n)[1]
        yield Probe(f"{n} points and df = {df}", y, y + rng.normal(0.2, 0.7, n), df)


EXERCISES = [
    Exercise(
        "bump_matrix",
        reference=bumps,
        probes=bump_probes,
        success="`lc.RadialBasis()` builds this matrix, and places the centres for you.",
        hints=[
            "Make one column for each centre `c`. It depends on `(x - c) / width`.",
            "Square that, multiply by −0.5, and apply `np.exp`.",
            "Put `np.ones(len(x))` at the front of the list of columns, then `np.column_stack`.",
        ],
        mistakes=[
            Mistake(
                "no constant column",
                "Start with a column of ones. Bumps fade to 0, so without it the curve would be "
                "pulled to 0 wherever there is no bump.",
                lambda x, c, width: bumps(x, c, width)[:, 1:],
            ),
            Mistake(
                "constant last",
                "Put the column of ones first. The next exercise relies on `w[0]` being the "
                "intercept.",
                lambda x, c, width: np.roll(bumps(x, c, width), -1, axis=1),
            ),
            Mistake(
                "no half",
                "The factor ½ in the exponent is missing, which makes each bump too narrow.",
                lambda x, c, width: bumps(x, c, width) ** 2,
            ),
            Mistake(
                "width not squared",
                "Divide the distance by the width first, and then square the whole ratio.",
                lambda x, c, width: bumps(x, c, np.sqrt(width)),
            ),
            Mistake(
                "no minus sign",
                "Your columns grow away from their centres. The exponent needs its minus sign.",
                lambda x, c, width: 1 / bumps(x, c, width),
            ),
            Mistake(
                "rows and columns swapped",
                "You have a row for each bump. Φ has a row for each point: transpose it.",
                lambda x, c, width: bumps(x, c, width).T,
            ),
            Mistake(
                "multiplied by the width",
                "`/ 2 * width**2` divides by 2 and then multiplies by the squared width. Bracket "
                "everything that you mean to divide by.",
                lambda x, c, width: bumps(x, c, 1 / width),
            ),
            Mistake(
                "only the centre divided",
                "`x - c / width` divides only `c`. Bracket `x - c`.",
                lambda x, c, width: bumps(x, c / width, 1),
            ),
            Mistake(
                "the half squared too",
                "Squaring the −½ as well loses its minus sign. Square only the ratio.",
                lambda x, c, width: bumps(x, c, width) ** -0.5,
            ),
            Mistake(
                "square outside the exponential",
                "You squared the result of `np.exp`. The square belongs inside it, on the ratio.",
                lambda x, c, width: np.c_[np.ones(len(x)), np.exp((c - x[:, None]) / width)],
            ),
        ],
    ),
    Exercise(
        "ridge_weights",
        reference=lambda Phi, y, penalty: solver(Phi, penalty) @ y,
        probes=ridge_probes,
        success="One extra term in the normal equations is all that it takes.",
        hints=[
            "D is square, with a row for each column of `Phi`. `np.eye` makes an identity matrix.",
            "Set `D[0, 0]` to 0, so that the intercept goes free.",
            "Solve as in lab 01, with `penalty * D` added to the matrix on the left.",
        ],
        mistakes=[
            Mistake(
                "intercept penalised",
                "You penalised every weight, the intercept too. The fit would then depend on where "
                "the zero of y happens to be. The top-left entry of D is 0.",
                lambda Phi, y, penalty: solver(Phi, penalty, intercept=1) @ y,
            ),
            Mistake(
                "penalty added everywhere",
                "Adding a number to a matrix adds it to every entry. It belongs on the diagonal.",
                lambda Phi, y, penalty: np.linalg.solve(Phi.T @ Phi + penalty, Phi.T @ y),
            ),
            Mistake(
                "no penalty",
                "These are the plain least-squares weights. Add λD to ΦᵀΦ before you solve.",
                lambda Phi, y, penalty: solver(Phi, 0) @ y,
            ),
            Mistake(
                "penalty squared",
                "The weights are squared in the penalty term, but λ itself is not.",
                lambda Phi, y, penalty: solver(Phi, penalty**2) @ y,
            ),
            Mistake(
                "penalty subtracted",
                "Subtracting λD rewards large weights. Add it.",
                lambda Phi, y, penalty: solver(Phi, -penalty) @ y,
            ),
            Mistake(
                "penalty times N",
                "Some books add the penalty to the MSE, which makes it N times stronger. Here it "
                "is added to the SSE, so N does not appear.",
                lambda Phi, y, penalty: solver(Phi, len(y) * penalty) @ y,
            ),
            Mistake(
                "D is a flat array",
                "A flat array is added to every row of ΦᵀΦ. `np.diag` turns it into a diagonal "
                "matrix.",
                lambda Phi, y, penalty: weights_with(ones_but(0, Phi.shape[1]), Phi, y, penalty),
            ),
            Mistake(
                "D is full of ones",
                "An identity matrix has ones on its diagonal only. Use `np.eye`, not `np.ones`.",
                lambda Phi, y, penalty: weights_with(
                    ones_but(0, *(Phi.T @ Phi).shape), Phi, y, penalty
                ),
            ),
            Mistake(
                "the wrong weight goes free",
                "`D[1, 1]` belongs to the first bump. The top-left entry is `D[0, 0]`.",
                lambda Phi, y, penalty: weights_with(
                    np.diag(ones_but(1, Phi.shape[1])), Phi, y, penalty
                ),
            ),
        ],
    ),
    Exercise(
        "best_pair",
        reference=best_pair,
        probes=table_probes,
        success="A result of `lc.cross_validate_grid` has this pair as its `best`.",
        hints=[
            "`np.argmin` of a table counts along the rows, as if they were laid end to end.",
            "`np.unravel_index(position, errors.shape)` turns that count into a row and a column. "
            "Two loops that remember the lowest entry so far work too.",
            "Use the row to look up an order, and the column to look up a penalty.",
        ],
        mistakes=[
            Mistake(
                "positions, not values",
                "That is the row and column of the best cell. Look them up in `orders` and "
                "`penalties`.",
                lambda errors, orders, penalties: divmod(errors.argmin(), len(penalties)),
            ),
            Mistake(
                "the highest error",
                "That pair has the highest error. The best one has the lowest.",
                lambda errors, orders, penalties: best_pair(-errors, orders, penalties),
            ),
            Mistake(
                "penalty first",
                "Return the order first and the penalty second.",
                lambda errors, orders, penalties: best_pair(errors, orders, penalties)[::-1],
            ),
            Mistake(
                "each chosen on its own",
                "You took the best row on average and the best column on average. They need not "
                "cross at the best cell, since the right penalty depends on the order.",
                lambda errors, orders, penalties: (
                    orders[errors.mean(axis=1).argmin()],
                    penalties[errors.mean(axis=0).argmin()],
                ),
            ),
        ],
    ),
    Exercise(
        "effective_df",
        reference=lambda Phi, penalty: leverages(Phi, penalty).sum(),
        probes=freedom_probes,
        success="It needs no y: flexibility belongs to the model and the inputs.",
        hints=[
            "Build D as you did in `ridge_weights`.",
            "`np.linalg.solve(A, Phi.T)` gives A⁻¹Φᵀ. Multiply by `Phi` on the left.",
            "`np.trace` adds up the diagonal of a matrix.",
        ],
        mistakes=[
            Mistake(
                "weights counted",
                "That is the number of weights, which is the answer only when λ = 0. The penalty "
                "belongs inside the inverse.",
                lambda Phi, penalty: Phi.shape[1],
            ),
            Mistake(
                "intercept penalised",
                "The top-left entry of D is 0, as in the fit. The intercept always counts in full.",
                lambda Phi, penalty: leverages(Phi, penalty, intercept=1).sum(),
            ),
            Mistake(
                "the whole matrix added up",
                "You added every entry of the hat matrix, which always gives N. Add only its "
                "diagonal.",
                lambda Phi, penalty: len(Phi),
            ),
            Mistake(
                "a mean, not a sum",
                "That is the average leverage, df / N. Add the leverages up.",
                lambda Phi, penalty: leverages(Phi, penalty).mean(),
            ),
            Mistake(
                "leverages not added up",
                "Those are the N leverages. The degrees of freedom are their sum.",
                lambda Phi, penalty: leverages(Phi, penalty),
            ),
            Mistake(
                "no inverse",
                "The middle factor of the hat matrix is the inverse of ΦᵀΦ + λD.",
                lambda Phi, penalty: np.trace(Phi @ penalised(Phi, penalty) @ Phi.T),
            ),
            Mistake(
                "each entry inverted",
                "`** -1` and `1 /` invert each entry on its own. For the inverse of a matrix, use "
                "`np.linalg.solve` or `np.linalg.inv`.",
                lambda Phi, penalty: np.trace(Phi @ penalised(Phi, penalty) ** -1 @ Phi.T),
            ),
            Mistake(
                "only the middle factor",
                "That is the diagonal of the inverse alone. The hat matrix has Φ on its left and "
                "Φᵀ on its right.",
                lambda Phi, penalty: np.trace(np.linalg.inv(penalised(Phi, penalty))),
            ),
        ],
    ),
    Exercise(
        "gcv",
        reference=gcv,
        probes=gcv_probes,
        success="The training error, marked up for the freedom that was spent to get it.",
        hints=[
            "The top is the training MSE, and N is `len(y)`.",
            "Work out `1 - df / len(y)` first, then square it, then divide by it.",
        ],
        mistakes=[
            Mistake(
                "correction not squared",
                "Each residual is divided by 1 − df/N before it is squared, so the MSE is divided "
                "by the square of that.",
                lambda y, p, df: mse(y, p) / (1 - df / len(y)),
            ),
            Mistake(
                "multiplied, not divided",
                "That makes the training error smaller, and it is too small already. Divide.",
                lambda y, p, df: mse(y, p) * (1 - df / len(y)) ** 2,
            ),
            Mistake(
                "a sum, not a mean",
                "The top is the MSE, not the SSE.",
                lambda y, p, df: len(y) * gcv(y, p, df),
            ),
            Mistake(
                "df in place of the average leverage",
                "df is the sum of the N leverages. Their average, df / N, is what is needed.",
                lambda y, p, df: mse(y, p) / (1 - df) ** 2,
            ),
            Mistake(
                "square inside the bracket",
                "Square the whole of 1 − df/N, not just df/N.",
                lambda y, p, df: mse(y, p) / (1 - (df / len(y)) ** 2),
            ),
            Mistake(
                "the MSE squared too",
                "Only the bottom of the fraction is squared. The MSE is a mean of squares already.",
                lambda y, p, df: mse(y, p) * gcv(y, p, df),
            ),
            Mistake(
                "N of the crash data",
                "You used the 94 rows of the crash. N is the length of the `y` that is passed in.",
                lambda y, p, df: mse(y, p) / (1 - df / len(load_motorcycle())) ** 2,
            ),
        ],
    ),
    Exercise(
        "ridge_loo",
        reference=ridge_loo,
        probes=ridge_probes,
        success="The shortcut of lab 03 is still exact under a penalty, as long as Φ is fixed.",
        hints=[
            "Build the hat matrix as in `effective_df`. It gives the fitted values too: `hat @ y`.",
            "`np.diag(hat)` gives the leverages. Divide each residual by 1 less its own leverage.",
        ],
        mistakes=[
            Mistake(
                "training error",
                "That is the training MSE. Divide each residual by 1 − hᵢᵢ before you square it.",
                lambda Phi, y, penalty: np.mean(residuals(Phi, y, penalty) ** 2),
            ),
            Mistake(
                "GCV, not LOO",
                "That is GCV, which uses the average leverage. Give each point its own.",
                lambda Phi, y, penalty: gcv(
                    y, y - residuals(Phi, y, penalty), leverages(Phi, penalty).sum()
                ),
            ),
            Mistake(
                "leverages without the penalty",
                "Your residuals are those of ridge, but your leverages are those of least squares. "
                "The penalty lowers the leverages too.",
                lambda Phi, y, penalty: np.mean(
                    (residuals(Phi, y, penalty) / (1 - leverages(Phi, 0))) ** 2
                ),
            ),
            Mistake(
                "divided after squaring",
                "Divide each residual by 1 − hᵢᵢ first, and square the result.",
                lambda Phi, y, penalty: np.mean(
                    residuals(Phi, y, penalty) ** 2 / (1 - leverages(Phi, penalty))
                ),
            ),
            Mistake(
                "intercept penalised",
                "The top-left entry of D is 0, here as in `ridge_weights`.",
                lambda Phi, y, penalty: np.mean(
                    ((y - Phi @ solver(Phi, penalty, 1) @ y) / (1 - leverages(Phi, penalty, 1)))
                    ** 2
                ),
            ),
            Mistake(
                "a sum, not a mean",
                "That is the sum of the squared left-out residuals. Take their mean.",
                lambda Phi, y, penalty: len(y) * ridge_loo(Phi, y, penalty),
            ),
            Mistake(
                "not squared",
                "Square the left-out residuals before you average, or their signs will cancel.",
                lambda Phi, y, penalty: left_out(Phi, y, penalty).mean(),
            ),
            Mistake(
                "the whole hat matrix",
                "You divided by 1 less every entry of the hat matrix. The leverages are its "
                "diagonal.",
                lambda Phi, y, penalty: np.mean(
                    (residuals(Phi, y, penalty) / (1 - Phi @ solver(Phi, penalty))) ** 2
                ),
            ),
        ],
    ),
]

QUESTIONS = {
    "huge_penalty": Question(
        "You keep 40 bumps and make λ enormous. What does the fitted curve become?",
        Option(
            "A flat line at the mean acceleration.",
            "The bumps' weights are squeezed to 0. The intercept is free, and the constant with "
            "the lowest SSE is the mean.",
            right=True,
        ),
        Option(
            "A flat line at an acceleration of zero.",
            "That would happen if every weight were penalised. Look again at where the sum in "
            "the penalty starts.",
        ),
        Option(
            "The straight line that best fits the points.",
            "A slope would have to be built out of bumps, and their weights are exactly what has "
            "become too expensive.",
        ),
    ),
    "more_bumps": Question(
        "Each number of bumps gets its own best penalty. What happens to the validation error as "
        "you go from 10 bumps to 40?",
        Option(
            "It shoots up, since 41 weights are too many for 94 points.",
            "It would with no penalty. But the penalty can grow with the number of bumps, and "
            "take back most of the freedom that they add.",
        ),
        Option(
            "It keeps falling, since the penalty removes all overfitting.",
            "A penalty buys lower variance with some bias. More bumps are also narrower bumps, so "
            "they are not simply a better version of the same model.",
        ),
        Option(
            "It rises only a little, as the best penalty grows.",
            "Fewer bumps and a larger penalty are two ways to stiffen a curve, so one can make up "
            "for the other.",
            right=True,
        ),
    ),
    "freedom": Question(
        "A model with 40 bumps has 41 weights. Where do its degrees of freedom go as λ rises from "
        "0 without limit?",
        Option(
            "They stay at 41, as no weight is removed.",
            "All 41 weights remain, but they are less and less free to follow y. The leverages "
            "measure exactly that.",
        ),
        Option(
            "Smoothly from 41 down to 1.",
            "In the end the fit is the mean. Each point then has leverage 1/N, and N of those add "
            "up to 1.",
            right=True,
        ),
        Option(
            "From 41 down to 0, in whole steps.",
            "Ridge shrinks weights gradually and drops none, so there are no steps. And one weight "
            "is never shrunk at all.",
        ),
    ),
}
