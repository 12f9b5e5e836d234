"""Lab 06b: learning curves, and how good an estimate of error is."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from labcode.data.simulated import Simulation
from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.probes import points
from labcode.exercises.question import Option, Question
from labcode.numerics.bases import Polynomial
from labcode.numerics.bias_variance import bias_variance
from labcode.numerics.fitting import fit
from labcode.numerics.inputs import Floats, Indices
from labcode.numerics.scores import mse
from labcode.numerics.splits import Split

WORLD = Simulation()
SIZES = range(20, 201, 20)


def rule_of_thumb(noise: float, order: int, n: float) -> tuple[float, float]:
    share = (order + 1) / n
    return noise**2 * (1 - share), noise**2 * (1 + share)


def scores(x: Floats, y: Floats, order: int, rows: Indices, *parts: Indices) -> tuple[float, ...]:
    """The MSE on each of `parts` of a fit to `rows`."""
    model = fit(Polynomial(), x[rows], y[rows], order)
    return tuple(mse(y[part], model.predict(x[part])) for part in parts)


def errors_at_size(
    x: Floats, y: Floats, order: int, size: int, train: Indices, validation: Indices
) -> tuple[float, ...]:
    return scores(x, y, order, train[:size], train[:size], validation)


def all_errors(x: Floats, y: Floats, order: int, sizes: list[int], splits: list[Split]) -> Floats:
    """Of shape (2, sizes, splits): training, then validation."""
    errors = [[errors_at_size(x, y, order, size, *split) for split in splits] for size in sizes]
    return np.moveaxis(np.array(errors), -1, 0)


def running_medians(errors: Floats) -> list[float]:
    """For each row, the median of that row and all those before it."""
    return [float(np.median(errors[: i + 1])) for i in range(len(errors))]


def pessimism(noise: float, order: int, n: int, k: int) -> float:
    return rise(noise, order, n, n - n / k)


def rise(noise: float, order: int, n: int, fewer: float) -> float:
    return rule_of_thumb(noise, order, fewer)[1] - rule_of_thumb(noise, order, n)[1]


def bias_and_spread(estimates: Floats, true_errors: Floats) -> tuple[float, float]:
    misses = estimates - true_errors
    return float(misses.mean()), float(misses.std())


@cache
def overtaking_size() -> int:
    def overtakes(n: int) -> bool:
        x = np.linspace(0, 1, n)
        parts = bias_variance(Polynomial(), x, WORLD.truth, WORLD.noise, [3, 9], WORLD.grid)
        return bool(parts.expected_error[1] < parts.expected_error[0])

    return next(filter(overtakes, SIZES))


def rule_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for order, n in [(2, 25), (5, 40), (0, 7)]:
        yield Probe(f"order {order} and {n} points", rng.uniform(1.2, 3), order, n)


def shuffled_split(rng: np.random.Generator, n: int, held: int = 5) -> Split:
    rows = rng.permutation(n)
    return rows[held:], rows[:held]


def size_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, order, size, held in [(24, 2, 10, 5), (30, 3, 17, 5), (14, 1, 9, 5), (22, 1, 6, 10)]:
        case = f"order {order} and {size} of {n - held} training rows"
        yield Probe(case, *points(rng, n), order, size, *shuffled_split(rng, n, held))


def curve_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for n, order, sizes, count in [(24, 2, [9, 13, 19], 5), (20, 1, [6, 11], 4)]:
        case = f"order {order}, the sizes {sizes} and {count} splits"
        splits = [shuffled_split(rng, n) for _ in range(count)]
        yield Probe(case, *points(rng, n), order, sizes, splits)


def fold_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for order, n, k in [(2, 30, 5), (4, 48, 3), (1, 12, 6), (0, 20, 2)]:
        yield Probe(f"order {order}, {n} points and {k} folds", rng.uniform(1.2, 3), order, n, k)


def estimate_probes(rng: np.random.Generator) -> Iterator[Probe]:
    for count, bias in [(8, 0.2), (15, -0.3), (5, 0.1)]:
        true_errors = rng.uniform(2, 3, count)
        yield Probe(f"{count} samples", true_errors + rng.normal(bias, 0.5, count), true_errors)


EXERCISES = [
    Exercise(
        "rule_of_thumb",
        reference=rule_of_thumb,
        probes=rule_probes,
        success="Both errors approach σ², one from below and one from above.",
        hints=[
            "A polynomial of order d has p = d + 1 weights, and `noise` is σ, not σ².",
            "Work out p / N once. Return two numbers, with a comma between them.",
        ],
        mistakes=[
            Mistake(
                "order in place of the number of weights",
                "The constant has a weight too, so p is one more than the order.",
                lambda noise, order, n: rule_of_thumb(noise, order - 1, n),
            ),
            Mistake(
                "noise not squared",
                "`noise` is the standard deviation σ. An MSE is in units of σ².",
                lambda noise, order, n: rule_of_thumb(noise**0.5, order, n),
            ),
            Mistake(
                "the two swapped",
                "The training MSE comes first. It is the lower one, as the fit has seen its noise.",
                lambda noise, order, n: rule_of_thumb(noise, order, n)[::-1],
            ),
            Mistake(
                "missing brackets",
                "`order + 1 / n` divides only the 1. Bracket `order + 1`.",
                lambda noise, order, n: rule_of_thumb(noise, order * n, n),
            ),
            Mistake(
                "no brackets at all",
                "`1 - order + 1 / n` is not 1 − p/N. Work out p first, and then divide it by `n`.",
                lambda noise, order, n: noise**2 * (1 + np.array([-order, order]) + 1 / n),
            ),
        ],
    ),
    Exercise(
        "errors_at_size",
        reference=errors_at_size,
        probes=size_probes,
        success="The training rows change with the size, and the validation rows stay the same.",
        hints=[
            "`train[:size]` holds the row numbers to fit to. Use them on both `x` and `y`.",
            "Fit once, with `lc.fit`. Then use `lc.mse` twice: on those rows, and on `validation`.",
        ],
        mistakes=[
            Mistake(
                "size ignored",
                "You fitted to all of `train`. Keep only its first `size` row numbers.",
                lambda x, y, order, size, train, held: scores(x, y, order, train, train, held),
            ),
            Mistake(
                "training error on unused rows",
                "Your training MSE includes rows of `train` that this fit never saw. Score on "
                "the `size` rows that it was fitted to.",
                lambda x, y, order, size, train, held: scores(
                    x, y, order, train[:size], train, held
                ),
            ),
            Mistake(
                "first rows of the data",
                "`x[:size]` takes the first rows of the data, which may include validation rows. "
                "Take the first row numbers in `train`.",
                lambda x, y, order, size, train, held: errors_at_size(
                    x, y, order, size, np.arange(size), held
                ),
            ),
            Mistake(
                "the two swapped",
                "Return the training MSE first, and then the validation MSE.",
                lambda *arguments: errors_at_size(*arguments)[::-1],
            ),
            Mistake(
                "validation rows cut too",
                "Only the training rows are cut to `size`. Score on all of `validation`, so that "
                "every size faces the same points.",
                lambda x, y, order, size, train, held: errors_at_size(
                    x, y, order, size, train, held[:size]
                ),
            ),
            Mistake(
                "one row too many",
                "A slice that stops at `size` already holds `size` rows, since they count from 0.",
                lambda x, y, order, size, *split: errors_at_size(x, y, order, size + 1, *split),
            ),
        ],
    ),
    Exercise(
        "median_curve",
        reference=lambda x, y, order, sizes, splits: np.median(
            all_errors(x, y, order, sizes, splits)[1], axis=1
        ),
        probes=curve_probes,
        success="That is a learning curve from one data set, with no use of the truth.",
        hints=[
            "Use two loops: over the sizes and, for each size, over the splits.",
            "Item `[1]` of what `errors_at_size` returns is the validation MSE.",
            "For each size, list that number for every split, and pass the list to `np.median`.",
        ],
        mistakes=[
            Mistake(
                "means, not medians",
                "One wild fit to a few rows can decide a mean. Use `np.median`.",
                lambda *arguments: all_errors(*arguments)[1].mean(axis=1),
            ),
            Mistake(
                "training errors",
                "These are the training MSEs. The validation MSE is the second of the pair.",
                lambda *arguments: np.median(all_errors(*arguments)[0], axis=1),
            ),
            Mistake(
                "both errors mixed",
                "Your median is over training and validation MSEs together. Keep only the second "
                "of each pair.",
                lambda *arguments: np.median(all_errors(*arguments), axis=(0, 2)),
            ),
            Mistake(
                "median over the sizes",
                "You have one number for each split. Take the median over the splits, which "
                "leaves one number for each size.",
                lambda *arguments: np.median(all_errors(*arguments)[1], axis=0),
            ),
            Mistake(
                "errors carried over",
                "Each median includes the errors of the sizes before it. Start a new list for "
                "each size.",
                lambda *arguments: running_medians(all_errors(*arguments)[1]),
            ),
            Mistake(
                "one median for everything",
                "That is one median over all the sizes together. Take a separate one for each "
                "size.",
                lambda *arguments: np.median(all_errors(*arguments)[1]),
            ),
        ],
    ),
    Exercise(
        "pessimism",
        reference=pessimism,
        probes=fold_probes,
        success="The more folds, the less data each fit goes without, and the smaller the bias.",
        hints=[
            "One fold of n / k rows is held out. How many rows are left to train on?",
            "Item `[1]` of your `rule_of_thumb` is the error on new data. Call it for both sizes.",
        ],
        mistakes=[
            Mistake(
                "trained on one fold",
                "n / k rows are held out. The fit is to all the other rows.",
                lambda noise, order, n, k: rise(noise, order, n, n / k),
            ),
            Mistake(
                "k rows held out",
                "k is the number of folds. Each fold holds n / k rows, not k.",
                lambda noise, order, n, k: rise(noise, order, n, n - k),
            ),
            Mistake(
                "the wrong sign",
                "Less data means more error, so this is positive. Subtract the error of the fit "
                "to all n rows, and use errors on new data, not training errors.",
                lambda noise, order, n, k: -pessimism(noise, order, n, k),
            ),
            Mistake(
                "the error, not the difference",
                "That is the error that k-fold measures. Subtract that of the fit to all n rows.",
                lambda noise, order, n, k: rule_of_thumb(noise, order, n - n / k)[1],
            ),
            Mistake(
                "a ratio, not a difference",
                "That is how many times higher the error is. Subtract, to get a difference in MSE.",
                lambda noise, order, n, k: (
                    1 + pessimism(noise, order, n, k) / rule_of_thumb(noise, order, n)[1]
                ),
            ),
            Mistake(
                "order in place of the number of weights",
                "As in exercise 1, p is one more than the order.",
                lambda noise, order, n, k: pessimism(noise, order - 1, n, k),
            ),
            Mistake(
                "training error subtracted",
                "You subtracted a training MSE. Both terms are errors on new data.",
                lambda noise, order, n, k: (
                    rule_of_thumb(noise, order, n - n / k)[1] - rule_of_thumb(noise, order, n)[0]
                ),
            ),
        ],
    ),
    Exercise(
        "bias_and_spread",
        reference=bias_and_spread,
        probes=estimate_probes,
        success="A good estimator needs both to be small, since you only get one sample.",
        hints=[
            "First make the array of misses: each estimate minus its own true error.",
            "`np.mean` and `np.std` of that array are the two numbers.",
        ],
        mistakes=[
            Mistake(
                "the wrong sign",
                "A miss is the estimate minus the true error, so too high counts as positive.",
                lambda estimates, true: bias_and_spread(true, estimates),
            ),
            Mistake(
                "spread of the estimates",
                "That is how much the estimates vary. The true error varies between samples "
                "too, so take the standard deviation of the misses.",
                lambda estimates, true: (np.mean(estimates - true), estimates.std()),
            ),
            Mistake(
                "variance, not standard deviation",
                "The spread is a standard deviation, so that it has the same units as the bias.",
                lambda estimates, true: (np.mean(estimates - true), np.var(estimates - true)),
            ),
            Mistake(
                "signs dropped",
                "Keep the signs of the misses. Bias is what is left once high and low cancel.",
                lambda estimates, true: bias_and_spread(np.abs(estimates - true), 0 * true),
            ),
            Mistake(
                "divided by one less",
                "Nearly: that divides by one less than the number of samples. Here use the "
                "number itself, as `np.std` does by default.",
                lambda estimates, true: (np.mean(estimates - true), (estimates - true).std(ddof=1)),
            ),
            Mistake(
                "signs dropped from the bias",
                "That is the typical size of a miss. For the bias, keep the signs and let them "
                "cancel.",
                lambda estimates, true: (np.abs(estimates - true).mean(), np.std(estimates - true)),
            ),
            Mistake(
                "bias squared",
                "Lab 06a added up bias². Here return the mean miss itself, whose sign says which "
                "way the estimator errs.",
                lambda estimates, true: (np.mean(estimates - true) ** 2, np.std(estimates - true)),
            ),
            Mistake(
                "a difference of spreads",
                "Standard deviations do not subtract. Find each sample's miss first, and take the "
                "standard deviation of those.",
                lambda estimates, true: (np.mean(estimates - true), estimates.std() - true.std()),
            ),
            Mistake(
                "the two swapped",
                "Return the bias first, and then the spread.",
                lambda estimates, true: bias_and_spread(estimates, true)[::-1],
            ),
        ],
    ),
    Exercise(
        "overtaking_size",
        reference=overtaking_size,
        success="From there on, the six extra weights cost less variance than the cubic's bias².",
        hints=[
            "For each N, pass `np.linspace(0, 1, N)` as `x` and `[3, 9]` as `orders`.",
            "The result's `expected_error` has one entry for each order. Keep the first N at "
            "which the second entry is the smaller.",
        ],
        mistakes=[
            Mistake(
                "the first size on offer",
                "On so few points order 9 has the lower bias², but far more variance. Compare "
                "`expected_error`, and look for order 9 to be the lower.",
                lambda: SIZES[0],
            ),
            Mistake(
                "the last size on offer",
                "Order 9 is ahead there, but it is ahead sooner too. Keep the first such size.",
                lambda: SIZES[-1],
            ),
            Mistake(
                "one step early",
                "That is the last size at which order 3 is still ahead.",
                lambda: overtaking_size() - SIZES.step,
            ),
            Mistake(
                "a position for a size",
                "That is a position in the list of sizes. Give the number of points.",
                lambda: SIZES.index(overtaking_size()),
            ),
            Mistake(
                "too late",
                "Order 9 is ahead sooner than that. Check that your inputs are evenly spaced and "
                "include both 0 and 1: gaps, above all at the ends, add to its variance.",
                lambda: overtaking_size() + SIZES.step,
                shown_by=lambda n: n > overtaking_size() and n in SIZES,
            ),
        ],
    ),
]

QUESTIONS = {
    "more_data": Question(
        "You fit order 5 to 12 points, and then to 400. On average, what happens to the "
        "training MSE?",
        Option(
            "It falls, because the fit gets better.",
            "The fit does get closer to the truth. But the training MSE is its distance from the "
            "noisy points, and six weights can chase 12 of those far better than 400.",
        ),
        Option(
            "It stays the same, because it is a mean.",
            "The noise in each point stays the same. The share of it that six weights can absorb "
            "does not.",
        ),
        Option(
            "It rises.",
            "Six weights absorb half the noise of 12 points, and almost none of that of 400. The "
            "training MSE gets worse while the model gets better.",
            right=True,
        ),
    ),
    "wanted": Question(
        "A model's training and validation errors are nearly equal, and both are too high for "
        "your purpose. What would twice as much data do?",
        Option(
            "Very little.",
            "More data closes the gap between the two errors, and this gap is closed already. "
            "What is left is bias or noise.",
            right=True,
        ),
        Option(
            "Halve both errors.",
            "It about halves the variance, and the small gap says that there is little of that. "
            "Bias and noise stay.",
        ),
        Option(
            "Halve the validation error only.",
            "The validation error falls towards the training error, not through it. Here it has "
            "almost arrived.",
        ),
    ),
    "loo_spread": Question(
        "Over thousands of samples, with a cubic fitted to 60 points, how will the spread of "
        "LOO's misses compare with that of 10-fold?",
        Option(
            "Far larger, as each split scores just one point.",
            "One split's score is very noisy, but the estimate is the mean of 60 of them. Both "
            "methods score every point exactly once.",
        ),
        Option(
            "About the same.",
            "Both score the same 60 points once each, with nearly the same curves. Most of the "
            "spread is the luck of those points' noise, which they share.",
            right=True,
        ),
        Option(
            "Far smaller, as it averages six times as many splits.",
            "It has six times the splits, each with a sixth of the points. More splits bring no "
            "new data.",
        ),
    ),
}
