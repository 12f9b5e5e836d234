"""Ways to divide rows into training and validation parts.

Shuffles use NumPy's `RandomState`, whose stream never changes between versions. A seed therefore
gives the same folds next year, and the same folds as scikit-learn's `random_state`.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from labcode.numerics.inputs import Indices, as_count, as_positive, require_memory
from labcode.numerics.splits import Parts, Splits, as_splits, other_rows


def hold_out(held_out: ArrayLike) -> Splits:
    """One split, which validates on the rows where the mask `held_out` is True."""
    mask = np.asarray(held_out)
    if mask.dtype != bool or mask.shape[1:] not in [(), (1,)]:
        raise ValueError(
            f"held_out has type {mask.dtype} and shape {mask.shape}. "
            "Pass True or False for each row, such as x > 1980."
        )
    return as_splits([(np.flatnonzero(~mask), np.flatnonzero(mask))], mask.size)


def random_hold_out(n: int, fraction: float = 0.25, seed: int = 0) -> Splits:
    """One split, which validates on a random `fraction` of the rows, rounded up."""
    size = math.ceil(as_count(n, "n", least=2) * as_positive(fraction, "fraction"))
    if size >= n:
        raise ValueError(f"fraction is {fraction}, which holds out all {n} rows. Use less.")
    rows = _random(seed).permutation(n)
    return Splits(n, Parts.of([rows[:size]]), Parts.of([rows[size:]]))


def leave_one_out(n: int) -> Splits:
    """n splits. Split i validates on row i alone."""
    return k_fold(n, k=n, shuffle=False)


def k_fold(n: int, k: int = 5, seed: int = 0, shuffle: bool = True) -> Splits:
    """k splits. Each validates on one fold; the first n % k folds have one row more."""
    if shuffle:
        return repeated_k_fold(n, k, repeats=1, seed=seed)
    sizes = _fold_sizes(n, k)
    return Splits(n, Parts.of_sizes(np.arange(n), sizes))


def repeated_k_fold(n: int, k: int = 10, repeats: int = 10, seed: int = 0) -> Splits:
    """k × repeats splits: k-fold again and again, with a new shuffle each time."""
    sizes, random = _fold_sizes(n, k), _random(seed)
    require_memory(3 * n * as_count(repeats, "repeats", least=1), f"{repeats:,} repeats")
    rows = np.concatenate([random.permutation(n) for _ in range(repeats)])
    return Splits(n, Parts.of_sizes(rows, np.tile(sizes, repeats)))


def grouped_k_fold(groups: ArrayLike, k: int = 5, seed: int = 0) -> Splits:
    """k-fold on whole groups, so that no group is on both sides. `groups` labels each row."""
    names, group_of_row = np.unique(np.ravel(groups), return_inverse=True)
    if len(names) < as_count(k, "k", least=2):
        raise ValueError(f"k is {k} and groups has {len(names)} different labels. Use a lower k.")
    folds = k_fold(len(names), k, seed).validation
    fold_of_group = np.repeat(np.arange(k), folds.sizes)[np.argsort(folds.rows)]
    fold_of_row = fold_of_group[group_of_row]
    rows = np.argsort(fold_of_row, kind="stable")
    return Splits(len(rows), Parts.of_sizes(rows, np.bincount(fold_of_row)))


def forward_chaining(n: int, k: int = 5, gap: int = 0, size: int | None = None) -> Splits:
    """k splits of rows that are in time order. Each trains on the past only.

    The last k blocks of `size` rows (by default n // (k + 1)) validate in turn, and the `gap`
    rows before each block are not used.
    """
    n, k, gap = as_count(n, "n", least=2), as_count(k, "k", least=1), as_count(gap, "gap")
    size = max(n // (k + 1), 1) if size is None else as_count(size, "size", least=1)
    if k * size + gap >= n:
        raise ValueError(
            f"k={k} blocks of {size} rows and a gap of {gap} leave none of the {n} rows to train "
            "on. Lower k, size or gap."
        )
    require_memory(2 * n * k, f"{k:,} splits of {n:,} rows")
    starts = range(n - k * size, n, size)
    return Splits(
        n,
        Parts.of([np.arange(start, start + size) for start in starts]),
        Parts.of([np.arange(start - gap) for start in starts]),
    )


def bootstrap(n: int, repeats: int = 100, seed: int = 0) -> Splits:
    """Each split trains on n rows drawn with replacement, and validates on those never drawn."""
    n, random = as_count(n, "n", least=2), _random(seed)
    require_memory(3 * n * as_count(repeats, "repeats", least=1), f"{repeats:,} repeats")
    draws: list[Indices] = []
    missed = []
    while len(draws) < repeats:
        draw = random.randint(n, size=n)
        if len(others := other_rows(draw, n)):
            draws.append(draw)
            missed.append(others)
    return Splits(n, Parts.of(missed), Parts.of(draws))


def _fold_sizes(n: int, k: int) -> Indices:
    if as_count(n, "n", least=2) < as_count(k, "k", least=2):
        raise ValueError(f"k is {k} and there are {n} rows. Use k from 2 to {n}.")
    require_memory(4 * n, f"Splitting {n:,} rows")
    return n // k + (np.arange(k) < n % k)


def _random(seed: int) -> np.random.RandomState:
    return np.random.RandomState(as_count(seed, "seed"))
