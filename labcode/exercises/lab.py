"""A student's handle on one lab: its checks, its questions and their progress."""

import os
import pkgutil
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from labcode.display import Table
from labcode.exercises import labs
from labcode.exercises.checker import check
from labcode.exercises.exercise import Exercise
from labcode.exercises.question import Question
from labcode.exercises.verdict import Status, Verdict

T = TypeVar("T")


class Lab:
    def __init__(self, number: str) -> None:
        name = _find({lab: lab for lab in lab_numbers()}, number, "lab")
        module = import_module(f"{labs.__name__}.lab_{name}")
        self.exercises: dict[str, Exercise] = {item.name: item for item in module.EXERCISES}
        self.questions: dict[str, Question] = module.QUESTIONS
        self.statuses = dict.fromkeys(self.exercises, Status.NOT_ATTEMPTED)

    def check(self, name: str, answer: Any) -> Verdict:
        """Say whether `answer` solves the exercise `name`, and if not, what went wrong."""
        verdict = check(_find(self.exercises, name, "exercise"), answer)
        self.statuses[name] = verdict.status
        if "NBGRADER_EXECUTION" in os.environ and not verdict.passed:
            raise AssertionError(repr(verdict))  # nbgrader gives the points unless a cell raises.
        return verdict

    def ask(self, name: str) -> Question:
        return _find(self.questions, name, "question")

    def progress(self) -> Table:
        """The latest verdict on each exercise, since the kernel started."""
        statuses = list(self.statuses.values())
        caption = f"{statuses.count(Status.CORRECT)} of {len(statuses)} exercises correct."
        columns = {"Exercise": list(self.statuses), "Result": [s.value for s in statuses]}
        return Table(columns, caption)


@cache  # Running the first cell again must not wipe the progress.
def open_lab(number: str) -> Lab:
    """The lab with this number, such as "01" or "06a"."""
    return Lab(number)


def lab_numbers() -> list[str]:
    return [module.name.removeprefix("lab_") for module in pkgutil.iter_modules(labs.__path__)]


def _find(named: Mapping[str, T], name: str, kind: str) -> T:
    if not isinstance(name, str) or name not in named:
        raise ValueError(f"There is no {kind} {name!r}. Use one of {', '.join(map(repr, named))}.")
    return named[name]
