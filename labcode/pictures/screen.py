"""Where an explorer's picture appears.

A frame takes a round trip to the kernel. So the two frames on either side of a slider wait in the
page, hidden, and a style rule shows one the moment that the slider reaches it. The kernel's own
frame follows, underneath. Where the rule cannot work, that frame is all there is.
"""

from collections.abc import Mapping
from typing import Any

import ipywidgets as widgets

from labcode.pictures.controls import Control

STYLE = """
.lc-screen { position: relative; overflow: hidden }
.lc-screen img { width: 100%; height: auto; margin: 0 }
.lc-screen .lc-waiting { position: absolute; height: 100%; object-fit: contain; visibility: hidden }
"""
# A drag outruns the waiting frames, and would flicker between them and the kernel's.
RULE = """
.lc-explorer:has(.lc-{name} [aria-valuenow="{index}.0"]:not(.noUi-active)) .lc-at-{name}-{index}
{{ visibility: visible }}"""


class Screen:
    def __init__(self, width: int, height: int, controls: Mapping[str, Control]) -> None:
        self.picture = widgets.Image(format="jpeg", width=width, height=height)
        self.waiting = [widgets.Image(format="jpeg").add_class("lc-waiting") for _ in range(2)]
        self.box: Any = widgets.VBox([self.picture, *self.waiting]).add_class("lc-screen")
        self.style = STYLE + "".join(
            RULE.format(name=name, index=index)
            for name, control in controls.items()
            for index in range(len(control.values))
        )

    def show(self, frame: bytes | None) -> None:
        """Show `frame`, or a blank of the same size. Any other waiting frame is now out of date."""
        if frame:
            self.picture.value = frame
        self.picture.layout.visibility = "visible" if frame else "hidden"
        for image in self.waiting:
            if image.value != frame:
                image._dom_classes = ["lc-waiting"]

    def prepare(self, side: int, name: str, index: int, frame: bytes) -> None:
        """Have `frame` ready, on `side` 0 or 1, for when the slider `name` reaches `index`."""
        image = self.waiting[side]
        with image.hold_sync():
            image.value, image._dom_classes = frame, ["lc-waiting", f"lc-at-{name}-{index}"]
