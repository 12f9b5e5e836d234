"""Lab 05: the whole protocol, with a Fourier basis."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from labcode.data.bundled import load_motorcycle
from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.labs.lab_04 import (
    Folds,
    drop_rows,
    lopsided,
    make_folds,
    others,
    overlap,
    step_by,
    stray,
)
from labcode.exercises.probes import points
from labcode.exercises.question import Option, Question
from labcode.numerics.bases import Basis, Fourier, Polynomial
from labcode.numerics.fitting import fit
from labcode.numerics.inputs import Floats, Indices
from labcode.numerics.scores import mse, training_errors
from labcode.numerics.splitters import random_hold_out, repeated_k_fold
from labcode.numerics.validation import cross_validate

BASIS = Fourier(period=60)
TEST_SHARE = 0.33
PERIODS = [40, 45, 50, 55, 60, 65, 70]
Parts = Sequence[Floats]  # x_train, y_train, x_test, y_test


def cut(x: Floats, y: Floats, share: float = TEST_SHARE) -> Parts:
    size = round(share * len(x))
    return x[size:], y[size:], x[:size], y[:size]


def split_data(x: Floats, y: Floats, rng: np.random.Generator) -> Parts:
    rows = rng.permutation(len(x))
    return cut(x[rows], y[rows])


def rows_of(values: Floats, column: Floats) -> Indices:
    """Where each of `values` is in `column`, or −1 if it is not there."""
    matches = values[:, None] == column
    return np.where(matches.any(axis=1), matches.argmax(axis=1), -1)


def sides(parts: Parts, x: Floats) -> Folds:
    """The rows of the training part and of the test part."""
    return [rows_of(parts[0], x), rows_of(parts[2], x)]


def unpaired(parts: Parts, x: Floats, y: Floats) -> bool:
    return not all(map(np.array_equal, sides(parts, x), sides(parts[1:], y)))


def regular(parts: Parts, x: Floats) -> bool:
    """Whether the test rows are evenly spaced, such as the last third or every third."""
    return len(np.unique(np.diff(np.sort(sides(parts, x)[1])))) == 1


def fourier_matrix(x: Floats, harmonics: int, period: float) -> Floats:
    return Fourier(period).design(x, harmonics)


def waves(angles: Floats, multiples: Sequence[int], *functions: np.ufunc) -> Floats:
    """A constant, then each function of each multiple of the angles."""
    columns = [f(j * angles) for j in multiples for f in functions or (np.cos, np.sin)]
    return np.column_stack([np.ones_like(angles), *columns])


def repeated_folds(n: int, k: int, repeats: int, rng: np.random.Generator) -> Folds:
    return [fold for _ in range(repeats) for fold in make_folds(n, k, rng)]


def in_a_repeat(fault: Callable[[Folds, int], bool]) -> Callable[..., bool]:
    """Recognises answers in which some run of k folds has `fault(folds, n)`."""
    return lambda folds, n, k, *_: any(fault(folds[i : i + k], n) for i in range(0, len(folds), k))


def repeat_themselves(folds: Folds, k: int) -> bool:
    return len(folds) > k and len({tuple(fold) for fold in folds}) <= k


def table(
    x: Floats, y: Floats, candidates: list[int], fitted: Folds, scored: Folds, basis: Basis = BASIS
) -> Floats:
    return np.array(
        [
            [mse(y[b], fit(basis, x[a], y[a], h).predict(x[b])) for h in candidates]
            for a, b in zip(fitted, scored, strict=True)
        ]
    )


def validation_table(x: Floats, y: Floats, candidates: list[int], folds: Folds) -> Floats:
    return table(x, y, candidates, others(folds, len(x)), folds)


def other_folds(folds: Folds) -> Folds:
    return [np.concatenate([*folds[:i], *folds[i + 1 :]]) for i in range(len(folds))]


def error_bars(errors: Floats, k: int) -> Floats:
    return np.asarray(errors.std(axis=0, ddof=1) / np.sqrt(k))


def choose_harmonics(errors: Floats, candidates: list[int]) -> int:
    return candidates[int(errors.mean(axis=0).argmin())]


def final_score(
    x_train: Floats, y_train: Floats, x_test: Floats, y_test: Floats, harmonics: int
) -> float:
    return mse(y_test, fit(BASIS, x_train, y_train, harmonics).predict(x_test))


@cache
def period_errors(all_rows: bool = False) -> Floats:
    """Mean validation MSEs, of shape (periods, harmonics)."""
    data = load_motorcycle()
    if not all_rows:
        data = data.subset(random_hold_out(len(data), TEST_SHARE)[0][0])
    splits = repeated_k_fold(len(data))
    results = [cross_validate(Fourier(p), data.x, data.y, range(10), splits) for p in PERIODS]
    return np.array([result.mean for result in results])


def signal(rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
    """n noisy points at times from 0 to 60."""
    z, y = points(rng, n)
    return 30 + 28 * z, y


def split_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n in [40, 61, 28]:  # Sizes at which a third rounds to the same counts as 33%.
        x, y = signal(rng, n)
        yield Probe(f"{n} points", np.sort(x), y, rng)


def matrix_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, harmonics, period in [(8, 2, 50.0), (9, 3, 17.5), (5, 1, 60.0), (4, 0, 40.0)]:
        case = f"{n} points, H = {harmonics} and period {period:g}"
        yield Probe(case, signal(rng, n)[0], harmonics, period)


def repeat_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, k, repeats in [(23, 4, 3), (32, 5, 2), (21, 3, 1)]:
        yield Probe(f"n = {n}, k = {k} and repeats = {repeats}", n, k, repeats, rng)


def table_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, k, repeats, candidates in [(23, 2, 2, [0, 1, 2]), (25, 3, 1, [1, 3])]:
        case = f"{k * repeats} folds and the candidates {candidates}"
        yield Probe(case, *signal(rng, n), candidates, repeated_folds(n, k, repeats, rng))


def bar_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for k, repeats, candidates in [(5, 3, 4), (4, 2, 2)]:
        case = f"{repeats} repeats of {k}-fold for {candidates} candidates"
        yield Probe(case, rng.uniform(1, 9, (k * repeats, candidates)), k)


def choice_probes(rng: np.random.Generator) -> Iterator[Probe]:
    # One candidate is steadily good; another wins most folds, and fails badly on one.
    for candidates, steady, erratic in [([2, 3, 5, 8], 2, 1), ([1, 4, 6], 0, 2), ([3, 7, 9], 2, 0)]:
        errors = rng.uniform(5, 6, (6, len(candidates)))
        errors[:, steady] -= 2
        errors[:, erratic] += [-4, -4, 17, -4, -4, -4]
        yield Probe(f"the candidates {candidates}", errors, candidates)


def score_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, harmonics in [(18, 2), (24, 3), (12, 1)]:
        case = f"{n} training points and H = {harmonics}"
        yield Probe(case, *signal(rng, n), *signal(rng, n // 2 + 3), harmonics)


def lowest_cell(errors: Floats) -> tuple[int, int]:
    return divmod(int(errors.argmin()), errors.shape[1])


def best_pair(errors: Floats) -> tuple[int, int]:
    row, harmonics = lowest_cell(errors)
    return PERIODS[row], harmonics


EXERCISES = [
    Exercise(
        "split_data",
        reference=split_data,
        probes=split_probes,
        many_answers=True,
        success="Every point is on exactly one side, and each x has kept its own y.",
        hints=[
            "Shuffle the row numbers, not the values: `rng.permutation(len(x))`.",
            "The test part has `round(0.33 * len(x))` rows. Slice the shuffled numbers there.",
            "Index both `x` and `y` with the training rows, and then both with the test rows.",
        ],
        mistakes=[
            Mistake(
                "arrays in another sequence",
                "An x array and its y array differ in length. Return `x_train, y_train, x_test, "
                "y_test`, in that sequence.",
                lambda x, y, rng: [split_data(x, y, rng)[i] for i in (0, 2, 1, 3)],
                shown_by=lambda p, *_: len(p[0]) != len(p[1]) or len(p[2]) != len(p[3]),
            ),
            Mistake(
                "values from elsewhere",
                "The first and third arrays should hold values of the parameter `x`. Yours hold "
                "something else, such as row numbers, y values or the notebook's own data.",
                lambda x, y, rng: split_data(y, x, rng),
                shown_by=lambda parts, x, *_: stray(sides(parts, x), len(x)),
            ),
            Mistake(
                "pairs broken up",
                "Some x is no longer beside its own y, which destroys the pattern that you want "
                "to learn. Shuffle the row numbers once, and use them for both arrays.",
                lambda x, y, rng: cut(rng.permutation(x), rng.permutation(y)),
                shown_by=lambda parts, x, y, _: unpaired(parts, x, y),
            ),
            Mistake(
                "overlapping parts",
                "Some point is used twice. A test point that is also trained on tests nothing. "
                "Cut one shuffle in two.",
                lambda x, y, rng: (*split_data(x, y, rng)[:2], *split_data(x, y, rng)[2:]),
                shown_by=lambda parts, x, *_: overlap(sides(parts, x)),
            ),
            Mistake(
                "dropped rows",
                "Some point is in neither part. Slice at one place: `[:size]` and `[size:]`.",
                lambda x, y, rng: split_data(x[1:], y[1:], rng),
                shown_by=lambda parts, x, *_: drop_rows(sides(parts, x), len(x)),
            ),
            Mistake(
                "the wrong share",
                "The test part comes last, and holds 33% of the rows. Work its size out from "
                "`len(x)`: a fixed number, or a toss for each row, will miss that share.",
                lambda x, y, rng: cut(x, y, 1 - TEST_SHARE),
                shown_by=lambda parts, x, *_: abs(len(parts[2]) - TEST_SHARE * len(x)) >= 1,
            ),
            Mistake(
                "not shuffled",
                "The test rows follow a fixed pattern. The data is sorted by time, so a block of "
                "rows would hide a whole stage of the crash. Pick them at random.",
                lambda x, y, rng: cut(x, y),
                shown_by=lambda parts, x, *_: regular(parts, x),
            ),
        ],
    ),
    Exercise(
        "fourier_matrix",
        reference=fourier_matrix,
        probes=matrix_probes,
        success="One constant and two columns for each harmonic: 2H + 1 in all.",
        hints=[
            "Start a list of columns with `np.ones(len(x))`. With H = 0 that is all there is.",
            "For j from 1 up to and including `harmonics`, the angle is 2πjx / period.",
            "Append the cosine and then the sine of that angle, and finish with `np.column_stack`.",
        ],
        mistakes=[
            Mistake(
                "harmonics counted from 0",
                "j runs from 1 to H. At j = 0 the cosine repeats the constant and the sine is all "
                "zeros, and `range(harmonics)` never reaches H.",
                lambda x, h, period: waves(2 * np.pi * x / period, range(h)),
            ),
            Mistake(
                "a harmonic 0 as well",
                "j starts at 1. At j = 0 the cosine is the constant and the sine is all zeros.",
                lambda x, h, period: waves(2 * np.pi * x / period, range(h + 1)),
            ),
            Mistake(
                "a sine of zero",
                "Starting at j = 0 gives the constant, but also a column of zeros, sin 0. Put in "
                "the constant by itself, and start j at 1.",
                lambda x, h, period: waves(2 * np.pi * x / period, range(h + 1))[:, 1:],
            ),
            Mistake(
                "one harmonic short",
                "`range(1, harmonics)` stops before H. The last harmonic counts too.",
                lambda x, h, period: waves(2 * np.pi * x / period, range(1, h)),
            ),
            Mistake(
                "terms counted, not harmonics",
                "You halved the count. Each of the H harmonics brings a cosine and a sine, so "
                "there are 2H + 1 columns.",
                lambda x, h, period: fourier_matrix(x, h // 2, period),
            ),
            Mistake(
                "no constant column",
                "Start with a column of ones. Waves average to zero over a period, so without it "
                "the curve would have to as well.",
                lambda x, h, period: fourier_matrix(x, h, period)[:, 1:],
            ),
            Mistake(
                "sine before cosine",
                "The same curves, but the weights would change places. Put each cosine first.",
                lambda x, h, period: waves(2 * np.pi * x / period, range(1, h + 1), np.sin, np.cos),
            ),
            Mistake(
                "all cosines, then all sines",
                "The same curves, but keep each harmonic's pair together: cos, sin, cos, sin, … "
                "Then a new harmonic only adds columns at the end.",
                lambda x, h, period: fourier_matrix(x, h, period)[
                    :, np.r_[0, 1 : 2 * h : 2, 2 : 2 * h + 1 : 2]
                ],
            ),
            Mistake(
                "no 2π",
                "NumPy's angles are in radians, so one whole cycle is 2π. Multiply by it.",
                lambda x, h, period: waves(x / period, range(1, h + 1)),
            ),
            Mistake(
                "π for 2π",
                "With π alone the first harmonic makes half a cycle in a period. A cycle is 2π.",
                lambda x, h, period: fourier_matrix(x, h, 2 * period),
            ),
            Mistake(
                "period not used",
                "Divide the angle by `period`, or the waves repeat at every unit of x.",
                lambda x, h, period: fourier_matrix(x, h, 1),
            ),
            Mistake(
                "period fixed at 60",
                "Your period is always 60. Use the parameter `period`.",
                lambda x, h, period: fourier_matrix(x, h, 60),
            ),
            Mistake(
                "the same wave every time",
                "Every pair of columns is the first harmonic. Multiply the angle by j.",
                lambda x, h, period: waves(2 * np.pi * x / period, [1] * h),
            ),
            Mistake(
                "rows and columns swapped",
                "You have a row for each basis function. Φ has a row for each point: transpose it.",
                lambda x, h, period: fourier_matrix(x, h, period).T,
            ),
            Mistake(
                "the highest wave every time",
                "Every pair of columns is harmonic H. Multiply the angle by j, not by `harmonics`.",
                lambda x, h, period: waves(2 * np.pi * x / period, [h] * h),
            ),
            Mistake(
                "a constant of zero",
                "Your first column is all zeros. The constant is a column of ones.",
                lambda x, h, period: fourier_matrix(x, h, period) - (np.arange(2 * h + 1) == 0),
            ),
            Mistake(
                "divided outside the wave",
                "You divide the cosine and the sine by `period`. It belongs inside their brackets.",
                lambda x, h, period: fourier_matrix(x, h, 1) / np.r_[1, [period] * 2 * h],
            ),
        ],
    ),
    Exercise(
        "repeated_folds",
        reference=repeated_folds,
        probes=repeat_probes,
        unordered=True,
        many_answers=True,
        success="Each repeat scores every row once, in different company.",
        hints=[
            "Do what `make_folds` did in lab 04, `repeats` times, with a new shuffle each time.",
            "One repeat is `np.array_split(rng.permutation(n), k)`.",
            "`extend` adds a repeat's k folds to your list one by one; `append` would nest them.",
        ],
        mistakes=[
            Mistake(
                "rows that do not exist",
                "A fold holds a number that is not a row. Rows count from 0 to n − 1.",
                lambda *arguments: [fold + 1 for fold in repeated_folds(*arguments)],
                shown_by=lambda folds, n, *_: stray(folds, n),
            ),
            Mistake(
                "one shuffle cut finer",
                "You cut one shuffle into `k * repeats` small folds. Each repeat should shuffle "
                "all the rows again, and cut them into k.",
                lambda n, k, repeats, rng: make_folds(n, k * repeats, rng),
                shown_by=lambda folds, n, k, *_: len(folds) > k and sum(map(len, folds)) == n,
            ),
            Mistake(
                "overlapping folds",
                "Two folds of one repeat share a row. Shuffle once for each repeat, not once for "
                "each fold, and keep each repeat's k folds next to each other.",
                lambda n, k, repeats, rng: [make_folds(n, k, rng)[0] for _ in range(k * repeats)],
                shown_by=in_a_repeat(lambda folds, _: overlap(folds)),
            ),
            Mistake(
                "dropped rows",
                "A repeat leaves rows out. If k does not divide n, some folds need a row more.",
                lambda n, k, repeats, rng: repeated_folds(n // k * k, k, repeats, rng),
                shown_by=in_a_repeat(drop_rows),
            ),
            Mistake(
                "lopsided folds",
                "Some folds differ in size by more than one. Share the remainder out.",
                lambda n, k, repeats, rng: np.split(rng.permutation(n), range(1, k)) * repeats,
                shown_by=in_a_repeat(lambda folds, _: lopsided(folds)),
            ),
            Mistake(
                "not shuffled",
                "A repeat takes the rows in their own sequence. Shuffle them before you cut them.",
                lambda n, k, repeats, rng: np.array_split(np.arange(n), k) * repeats,
                shown_by=in_a_repeat(lambda f, _: step_by(f, 1) or step_by(f, len(f))),
            ),
            Mistake(
                "the same shuffle every time",
                "Every repeat has the same folds, so it gives the same scores and adds nothing. "
                "Shuffle inside the loop, and do not reset the seed there.",
                lambda n, k, repeats, rng: make_folds(n, k, rng) * repeats,
                shown_by=lambda folds, n, k, *_: repeat_themselves(folds, k),
            ),
            Mistake(
                "only one repeat",
                "You return the k folds of a single repeat. Collect those of all the repeats.",
                lambda n, k, repeats, rng: make_folds(n, k, rng),
            ),
        ],
    ),
    Exercise(
        "validation_table",
        reference=validation_table,
        probes=table_probes,
        success="Along each row, every candidate faces the very same points.",
        hints=[
            "Use two loops: folds on the outside, candidates on the inside.",
            "`np.delete(x, fold)` is the training part. Score the model on `x[fold]`, `y[fold]`.",
            "Start from `np.zeros((len(folds), len(candidates)))`, and fill it with `enumerate`.",
        ],
        mistakes=[
            Mistake(
                "rows and columns swapped",
                "You have a row for each candidate. Transpose it, to get a row for each fold.",
                lambda *arguments: validation_table(*arguments).T,
            ),
            Mistake(
                "already averaged",
                "Keep every fold's score: their spread gives the error bars. Average later.",
                lambda *arguments: validation_table(*arguments).mean(axis=0),
            ),
            Mistake(
                "a position for a candidate",
                "You fitted 0, 1, 2, … harmonics, whatever `candidates` holds. Use its values.",
                lambda x, y, hs, folds: validation_table(x, y, list(range(len(hs))), folds),
            ),
            Mistake(
                "the fold was in the fit",
                "Your models are fitted to all the rows. Leave the fold out of the fit.",
                lambda x, y, hs, folds: table(x, y, hs, [np.arange(len(x))] * len(folds), folds),
            ),
            Mistake(
                "scored on the training data",
                "You score on the rows that you fitted to. Score on the fold.",
                lambda x, y, hs, f: table(x, y, hs, others(f, len(x)), others(f, len(x))),
            ),
            Mistake(
                "polynomials",
                "These are the scores of polynomials. The basis here is `lc.Fourier(period=60)`.",
                lambda x, y, hs, f: table(x, y, hs, others(f, len(x)), f, Polynomial()),
            ),
            Mistake(
                "trained on the other folds",
                "You train on the other folds in the list. With repeats, those hold this fold's "
                "rows too. Train on the other rows, with `np.delete`.",
                lambda x, y, hs, folds: table(x, y, hs, other_folds(folds), folds),
            ),
            Mistake(
                "functions, not harmonics",
                "The order that `lc.fit` takes is H itself, not 2H + 1.",
                lambda x, y, hs, folds: validation_table(x, y, [2 * h + 1 for h in hs], folds),
            ),
            Mistake(
                "reshaped, not transposed",
                "The scores are right, but in the wrong cells. `reshape` does not swap rows and "
                "columns; `.T` does.",
                lambda x, y, hs, f: validation_table(x, y, hs, f).T.reshape(len(f), -1),
            ),
        ],
    ),
    Exercise(
        "error_bars",
        reference=error_bars,
        probes=bar_probes,
        success="More repeats make these steadier, but not shorter.",
        hints=[
            "`np.std(errors, axis=0, ddof=1)` gives one standard deviation for each column.",
            "Divide by the square root of `k`, which is not the number of rows.",
        ],
        mistakes=[
            Mistake(
                "shrunk by the repeats",
                "You divided by the root of the number of rows, as if each repeat brought new "
                "data. Enough repeats would then make any doubt vanish. Divide by √k.",
                lambda errors, k: error_bars(errors, len(errors)),
            ),
            Mistake(
                "spread of the repeats' means",
                "That measures the luck of the shuffle alone, and leaves out the luck of which "
                "points were measured. Take the spread of the single folds.",
                lambda errors, k: errors.reshape(-1, k, errors.shape[1]).mean(1).std(0, ddof=1),
            ),
            Mistake(
                "no ddof",
                "`np.std` divides by the number of values unless you pass `ddof=1`.",
                lambda errors, k: errors.std(axis=0) / np.sqrt(k),
            ),
            Mistake(
                "the standard deviation",
                "That is how much single folds vary. A mean of k varies less: divide by √k.",
                lambda errors, k: error_bars(errors, 1),
            ),
            Mistake(
                "the wrong axis",
                "You have one number for each fold. `axis=0` runs down each candidate's column.",
                lambda errors, k: error_bars(errors.T, k),
            ),
            Mistake(
                "no axis",
                "You have one number for the whole table. `axis=0` gives one for each column.",
                lambda errors, k: error_bars(errors.ravel(), k),
            ),
            Mistake(
                "all the squares over k − 1",
                "You summed the squares of the whole column, so s² divides by its length less "
                "one, not by k − 1.",
                lambda errors, k: error_bars(errors, k * (k - 1)) * np.sqrt(len(errors) - 1),
            ),
            Mistake(
                "the first repeat only",
                "You used the first k rows only. Take s from the whole column.",
                lambda errors, k: error_bars(errors[:k], k),
            ),
        ],
    ),
    Exercise(
        "choose_harmonics",
        reference=choose_harmonics,
        probes=choice_probes,
        success="Average first, and then compare.",
        hints=[
            "Average each column of `errors`, with `axis=0`.",
            "`np.argmin` gives the position of the lowest mean. Look it up in `candidates`.",
        ],
        mistakes=[
            Mistake(
                "a position for a candidate",
                "That is a column number. `candidates` need not start at 0, so look it up.",
                lambda errors, candidates: errors.mean(axis=0).argmin(),
            ),
            Mistake(
                "the best on single folds",
                "This candidate shines on single folds, but one bad failure can outweigh several "
                "wins. Average each column before you compare.",
                lambda errors, candidates: candidates[errors.min(axis=0).argmin()],
            ),
            Mistake(
                "argmax for argmin",
                "That candidate has the highest mean. These are errors, so lower is better.",
                lambda errors, candidates: choose_harmonics(-errors, candidates),
            ),
            Mistake(
                "the error, not the candidate",
                "That is the lowest mean error. Return the number of harmonics that has it.",
                lambda errors, candidates: errors.mean(axis=0).min(),
            ),
            Mistake(
                "functions, not harmonics",
                "That is the number of basis functions, 2H + 1. Return H.",
                lambda errors, candidates: 2 * choose_harmonics(errors, candidates) + 1,
            ),
        ],
    ),
    Exercise(
        "final_score",
        reference=final_score,
        probes=score_probes,
        success="The test points had no say in the weights, so the score is a fair one.",
        hints=[
            "There is one fit, with no folds: all of `x_train` and `y_train`.",
            "Predict at `x_test`, and compare with `y_test` by `lc.mse`.",
        ],
        mistakes=[
            Mistake(
                "fitted to the test data",
                "You fitted to the test points and scored on them, which is a training error.",
                lambda x, y, x_test, y_test, h: final_score(x_test, y_test, x_test, y_test, h),
            ),
            Mistake(
                "fitted to everything",
                "The refit uses all the training data and no more. With the test points in the "
                "fit, they are no longer a test.",
                lambda x, y, x_test, y_test, h: final_score(
                    np.append(x, x_test), np.append(y, y_test), x_test, y_test, h
                ),
            ),
            Mistake(
                "scored on the training data",
                "That is the training error. Predict at `x_test`, and compare with `y_test`.",
                lambda x, y, x_test, y_test, h: training_errors(BASIS, x, y, [h])[0],
            ),
            Mistake(
                "RMSE, not MSE",
                "The square root is good for a report, but return the MSE itself.",
                lambda *arguments: np.sqrt(final_score(*arguments)),
            ),
            Mistake(
                "a sum, not a mean",
                "That is the SSE. Divide by the number of test points.",
                lambda *arguments: len(arguments[2]) * final_score(*arguments),
            ),
            Mistake(
                "a polynomial",
                "That is the score of a polynomial. The basis here is `lc.Fourier(period=60)`.",
                lambda x, y, x_test, y_test, h: mse(
                    y_test, fit(Polynomial(), x, y, h).predict(x_test)
                ),
            ),
        ],
    ),
    Exercise(
        "best_pair",
        reference=lambda: best_pair(period_errors()),
        success="Print each period's lowest error. Are they even one error bar apart?",
        hints=[
            "For each period, `lc.cross_validate(...).mean` gives ten errors, one for each H.",
            "Loop over the periods, and keep the period and `.best` of the lowest `.mean.min()`.",
        ],
        mistakes=[
            Mistake(
                "a position for a period",
                "The first number is a position in `periods`. Look the period up.",
                lambda: lowest_cell(period_errors()),
            ),
            Mistake(
                "the pair reversed",
                "Put the period first, and the number of harmonics second.",
                lambda: best_pair(period_errors())[::-1],
            ),
            Mistake(
                "argmax for argmin",
                "That pair has the highest error. Lower is better.",
                lambda: best_pair(-period_errors()),
            ),
            Mistake(
                "a leftover loop variable",
                "That is the last period in the list, where the loop ended. Keep the best one.",
                lambda: (PERIODS[-1], period_errors()[-1].argmin()),
            ),
            Mistake(
                "test rows used",
                "That is the winner on all 94 rows. Choices are made on `train` alone.",
                lambda: best_pair(period_errors(all_rows=True)),
            ),
            Mistake(
                "the period not varied",
                "That is the choice of section 3. Make a new `lc.Fourier` for each period.",
                lambda: (60, period_errors()[PERIODS.index(60)].argmin()),
            ),
        ],
    ),
]

QUESTIONS = {
    "terms": Question(
        "A program asks how many sine and cosine `terms` you want, sets `harmonics = terms // 2`, "
        "and cross-validates on a fresh shuffle. It finds a lower error with 9 terms than with 8. "
        "What does that show?",
        Option(
            "The ninth term captures something real.",
            "There is no ninth term: `8 // 2` and `9 // 2` are both 4 harmonics.",
        ),
        Option(
            "The ninth term overfits, but not yet by much.",
            "Overfitting raises the validation error. And look at `9 // 2`: which column did "
            "the ninth term add?",
        ),
        Option(
            "Only that the two shuffles differed.",
            "Both are 4 harmonics, the very same model. On the same folds they would tie exactly, "
            "so the whole gap is the luck of the shuffle.",
            right=True,
        ),
    ),
    "period": Question(
        "The head is at rest at the start, and nearly so by 55 ms. What will the fit with "
        "4 harmonics and L = 60 predict at 81 ms?",
        Option(
            "The whole crash over again.",
            "Every basis function repeats after 60 ms, so every curve made of them does. The "
            "prediction at 81 ms is exactly the one at 21 ms, the depth of the dip.",
            right=True,
        ),
        Option(
            "About 0 g, since the motion has died away.",
            "That is what the head does, but the model knows no physics. It can only do what "
            "its basis functions do.",
        ),
        Option(
            "A huge value, far off the scale.",
            "A polynomial would. Sines and cosines stay between −1 and 1, and they repeat.",
        ),
    ),
    "other_splits": Question(
        "You run the whole protocol 60 times, sealing a different random third each time. "
        "What will change?",
        Option(
            "Very little: the repeats have averaged out the luck.",
            "They average out the luck of the folds. They cannot touch the luck of which points "
            "were sealed.",
        ),
        Option(
            "The choice now and then, and the test score a lot.",
            "The choice rests on comparing candidates on the same points, where much of the luck "
            "cancels. The test score is a mean of 32 very unequal squares.",
            right=True,
        ),
        Option(
            "The choice nearly every time, and the test score hardly at all.",
            "The step from 3 to 4 harmonics is large on almost any 62 rows. But one test set may "
            "hold many of the noisy points, and another few.",
        ),
    ),
}
