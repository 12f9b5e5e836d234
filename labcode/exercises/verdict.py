"""What a check says."""

from dataclasses import dataclass
from enum import Enum

from labcode.display import html_text
from labcode.exercises import cards
from labcode.exercises.exercise import Exercise


class Status(Enum):
    CORRECT = "✓ Correct"
    WRONG = "✗ Not yet"
    NOT_ATTEMPTED = "○ Not attempted"


COLORS = {Status.CORRECT: cards.GREEN, Status.WRONG: cards.ORANGE, Status.NOT_ATTEMPTED: cards.GREY}


@dataclass(frozen=True, repr=False)
class Verdict:
    """`mistake` names the misconception that was recognised, if one was."""

    exercise: Exercise
    status: Status
    message: str
    mistake: str = ""
    crash: str = ""

    @property
    def passed(self) -> bool:
        return self.status is Status.CORRECT

    @property
    def _heading(self) -> str:
        return f"{self.status.value}: {self.mistake}." if self.mistake else f"{self.status.value}."

    def __repr__(self) -> str:
        return f"{self._heading} {self.message}\n{self.crash}".rstrip()

    def _repr_html_(self) -> str:
        body = f"<b>{cards.prose(self._heading)}</b> {cards.prose(self.message)}"
        if self.crash:
            body += f'<pre style="margin:0.5em 0;background:none">{html_text(self.crash)}</pre>'
        return cards.card(body if self.passed else body + self._hints(), COLORS[self.status])

    def _hints(self) -> str:
        """Each hint is folded inside the one before, so they open a step at a time."""
        hints, folded = self.exercise.hints, ""
        for number, hint in reversed(list(enumerate(hints, start=1))):
            text = f'<div style="margin-left:1.1em">{cards.prose(hint)}</div>'
            folded = cards.fold(f"Hint {number} of {len(hints)}", text + folded)
        return folded
