"""Lab 04: k-fold cross validation."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from labcode.data.bundled import load_olympics
from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.probes import points
from labcode.exercises.question import Option, Question
from labcode.numerics.bases import Polynomial
from labcode.numerics.fitting import fit
from labcode.numerics.inputs import Floats, Indices
from labcode.numerics.scores import mse, training_errors
from labcode.numerics.splits import other_rows
from labcode.numerics.splitters import k_fold
from labcode.numerics.validation import CrossValidation, cross_validate

OLYMPICS = load_olympics()
Folds = Sequence[Indices]


def make_folds(n: int, k: int, rng: np.random.Generator) -> list[Indices]:
    return np.array_split(rng.permutation(n), k)


def overlap(folds: Folds) -> bool:
    rows = np.concatenate(folds)
    return len(np.unique(rows)) < len(rows)


def drop_rows(folds: Folds, n: int) -> bool:
    return not np.isin(np.arange(n), np.concatenate(folds)).all()


def stray(folds: Folds, n: int) -> bool:
    return not np.isin(np.concatenate(folds), np.arange(n)).all()


def lopsided(folds: Folds) -> bool:
    return bool(np.ptp([len(fold) for fold in folds]) > 1)


def step_by(folds: Folds, step: int) -> bool:
    """Whether the rows of every fold are `step` apart. Folds of one row show no pattern."""
    steps = np.concatenate([np.diff(fold) for fold in folds])
    return len(steps) > 0 and bool((steps == step).all())


def predict_from(rows: Indices, x: Floats, y: Floats, order: int, x_new: Floats) -> Floats:
    return fit(Polynomial(), x[rows], y[rows], order).predict(x_new)


def validate(x: Floats, y: Floats, orders: list[int], folds: Folds) -> CrossValidation:
    splits = [(other_rows(fold, len(x)), fold) for fold in folds]
    return cross_validate(Polynomial(), x, y, orders, splits)


def fold_errors(x: Floats, y: Floats, order: int, folds: Folds) -> Floats:
    return validate(x, y, [order], folds).errors[:, 0]


def errors_between(x: Floats, y: Floats, order: int, fitted: Folds, scored: Folds) -> Floats:
    pairs = zip(fitted, scored, strict=True)
    return np.array([mse(y[b], predict_from(a, x, y, order, x[b])) for a, b in pairs])


def others(folds: Folds, n: int) -> Folds:
    return [other_rows(fold, n) for fold in folds]


def five_fold(shuffle: bool = True, seed: int = 0, orders: range = range(7)) -> CrossValidation:
    splits = k_fold(len(OLYMPICS), 5, seed, shuffle)
    return cross_validate(Polynomial(), OLYMPICS.x, OLYMPICS.y, orders, splits)


def from_another_shuffle(errors: Floats) -> bool:
    """Order 0's error is changed by any shuffle, but only a little."""
    return bool(1e-6 < abs(errors[0] / five_fold().mean[0] - 1) < 0.4)


def standard_error(errors: Floats) -> float:
    return float(np.std(errors, ddof=1) / np.sqrt(len(errors)))


def within(means: Floats, margin: Floats) -> Indices:
    return np.flatnonzero(means <= means.min() + margin)


def one_se_order(orders: list[int], means: Floats, standard_errors: Floats) -> int:
    return orders[int(within(means, standard_errors[means.argmin()])[0])]


def choose_and_predict(
    x: Floats, y: Floats, orders: list[int], folds: Folds, x_new: Floats
) -> Floats:
    return fit(Polynomial(), x, y, validate(x, y, orders, folds).best).predict(x_new)


def chosen_by(score: Callable[[Floats], Floats]) -> Callable[..., Floats]:
    """`choose_and_predict`, with `score(errors)` in place of the mean over the folds."""

    def predict(x: Floats, y: Floats, orders: list[int], folds: Folds, x_new: Floats) -> Floats:
        order = orders[int(score(validate(x, y, orders, folds).errors).argmin())]
        return fit(Polynomial(), x, y, order).predict(x_new)

    return predict


def fold_predictions(
    x: Floats, y: Floats, orders: list[int], folds: Folds, x_new: Floats
) -> Floats:
    """A row for each fold: what the chosen order predicts when fitted without that fold."""
    best = validate(x, y, orders, folds).best
    return np.array([predict_from(rows, x, y, best, x_new) for rows in others(folds, len(x))])


@cache
def winners(without: int | None) -> Indices:
    """The order that 5-fold chooses for each of 50 seeds, on all Games but one year's."""
    data = OLYMPICS.subset(OLYMPICS.x != without)
    splits = (k_fold(len(data), 5, seed) for seed in range(50))
    return np.array(
        [cross_validate(Polynomial(), data.x, data.y, range(7), s).best for s in splits]
    )


def tally(chosen: Indices) -> Floats:
    return np.bincount(chosen, minlength=7).astype(float)


def size_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, k in [(23, 4), (30, 3), (41, 7), (31, 5), (6, 6)]:
        yield Probe(f"{n} rows in {k} folds", n, k, rng)


def fold_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, k, order in [(17, 3, 2), (22, 4, 1), (9, 2, 0)]:
        case = f"{n} points in {k} folds at order {order}"
        yield Probe(case, *points(rng, n), order, make_folds(n, k, rng))


def error_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for k in [5, 10, 3]:
        yield Probe(f"{k} folds", rng.uniform(0.2, 3, k))


def rule_probes(_: np.random.Generator) -> Iterator[Probe]:
    # Whole numbers, so that "exactly on the limit" is not left to rounding.
    for case, orders, means, errors in [
        ("several orders within the limit", [1, 2, 4, 6, 7], [20, 11, 10, 8, 9], [13, 1, 1, 4, 2]),
        ("no other order within the limit", [0, 1, 2, 3], [30, 13, 9, 15], [6, 5, 2, 7]),
        ("a mean exactly on the limit", [2, 3, 5], [16, 9, 7], [1, 1, 2]),
        ("a steady runner-up", [1, 2, 3, 4], [15, 11, 9, 8], [6, 2, 1, 4]),
        ("a curve with two dips", [0, 1, 2, 3, 4], [19, 8, 15, 6, 12], [2, 1, 2, 3, 1]),
        ("the lowest mean at the first order", [3, 4, 5], [5, 6, 14], [2, 2, 3]),
    ]:
        yield Probe(case, orders, np.array(means, float), np.array(errors, float))


def refit_probes(rng: np.random.Generator) -> Iterator[Probe]:
    # A clear polynomial, so that the winner is neither the first candidate nor the last.
    for n, k, orders, degree in [(22, 4, [1, 2, 6], 2), (26, 3, [0, 2, 3, 7], 3)]:
        x = points(rng, n)[0]
        y = 3 * x**degree + rng.normal(0, 0.15, n)
        case = f"{n} points and the orders {orders}"
        yield Probe(case, x, y, orders, make_folds(n, k, rng), rng.uniform(-1, 1, 5))
    while True:  # A close contest, where judging by one fold picks other orders.
        x, y = points(rng, 24)
        orders, folds = [1, 2, 3, 4], make_folds(24, 4, rng)
        errors = validate(x, y, orders, folds).errors
        best, lucky, first, last = np.argmin([errors.mean(0), errors.min(0), *errors[[0, -1]]], 1)
        if best not in (lucky, first, last, len(orders) - 1) and lucky != last:
            break
    yield Probe("24 points and folds that disagree", x, y, orders, folds, rng.uniform(-1, 1, 5))


EXERCISES = [
    Exercise(
        "make_folds",
        reference=make_folds,
        probes=size_probes,
        unordered=True,
        many_answers=True,
        success="Every row is in exactly one fold, and the sizes are as equal as they can be.",
        hints=[
            "Shuffle the row numbers once, and then cut that one array into pieces.",
            "`rng.permutation(n)` gives the numbers 0 to n − 1 in a random order.",
            "`np.array_split` cuts an array into k pieces, even when k does not divide its length.",
        ],
        mistakes=[
            Mistake(
                "rows that do not exist",
                "A fold holds a number that is not a row. Rows count from 0 to n − 1.",
                lambda n, k, rng: [fold + 1 for fold in make_folds(n, k, rng)],
                shown_by=lambda folds, n, *_: stray(folds, n),
            ),
            Mistake(
                "overlapping folds",
                "Some row appears more than once, so it would be scored twice. That happens if "
                "each fold is drawn afresh, or if slices share an end. Shuffle once, then cut.",
                lambda n, k, rng: [rng.permutation(n)[: n // k] for _ in range(k)],
                shown_by=lambda folds, *_: overlap(folds),
            ),
            Mistake(
                "dropped rows",
                "Some rows are in no fold, so they would never be scored. If k does not divide n, "
                "k folds of `n // k` leave a remainder: give some folds one row more.",
                lambda n, k, rng: np.split(rng.permutation(n)[: n // k * k], k),
                shown_by=lambda folds, n, *_: drop_rows(folds, n),
            ),
            Mistake(
                "lopsided folds",
                "Every row is used once, but some folds differ in size by more than one. Share "
                "the remainder out, one row to a fold.",
                lambda n, k, rng: np.split(rng.permutation(n), n // k * np.arange(1, k)),
                shown_by=lambda folds, *_: lopsided(folds),
            ),
            Mistake(
                "not shuffled",
                "Each fold is a run of neighbouring rows, which on sorted data is a whole era. "
                "Shuffle the row numbers before you cut them.",
                lambda n, k, rng: np.array_split(np.arange(n), k),
                shown_by=lambda folds, *_: step_by(folds, 1),
            ),
            Mistake(
                "dealt without shuffling",
                "Each fold takes every k-th row, so any rhythm in the data would line up with "
                "the folds. Dealing in turn is fine, but shuffle the pack first.",
                lambda n, k, rng: [np.arange(i, n, k) for i in range(k)],
                shown_by=lambda folds, *_: step_by(folds, len(folds)),
            ),
        ],
    ),
    Exercise(
        "fold_errors",
        reference=fold_errors,
        probes=fold_probes,
        success="Each fold is scored by a model that never saw it.",
        hints=[
            "For each fold: fit to all the other rows, predict at the fold's rows, and score.",
            "`np.delete(x, fold)` is `x` without the fold's rows, and `x[fold]` is those rows.",
            "Fit with `lc.fit(lc.Polynomial(), ...)` inside the loop, and collect each `lc.mse`.",
        ],
        mistakes=[
            Mistake(
                "the fold was in the fit",
                "Your model is fitted to all the rows, so it has seen the ones it is scored on. "
                "Fit inside the loop, without the fold.",
                lambda x, y, order, folds: errors_between(
                    x, y, order, [np.arange(len(x))] * len(folds), folds
                ),
            ),
            Mistake(
                "parts swapped",
                "You fit to the fold and score on the rest. The fold is the part to hold out.",
                lambda x, y, order, folds: fold_errors(x, y, order, others(folds, len(x))),
            ),
            Mistake(
                "scored on the training data",
                "You leave the fold out, but then score on the rows you fitted to. Score the fold.",
                lambda x, y, order, folds: errors_between(
                    x, y, order, others(folds, len(x)), others(folds, len(x))
                ),
            ),
            Mistake(
                "fitted and scored on the fold",
                "You fit to the fold and score on it too. Fit to all the other rows.",
                lambda x, y, order, folds: errors_between(x, y, order, folds, folds),
            ),
            Mistake(
                "sums, not means",
                "These are SSEs, which are larger for larger folds. Take each fold's mean.",
                lambda x, y, order, folds: fold_errors(x, y, order, folds) * list(map(len, folds)),
            ),
            Mistake(
                "RMSE, not MSE",
                "You took a square root. This course scores with the MSE itself.",
                lambda *arguments: np.sqrt(fold_errors(*arguments)),
            ),
            Mistake(
                "already averaged",
                "That is the mean over the folds, which comes next. Return one MSE for each fold.",
                lambda *arguments: fold_errors(*arguments).mean(),
            ),
            Mistake(
                "only the last fold",
                "Each pass of the loop overwrites the one before. Append each MSE to a list.",
                lambda *arguments: fold_errors(*arguments)[-1],
            ),
            Mistake(
                "scored on all the rows",
                "You leave the fold out, but then score on all the rows. Score the fold alone.",
                lambda x, y, order, folds: errors_between(
                    x, y, order, others(folds, len(x)), [np.arange(len(x))] * len(folds)
                ),
            ),
            Mistake(
                "one row left out",
                "You delete row i, where i is the fold's number. Delete all the rows in the fold.",
                lambda x, y, order, folds: errors_between(
                    x, y, order, others(list(np.arange(len(folds))[:, None]), len(x)), folds
                ),
            ),
            Mistake(
                "~ on row numbers",
                "`~` turns a True/False mask round, but a fold holds row numbers: `~3` is −4. Use "
                "`np.delete`.",
                lambda x, y, order, folds: errors_between(x, y, order, [~f for f in folds], folds),
            ),
            Mistake(
                "returned inside the loop",
                "The function stops after the first fold. Move `return` out of the loop.",
                lambda *arguments: fold_errors(*arguments)[:1],
            ),
        ],
    ),
    Exercise(
        "five_fold_errors",
        reference=lambda: five_fold().mean,
        success="Seven orders, all judged on the same five folds.",
        hints=[
            "`fold_errors(x, y, order, folds)` gives five MSEs. You want their mean.",
            "Do that for each order in `range(7)`, with `course_folds` as the folds.",
        ],
        mistakes=[
            Mistake(
                "pooled, not averaged",
                "You averaged all 27 squared residuals at once, so a fold of 6 counts for more "
                "than a fold of 5. Here every fold counts the same: average the five MSEs.",
                lambda: np.average(five_fold().errors, 0, five_fold().splits.validation.sizes),
            ),
            Mistake(
                "a sum over the folds",
                "You added the five MSEs. Divide by the number of folds.",
                lambda: five_fold().errors.sum(axis=0),
            ),
            Mistake(
                "the best fold",
                "You kept each order's lowest MSE, which only finds the easiest fold. Average.",
                lambda: five_fold().errors.min(axis=0),
            ),
            Mistake(
                "averaged over the orders",
                "You have one number for each fold. Average over the folds, for each order.",
                lambda: five_fold().errors.mean(axis=1),
            ),
            Mistake(
                "order 6 left out",
                "`range(6)` stops at 5. Orders 0 to 6 are seven models.",
                lambda: five_fold().mean[:-1],
            ),
            Mistake(
                "unshuffled folds",
                "These come from folds of neighbouring years. Use `course_folds`.",
                lambda: five_fold(shuffle=False).mean,
            ),
            Mistake(
                "training errors",
                "These are the training errors of lab 01. Score each fold with a fit without it.",
                lambda: training_errors(Polynomial(), OLYMPICS.x, OLYMPICS.y, range(7)),
            ),
            Mistake(
                "not averaged",
                "You have five MSEs for each order. Take the mean of each five.",
                lambda: five_fold().errors.T,
            ),
            Mistake(
                "orders from 1",
                "These are the orders 1 to 7. Start from order 0, the constant.",
                lambda: five_fold(orders=range(1, 8)).mean,
            ),
            Mistake(
                "another shuffle",
                "These look like the errors on another shuffle. Use `course_folds`; if you have "
                "changed it, run the cell that makes it again.",
                lambda: five_fold(seed=1).mean,
                shown_by=from_another_shuffle,
            ),
        ],
    ),
    Exercise(
        "standard_error",
        reference=standard_error,
        probes=error_probes,
        success="A rough guide to how far the k-fold error could be from the true one.",
        hints=[
            "Take the standard deviation s of the errors, and divide it by √k.",
            "k is `len(errors)`. `np.std` divides by k − 1 only if you pass `ddof=1`.",
        ],
        mistakes=[
            Mistake(
                "k in place of k − 1",
                "`np.std` divides by k, which understates the spread of a few values. The formula "
                "for s divides by k − 1: pass `ddof=1`.",
                lambda errors: np.std(errors) / np.sqrt(len(errors)),
            ),
            Mistake(
                "the standard deviation",
                "That is how much single folds vary. Their mean varies less: divide by √k.",
                lambda errors: np.std(errors, ddof=1),
            ),
            Mistake(
                "np.std alone",
                "Two steps are missing: `ddof=1`, to divide by k − 1, and the division by √k.",
                lambda errors: np.std(errors),
            ),
            Mistake(
                "divided by k",
                "Averaging k values divides their variance by k, and so their spread by √k only.",
                lambda errors: np.std(errors, ddof=1) / len(errors),
            ),
            Mistake(
                "the variance",
                "You divided s² by √k. Take the square root first, to get the units of an MSE.",
                lambda errors: np.var(errors, ddof=1) / np.sqrt(len(errors)),
            ),
            Mistake(
                "always five folds",
                "You divide by √5, but there need not be five folds. k is `len(errors)`.",
                lambda errors: np.std(errors, ddof=1) / np.sqrt(5),
            ),
            Mistake(
                "k − 1 twice",
                "`ddof=1` has already put k − 1 into s. Divide s by √k.",
                lambda errors: np.std(errors, ddof=1) / np.sqrt(len(errors) - 1),
            ),
        ],
    ),
    Exercise(
        "one_se_order",
        reference=one_se_order,
        probes=rule_probes,
        success="The simplest model that the folds cannot clearly tell from the best.",
        hints=[
            "`np.argmin(means)` is the position of the best order.",
            "The limit is the mean at that position plus the standard error at that position.",
            "Go through the orders from the lowest, and return the first whose mean is `<=` it.",
        ],
        mistakes=[
            Mistake(
                "the lowest mean",
                "That is the best order. Go on to look for a lower one within its standard error.",
                lambda orders, means, ses: orders[means.argmin()],
            ),
            Mistake(
                "a position for an order",
                "That is a position in the list. `orders` need not be 0, 1, 2, …, so look it up.",
                lambda orders, means, ses: orders.index(one_se_order(orders, means, ses)),
            ),
            Mistake(
                "each order's own standard error",
                "That lets a poor order qualify just by being erratic. There is one limit for all, "
                "set by the standard error of the best order.",
                lambda orders, means, ses: orders[within(means, ses)[0]],
            ),
            Mistake(
                "the highest order within the limit",
                "Among the orders that qualify, the rule takes the simplest: the lowest.",
                lambda orders, means, ses: orders[within(means, ses[means.argmin()])[-1]],
            ),
            Mistake(
                "the limit itself left out",
                "A mean that is exactly on the limit qualifies. Use `<=`.",
                lambda orders, means, ses: one_se_order(orders, means, 0.999 * ses),
            ),
            Mistake(
                "argmax for argmin",
                "You started from the highest mean. These are errors, so the best is the lowest.",
                lambda orders, means, ses: orders[
                    np.argmax(means <= (means + ses)[means.argmax()])
                ],
            ),
            Mistake(
                "the smallest standard error",
                "Use the standard error of the order with the lowest mean, which need not be the "
                "smallest standard error.",
                lambda orders, means, ses: orders[within(means, ses.min())[0]],
            ),
            Mistake(
                "the lowest of the sums",
                "You added first and took the lowest sum. Find the lowest mean first, and then "
                "add its standard error.",
                lambda orders, means, ses: orders[np.argmax(means <= (means + ses).min())],
            ),
        ],
    ),
    Exercise(
        "choose_and_predict",
        reference=choose_and_predict,
        probes=refit_probes,
        success="Cross validation chose the order, and all the data chose the weights.",
        hints=[
            "Three steps: the mean of `fold_errors` for each order, the best order, a last fit.",
            "`np.argmin` gives a position, so look the order up in `orders`.",
            "The last `lc.fit` is outside every loop, and takes all of `x` and `y`.",
        ],
        mistakes=[
            Mistake(
                "a leftover loop variable",
                "You refitted the last order in the list. After a loop, `order` still holds its "
                "last value, not the best. (Choosing by training error ends up there too.)",
                lambda x, y, orders, folds, new: choose_and_predict(x, y, orders[-1:], folds, new),
            ),
            Mistake(
                "a position for an order",
                "`np.argmin` gives a position in the list, and you fitted that as the order. "
                "Look it up in `orders`.",
                lambda x, y, orders, folds, new: fit(
                    Polynomial(), x, y, int(validate(x, y, orders, folds).mean.argmin())
                ).predict(new),
            ),
            Mistake(
                "argmax for argmin",
                "You chose the order with the highest error. Lower is better.",
                lambda x, y, orders, folds, new: fit(
                    Polynomial(), x, y, orders[validate(x, y, orders, folds).mean.argmax()]
                ).predict(new),
            ),
            Mistake(
                "one fold's model",
                "The order is right, but this model is left over from one split and never saw "
                "that split's fold. Fit once more, to all the rows.",
                lambda *arguments: fold_predictions(*arguments)[-1],
                shown_by=lambda answer, *arguments: any(
                    np.allclose(answer, row, rtol=1e-6) for row in fold_predictions(*arguments)
                ),
            ),
            Mistake(
                "the last model of the loop",
                "This is the model that the loops happened to finish on: the last order, without "
                "the last fold. Fit the best order to all the rows.",
                lambda x, y, orders, folds, new: fold_predictions(x, y, orders[-1:], folds, new)[
                    -1
                ],
            ),
            Mistake(
                "the folds' models averaged",
                "You averaged the k models. That is close, but a refit is one fit to all the rows.",
                lambda *arguments: fold_predictions(*arguments).mean(axis=0),
            ),
            Mistake(
                "predictions at the old inputs",
                "These are the fitted values at `x`. Predict at `x_new`.",
                lambda x, y, orders, folds, new: choose_and_predict(x, y, orders, folds, x),
            ),
            Mistake(
                "chosen on the best fold",
                "You judged each order by its lowest fold, which rewards one lucky fit. Compare "
                "the means over the folds.",
                chosen_by(lambda errors: errors.min(axis=0)),
            ),
            Mistake(
                "chosen on one fold",
                "You judged each order by one fold alone. Compare the means over the folds.",
                chosen_by(lambda errors: errors[-1]),
            ),
        ],
    ),
    Exercise(
        "wins",
        reference=lambda: tally(winners(1904)),
        success="Print them. How much of order 2's lead did it owe to one race?",
        hints=[
            "`keep = x != 1904` is a mask, and `x[keep]`, `y[keep]` are the other 26 Games.",
            "For each seed, `lc.cross_validate(...).best` is the winning order.",
            "`np.bincount(winners, minlength=7)` counts how often each order appears in a list.",
        ],
        mistakes=[
            Mistake(
                "1904 left in",
                "These are the counts for all 27 Games. Remove 1904 from both `x` and `y`.",
                lambda: tally(winners(None)),
            ),
            Mistake(
                "the same shuffle every time",
                "One order has won every time. Pass each seed to `lc.k_fold`, or all 50 are alike.",
                lambda: 50 * tally(winners(1904)[:1]),
            ),
            Mistake(
                "winners, not counts",
                "That is the winner of each shuffle. Count how often each order appears.",
                lambda: winners(1904).astype(float),
            ),
            Mistake(
                "shares, not counts",
                "These are shares of the 50 shuffles. Give the numbers of wins.",
                lambda: tally(winners(1904)) / 50,
            ),
            Mistake(
                "zero counts left off",
                "The highest orders never won, and your counts stop before them. Give seven "
                "counts; `np.bincount` takes `minlength=7`.",
                lambda: np.bincount(winners(1904)).astype(float),
            ),
        ],
    ),
]

QUESTIONS = {
    "unshuffled": Question(
        "The rows are sorted by year. If you cut them into five folds without shuffling, what "
        "happens to the 5-fold error of order 6?",
        Option(
            "It becomes far larger.",
            "The first and last folds are then the two ends of the data, so the curve has to "
            "extrapolate to them. That is what a high order does worst.",
            right=True,
        ),
        Option(
            "It hardly changes, since each race is still held out once.",
            "Each is held out once, but now together with its neighbours. What is left to guide "
            "the curve through the first six Games?",
        ),
        Option(
            "It becomes smaller, since each fold holds similar races.",
            "The model is not fitted to the fold. Putting similar races together takes away the "
            "very points that would have helped to predict them.",
        ),
    ),
    "shuffles": Question(
        "You run 5-fold 1,000 times on these same 27 Games, with a new shuffle each time. "
        "How often does order 2 have the lowest error?",
        Option(
            "Every time: the data has not changed.",
            "The data is the same, but the shuffle decides which races are held out together. "
            "Orders 2 and 3 are close enough for that to swap them.",
        ),
        Option(
            "About 7 times in 10.",
            "Order 2 is the favourite, but order 3 is so close that the luck of the shuffle often "
            "puts it ahead.",
            right=True,
        ),
        Option(
            "About 1 time in 7, like every order.",
            "It is not that random. Order 0 misses the trend under any shuffle, and the high "
            "orders nearly always pay for their bends.",
        ),
    ),
    "sealed": Question(
        "Cross validation chose order 2. Of the orders 0 to 6, will it have the lowest error on "
        "the three new Games?",
        Option(
            "Yes: that is what cross validation guarantees.",
            "It guarantees nothing. It estimates an average error over many points like those it "
            "was given, and these are three points beyond them.",
        ),
        Option(
            "No: order 6 will, since it fits the past best.",
            "Order 6 fits the accidents of the past, and it is at its wildest just outside the "
            "data, which is where these Games are.",
        ),
        Option(
            "Perhaps not: three races may suit another.",
            "With seven curves and three points, some other curve may well pass closer. A good "
            "choice improves the odds and no more.",
            right=True,
        ),
    ),
}
