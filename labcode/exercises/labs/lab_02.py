"""Lab 02: hold-out."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
from numpy.random import Generator, RandomState

from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.probes import points
from labcode.exercises.question import Option, Question
from labcode.numerics.bases import Polynomial
from labcode.numerics.fitting import fit
from labcode.numerics.inputs import Floats, Indices
from labcode.numerics.scores import gaussian_error, mse
from labcode.numerics.splits import Split, other_rows
from labcode.numerics.splitters import hold_out

RAW_YEARS = "years near 2000 at order 4, which need the rescaling that `lc.fit` does"


def as_years(x: Floats | Indices) -> Floats:
    """Inputs on which unscaled powers go wrong, as they would on the lab's own data."""
    return 1950.0 + 60.0 * x


def split_at(x: Floats, cutoff: float) -> Split:
    return hold_out(x > cutoff)[0]


def errors(x: Floats, y: Floats, train: Indices, validation: Indices, orders: list[int]) -> Floats:
    models = [fit(Polynomial(), x[train], y[train], order) for order in orders]
    return np.array([mse(y[validation], model.predict(x[validation])) for model in models])


def best_order(orders: list[int], errors: list[float] | Floats) -> int:
    return orders[np.argmin(errors)]


def held_out_e(x: Floats, y: Floats, train: Indices, validation: Indices, order: int) -> float:
    return e_with(x, y, train, validation, order, errors(x, y, train, train, [order])[0])


def from_mses(formula: Callable[[int, float, float], object]) -> Callable[..., object]:
    """A held_out_e, from a formula in the validation count, σ² and the validation MSE."""
    return lambda x, y, t, v, d: formula(
        len(v), *(errors(x, y, t, rows, [d])[0] for rows in (t, v))
    )


def e_with(
    x: Floats, y: Floats, train: Indices, scored: Indices, order: int, variance: float | None
) -> float:
    model = fit(Polynomial(), x[train], y[train], order)
    return gaussian_error(y[scored], model.predict(x[scored]), variance)


def random_split(n: int, size: int, rng: Generator) -> Split:
    return holding_out(rng.choice(n, size, replace=False), n)


def holding_out(validation: Indices, n: int) -> Split:
    return other_rows(validation, n), validation


def has_own_seed(split: Split, n: int, size: int, _: Generator) -> bool:
    """Whether the validation rows are a usual draw from a generator with a favourite seed."""
    makers: list[Callable[[int], Generator | RandomState]] = [np.random.default_rng, RandomState]
    for seed, make in product([0, 1, 42], makers):
        rows, chosen = make(seed).permutation(n), make(seed).choice(n, size, replace=False)
        if any(set(split[1]) == set(draw) for draw in [rows[:size], rows[-size:], chosen]):
            return True
    return False


def final_score(
    x: Floats, y: Floats, train: Indices, validation: Indices, test: Indices, orders: list[int]
) -> float:
    return errors(x, y, train, test, [winner(x, y, train, validation, orders)])[0]


def winner(x: Floats, y: Floats, train: Indices, validation: Indices, orders: list[int]) -> int:
    return best_order(orders, errors(x, y, train, validation, orders))


def divided(rng: Generator, *sizes: int) -> tuple[Floats | Indices, ...]:
    """x, y, and row numbers for parts of these sizes, which are scattered over the rows."""
    rows = rng.permutation(sum(sizes))
    return *points(rng, sum(sizes)), *np.split(rows, np.cumsum(sizes)[:-1])


def cutoff_probes(rng: Generator) -> Iterator[Probe]:
    years = np.arange(1950.0, 2005, 5)
    yield Probe("years in order, with the cut-off between two of them", years, 1987)
    yield Probe("a cut-off that is one of the years", years, 1970)
    yield Probe("years in no order", rng.permutation(years), 1992)


def error_probes(rng: Generator) -> Iterator[Probe]:
    for train, validation, orders in [(12, 6, [0, 1, 2]), (16, 9, [1, 3, 4])]:
        case = f"{train} training rows, {validation} validation rows and the orders {orders}"
        yield Probe(case, *divided(rng, train, validation), orders)
    x, *rest = divided(rng, 16, 7)
    yield Probe(RAW_YEARS, as_years(x), *rest, [1, 4])


def choice_probes(rng: Generator) -> Iterator[Probe]:
    for orders, ranks in [
        ([0, 1, 2, 3], [4, 2, 1, 3]),
        ([2, 4, 6, 8, 10], [3, 2, 4, 1, 5]),
        ([3, 5, 7], [1, 3, 2]),
        ([5, 1, 4], [2, 3, 1]),
    ]:
        yield Probe(
            f"the orders {orders}", orders, (np.array(ranks) * rng.uniform(0.1, 0.2)).tolist()
        )
    yield Probe("errors in a NumPy array", [1, 2, 4], np.array([3, 1, 2]) * rng.uniform(0.1, 0.2))


def e_probes(rng: Generator) -> Iterator[Probe]:
    for train, validation, order in [(12, 5, 2), (15, 8, 1), (7, 3, 0)]:
        case = f"{train} training rows and {validation} validation rows at order {order}"
        yield Probe(case, *divided(rng, train, validation), order)
    x, *rest = divided(rng, 16, 7)
    yield Probe(RAW_YEARS, as_years(x), *rest, 4)


def shuffle_probes(rng: Generator) -> Iterator[Probe]:
    # Large enough that a fair shuffle never looks like a pattern.
    for n, size in [(80, 20), (75, 46), (101, 33)]:
        yield Probe(f"{size} rows out of {n}", n, size, rng.spawn(1)[0])


def final_probes(rng: Generator) -> Iterator[Probe]:
    # Small parts often disagree about the winner, so choosing on the wrong one shows.
    for orders in [[0, 1, 2, 3], [1, 3, 4], [2, 3, 5], [4, 1, 3], [3, 4, 5], [1, 2, 4]]:
        yield Probe(f"the orders {orders}", *divided(rng, 14, 4, 3), orders)


EXERCISES = [
    Exercise(
        "split_at",
        reference=split_at,
        probes=cutoff_probes,
        unordered=True,
        success="Every row is in exactly one part, and the same row numbers serve both x and y.",
        hints=[
            "`x > cutoff` is a mask: True for each row to hold out. What is the mask for the rest?",
            "`np.flatnonzero(mask)` gives the row numbers where the mask is True.",
            "Return two arrays with a comma between them, the training rows first.",
        ],
        mistakes=[
            Mistake(
                "parts swapped",
                "The early rows train and the late rows validate. Return the training rows first.",
                lambda x, cutoff: split_at(x, cutoff)[::-1],
            ),
            Mistake(
                "cut-off year held out",
                "Only the years after the cut-off are held out. The cut-off year itself trains.",
                lambda x, cutoff: hold_out(x >= cutoff)[0],
            ),
            Mistake(
                "cut-off year in neither part",
                "With `<` for one part and `>` for the other, a year equal to the cut-off is lost.",
                lambda x, cutoff: (np.flatnonzero(x < cutoff), np.flatnonzero(x > cutoff)),
            ),
            Mistake(
                "cut-off year in both parts",
                "A year equal to the cut-off is in both parts, so the model would be scored on a "
                "point that it has seen. It belongs to the training part alone.",
                lambda x, cutoff: (np.flatnonzero(x <= cutoff), np.flatnonzero(x >= cutoff)),
            ),
            Mistake(
                "years, not row numbers",
                "Those are the years themselves. Return their row numbers, which can pick from `y` "
                "as well: `np.flatnonzero` finds them.",
                lambda x, cutoff: (x[x <= cutoff], x[x > cutoff]),
            ),
            Mistake(
                "tuples from nonzero",
                "`np.nonzero` and `np.where` return a tuple, with one array for each axis. Take "
                "its item `[0]`, or use `np.flatnonzero`.",
                lambda x, cutoff: (np.nonzero(x <= cutoff), np.nonzero(x > cutoff)),
            ),
            Mistake(
                "row 0 deleted",
                "Row 0 has gone missing. On a column, `np.nonzero` also returns column numbers, "
                "all 0, and `np.delete` takes them for rows. Keep `x` flat.",
                lambda x, cutoff: (
                    np.delete(np.arange(len(x)), np.nonzero(x[:, None] > cutoff)),
                    np.flatnonzero(x > cutoff),
                ),
            ),
            Mistake(
                "rows assumed sorted",
                "You cut the rows at a position, which works only if `x` is sorted. Compare each "
                "year with the cut-off.",
                lambda x, cutoff: split_at(np.sort(x), cutoff),
            ),
            Mistake(
                "only one part",
                "Those are the validation rows. Return the training rows too, before them.",
                lambda x, cutoff: split_at(x, cutoff)[1],
            ),
            Mistake(
                "positions within each part",
                "Both parts count from 0, because you picked the years out first. Give "
                "`np.flatnonzero` the comparison itself.",
                lambda x, cutoff: [np.arange(len(part)) for part in split_at(x, cutoff)],
            ),
        ],
    ),
    Exercise(
        "hold_out_errors",
        reference=errors,
        probes=error_probes,
        success="The weights never saw the points that they were scored on.",
        hints=[
            "`x[train]` and `y[train]` are the training points. Give only those to `lc.fit`.",
            "Predict at `x[validation]`, and compare the predictions with `y[validation]`.",
            "Loop over `orders`. Fit, predict, and append the `lc.mse` to a list.",
        ],
        mistakes=[
            Mistake(
                "scored on the training data",
                "That is the training error again, which can only fall with the order. Predict and "
                "score at the validation rows.",
                lambda x, y, train, validation, orders: errors(x, y, train, train, orders),
            ),
            Mistake(
                "fitted to all the data",
                "The fit used every row, so the validation points were not hidden from it. Fit to "
                "the training rows alone.",
                lambda x, y, train, v, orders: errors(x, y, np.arange(len(x)), v, orders),
            ),
            Mistake(
                "scored on all the data",
                "The score includes the training rows, which flatter the model. Score on the "
                "validation rows alone.",
                lambda x, y, train, v, orders: errors(x, y, train, np.arange(len(x)), orders),
            ),
            Mistake(
                "fitted to the validation data",
                "You fitted a model to the validation rows and scored it there, which makes them "
                "training data. The weights must come from the training rows.",
                lambda x, y, train, v, orders: errors(x, y, v, v, orders),
            ),
            Mistake(
                "parts swapped",
                "You fitted to the validation rows and scored on the training rows. Swap them.",
                lambda x, y, train, validation, orders: errors(x, y, validation, train, orders),
            ),
            Mistake(
                "a position for an order",
                "You fitted orders 0, 1, 2, … whatever `orders` holds. Loop over its values.",
                lambda x, y, t, v, orders: errors(x, y, t, v, list(range(len(orders)))),
            ),
            Mistake(
                "sums, not means",
                "These are SSEs. Divide by the number of validation points, or use `lc.mse`.",
                lambda x, y, t, v, orders: len(v) * errors(x, y, t, v, orders),
            ),
            Mistake(
                "divided by all the rows",
                "You divided by the number of all the rows. Only the validation rows were scored.",
                lambda x, y, t, v, orders: len(v) / len(x) * errors(x, y, t, v, orders),
            ),
            Mistake(
                "RMSE, not MSE",
                "You took a square root. Leave it out, to compare with the training MSE.",
                lambda *arguments: np.sqrt(errors(*arguments)),
            ),
            Mistake(
                "returned inside the loop",
                "The function stops after the first order. Move `return` out of the loop.",
                lambda *arguments: errors(*arguments)[:1],
            ),
            Mistake(
                "predicted at row numbers",
                "`validation` holds row numbers. The inputs to predict at are `x[validation]`.",
                lambda x, y, t, v, orders: np.array(
                    [mse(y[v], fit(Polynomial(), x[t], y[t], d).predict(v)) for d in orders]
                ),
            ),
            Mistake(
                "only the last order",
                "Each pass of the loop overwrites the one before. Append each score to a list.",
                lambda *arguments: errors(*arguments)[-1],
            ),
            Mistake(
                "only the first order",
                "That is the first order's score alone. Append each score to a list, and return "
                "the list after the loop.",
                lambda *arguments: errors(*arguments)[0],
            ),
        ],
    ),
    Exercise(
        "best_order",
        reference=best_order,
        probes=choice_probes,
        success="It gives an order, even when the candidates do not start at 0.",
        hints=[
            "`np.argmin(errors)` says where in the list the lowest error is.",
            "That is a position. Which order is at the same position in `orders`?",
        ],
        mistakes=[
            Mistake(
                "argmax for argmin",
                "That is the worst order. For an error, lower is better.",
                lambda orders, errors: orders[np.argmax(errors)],
            ),
            Mistake(
                "a position for an order",
                "That is the position of the lowest error. It equals the order only when the "
                "candidates are 0, 1, 2, …, so look it up in `orders`.",
                lambda orders, errors: np.argmin(errors),
            ),
            Mistake(
                "the position of the worst",
                "`np.argmax` finds the highest error, and you want the lowest. It also gives a "
                "position, which you still have to look up in `orders`.",
                lambda orders, errors: np.argmax(errors),
            ),
            Mistake(
                "the error, not the order",
                "That is the lowest error itself. Return the order that achieved it.",
                lambda orders, errors: min(errors),
            ),
            Mistake(
                "orders assumed consecutive",
                "The candidates may skip some orders, so counting on from the first does not "
                "work. Look the position up in `orders`.",
                lambda orders, errors: orders[0] + np.argmin(errors),
            ),
            Mistake(
                "the lowest order",
                "That is the smallest order, whatever its error. Choose by `errors`.",
                lambda orders, errors: min(orders),
            ),
            Mistake(
                "counted from 1",
                "Adding 1 to a position does not make it an order. Look it up in `orders`.",
                lambda orders, errors: np.argmin(errors) + 1,
            ),
        ],
    ),
    Exercise(
        "held_out_e",
        reference=held_out_e,
        probes=e_probes,
        success="Both the curve and its noise variance came from the training rows alone.",
        hints=[
            "Fit once. You then need that model's residuals on both parts.",
            "σ² is the MSE on the training rows. The count and the SSE belong to the validation "
            "rows.",
            "The last line is the formula of lab 01. Bracket the `2 * variance`.",
        ],
        mistakes=[
            Mistake(
                "variance from the validation data",
                "You estimated σ² from the validation residuals. It is part of the model, so like "
                "the weights it must come from the training rows.",
                lambda x, y, t, v, order: e_with(x, y, t, v, order, None),
            ),
            Mistake(
                "scored on the training data",
                "That is the training E. Take the count and the SSE from the validation rows.",
                lambda x, y, train, validation, order: held_out_e(x, y, train, train, order),
            ),
            Mistake(
                "fitted to all the data",
                "The model was fitted to every row, so it has seen the validation points.",
                lambda x, y, t, v, order: held_out_e(x, y, np.arange(len(x)), v, order),
            ),
            Mistake(
                "training count in the first term",
                "The first term has one log σ² for each point that is scored, so it counts the "
                "validation rows, not the training rows.",
                lambda x, y, t, v, d: (
                    held_out_e(x, y, t, v, d)
                    + (len(t) - len(v)) / 2 * np.log(errors(x, y, t, t, [d])[0])
                ),
            ),
            Mistake(
                "all the rows in the first term",
                "The first term has one log σ² for each point that is scored, so it counts the "
                "validation rows, not all of `x`.",
                lambda x, y, t, v, d: (
                    held_out_e(x, y, t, v, d) + len(t) / 2 * np.log(errors(x, y, t, t, [d])[0])
                ),
            ),
            Mistake(
                "MSE in place of SSE",
                "The second term has the sum of the squared validation residuals, not their mean.",
                lambda x, y, t, v, d: (
                    held_out_e(x, y, t, v, d)
                    - (len(v) - 1) / 2 * errors(x, y, t, v, [d])[0] / errors(x, y, t, t, [d])[0]
                ),
            ),
            Mistake(
                "σ for σ²",
                "The training MSE is already the variance σ². It needs no square root.",
                lambda x, y, t, v, d: e_with(x, y, t, v, d, np.sqrt(errors(x, y, t, t, [d])[0])),
            ),
            Mistake(
                "variance squared again",
                "The training MSE is already σ². Do not square it a second time.",
                from_mses(lambda n, s2, error: n / 2 * (np.log(s2**2) + error / s2**2)),
            ),
            Mistake(
                "missing brackets",
                "`sse / 2 * variance` multiplies by the variance. Bracket `2 * variance`.",
                from_mses(lambda n, s2, error: n / 2 * (np.log(s2) + error * s2)),
            ),
            Mistake(
                "logarithm to base 10",
                "E uses the natural logarithm, which is `np.log`.",
                from_mses(lambda n, s2, error: n / 2 * (np.log10(s2) + error / s2)),
            ),
            Mistake(
                "second term cancelled",
                "The second term is half the count only on the training rows. Here it needs the "
                "SSE of the validation rows.",
                from_mses(lambda n, s2, error: n / 2 * (np.log(s2) + 1)),
            ),
            Mistake(
                "curve fitted to all the data",
                "σ² and the SSE use the right rows, but the curve was fitted to every row. Give "
                "`lc.fit` the training rows alone.",
                lambda x, y, t, v, d: e_with(
                    x, y, np.arange(len(x)), v, d, errors(x, y, np.arange(len(x)), t, [d])[0]
                ),
            ),
        ],
    ),
    Exercise(
        "random_split",
        reference=random_split,
        probes=shuffle_probes,
        many_answers=True,
        success="The parts are the right sizes, share no row, and follow no pattern.",
        hints=[
            "Think of a pack of cards: shuffle it once, then cut it once.",
            "`rng.permutation(n)` gives the numbers 0 to n − 1 in a random order.",
            "Slice that one array at `size`. Which of the two pieces is the validation part?",
        ],
        mistakes=[
            Mistake(
                "rows out of range",
                "Some of these are not row numbers. With n rows, they run from 0 to n − 1.",
                lambda n, size, rng: [part + 1 for part in random_split(n, size, rng)],
                lambda split, n, *_: not np.isin(np.concatenate(split), range(n)).all(),
            ),
            Mistake(
                "drawn with replacement",
                "A row appears twice in one part. `rng.integers` can repeat itself, and so can "
                "`rng.choice` unless you say `replace=False`.",
                lambda n, size, rng: holding_out(rng.integers(n, size=size), n),
                lambda split, *_: any(len(set(part)) < len(part) for part in split),
            ),
            Mistake(
                "parts overlap",
                "Some rows are in both parts, so the model would be scored on points that it has "
                "seen. Shuffle once, and cut both parts from that one shuffle at the same place.",
                lambda n, size, rng: (rng.permutation(n)[size:], rng.permutation(n)[:size]),
                lambda split, *_: np.isin(*split).any(),
            ),
            Mistake(
                "rows left out",
                "Some rows are in neither part. Every row that does not validate should train.",
                lambda n, size, rng: random_split(n - 1, size, rng),
                lambda split, n, *_: sum(map(len, split)) < n,
            ),
            Mistake(
                "parts swapped",
                "Your first part has `size` rows. The training rows come first, and `size` counts "
                "the validation rows.",
                lambda n, size, rng: random_split(n, size, rng)[::-1],
                lambda split, n, size, _: len(split[0]) == size and len(split[1]) == n - size,
            ),
            Mistake(
                "the wrong size",
                "The validation part must have exactly `size` rows. Tossing a coin for each row "
                "gets that right only on average.",
                lambda n, size, rng: hold_out(rng.random(n) < size / n)[0],
                lambda split, n, size, _: len(split[1]) != size,
            ),
            Mistake(
                "not shuffled",
                "The validation rows are one block, or evenly spaced. Shuffle before you cut, and "
                "note that `rng.permutation` returns a shuffled copy, which you must keep.",
                lambda n, size, rng: holding_out(np.arange(size), n),
                lambda split, *_: np.ptp(np.diff(np.sort(split[1]))) <= 1,
            ),
            Mistake(
                "a seed of its own",
                "Your function starts from its own fixed seed, so every call gives the same "
                "split. Draw from the `rng` that is passed in.",
                lambda n, size, rng: random_split(n, size, np.random.default_rng(0)),
                has_own_seed,
            ),
        ],
    ),
    Exercise(
        "final_score",
        reference=final_score,
        probes=final_probes,
        success="Each part did one job, and the test rows were used once.",
        hints=[
            "Choose the order first, with `hold_out_errors` and `best_order`. Leave `test` alone.",
            "Then fit that one order to the training rows, and score it on the test rows.",
        ],
        mistakes=[
            Mistake(
                "the winner's validation score",
                "That is the score that the winner was chosen for, so it is too kind. Score the "
                "winner on the test rows.",
                lambda x, y, t, v, test, orders: errors(x, y, t, v, orders).min(),
            ),
            Mistake(
                "chosen on the test data",
                "You took the lowest of the test errors, which turns the test rows into validation "
                "rows. Choose on `validation`, and score only the winner on `test`.",
                lambda x, y, t, v, test, orders: errors(x, y, t, test, orders).min(),
            ),
            Mistake(
                "chosen on the training data",
                "You scored the highest order, which the training error always prefers. Choose "
                "on the validation rows.",
                lambda x, y, t, v, test, orders: errors(x, y, t, test, [max(orders)])[0],
            ),
            Mistake(
                "a position for an order",
                "You fitted the winner's position in the list as if it were its order.",
                lambda x, y, t, v, test, orders: errors(
                    x, y, t, test, [orders.index(winner(x, y, t, v, orders))]
                )[0],
            ),
            Mistake(
                "refitted first",
                "You refitted the winner to the training and validation rows together. That is "
                "sound, and lab 04 does it, but here score the fit to the training rows alone.",
                lambda x, y, t, v, test, orders: errors(
                    x, y, np.append(t, v), test, [winner(x, y, t, v, orders)]
                )[0],
            ),
            Mistake(
                "the last order, not the winner",
                "You scored the last order in the list. After a loop, its variables hold the last "
                "candidate: pick out the winner.",
                lambda x, y, t, v, test, orders: errors(x, y, t, test, orders)[-1],
            ),
            Mistake(
                "the order, not its score",
                "That is the winning order. Go on to score its curve on the test rows.",
                lambda x, y, t, v, test, orders: winner(x, y, t, v, orders),
            ),
            Mistake(
                "fitted to the test data too",
                "The winner was refitted to every row, so it has seen the test points.",
                lambda x, y, t, v, test, orders: errors(
                    x, y, np.arange(len(x)), test, [winner(x, y, t, v, orders)]
                )[0],
            ),
        ],
    ),
]

QUESTIONS = {
    "shape": Question(
        "As the order goes from 0 to 6, what will the MSE on the eight hidden Games do?",
        Option(
            "Fall at first, and then rise steeply.",
            "The first few orders learn the trend, which carries over to the hidden Games. Later "
            "ones learn accidents of the training points, which do not.",
            right=True,
        ),
        Option(
            "Fall at every step, as the training error does.",
            "Least squares guarantees that only for the points it fits. It makes no promise about "
            "points that it never saw.",
        ),
        Option(
            "Fall at first, and then level off.",
            "That would be so if spare weights did no harm. But least squares uses every one to "
            "chase noise, and the extra bends throw the curve off elsewhere.",
        ),
    ),
    "cutoff": Question(
        "You try every cut-off from 1948 to 2008. Which orders get chosen?",
        Option(
            "Always order 2, since the data is the same.",
            "The 27 points are the same, but each cut-off fits to different ones and scores on "
            "different ones. With so few, that is enough to change the winner.",
        ),
        Option(
            "Order 2, or now and then its neighbour, order 3.",
            "The disagreement is wider than that. An early cut-off asks for a forecast of 60 "
            "years, and a late one rests the verdict on a race or two.",
        ),
        Option(
            "Anything from order 1 to order 4.",
            "Each cut-off sets a different exam. Order 2 wins fewer than half of them.",
            right=True,
        ),
    ),
    "random": Question(
        "Order 6 scored 561 on the last eight Games. What will it typically score on eight Games "
        "picked at random?",
        Option(
            "About the same: it is still 19 points to fit and 8 to score.",
            "The counts are the same, but the places are not. It matters a great deal whether a "
            "hidden point has training points on both sides.",
        ),
        Option(
            "Far less: not even a hundredth as much.",
            "Most of the hidden Games now lie between training points, which pin the curve down. "
            "It is beyond the last training point that a polynomial runs away.",
            right=True,
        ),
        Option(
            "Far more: the training data is now full of holes.",
            "A hole of four or eight years is easy to bridge. The hard task was to cross 32 years "
            "with nothing on the far side.",
        ),
    ),
}
