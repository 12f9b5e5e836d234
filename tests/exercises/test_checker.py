import numpy as np
import pandas as pd
import pytest

from labcode.exercises.checker import check
from labcode.exercises.exercise import Exercise, Mistake, Probe
from labcode.exercises.lab import Lab, open_lab
from labcode.exercises.verdict import Status

DOUBLE = Exercise(
    "double",
    reference=lambda values: 2 * values,
    probes=lambda rng: [
        Probe("three values", rng.normal(size=3)),
        Probe("one value", np.ones(1) / 7),
    ],
    success="Good.",
    hints=["First <hint>.", "Second `hint`."],
    mistakes=[Mistake("squared", "That squares.", lambda values: values**2)],
)
ROWS = Exercise("rows", lambda: np.array([1, 3]), "Good.", [], [], unordered=True)


def unwritten(values):
    raise NotImplementedError


def leans_on_unwritten(values):
    return unwritten(values)


def crashes(values):
    return np.linalg.solve(values, values)


def in_place(values):
    values *= 2
    return values


@pytest.mark.parametrize(
    "answer",
    [
        lambda v: v + v,
        lambda v: [2 * item for item in v],
        lambda v: (2 * item for item in v),
        lambda v, factor=2: pd.Series(v) * factor,
        lambda v: 2 * v + 1e-13,
    ],
)
def test_any_correct_style_passes(answer):
    assert check(DOUBLE, answer).passed


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda v: None, "Is a `return` missing?"),
        (lambda v: 2 * v[:, None], "Flatten it"),
        (lambda v: v.sum(), "is a single number"),
        (lambda v: v / 0, "NaN or an infinity"),
        (lambda v: v**2, "squared. That squares."),
        (lambda v: 2 * v[::-1], "wrong value for three values. It is right in some other cases."),
        (lambda v: np.ones(3), "never uses its parameter `v`"),
        (lambda: 1, "calls `double(values)`"),
        (np.ones(3), "with no brackets"),
        (in_place, "changes its argument `values`"),
    ],
)
def test_a_wrong_answer_is_explained(answer, said):
    verdict = check(DOUBLE, answer)
    assert verdict.status is Status.WRONG and said in repr(verdict)
    assert "0.2857" not in repr(verdict)


def test_a_crash_shows_the_students_line_and_no_other():
    assert check(DOUBLE, crashes).crash.splitlines()[:2] == [
        "In crashes, this line:",
        "    return np.linalg.solve(values, values)",
    ]


def test_not_attempted():
    verdicts = [check(DOUBLE, unwritten), check(DOUBLE, leans_on_unwritten), check(ROWS, ...)]
    assert {verdict.status for verdict in verdicts} == {Status.NOT_ATTEMPTED}
    assert "calls `unwritten`" in verdicts[1].message


def test_an_interrupt_stops_the_check():
    def endless(values):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check(DOUBLE, endless)


def test_row_numbers_must_be_usable_as_indices():
    assert check(ROWS, [3, 1]).passed
    assert "mask" in check(ROWS, np.array([False, True, False, True])).message
    assert "inside a tuple" in check(ROWS, np.where([0, 1, 0, 1])).message
    assert "differ in length" in check(ROWS, [[1], [2, 3]]).message
    assert "floats" in check(ROWS, np.array([1.0, 3.0])).message


def test_hints_are_folded_one_inside_the_other_and_text_stays_text():
    def shouts(values):
        raise ValueError("<b>$x$")

    html = check(DOUBLE, shouts)._repr_html_()
    assert html.endswith("<code>hint</code>.</div></details></details></div>")
    assert "&lt;hint&gt;" in html and "&lt;b&gt;<span>$</span>x" in html
    assert "Hint" not in check(DOUBLE, DOUBLE.reference)._repr_html_()


def test_progress_follows_the_latest_verdict_and_survives_reopening():
    lab = Lab("00")
    for answer, count in [(lab.exercises["fastest_pace"].reference(), 1), (99, 0)]:
        lab.check("fastest_pace", answer)
        assert lab.progress().caption == f"{count} of 1 exercises correct."
    assert open_lab("00") is open_lab("00")


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="'00', '01'"):
        open_lab(1)
    with pytest.raises(ValueError, match="fastest_pace"):
        Lab("00").check("fastest", 3)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (lambda v: v ^ 2, "written `**`"),
        (lambda v: np.linalg.solve(np.ones((3, 2)), v), "need a square matrix"),
        (lambda v: 2 * v.copy().sort(), "work in place"),
        (lambda v: v @ np.ones((2, 3)), "`.T` missing"),
        (lambda v: v * np.ones(2), "entry by entry"),
        (lambda v: list(v).T, "converts it"),
        (lambda v: v[2 / 2], "must be integers"),
    ],
)
def test_a_common_crash_is_explained(answer, said):
    verdict = check(DOUBLE, answer)
    assert said in verdict.message and verdict.crash


def test_a_late_crash_does_not_hide_a_known_mistake():
    def one_short(z, order):
        return np.column_stack([z**j for j in range(order)])

    assert Lab("01").check("design_matrix", one_short).mistake == "one column short"


def test_a_matrix_made_of_lists_passes_with_a_word_of_advice():
    verdict = Lab("01").check(
        "design_matrix", lambda z, d: [[v**j for j in range(d + 1)] for v in z]
    )
    assert verdict.passed and "np.array" in verdict.message
