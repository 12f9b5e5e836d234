"""The one live figure behind every slider."""

import asyncio
import io
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from matplotlib.axes import Axes

from labcode.crashes import describe_crash
from labcode.display import html_text
from labcode.pictures import theme
from labcode.pictures.blitting import Painter
from labcode.pictures.controls import Control
from labcode.pictures.figures import DENSITY, figure_of, still
from labcode.pictures.screen import Screen

FRAMES_KEPT = 200
IDLE_SECONDS = 0.06  # Longer than the gaps in a drag, so drawing ahead never holds one up.
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STYLE = """
.lc-explorer .noUi-origin { transition: none }
.lc-explorer .widget-hslider { width: 21em; margin-right: 1em }
.lc-explorer .widget-readout { flex: none; min-width: 3.6em; text-align: left }
.lc-explorer .widget-toggle-buttons { display: flex; align-items: center; margin-right: 1em }
.lc-explorer .widget-play { width: 6em; margin-right: 1.5em }
.lc-explorer .lc-readout { line-height: 1.4; min-height: 4.2em; white-space: pre-wrap }
.lc-large { font-size: max(13px, 0.73 * var(--slide-em, 1.6vw)); --jp-widgets-font-size: 1em }
.lc-large { --jp-widgets-inline-height: 1.5em; --jp-widgets-slider-handle-size: 0.9em }
.lc-large .widget-hslider { width: 17em }
.lc-large :is(.widget-hslider, .widget-toggle-buttons) { gap: 0.4em }
.lc-large .noUi-target .noUi-handle { background: var(--jp-brand-color1); border: 0 }
.lc-large :is(.widget-readout, .jupyter-button) { font-size: 1em; max-width: none }
.lc-large .lc-readout { min-height: 2.8em }
"""


class Explorer:
    """A figure that follows its controls. End a cell with it.

    Draw what never changes on the figure of `ax` first. `draw` takes one keyword for each control,
    plots the rest, and returns a sentence that states the current numbers. Put the most important
    control first: an exported page keeps as many as it has room for.

    Frames are drawn ahead, and kept until the next cell runs, since that may change the student's
    code. So `draw` must give the same picture whenever it gets the same arguments.
    """

    def __init__(self, ax: Axes, draw: Callable[..., str], alt: str, **controls: Control) -> None:
        self.alt, self.controls = alt, controls
        self.start = {name: control.start for name, control in controls.items()}
        self.painter = Painter(figure_of(ax), draw, self.start)
        self._large = theme.scale() == theme.HALL
        self._kept = lru_cache(FRAMES_KEPT)(self._encode)
        self._drawing_ahead: asyncio.TimerHandle | None = None

    @property
    def values(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    @cached_property
    def view(self) -> Any:
        """The widgets, made when first shown."""
        made = {name: control.widgets() for name, control in self.controls.items()}
        self.inputs = {name: holder.add_class(f"lc-{name}") for name, (holder, _) in made.items()}
        width, height = (round(side / DENSITY) for side in self.painter.figure.bbox.size)
        self.screen, self.readout = Screen(width, height, self.controls), widgets.HTML()
        for name, widget in self.inputs.items():
            widget.observe(lambda _, moved=name: self._update(moved), "value")
        self._update(max(self.controls, key=lambda name: self.controls[name].is_slider))
        row = widgets.Box([box for _, box in made.values()], layout={"flex_flow": "row wrap"})
        # The Image widget has no alt attribute, so screen readers get an unseen stand-in.
        described = f'<div role="img" aria-label="{escape(self.alt)}"></div>'
        unseen = widgets.HTML(f"<style>{STYLE}{self.screen.style}</style>{described}")
        unseen.layout = {"height": "0", "margin": "0", "overflow": "hidden"}
        view = widgets.VBox([row, unseen, self.screen.box, self.readout])
        view.layout.max_width = "none" if self._large else f"{width}px"
        view.add_class("lc-explorer")
        return view.add_class("lc-large") if self._large else view

    def _frame(self, values: Mapping[str, Any]) -> tuple[bytes, str]:
        return self._kept(getattr(get_ipython(), "execution_count", 0), *values.items())

    def _encode(self, cells_run: int, *values: tuple[str, Any]) -> tuple[bytes, str]:
        image, readout = self.painter.paint(dict(values))
        file = io.BytesIO()
        image.save(file, "JPEG", quality=88)  # Several times quicker than PNG at this size.
        return file.getvalue(), readout

    def _update(self, moved: str) -> None:
        try:
            frame, text = self._frame(self.values)
        except Exception as error:  # Raised from a widget's callback, it would reach nobody.
            frame, text = None, f"⚠ This picture could not be drawn.\n{describe_crash(error)}"
        self.screen.show(frame)
        self.readout.value = f'<div class="lc-readout" role="status">{html_text(text)}</div>'
        names = sorted(self.controls, key=lambda name: name != moved)
        self._when_idle(
            [partial(self._draw_ahead, n, i, n == moved) for n in names for i in (0, 1)]
        )

    def _draw_ahead(self, name: str, side: int, send: bool) -> None:
        """Draw the frame one step up (side 0) or down the control `name`."""
        control, index = self.controls[name], self.inputs[name].index + (1, -1)[side]
        if 0 <= index < len(control.values):
            frame, _ = self._frame(self.values | {name: control.values[index]})
            if send:
                self.screen.prepare(side, name, index, frame)

    def _when_idle(self, jobs: Sequence[Callable[[], None]]) -> None:
        """Do `jobs` one at a time, in place of any that are still to do."""

        def do_next() -> None:
            with suppress(Exception):  # Reported if a control ever goes there.
                jobs[0]()
            self._when_idle(jobs[1:])

        if self._drawing_ahead:
            self._drawing_ahead.cancel()
        if jobs:
            with suppress(RuntimeError):  # Outside a kernel there is no event loop.
                self._drawing_ahead = asyncio.get_running_loop().call_later(IDLE_SECONDS, do_next)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widgets, and a still for whoever reads the notebook without a kernel."""
        live = {WIDGET_VIEW: self.view._repr_mimebundle_()[WIDGET_VIEW]}
        try:
            image, readout = self.painter.paint(self.start)
        except Exception as error:
            return live | {"text/plain": describe_crash(error)}, {}
        data, metadata = still(image, self.alt)
        data["text/html"] += (
            f"<p>{html_text(readout)} <i>Run this cell to use its controls.</i></p>"
        )
        data["text/plain"] += f"\n{readout}"
        return live | data, metadata
