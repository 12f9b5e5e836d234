"""Many lines or bars as one artist, which is far quicker to draw in a live figure."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from labcode.numerics.inputs import Floats, Indices
from labcode.pictures.theme import GREY


def plot_lines(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
    """A line for each row of `y`, against the same row of `x`, or all against a flat `x`."""
    rows = np.broadcast_arrays(x, y)
    ax.plot(*(np.column_stack([row, np.full(len(row), np.nan)]).ravel() for row in rows), **style)


def plot_bars(ax: Axes, heights: Floats | Indices, **style: Any) -> None:
    """Bars at 0, 1, 2, …"""
    edges = np.add.outer(range(len(heights)), [-0.38, 0.38]).ravel()
    steps = np.column_stack([heights, np.zeros(len(heights))]).ravel()[:-1]
    ax.stairs(steps, edges, fill=True, **style)


def plot_counts(ax: Axes, counts: Indices) -> None:
    """How often each candidate was chosen, with the number above its bar."""
    plot_bars(ax, counts, color=GREY)
    gap = 0.02 * ax.get_ylim()[1]
    for candidate in np.flatnonzero(counts).tolist():
        ax.text(candidate, counts[candidate] + gap, f"{counts[candidate]:,}", ha="center")
