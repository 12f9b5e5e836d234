"""Turn what a caller passes into plain arrays and numbers, or say what is wrong with it."""

import os
from collections.abc import Iterable
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


def as_vector(values: ArrayLike, name: str) -> Floats:
    """A flat, finite float array from a list, a column, an integer array or a pandas Series."""
    try:
        if np.asarray(values).dtype.kind in "cmM":
            raise TypeError("they are complex numbers, dates or durations")
        vector = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"Convert the values of {name} to real numbers: {error}.") from None
    if vector.ndim > 1 and vector.shape[1:] != (1,):
        raise ValueError(f"{name} has shape {vector.shape}. Pass one column of values.")
    if isinstance(values, np.ma.MaskedArray):
        vector[np.ma.getmaskarray(values)] = np.nan
    vector = vector.reshape(-1)
    if len(vector) == 0:
        raise ValueError(f"{name} has no rows. Pass at least one value.")
    if not np.isfinite(vector).all():
        row = np.flatnonzero(~np.isfinite(vector))[0]
        raise ValueError(f"{name}[{row}] is {vector[row]}. Remove that row or correct it.")
    return vector


def as_pair(
    a: ArrayLike, b: ArrayLike, names: tuple[str, str] = ("x", "y")
) -> tuple[Floats, Floats]:
    """Two vectors with one value each for every row."""
    first, second = as_vector(a, names[0]), as_vector(b, names[1])
    if len(first) != len(second):
        raise ValueError(
            f"{names[0]} has {len(first)} values and {names[1]} has {len(second)}. "
            "Pass one of each for every row."
        )
    return first, second


def as_count(value: object, name: str, least: int = 0) -> int:
    """A whole number, no smaller than `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(
            f"{name} is {_brief(value)}. Use a whole number (an int), {least} or more."
        )
    return int(value)


def as_orders(orders: Iterable[int]) -> list[int]:
    """One or more candidate orders, in the caller's sequence."""
    listed = [as_count(order, "order") for order in orders] if isinstance(orders, Iterable) else []
    if not listed:
        raise ValueError(f"orders is {orders}. List the candidates, such as range(7) or [2].")
    return listed


def as_positive(value: object, name: str, or_zero: bool = False) -> float:
    """A finite number above zero."""
    if isinstance(value, Real) and (0 < float(value) < np.inf or (or_zero and value == 0)):
        return float(value)
    limit = "0 or more" if or_zero else "above 0"
    raise ValueError(f"{name} is {_brief(value)}. Use a finite number, {limit}.")


def _brief(value: object) -> str:
    return str(value) if value is None or isinstance(value, Real) else f"a {type(value).__name__}"


def require_memory(numbers: int, request: str) -> None:
    """Refuse a request for more 8-byte numbers than the machine can hold.

    Linux and macOS would grant it and kill the kernel later. Windows refuses by itself.
    """
    if hasattr(os, "sysconf"):
        installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        if 8 * numbers > installed:
            raise MemoryError(
                f"{request} would need about {8 * numbers / 1e9:,.0f} GB of memory, and this "
                f"machine has {installed / 1e9:,.0f} GB. Ask for fewer rows, orders or splits."
            )
