"""Lab 07b: nested cross validation."""

from collections.abc import Iterator

import numpy as np

from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.probes import points
from labcode.exercises.question import Option, Question
from labcode.numerics.bases import Polynomial
from labcode.numerics.fitting import fit
from labcode.numerics.inputs import Floats, Indices
from labcode.numerics.nested import NestedCrossValidation, nested_cross_validate
from labcode.numerics.scores import gaussian_error, mse
from labcode.numerics.splits import AnySplits, Split
from labcode.numerics.splitters import k_fold, leave_one_out
from labcode.numerics.validation import CrossValidation, cross_validate

Pair = tuple[float, float]
LOG_2_PI = float(np.log(2 * np.pi))


def deviance(y: Floats, predictions: Floats) -> float:
    return float(len(y) * (np.log(2 * np.pi * mse(y, predictions)) + 1))


def charged(misfit: float, parameters: int, log_n: float) -> Pair:
    return misfit + 2 * parameters, misfit + log_n * parameters


def aic_and_bic(y: Floats, predictions: Floats, n_weights: int) -> Pair:
    return charged(deviance(y, predictions), n_weights + 1, np.log(len(y)))


def with_terms(y: Floats, n_weights: int, twice_e: float, log_2_pi: float = LOG_2_PI) -> Pair:
    """AIC and BIC from whatever is given as 2E and log 2π."""
    return charged(twice_e + len(y) * log_2_pi, n_weights + 1, np.log(len(y)))


def loo(x: Floats, y: Floats, orders: list[int]) -> CrossValidation:
    return cross_validate(Polynomial(), x, y, orders, leave_one_out(len(x)))


def choose_and_fit(x: Floats, y: Floats, orders: list[int], x_new: Floats) -> Floats:
    return fit(Polynomial(), x, y, loo(x, y, orders).best).predict(x_new)


def nested(x: Floats, y: Floats, orders: list[int], splits: AnySplits) -> NestedCrossValidation:
    return nested_cross_validate(Polynomial(), x, y, orders, splits, inner=leave_one_out)


def nested_errors(x: Floats, y: Floats, orders: list[int], splits: list[Split]) -> Floats:
    return nested(x, y, orders, splits).errors


def plain_errors(x: Floats, y: Floats, orders: list[int], splits: list[Split]) -> Floats:
    return cross_validate(Polynomial(), x, y, orders, splits).errors


def errors_of_the_winner(x: Floats, y: Floats, orders: list[int], splits: list[Split]) -> Floats:
    errors = plain_errors(x, y, orders, splits)
    return errors[:, errors.mean(axis=0).argmin()]


def inner_rows(train: Indices, inner_splits: list[Split]) -> list[Split]:
    return [(train[first], train[second]) for first, second in inner_splits]


def criterion_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, weights in [(12, 3), (40, 6), (5, 1)]:
        y = points(rng, n)[1]
        yield Probe(f"{n} points and {weights} weight(s)", y, y + rng.normal(0.2, 0.7, n), weights)


def contest_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for contests, candidates in [(9, 4), (5, 7), (6, 1)]:
        scores = rng.uniform(0.2, 2, (contests, candidates))
        yield Probe(f"{contests} contests with {candidates} candidate(s)", scores)


def choice_probes(rng: np.random.Generator) -> Iterator[Probe]:
    # Several close contests, so that another way of choosing picks another order somewhere.
    close = [(n, [1, 2, 3, 4, 5]) for n in range(9, 17)]
    for n, orders in [(25, [0, 1, 3, 9]), (14, [7, 4, 1]), *close]:
        case = f"{n} points and the orders {orders}"
        yield Probe(case, *points(rng, n), orders, rng.uniform(-1, 1, 4))


def nested_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, k, orders in [(17, 4, [1, 2, 3, 5]), (20, 3, [4, 1, 3]), (14, 5, [0, 1, 3])]:
        splits = list(k_fold(n, k, seed=int(rng.integers(1000))))
        yield Probe(f"{n} points, {k} splits and orders {orders}", *points(rng, n), orders, splits)


def row_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, kept, k in [(12, 9, 3), (15, 10, 4)]:
        train = rng.permutation(n)[:kept]
        yield Probe(f"{kept} training rows and {k} inner splits", train, list(k_fold(kept, k)))


EXERCISES = [
    Exercise(
        "aic_and_bic",
        reference=aic_and_bic,
        probes=criterion_probes,
        success="The same measure of misfit, and two prices for a parameter.",
        hints=[
            "Work out three things first: N, p, and the term that both scores share.",
            "`lc.gaussian_error(y, predictions)` is E. Double it, and add N log 2π.",
            "p counts the noise variance as well as the weights. `np.log` is the natural log.",
        ],
        mistakes=[
            Mistake(
                "noise variance not counted",
                "σ² is fitted to the data too, so here p is one more than the number of weights.",
                lambda y, p, m: aic_and_bic(y, p, m - 1),
            ),
            Mistake(
                "constant left out",
                "You left out N log 2π. The ranking would be the same, but this lab keeps it, so "
                "that the first term is the whole of −2 log likelihood.",
                lambda y, p, m: with_terms(y, m, 2 * gaussian_error(y, p), 0),
            ),
            Mistake(
                "E not doubled",
                "E is on the scale of −log likelihood, and both scores use twice that. With E "
                "alone, each parameter costs double what it should.",
                lambda y, p, m: with_terms(y, m, gaussian_error(y, p)),
            ),
            Mistake(
                "charge subtracted",
                "Lower is better, so subtracting would reward extra parameters. Add the charge.",
                lambda y, p, m: charged(deviance(y, p), -m - 1, np.log(len(y))),
            ),
            Mistake(
                "logarithm to base 10",
                "The log N in BIC is the natural logarithm, `np.log`.",
                lambda y, p, m: charged(deviance(y, p), m + 1, np.log10(len(y))),
            ),
            Mistake(
                "BIC first",
                "Return AIC first and BIC second.",
                lambda y, p, m: aic_and_bic(y, p, m)[::-1],
            ),
            Mistake(
                "every logarithm to base 10",
                "Both log 2π and log N are natural logarithms: `np.log`, not `np.log10`.",
                lambda y, p, m: charged(
                    2 * gaussian_error(y, p) + len(y) * np.log10(2 * np.pi), m + 1, np.log10(len(y))
                ),
            ),
            Mistake(
                "π outside the logarithm",
                "log 2π means the logarithm of the whole of 2π.",
                lambda y, p, m: with_terms(y, m, 2 * gaussian_error(y, p), np.log(2) * np.pi),
            ),
            Mistake(
                "MSE in place of E",
                "E is the Gaussian error of lab 01, not the MSE. `lc.gaussian_error` computes it.",
                lambda y, p, m: with_terms(y, m, 2 * mse(y, p)),
            ),
            Mistake(
                "E negated",
                "E is a negative log likelihood already, so the misfit has +2E.",
                lambda y, p, m: with_terms(y, m, -2 * gaussian_error(y, p)),
            ),
        ],
    ),
    Exercise(
        "average_winner",
        reference=lambda scores: scores.min(axis=1).mean(),
        probes=contest_probes,
        success="The average of the minima is never above the minimum of the averages.",
        hints=[
            "First find the winning score of each contest. Then average those.",
            "A contest is a row. `axis=1` makes a NumPy method work along each row.",
        ],
        mistakes=[
            Mistake(
                "averaged before choosing",
                "You averaged each candidate over the contests and then took the best. That "
                "averages the luck away. Each contest picks its own winner first.",
                lambda scores: scores.mean(axis=0).min(),
            ),
            Mistake(
                "wrong axis",
                "That takes each candidate's best contest. Take each contest's best candidate.",
                lambda scores: scores.min(axis=0).mean(),
            ),
            Mistake(
                "one winner overall",
                "That is the lowest score in the whole table. Every row has a winner of its own.",
                lambda scores: scores.min(),
            ),
            Mistake(
                "the highest score",
                "These scores are errors, so the winner is the lowest.",
                lambda scores: scores.max(axis=1).mean(),
            ),
            Mistake(
                "positions, not scores",
                "`argmin` says which candidate won. You need what it scored.",
                lambda scores: scores.argmin(axis=1).mean(),
            ),
            Mistake(
                "no winner chosen",
                "That is the average of all the candidates. Keep only each contest's lowest score.",
                lambda scores: scores.mean(),
            ),
            Mistake(
                "the easiest contest",
                "That is the contest with the lowest average. Take the minimum along each row "
                "first, and the mean second.",
                lambda scores: scores.mean(axis=1).min(),
            ),
            Mistake(
                "not averaged",
                "Those are the winning scores, one for each contest. Return their mean.",
                lambda scores: scores.min(axis=1),
            ),
        ],
    ),
    Exercise(
        "choose_and_fit",
        reference=choose_and_fit,
        probes=choice_probes,
        success="Data in, predictions out. The choice of order is now just a part of fitting.",
        hints=[
            "`lc.cross_validate(lc.Polynomial(), x, y, orders, splits)` scores the orders, and the "
            "`best` of its result is the winning order.",
            "The splits are `lc.leave_one_out(len(x))`.",
            "Give `lc.fit` the winning order and all of `x` and `y`. Then `predict` at `x_new`.",
        ],
        mistakes=[
            Mistake(
                "a position for an order",
                "`argmin` gives the winner's position in `orders`. Look the order up, or use the "
                "result's `best`.",
                lambda x, y, orders, x_new: choose_and_fit(
                    x, y, [int(loo(x, y, orders).mean.argmin())], x_new
                ),
            ),
            Mistake(
                "chosen by training error",
                "You always end up with the highest order, as the training error would choose. "
                "Choose by the LOO error.",
                lambda x, y, orders, x_new: choose_and_fit(x, y, [max(orders)], x_new),
            ),
            Mistake(
                "k-fold, not LOO",
                "You chose by 5-fold cross validation. That is a sound procedure too, but this "
                "one uses `lc.leave_one_out`.",
                lambda x, y, orders, x_new: choose_and_fit(
                    x, y, [cross_validate(Polynomial(), x, y, orders, k_fold(len(x))).best], x_new
                ),
            ),
            Mistake(
                "leftover loop variable",
                "You refitted the last order in the list, not the winner.",
                lambda x, y, orders, x_new: choose_and_fit(x, y, orders[-1:], x_new),
            ),
            Mistake(
                "predictions at the old inputs",
                "These are the fitted values at `x`. Predict at `x_new`.",
                lambda x, y, orders, x_new: choose_and_fit(x, y, orders, x),
            ),
            Mistake(
                "not refitted",
                "That is the model of the last split, which lacks one point. Refit on them all.",
                lambda x, y, orders, x_new: choose_and_fit(
                    x[:-1], y[:-1], [loo(x, y, orders).best], x_new
                ),
            ),
            Mistake(
                "the highest error",
                "You chose the order with the highest LOO error. The winner has the lowest.",
                lambda x, y, orders, x_new: choose_and_fit(
                    x, y, [orders[loo(x, y, orders).mean.argmax()]], x_new
                ),
            ),
        ],
    ),
    Exercise(
        "nested_errors",
        reference=nested_errors,
        probes=nested_probes,
        success="No outer fold had any say in the model that it judged.",
        hints=[
            "Loop with `for train, held_out in splits`. The inner loop is already written: it is "
            "inside `choose_and_fit`.",
            "Give `choose_and_fit` only `x[train]` and `y[train]` to learn from, and `x[held_out]` "
            "to predict at.",
            "Score those predictions against `y[held_out]` with `lc.mse`, and collect the scores.",
        ],
        mistakes=[
            Mistake(
                "chosen once, on all the data",
                "You chose the order from all the rows, so every outer fold helped to pick the "
                "model that it then judged. Choose afresh from each training part.",
                lambda x, y, orders, splits: plain_errors(
                    x, y, [loo(x, y, orders).best], splits
                ).ravel(),
            ),
            Mistake(
                "chosen by the outer folds",
                "Each outer fold picked the order that suits it best, which is the winner's curse "
                "at its worst. Only the training part may choose.",
                lambda x, y, orders, splits: plain_errors(x, y, orders, splits).min(axis=1),
            ),
            Mistake(
                "the winner's own scores",
                "These are the scores of the order that does best on these very splits: plain "
                "cross validation. The choice needs a loop of its own inside each training part.",
                errors_of_the_winner,
            ),
            Mistake(
                "inner scores reported",
                "These are the winners' inner scores, which are the flattering ones. Score each "
                "refitted winner on its outer fold.",
                lambda *given: np.array([s.mean.min() for s in nested(*given).searches]),
            ),
            Mistake(
                "fitted to all the data",
                "The model has seen the rows that it is scored on. Pass only the training rows to "
                "`choose_and_fit`.",
                lambda x, y, orders, splits: np.array(
                    [mse(y[rows], choose_and_fit(x, y, orders, x[rows])) for _, rows in splits]
                ),
            ),
            Mistake(
                "scored on the training part",
                "These are training errors. Predict and score at the held-out rows.",
                lambda x, y, orders, splits: np.array(
                    [mse(y[t], choose_and_fit(x[t], y[t], orders, x[t])) for t, _ in splits]
                ),
            ),
            Mistake(
                "already averaged",
                "That is the nested estimate itself. Return the scores that it is the mean of.",
                lambda *given: nested_errors(*given).mean(),
            ),
        ],
    ),
    Exercise(
        "inner_rows",
        reference=inner_rows,
        probes=row_probes,
        unordered=True,
        success="Every inner row comes from `train`, so the outer fold stays sealed.",
        hints=[
            "Position 0 means the row `train[0]`, position 1 means `train[1]`, and so on.",
            "Indexing `train` with an array of positions looks them all up at once. Do that for "
            "both parts of every split.",
        ],
        mistakes=[
            Mistake(
                "positions used as rows",
                "These are still positions within `train`. Used as row numbers they would reach "
                "into the outer fold. Look each one up in `train`.",
                lambda train, splits: splits,
            ),
            Mistake(
                "only the training part translated",
                "The validation parts are still positions. Look them up in `train` too.",
                lambda train, splits: [(train[first], second) for first, second in splits],
            ),
            Mistake(
                "parts swapped",
                "In each pair, the training rows come first and the validation rows second.",
                lambda train, splits: [pair[::-1] for pair in inner_rows(train, splits)],
            ),
        ],
    ),
]

QUESTIONS = {
    "more_data": Question(
        "The truth is a parabola, and orders 0 to 6 compete. With 300 points in place of 30, which "
        "judges will nearly always choose order 2?",
        Option(
            "All three: AIC, BIC and LOO.",
            "A useless weight lowers −2 log likelihood by about 1 on average, and by more than 2 "
            "in about one sample in six, however large N is. A price of 2 never shuts it out.",
        ),
        Option(
            "Only LOO, which uses held-out data.",
            "With plenty of data LOO chooses much as AIC does. Both aim to predict well, and one "
            "needless weight then does almost no harm.",
        ),
        Option(
            "Only BIC.",
            "What a useless weight gains by luck does not grow with N, and BIC's price does.",
            right=True,
        ),
    ),
    "equals": Question(
        "Twenty candidates all have a true error of exactly 1. Each is scored fairly, on 30 "
        "validation points of its own. On average, what does the winner score?",
        Option(
            "About 0.6.",
            "A mean of 30 squared residuals typically strays by a quarter, and the winner is the "
            "luckiest of twenty. Its score includes that luck, and its true error does not.",
            right=True,
        ),
        Option(
            "About 0.95.",
            "The right direction, but 30 points give a much noisier score than that. It takes "
            "thousands to bring the winner this close.",
        ),
        Option(
            "Exactly 1, as each score is fair.",
            "Each score is fair if you name the candidate before you look. The lowest of twenty "
            "is named after you look.",
        ),
    ),
    "disagree": Question(
        "Your five outer splits choose three different candidates. Which model should you finally "
        "use?",
        Option(
            "The one with the lowest score on its outer fold.",
            "That is a new contest, won mostly by whichever model drew the easiest fold. And that "
            "model never saw a fifth of your data.",
        ),
        Option(
            "Whatever one more search, on all the data, chooses.",
            "Nested cross validation scores the procedure, not any one model. So run that "
            "procedure on everything you have.",
            right=True,
        ),
        Option(
            "None of them: the disagreement shows that the method has failed.",
            "Near-equal candidates often swap places. That is a real part of the procedure's "
            "error, and the outer scores include it.",
        ),
    ),
}
