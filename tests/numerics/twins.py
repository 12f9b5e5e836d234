"""Independent implementations to hold labcode against."""

import mpmath
import numpy as np

import labcode as lc


def exact_errors(basis, x, y, order, splits):
    """Each split's MSE, from the normal equations on the raw basis in 80-digit arithmetic."""
    with mpmath.workdps(80):
        rows = [exact_row(basis, mpmath.mpf(float(value)), order) for value in x]
        errors = []
        for train, validation in splits:
            design = mpmath.matrix([rows[i] for i in train])
            target = mpmath.matrix([float(y[i]) for i in train])
            weights = mpmath.lu_solve(design.T * design, design.T * target)
            squares = [(float(y[i]) - mpmath.fdot(rows[i], weights)) ** 2 for i in validation]
            errors.append(float(sum(squares) / len(squares)))
    return np.array(errors)


def exact_row(basis, x, order):
    if isinstance(basis, lc.Polynomial):
        return [x**j for j in range(order + 1)]
    angles = [2 * mpmath.pi * j * x / basis.period for j in range(1, order + 1)]
    return [1, *(wave(angle) for angle in angles for wave in (mpmath.cos, mpmath.sin))]


def plain_errors(basis, x, y, orders, splits, **options):
    def error(train, validation, order):
        model = lc.fit(basis, x[train], y[train], order, **options)
        return lc.mse(y[validation], model.predict(x[validation]))

    return np.array([[error(*split, order) for order in orders] for split in splits])
