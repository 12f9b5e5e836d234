"""Bring an answer into the form of the reference's, however it was written, and compare them."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np

from labcode.exercises.exercise import Exercise


class WrongForm(Exception):
    """The answer has the wrong type or shape. The message says how."""


def conform(answer: Any, like: Any, exercise: Exercise, what: str = "The result") -> Any:
    """`answer` as arrays and lists, nested as in `like`."""
    if answer is None:
        raise WrongForm(f"{what} is `None`. Is a `return` missing?")
    if isinstance(answer, str | Mapping | Set) or callable(answer):
        raise WrongForm(f"{what} is a `{type(answer).__name__}`. It should be {_kind(like)}.")
    if isinstance(like, list | tuple):
        if not isinstance(answer, Iterable) or getattr(answer, "ndim", 1) == 0:
            raise WrongForm(f"{what} is a single value. It should be {_kind(like)}.")
        items = list(answer)
        if len(items) != len(like):
            raise WrongForm(f"{what} has {len(items)} items, and here it should have {len(like)}.")
        return [
            conform(item, model, exercise, f"Item {i} of {what[0].lower()}{what[1:]}")
            for i, (item, model) in enumerate(zip(items, like, strict=True))
        ]
    return _array(answer, np.asarray(like), exercise, what)


def _array(answer: Any, like: Any, exercise: Exercise, what: str) -> Any:
    try:
        array = np.asarray(answer)
        values = array.astype(float) if array.dtype.kind in "biufO" else None
    except (TypeError, ValueError):
        values = None
    if values is None:
        mixed = " whose items differ in length or kind" if isinstance(answer, Iterable) else ""
        raise WrongForm(
            f"{what} is a `{type(answer).__name__}`{mixed}. It should be {_kind(like)}."
        )
    if like.ndim == 0 and array.size == 1:
        values = values.reshape(())
    are_rows = like.ndim > 0 and like.dtype.kind in "iu"
    if are_rows and array.dtype.kind == "b":
        raise WrongForm(f"{what} is a True/False mask. `np.flatnonzero` turns it into row numbers.")
    if are_rows and isinstance(answer, tuple) and values.shape[:-1] == (1,):
        raise WrongForm(
            f"{what} is an array inside a tuple, as `np.where` and `np.nonzero` give. "
            "`np.flatnonzero` gives the array itself."
        )
    if values.ndim != like.ndim or (values.shape != like.shape and not exercise.many_answers):
        raise WrongForm(_shape_message(values.shape, like, what))
    if not np.isfinite(values).all():
        raise WrongForm(
            f"{what} has a NaN or an infinity in it. Look for a division by zero, the mean of "
            "nothing, or the log or square root of a negative number."
        )
    if not are_rows:
        return values
    if array.dtype.kind == "f" and array.size:
        raise WrongForm(f"{what} holds floats. Row numbers must be integers, to index an array.")
    return np.sort(values.astype(int)) if exercise.unordered else values.astype(int)


def _shape_message(shape: tuple[int, ...], like: Any, what: str) -> str:
    found = f"has shape `{shape}`" if shape else "is a single number"
    if like.ndim == 0:
        return f"{what} {found}. It should be one number."
    message = f"{what} {found}, and here it should have shape `{like.shape}`."
    if like.ndim == 1 and shape in [(like.size, 1), (1, like.size)]:
        message += (
            " Flatten it with `np.ravel(...)`: a column minus a flat array is a whole table of "
            "differences, which would give a wrong error later without complaint."
        )
    return message


def _kind(like: Any) -> str:
    if isinstance(like, list | tuple):
        return f"a {type(like).__name__} of {len(like)} items"
    return "an array of numbers" if np.ndim(like) else "one number"


def agree(answer: Any, expected: Any, tolerance: float) -> bool:
    """Whether two conformed answers are equal, but for rounding."""
    if isinstance(expected, list):
        return all(agree(a, b, tolerance) for a, b in zip(answer, expected, strict=True))
    if answer.shape != expected.shape:
        return False
    floor = 1e-3 * tolerance * np.abs(expected).max(initial=0) + 1e-12
    return np.allclose(answer, expected, rtol=tolerance, atol=floor)
