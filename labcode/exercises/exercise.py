"""What an author writes down about an exercise. Text may mark code with `backticks`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np


class Probe:
    """Arguments to try a function on. `case` completes "It is wrong for …"."""

    def __init__(self, case: str, *arguments: Any) -> None:
        self.case, self.arguments = case, arguments


@dataclass(frozen=True)
class Mistake:
    """A misconception, what to say about it, and an `example` of code that has it.

    An answer has the mistake if it agrees with the example on every probe. Where many answers
    have it, give `shown_by(answer, *arguments)`, which recognises them all.
    """

    name: str
    message: str
    example: Callable[..., Any]
    shown_by: Callable[..., Any] | None = None


@dataclass(frozen=True)
class Exercise:
    """A function to write or, if there are no `probes`, a value to compute.

    The `reference` gives the right answer for a probe's arguments, and so also its form:
    a number, an array of floats, an integer array of row numbers, or a list or tuple of those.

    `unordered`: row numbers may come in any order.
    `many_answers`: any answer of the right form passes, unless it shows one of the mistakes.
    """

    name: str
    reference: Callable[..., Any]
    success: str
    hints: Sequence[str]
    mistakes: Sequence[Mistake]
    probes: Callable[[np.random.Generator], Iterable[Probe]] | None = None
    unordered: bool = False
    many_answers: bool = False
    tolerance: float = 1e-6

    def make_probes(self, seed: int = 0) -> list[Probe]:
        return list(self.probes(np.random.default_rng(seed))) if self.probes else [Probe("")]
