"""Every exercise and question of every lab."""

import pytest

from labcode.exercises.checker import check
from labcode.exercises.lab import Lab, lab_numbers

LABS = {number: Lab(number) for number in lab_numbers()}
EXERCISES = {f"{n}-{name}": e for n, lab in LABS.items() for name, e in lab.exercises.items()}
QUESTIONS = {f"{n}-{name}": q for n, lab in LABS.items() for name, q in lab.questions.items()}
each_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def as_answer(exercise, implementation):
    return implementation if exercise.probes else implementation()


@each_exercise
def test_the_reference_passes(exercise):
    for seed in range(3):
        assert check(exercise, as_answer(exercise, exercise.reference), seed).passed


@each_exercise
def test_each_mistake_gets_its_own_message(exercise):
    assert len(exercise.hints) >= 2
    assert len({mistake.message for mistake in exercise.mistakes}) == len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        verdict = check(exercise, as_answer(exercise, mistake.example))
        assert (verdict.mistake, verdict.passed) == (mistake.name, False)


@each_exercise
@pytest.mark.parametrize("junk", [None, "text", -7.25, [], [[1, 2], [3]], {}, [[-1.5, 99]] * 3])
def test_junk_is_refused_without_a_traceback(exercise, junk):
    assert not check(exercise, as_answer(exercise, lambda *_: junk)).passed


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_a_question_has_one_right_option_and_explains_them_all(question):
    options = question.options.values()
    assert len(options) >= 3 and sum(option.right for option in options) == 1
    assert len({option.why for option in options}) == len(options)
    assert not any(option.why in repr(question) for option in options)
