"""The one live figure behind every slider."""

import asyncio
import io
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache
from html import escape
from typing import Any

import ipywidgets as widgets
from matplotlib.axes import Axes

from labcode.crashes import describe_crash
from labcode.display import html_text
from labcode.pictures import theme
from labcode.pictures.blitting import Painter
from labcode.pictures.controls import Control
from labcode.pictures.figures import DENSITY, figure_of, still

FRAMES_KEPT = 200
IDLE_SECONDS = 0.06  # Longer than the gaps in a drag, so drawing ahead never holds one up.
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STYLE = """<style>
.lc-explorer img { height: auto; margin: 0 }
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
</style>"""


class Explorer:
    """A figure that follows its controls. End a cell with it.

    Draw what never changes on the figure of `ax` first. `draw` takes one keyword for each control,
    plots the rest, and returns a sentence that states the current numbers. Put the most important
    control first: an exported page keeps as many as it has room for.

    Frames are kept, and drawn ahead, so `draw` must depend on its arguments alone. Say
    `keep_frames=False` if it calls code that the student may change.
    """

    def __init__(
        self,
        ax: Axes,
        draw: Callable[..., str],
        alt: str,
        keep_frames: bool = True,
        **controls: Control,
    ) -> None:
        self.alt, self.controls, self.keep_frames = alt, controls, keep_frames
        self.start = {name: control.start for name, control in controls.items()}
        self.painter = Painter(figure_of(ax), draw, self.start)
        self._large = theme.scale() == theme.HALL
        self._frame = lru_cache(FRAMES_KEPT if keep_frames else 0)(self._encode)
        self._drawing_ahead: asyncio.TimerHandle | None = None

    @property
    def values(self) -> dict[str, Any]:
        return {name: widget.value for name, widget in self.inputs.items()}

    @cached_property
    def view(self) -> Any:
        """The widgets, made when first shown."""
        made = {name: control.widgets() for name, control in self.controls.items()}
        self.inputs = {name: holder for name, (holder, _) in made.items()}
        width, height = (round(side / DENSITY) for side in self.painter.figure.bbox.size)
        self.picture = widgets.Image(format="jpeg", width=width, height=height)
        self.picture.layout.width = "100%"
        self.readout = widgets.HTML()
        for name, widget in self.inputs.items():
            widget.observe(lambda _, moved=name: self._update(moved), "value")
        self._update(next(iter(self.controls)))
        row = widgets.Box([box for _, box in made.values()], layout={"flex_flow": "row wrap"})
        # The Image widget has no alt attribute, so screen readers get an unseen stand-in.
        unseen = widgets.HTML(f'{STYLE}<div role="img" aria-label="{escape(self.alt)}"></div>')
        unseen.layout = {"height": "0", "margin": "0", "overflow": "hidden"}
        view = widgets.VBox([row, unseen, self.picture, self.readout])
        view.layout.max_width = "none" if self._large else f"{width}px"
        view.add_class("lc-explorer")
        return view.add_class("lc-large") if self._large else view

    def _encode(self, **values: Any) -> tuple[bytes, str]:
        image, readout = self.painter.paint(values)
        file = io.BytesIO()
        image.save(file, "JPEG", quality=88)  # Several times quicker than PNG at this size.
        return file.getvalue(), readout

    def _update(self, moved: str) -> None:
        try:
            self.picture.value, text = self._frame(**self.values)
            self.picture.layout.visibility = "visible"
        except Exception as error:  # Raised from a widget's callback, it would reach nobody.
            text = f"⚠ This picture could not be drawn.\n{describe_crash(error)}"
            self.picture.layout.visibility = "hidden"
        self.readout.value = f'<div class="lc-readout" role="status">{html_text(text)}</div>'
        if self.keep_frames:
            self._draw_when_idle(self._neighbours(moved))

    def _neighbours(self, moved: str) -> list[dict[str, Any]]:
        """The positions one step away, those of the control last `moved` first."""
        return [
            self.values | {name: self.controls[name].values[index]}
            for name in sorted(self.controls, key=lambda name: name != moved)
            for index in (self.inputs[name].index + 1, self.inputs[name].index - 1)
            if 0 <= index < len(self.controls[name].values)
        ]

    def _draw_when_idle(self, positions: list[dict[str, Any]]) -> None:
        def draw_next() -> None:
            with suppress(Exception):  # Reported if a control ever goes there.
                self._frame(**positions[0])
            self._draw_when_idle(positions[1:])

        if self._drawing_ahead:
            self._drawing_ahead.cancel()
        if positions:
            with suppress(RuntimeError):  # Outside a kernel there is no event loop.
                self._drawing_ahead = asyncio.get_running_loop().call_later(IDLE_SECONDS, draw_next)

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
