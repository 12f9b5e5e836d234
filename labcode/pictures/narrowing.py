"""A lab's explorer with only the controls that one slide is about."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from labcode.pictures.controls import Control
from labcode.pictures.explorer import Explorer


def narrowed(explorer: Explorer, **offered: Iterable[Any] | None) -> Explorer:
    """Keep the controls named, with the values given or, for None, with all their own.

    A control with one value is fixed there, and one that is not named is fixed where it starts.
    """
    controls, fixed = {}, dict(explorer.start)
    for name, values in offered.items():
        if name not in explorer.controls:
            raise ValueError(f"There is no control {name!r}. Use one of {list(explorer.controls)}.")
        whole = explorer.controls[name]
        kept = whole.values if values is None else list(values)
        if len(kept) == 1:
            fixed[name] = kept[0]
        else:
            start = whole.start if whole.start in kept else None
            controls[name] = Control(whole.label, kept, start, whole.play)
    ax, draw = explorer.painter.figure.axes[0], partial(explorer.painter.draw, **fixed)
    return Explorer(ax, draw, explorer.alt, **controls)
