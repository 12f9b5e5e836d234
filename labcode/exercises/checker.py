"""Judge an answer, stopping at the first thing that is wrong with it."""

import copy
import dis
import inspect
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from labcode.crashes import describe_crash, own_frame
from labcode.exercises.advice import advice_for
from labcode.exercises.answers import WrongForm, agree, conform
from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.verdict import Status, Verdict

AS_ARRAY = " Yours is a list: return `np.array(...)` of it, so that `.T` and `@` will work on it."


def check(exercise: Exercise, answer: Any, seed: int = 0) -> Verdict:
    """The verdict on `answer`: a function if the exercise has probes, and otherwise a value."""
    if answer is ...:
        return Verdict(exercise, Status.NOT_ATTEMPTED, "Put your answer in place of the `...`.")
    if exercise.probes and (problem := _cannot_be_called(exercise, answer)):
        return Verdict(exercise, Status.WRONG, problem)
    function = answer if exercise.probes else lambda: answer
    probes = exercise.make_probes(seed)
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        results: list[Any] = []
        for probe in probes:
            arguments = copy.deepcopy(probe.arguments)
            try:
                result = function(*arguments)
                results.append(list(result) if isinstance(result, Iterator) else result)
            except NotImplementedError as error:
                return _not_attempted(exercise, function, error)
            except (Exception, SystemExit) as error:
                # A mistake that shows on the earlier probes is the likelier cause, and plainer.
                problems = _problems(exercise, probes, results)
                if results and (named := _named_mistake(exercise, probes, results, problems)):
                    return named
                message = (
                    f"It crashed{_for(probe)}.{advice_for(error)}{_unused_parameter(function)}"
                )
                return Verdict(exercise, Status.WRONG, message, crash=describe_crash(error))
            if problem := _changed_input(exercise, probe, arguments):
                return Verdict(exercise, Status.WRONG, problem)
        return _judge(exercise, function, probes, results)


def _judge(
    exercise: Exercise, function: Callable[..., Any], probes: list[Probe], results: list[Any]
) -> Verdict:
    problems = _problems(exercise, probes, results)
    if named := _named_mistake(exercise, probes, results, problems):
        return named
    if not any(problems):
        expected = exercise.reference(*copy.deepcopy(probes[0].arguments))
        is_listed_matrix = getattr(expected, "ndim", 0) == 2 and isinstance(results[0], list)
        return Verdict(exercise, Status.CORRECT, exercise.success + AS_ARRAY * is_listed_matrix)
    first = next(problem for problem in problems if problem)
    some_pass = " It is right in some other cases." if not all(problems) else ""
    return Verdict(exercise, Status.WRONG, first + some_pass + _unused_parameter(function))


def _named_mistake(
    exercise: Exercise, probes: list[Probe], results: list[Any], problems: list[str]
) -> Verdict | None:
    """The verdict for the first known mistake that the `results` so far show."""
    if exercise.many_answers or any(problems):
        for mistake in exercise.mistakes:
            if _has(mistake, exercise, probes, results):
                return Verdict(exercise, Status.WRONG, mistake.message, mistake=mistake.name)
    return None


def _problems(exercise: Exercise, probes: list[Probe], results: list[Any]) -> list[str]:
    return [_problem(exercise, *pair) for pair in zip(probes, results, strict=False)]


def _problem(exercise: Exercise, probe: Probe, result: Any) -> str:
    """What is wrong with one result, or "" if nothing is."""
    expected = exercise.reference(*copy.deepcopy(probe.arguments))
    try:
        formed = conform(result, expected, exercise)
    except WrongForm as error:
        return f"Tried on {probe.case}. {error}" if probe.case else str(error)
    if exercise.many_answers or agree(
        formed, conform(expected, expected, exercise), exercise.tolerance
    ):
        return ""
    return f"The result has the right form but the wrong value{_for(probe)}."


def _has(mistake: Mistake, exercise: Exercise, probes: list[Probe], results: list[Any]) -> bool:
    def matches(probe: Probe, result: Any) -> bool:
        arguments = copy.deepcopy(probe.arguments)
        try:
            if mistake.shown_by:
                formed = conform(result, exercise.reference(*arguments), exercise)
                return bool(mistake.shown_by(formed, *probe.arguments))
            wrong = mistake.example(*arguments)
            formed = conform(result, wrong, exercise)
            return agree(formed, conform(wrong, wrong, exercise), exercise.tolerance)
        except WrongForm:
            return False

    return (any if mistake.shown_by else all)(map(matches, probes, results))


def _not_attempted(exercise: Exercise, function: Any, error: NotImplementedError) -> Verdict:
    frame = own_frame(error)
    if frame and frame.name != getattr(function, "__name__", frame.name):
        message = f"It calls `{frame.name}`, which is not written yet. Do that one first."
    else:
        message = "Replace the `raise` line with your code, run that cell, then run this one."
    return Verdict(exercise, Status.NOT_ATTEMPTED, message)


def _cannot_be_called(exercise: Exercise, answer: Any) -> str:
    if not callable(answer):
        return f"Pass the function itself, `{exercise.name}`, with no brackets after it."
    names = list(inspect.signature(exercise.reference).parameters)
    try:
        inspect.signature(answer).bind(*names)
    except TypeError:
        return f"The check calls `{exercise.name}({', '.join(names)})`. Keep those parameters."
    except ValueError:  # Some compiled functions have no signature to read.
        pass
    return ""


def _changed_input(exercise: Exercise, probe: Probe, arguments: tuple[Any, ...]) -> str:
    def differ(before: Any, after: Any) -> bool:
        if isinstance(before, list | tuple):
            return len(before) != len(after) or any(map(differ, before, after))
        return isinstance(before, np.ndarray) and not np.array_equal(before, after)

    names = inspect.signature(exercise.reference).parameters
    for name, before, after in zip(names, probe.arguments, arguments, strict=False):
        if differ(before, after):
            return (
                f"It changes its argument `{name}`, which would damage the caller's data. "
                "`-=`, `.sort()` and `shuffle` all work in place: use them on a copy."
            )
    return ""


def _unused_parameter(function: Any) -> str:
    """Reading a notebook variable in place of a parameter works on the lab's data only."""
    if not inspect.isfunction(function):
        return ""
    code = function.__code__
    reads = [step.argval for step in dis.get_instructions(code) if "LOAD_FAST" in step.opname]
    used = {name for read in reads for name in (read if isinstance(read, tuple) else [read])}
    for name in code.co_varnames[: code.co_argcount]:
        if name not in used and name not in code.co_cellvars:
            return (
                f" Your function never uses its parameter `{name}`. A notebook variable cannot "
                "stand in for it, because the check passes in other data than the lab's."
            )
    return ""


def _for(probe: Probe) -> str:
    return f" for {probe.case}" if probe.case else ""
