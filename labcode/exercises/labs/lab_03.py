"""Lab 03: leave one out."""

from collections.abc import Callable, Iterator
from functools import cache

import numpy as np
from numpy.random import Generator

from labcode.data.bundled import load_olympics
from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.labs.lab_02 import RAW_YEARS, as_years, errors
from labcode.exercises.probes import points
from labcode.exercises.question import Option, Question
from labcode.numerics.bases import Polynomial
from labcode.numerics.inputs import Floats
from labcode.numerics.scores import training_errors
from labcode.numerics.splits import Split
from labcode.numerics.splitters import leave_one_out
from labcode.numerics.validation import cross_validate

OLYMPICS = load_olympics()
ORDERS = list(range(7))


def splits(n: int) -> list[Split]:
    return list(leave_one_out(n))


def squares(x: Floats, y: Floats, orders: list[int]) -> Floats:
    """The squared left-out residuals, of shape (points, orders)."""
    return cross_validate(Polynomial(), x, y, orders, leave_one_out(len(x))).errors


def loo_errors(x: Floats, y: Floats, orders: list[int]) -> Floats:
    return squares(x, y, orders).mean(axis=0)


def hat(Phi: Floats) -> Floats:
    return Phi @ np.linalg.pinv(Phi)


def leverages(Phi: Floats) -> Floats:
    return np.diag(hat(Phi))


def from_one_fit(formula: Callable[[Floats, Floats], object]) -> Callable[[Floats, Floats], object]:
    """A function of Phi and y, from a formula in the residuals e and the leverages h."""
    return lambda Phi, y: formula(y - hat(Phi) @ y, leverages(Phi))


def olympic(formula: Callable[[Floats, Floats], object]) -> Callable[[], object]:
    """The same, for the marathon data at order 2."""
    return lambda: from_one_fit(formula)(Polynomial().design(OLYMPICS.x, 2), OLYMPICS.y)


def shares(values: Floats) -> Floats:
    return values / values.sum()


@cache
def errors_without_each() -> Floats:
    """Row i has the LOO errors of the marathon data with its row i removed."""
    x, y = OLYMPICS.x, OLYMPICS.y
    return np.array([loo_errors(x[kept], y[kept], ORDERS) for kept, _ in splits(len(x))])


def size_probes(_: Generator) -> Iterator[Probe]:
    for n in [4, 9, 3]:
        yield Probe(f"{n} rows", n)


def order_probes(rng: Generator) -> Iterator[Probe]:
    for n, orders in [(9, [0, 1, 2]), (12, [1, 3])]:
        yield Probe(f"{n} points and the orders {orders}", *points(rng, n), orders)
    x, y = points(rng, 14)
    yield Probe(RAW_YEARS, as_years(x), y, [1, 4])


def fit_probes(rng: Generator) -> Iterator[Probe]:
    for n, order in [(8, 2), (12, 3), (6, 1), (5, 0)]:
        z, y = points(rng, n)
        Phi = np.vander(z, order + 1, increasing=True)
        yield Probe(f"a design matrix of {n} × {order + 1}", Phi, y)


def design_probes(rng: Generator) -> Iterator[Probe]:
    return (Probe(probe.case, probe.arguments[0]) for probe in fit_probes(rng))


EXERCISES = [
    Exercise(
        "loo_splits",
        reference=splits,
        probes=size_probes,
        unordered=True,
        success="Every row validates once, and trains in all the other splits.",
        hints=[
            "Loop over i in `range(n)`, and make one pair for each i.",
            "The validation part is `[i]`. The training part is every other row number.",
            "`np.delete(rows, i)` returns a copy of the flat array `rows` without its entry i.",
        ],
        mistakes=[
            Mistake(
                "parts swapped",
                "Each pair has the single row first. The training rows come first, as in lab 02.",
                lambda n: [split[::-1] for split in splits(n)],
            ),
            Mistake(
                "nothing left out",
                "Row i is still in the training part. `np.delete` does not change its argument: "
                "it returns a new array, which you must keep.",
                lambda n: [(np.arange(n), validation) for _, validation in splits(n)],
            ),
            Mistake(
                "a number, not a list of one",
                "The rows are right, but write the validation part as `[i]`, not `i`. Then "
                "`x[validation]` is an array, as it is for every other kind of split.",
                lambda n: [(train, validation[0]) for train, validation in splits(n)],
            ),
            Mistake(
                "last row never left out",
                "The last row never gets its turn. With n rows there are n splits.",
                lambda n: splits(n)[:-1],
            ),
            Mistake(
                "first row never left out",
                "Row 0 never gets its turn. Rows count from 0.",
                lambda n: splits(n)[1:],
            ),
            Mistake(
                "only the earlier rows train",
                "Split i trains on the rows before i. It should have those after i as well.",
                lambda n: [(np.arange(i), np.array([i])) for i in range(n)],
            ),
            Mistake(
                "only the later rows train",
                "Split i trains on the rows after i. It should have those before i as well.",
                lambda n: [(np.arange(i + 1, n), np.array([i])) for i in range(n)],
            ),
            Mistake(
                "rows counted from 1",
                "Your rows run from 1 to n. Row numbers run from 0 to n − 1.",
                lambda n: [(train + 1, validation + 1) for train, validation in splits(n)],
            ),
            Mistake(
                "returned inside the loop",
                "That is split 0 alone. Append each pair to a list, and return it after the loop.",
                lambda n: splits(n)[0],
            ),
        ],
    ),
    Exercise(
        "loo_errors",
        reference=loo_errors,
        probes=order_probes,
        success="Each point was predicted by a curve that had never seen it.",
        hints=[
            "Use two loops: one over the orders and, inside it, one over `loo_splits(len(x))`.",
            "For each split, fit to `x[train]` and `y[train]`, and score at the validation row.",
            "Start a fresh list of scores for each order, and keep its mean.",
        ],
        mistakes=[
            Mistake(
                "fitted to all the data",
                "That is the training error: the fit saw every point. Fit again for each split, "
                "to its training rows alone.",
                lambda x, y, orders: training_errors(Polynomial(), x, y, orders),
            ),
            Mistake(
                "scored on the training data",
                "Each fit is scored on its own training rows. Score it on the row left out.",
                lambda x, y, orders: np.mean(
                    [training_errors(Polynomial(), x[t], y[t], orders) for t, _ in splits(len(x))],
                    axis=0,
                ),
            ),
            Mistake(
                "sums, not means",
                "You added up the splits' errors. Divide by the number of splits.",
                lambda x, y, orders: squares(x, y, orders).sum(axis=0),
            ),
            Mistake(
                "only the last split",
                "Each split's score overwrites the one before. Collect them all, then average.",
                lambda x, y, orders: squares(x, y, orders)[-1],
            ),
            Mistake(
                "scores carried over",
                "The scores of one order are still in the list when the next begins. Start a new "
                "list for each order.",
                lambda x, y, orders: loo_errors(x, y, orders).cumsum() / range(1, len(orders) + 1),
            ),
            Mistake(
                "averaged over the orders",
                "You have one number for each split. Average over the splits instead, to get one "
                "for each order.",
                lambda x, y, orders: squares(x, y, orders).mean(axis=1),
            ),
            Mistake(
                "absolute, not squared",
                "You averaged the sizes of the misses. Average their squares.",
                lambda x, y, orders: np.sqrt(squares(x, y, orders)).mean(axis=0),
            ),
            Mistake(
                "a position for an order",
                "You fitted orders 0, 1, 2, … whatever `orders` holds. Loop over its values.",
                lambda x, y, orders: loo_errors(x, y, list(range(len(orders)))),
            ),
            Mistake(
                "scored on all the data",
                "Each fit is scored on every row, and it has seen all but one of them. Score it "
                "on the row left out.",
                lambda x, y, orders: np.mean(
                    [errors(x, y, t, np.arange(len(x)), orders) for t, _ in splits(len(x))], axis=0
                ),
            ),
            Mistake(
                "squared twice",
                "`lc.mse` has squared the miss already. Average its results as they are.",
                lambda x, y, orders: (squares(x, y, orders) ** 2).mean(axis=0),
            ),
            Mistake(
                "total carried over",
                "The total of one order is still there when the next begins. Set it back to 0 for "
                "each order.",
                lambda x, y, orders: loo_errors(x, y, orders).cumsum(),
            ),
            Mistake(
                "not averaged",
                "You have a score for every split of every order. Keep one mean for each order.",
                lambda x, y, orders: squares(x, y, orders).T.ravel(),
            ),
        ],
    ),
    Exercise(
        "leverages",
        reference=leverages,
        probes=design_probes,
        success="And you never needed y: leverage depends only on where the inputs lie.",
        hints=[
            "Build the whole N × N hat matrix first. `np.diag` then picks out its diagonal.",
            "`np.linalg.solve(A, B)` gives A⁻¹B, also when B is a matrix. Here B is `Phi.T`.",
        ],
        mistakes=[
            Mistake(
                "the whole hat matrix",
                "That is the whole hat matrix. The leverages are its diagonal.",
                hat,
            ),
            Mistake(
                "no inverse",
                "That is the diagonal of ΦΦᵀ. The inverse of ΦᵀΦ belongs between the two.",
                lambda Phi: np.diag(Phi @ Phi.T),
            ),
            Mistake(
                "multiplied, not solved",
                "The middle factor is the inverse of ΦᵀΦ, and you used ΦᵀΦ itself.",
                lambda Phi: np.diag(Phi @ Phi.T @ Phi @ Phi.T),
            ),
            Mistake(
                "inverted entry by entry",
                "`1 / A` and `A ** -1` invert each entry, which is not the inverse of a matrix. "
                "Use `np.linalg.solve`.",
                lambda Phi: np.diag(Phi @ (1 / (Phi.T @ Phi)) @ Phi.T),
            ),
            Mistake(
                "one for each weight",
                "That is the diagonal of (ΦᵀΦ)⁻¹, with one entry for each weight. Put Φ on its "
                "left and Φᵀ on its right, to get one for each point.",
                lambda Phi: np.diag(np.linalg.inv(Phi.T @ Phi)),
            ),
            Mistake(
                "the trace",
                "That is the sum of the leverages. Return them one by one.",
                lambda Phi: leverages(Phi).sum(),
            ),
            Mistake(
                "row sums",
                "Those are the sums of the hat matrix's rows. The leverages are its diagonal.",
                lambda Phi: hat(Phi).sum(axis=1),
            ),
        ],
    ),
    Exercise(
        "loo_shortcut",
        reference=from_one_fit(lambda e, h: np.mean((e / (1 - h)) ** 2)),
        probes=fit_probes,
        success="That is exactly the number that N separate fits would give.",
        hints=[
            "Solve the normal equations once, as in lab 01. The residuals are y − Φw.",
            "Divide each residual by 1 minus its own leverage. Only then square and average.",
        ],
        mistakes=[
            Mistake(
                "no leverages",
                "That is the training MSE. Divide each residual by 1 − h before you square it.",
                from_one_fit(lambda e, h: np.mean(e**2)),
            ),
            Mistake(
                "denominator not squared",
                "You squared e and then divided by 1 − h. The whole ratio is the left-out "
                "residual, so square all of it.",
                from_one_fit(lambda e, h: np.mean(e**2 / (1 - h))),
            ),
            Mistake(
                "only the denominator squared",
                "`**` comes before `/`, so only 1 − h was squared. Bracket the whole ratio.",
                from_one_fit(lambda e, h: np.mean(e / (1 - h) ** 2)),
            ),
            Mistake(
                "multiplied, not divided",
                "Multiplying by 1 − h shrinks the residuals. Leaving a point out makes them grow.",
                from_one_fit(lambda e, h: np.mean((e * (1 - h)) ** 2)),
            ),
            Mistake(
                "divided by the leverage",
                "The denominator is 1 − h, not h: a point with no pull should keep its residual.",
                from_one_fit(lambda e, h: np.mean((e / h) ** 2)),
            ),
            Mistake(
                "missing brackets",
                "`e / 1 - h` divides by 1 and then subtracts h. Bracket `1 - h`.",
                from_one_fit(lambda e, h: np.mean((e - h) ** 2)),
            ),
            Mistake(
                "a sum, not a mean",
                "You added up the squares. The LOO error is their mean.",
                from_one_fit(lambda e, h: np.sum((e / (1 - h)) ** 2)),
            ),
            Mistake(
                "residuals, not their error",
                "Those are the left-out residuals. Go on to square them and take the mean.",
                from_one_fit(lambda e, h: e / (1 - h)),
            ),
            Mistake(
                "not squared",
                "Positive and negative left-out residuals cancel in a plain mean. Square them.",
                from_one_fit(lambda e, h: np.mean(e / (1 - h))),
            ),
            Mistake(
                "squared after averaging",
                "Averaging first lets the left-out residuals cancel. Square each one first.",
                from_one_fit(lambda e, h: np.mean(e / (1 - h)) ** 2),
            ),
            Mistake(
                "one leverage for all",
                "You used the mean leverage. Divide each residual by 1 minus its own.",
                from_one_fit(lambda e, h: np.mean(e**2) / np.mean(1 - h) ** 2),
            ),
            Mistake(
                "the whole hat matrix",
                "You divided by a whole matrix. Only its diagonal, the leverages, is needed.",
                lambda Phi, y: np.mean(((y - hat(Phi) @ y) / (1 - hat(Phi))) ** 2),
            ),
        ],
    ),
    Exercise(
        "shares",
        reference=olympic(lambda e, h: shares((e / (1 - h)) ** 2)),
        success="They add up to 1. The figure below shows how evenly they are spread.",
        hints=[
            "`result.errors` has a row for each split and a column for each order.",
            "`result.errors[:, j]` is column j. Divide the right column by its own sum.",
        ],
        mistakes=[
            Mistake(
                "not divided by the total",
                "Those are the squared left-out residuals. Divide by their sum to get shares.",
                olympic(lambda e, h: (e / (1 - h)) ** 2),
            ),
            Mistake(
                "divided by the mean",
                "These add up to 27, because you divided by the LOO error, which is a mean. "
                "Divide by the sum.",
                olympic(lambda e, h: len(e) * shares((e / (1 - h)) ** 2)),
            ),
            Mistake(
                "percentages",
                "These add up to 100. Give fractions, which add up to 1.",
                olympic(lambda e, h: 100 * shares((e / (1 - h)) ** 2)),
            ),
            Mistake(
                "shares of the training error",
                "These come from the ordinary residuals. Use the left-out ones.",
                olympic(lambda e, h: shares(e**2)),
            ),
            Mistake(
                "squared twice",
                "`result.errors` holds squares already. Do not square them again.",
                olympic(lambda e, h: shares((e / (1 - h)) ** 4)),
            ),
            Mistake(
                "a row, not a column",
                "`result.errors[2]` is split 2, at every order. You want order 2, on every split.",
                lambda: shares(squares(OLYMPICS.x, OLYMPICS.y, ORDERS)[2]),
            ),
            Mistake(
                "a straight line",
                "That is order 1. The columns count from 0, as the orders do.",
                lambda: shares(squares(OLYMPICS.x, OLYMPICS.y, [1])[:, 0]),
            ),
            Mistake(
                "divided by every order's total",
                "You divided by the sum of the whole table. Use the sum of order 2's column.",
                lambda: (
                    squares(OLYMPICS.x, OLYMPICS.y, ORDERS)[:, 2]
                    / squares(OLYMPICS.x, OLYMPICS.y, ORDERS).sum()
                ),
            ),
            Mistake(
                "divided by the count",
                "These add up to the LOO error. Divide by the column's sum, so that they add up "
                "to 1.",
                olympic(lambda e, h: (e / (1 - h)) ** 2 / len(e)),
            ),
        ],
    ),
    Exercise(
        "winners",
        reference=lambda: errors_without_each().argmin(axis=1).astype(float),
        success="Print them. How many of the 27 Games can change the choice on their own?",
        hints=[
            "The training parts of `lc.leave_one_out(27)` are the 27 smaller data sets.",
            "Run a whole LOO on each. It has 26 rows, so it needs `lc.leave_one_out(26)`.",
            "The result of `lc.cross_validate` has the chosen order as its `.best`.",
        ],
        mistakes=[
            Mistake(
                "argmax for argmin",
                "Those are the worst orders. Keep the one with the lowest LOO error.",
                lambda: errors_without_each().argmax(axis=1).astype(float),
            ),
            Mistake(
                "errors, not orders",
                "Those are the lowest LOO errors. Keep the orders that achieved them.",
                lambda: errors_without_each().min(axis=1),
            ),
            Mistake(
                "each split's own winner",
                "That is the order that best predicts each removed race. Forget the removed "
                "race altogether, and run a whole LOO on the other 26.",
                lambda: squares(OLYMPICS.x, OLYMPICS.y, ORDERS).argmin(axis=1).astype(float),
            ),
            Mistake(
                "nothing removed",
                "Every entry is the choice on all 27 Games. Remove the row from both x and y, and "
                "run LOO again on what is left, so that it is gone from every fit too.",
                lambda: np.full(27, float(loo_errors(OLYMPICS.x, OLYMPICS.y, ORDERS).argmin())),
            ),
            Mistake(
                "removed from the scores only",
                "You dropped row i of `result.errors`, but the other 26 fits still trained on "
                "that race. Remove it from x and y, and run LOO again.",
                lambda: np.array(
                    [
                        squares(OLYMPICS.x, OLYMPICS.y, ORDERS)[kept].mean(axis=0).argmin()
                        for kept, _ in splits(27)
                    ],
                    dtype=float,
                ),
            ),
            Mistake(
                "always without 1904",
                "Every entry is the choice without 1904, as in `rest`. Remove a different row "
                "each time.",
                lambda: np.full(27, float(errors_without_each()[2].argmin())),
            ),
        ],
    ),
]

QUESTIONS = {
    "left_out": Question(
        "Fit to all 27 Games and note the residual of one. Now leave that race out and fit again. "
        "What happens to its residual?",
        Option(
            "It grows for some races and shrinks for others.",
            "That is true of the other 26 residuals. But a point always pulls the curve towards "
            "itself, so taking it away cannot bring the curve closer to it.",
        ),
        Option(
            "It never shrinks, whichever race it is.",
            "The point was pulling the curve towards itself. Without it the curve springs back, "
            "and misses on the same side by more.",
            right=True,
        ),
        Option(
            "It hardly changes, since 26 points remain.",
            "In the middle of the data that is nearly so. At the ends, one point can steer a "
            "flexible curve almost on its own.",
        ),
    ),
    "leverage": Question(
        "1904 lies far above the order-2 curve. Suppose that it had been an ordinary race, right "
        "on the curve. What would happen to its leverage?",
        Option(
            "It would stay the same.",
            "There is no y in the hat matrix. Leverage depends on where a year lies among the "
            "others, whatever its pace.",
            right=True,
        ),
        Option(
            "It would fall, since the point no longer pulls.",
            "Its residual would fall. Leverage is how far the curve would follow if the point "
            "moved, and that is the same wherever it starts.",
        ),
        Option(
            "It would rise, since the curve now passes through it.",
            "A leverage of 1 forces the curve through a point, but the reverse does not hold. A "
            "point can lie on the curve just because its neighbours put the curve there.",
        ),
    ),
    "outlier": Question(
        "One race out of 27 would supply about 4% of the LOO error if all were equal. How much "
        "does 1904 supply at order 2?",
        Option(
            "About 4%: every split counts the same.",
            "Each split has the same weight in the mean, but not the same size. A large miss "
            "brings a large term.",
        ),
        Option(
            "About a quarter.",
            "That is nearer its share of the misses before they are squared. Squaring makes a "
            "miss that is 5 times as large count 25 times as much.",
        ),
        Option(
            "More than half.",
            "It supplies more than the other 26 Games together. Its miss is by far the largest, "
            "and then it is squared.",
            right=True,
        ),
    ),
}
