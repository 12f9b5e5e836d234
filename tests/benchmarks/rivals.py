"""Runs in the benchmark's kernel: each explorer's twin, made with `interact` and inline figures."""

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display

import labcode as lc


def twin(explorer):
    """The same panels at the same resolution, for the first slider.

    It is kinder to `interact` than real use, because it never builds the figure again.
    """
    painter = explorer.painter
    name, control = next(item for item in explorer.controls.items() if item[1].is_slider)

    def redraw(value):
        with painter.temporary_artists():
            print(painter.draw(**explorer.start | {name: value}))
            painter.figure.set_layout_engine("constrained")
            display(painter.figure)

    return widgets.interactive(redraw, value=control.widgets()[0])


def order_twin(data, basis, orders, splits):
    """`explore_order` as teaching notebooks write it: a new figure for each move."""
    training = lc.training_errors(basis, data.x, data.y, orders)
    validation = lc.cross_validate(basis, data.x, data.y, orders, splits).mean
    grid = np.linspace(data.x.min(), data.x.max(), 400)

    def redraw(order):
        figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.6), dpi=195, layout="constrained")
        lc.frame_data(left, data)
        lc.plot_data(left, data)
        left.plot(grid, lc.fit(basis, data.x, data.y, order).predict(grid), "k", label="Fit")
        lc.plot_errors(right, orders, training)
        lc.plot_errors(right, orders, validation, "validation")
        right.plot([order] * 2, [training[order], validation[order]], "ko", ms=12, mfc="none")
        right.set(xlabel=basis.order_label, ylabel=data.mse_label)
        figure.legend(loc="outside lower center", ncols=4)
        plt.show()

    return widgets.interactive(redraw, order=widgets.IntSlider(max=max(orders)))
