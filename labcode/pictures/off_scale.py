"""Mark with a triangle each value that lies above or below its panel."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from labcode.numerics.inputs import Floats


def mark_off_scale(ax: Axes, artists: Iterable[Artist]) -> list[Line2D]:
    """Add and return marks for the points, curves and bars among `artists`."""
    (left, right), (bottom, top) = sorted(ax.get_xlim()), ax.get_ylim()
    upward = np.sign(top - bottom)
    marks = []
    for artist in artists:
        if (found := _values(ax, artist)) is None:
            continue
        points, color, is_curve = found
        x, y = points[(left <= points[:, 0]) & (points[:, 0] <= right)].T
        for edge, direction, marker in [(top, upward, "^"), (bottom, -upward, "v")]:
            beyond = direction * (y - edge) > 0
            if is_curve:  # Mark a curve only where it leaves or comes back.
                beyond &= beyond.all() & (np.arange(len(y)) == len(y) // 2) | _at_a_change(beyond)
            if beyond.any():
                at = x[beyond], np.full(beyond.sum(), edge)
                style: Any = {"color": color, "marker": marker, "markersize": 8, "ls": ""}
                marks.append(ax.add_line(Line2D(*at, **style, clip_on=False, zorder=5)))
                marks[-1].set_in_layout(False)
    return marks


def _at_a_change(flags: Any) -> Any:
    return np.diff(flags, prepend=flags[:1]) | np.diff(flags, append=flags[-1:])


def _values(ax: Axes, artist: Artist) -> tuple[Floats, Any, bool] | None:
    """The artist's (x, y) values, its colour, and whether it is a curve without markers."""
    if isinstance(artist, Line2D) and artist.get_transform() == ax.transData:
        return np.asarray(artist.get_xydata()), artist.get_color(), artist.get_marker() == "None"
    if isinstance(artist, PathCollection) and artist.get_offset_transform() == ax.transData:
        colors = artist.get_facecolor()
        return np.asarray(artist.get_offsets()), colors[0] if len(colors) else "black", False
    if isinstance(artist, Rectangle) and any(artist in bars for bars in ax.containers):
        tip = [[artist.get_center()[0], artist.get_y() + artist.get_height()]]
        return np.array(tip), "black", False
    return None
