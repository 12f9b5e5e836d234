"""Predict-first questions. Text may mark code with `backticks`."""

from dataclasses import dataclass
from string import ascii_uppercase

from labcode.exercises import cards


@dataclass(frozen=True)
class Option:
    """One answer, and `why` it is right or wrong."""

    text: str
    why: str
    right: bool = False


class Question:
    """Shows its options. Choosing one opens its explanation."""

    def __init__(self, prompt: str, *options: Option) -> None:
        self.prompt, self.options = prompt, dict(zip(ascii_uppercase, options, strict=False))

    def __repr__(self) -> str:
        options = [f"{letter}. {option.text}" for letter, option in self.options.items()]
        return "\n".join([f"Predict. {self.prompt}", *options])

    def _repr_html_(self) -> str:
        body = f"<b>Predict.</b> {cards.prose(self.prompt)}"
        for letter, option in self.options.items():
            mark, color = ("✓ Yes.", cards.GREEN) if option.right else ("✗ No.", cards.ORANGE)
            why = cards.card(f"<b>{mark}</b> {cards.prose(option.why)}", color)
            body += cards.fold(f"<b>{letter}.</b> {cards.prose(option.text)}", why)
        return cards.card(body, cards.BLUE)
