"""The sliders and buttons of an explorer."""

from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets
import numpy as np

PLAY_STEP_MS = 900


class Control:
    """A choice among `values`: a slider for numbers, a row of buttons for words.

    It starts at `start`, or else at the first value. `play` adds a button that steps through them.
    """

    def __init__(
        self, label: str, values: Iterable[Any], start: Any = None, play: bool = False
    ) -> None:
        self.label, self.play = label, play
        self.values = [value.item() if isinstance(value, np.generic) else value for value in values]
        self.start = self.values[0] if start is None else start
        if self.start not in self.values:
            raise ValueError(f"{label} cannot start at {start}. Use one of {self.values}.")
        self.texts = [f"{v:g}" if isinstance(v, float) else str(v) for v in self.values]
        self.is_slider = not isinstance(self.start, str)

    def widgets(self) -> tuple[Any, Any]:
        """The widget that holds the value, and the box that shows it."""
        options = {
            "options": list(zip(self.texts, self.values, strict=True)),
            "value": self.start,
            "description": self.label,
        }
        if not self.is_slider:
            style = {"description_width": "initial", "button_width": "auto"}
            buttons = widgets.ToggleButtons(**options, style=style)
            return buttons, buttons
        slider = widgets.SelectionSlider(**options, style={"description_width": "initial"})
        if not self.play:
            return slider, slider
        last = len(self.values) - 1
        play = widgets.Play(slider.index, max=last, interval=PLAY_STEP_MS, show_repeat=False)
        widgets.link((play, "value"), (slider, "index"))
        return slider, widgets.HBox([slider, play])
