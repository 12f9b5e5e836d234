"""The course's tables, computed beforehand in 80-digit arithmetic, to every printed digit."""

import numpy as np
import pytest

import labcode as lc

OLYMPIC = """
0.285999  -3.3989  0.351664  0.308422  0.397183
0.0733327 -21.7721 0.238950  0.0906007 0.151528
0.0426117 -29.1010 0.0421882 0.0579499 0.0570993
0.0401433 -29.9065 0.314218  0.0598071 0.0690993
0.0400361 -29.9427 3.29632   0.0692742 0.281680
0.0397026 -30.0556 105.659   0.0883611 2.31090
0.0322401 -32.8663 560.786   0.0819283 26.5208
"""
MOTORCYCLE = """
2531.67 1777.05 1011.76 621.223 437.188 428.594 420.493 417.078 412.849 412.296
2526.33 1810.35 1074.18 701.505 517.035 514.214 544.651 551.903 562.602 596.855
"""


def assert_prints_as(values, table):
    texts = table.split()
    decimals = [len(text.split(".")[1]) for text in texts]
    assert [f"{v:.{d}f}" for v, d in zip(np.ravel(values), decimals, strict=True)] == texts


def test_olympic_table_from_raw_years():
    data, basis, orders = lc.load_olympics(), lc.Polynomial(), range(7)
    fits = [lc.fit(basis, data.x, data.y, order).predict(data.x) for order in orders]
    schemes = [lc.hold_out(data.x > 1980), lc.leave_one_out(27), lc.k_fold(27, 5, shuffle=False)]
    results = [lc.cross_validate(basis, data.x, data.y, orders, splits) for splits in schemes]
    training = lc.training_errors(basis, data.x, data.y, orders)
    columns = [training, [lc.gaussian_error(data.y, f) for f in fits], *(r.mean for r in results)]
    assert_prints_as(np.transpose(columns), OLYMPIC)
    assert [result.best for result in results] == [2, 2, 2]


def test_motorcycle_table():
    data, basis, rows = lc.load_motorcycle(), lc.Fourier(period=60), np.arange(94)
    splits = [(rows[rows % 10 != i], rows[i::10]) for i in range(10)]
    result = lc.cross_validate(basis, data.x, data.y, range(10), splits)
    training = lc.training_errors(basis, data.x, data.y, range(10))
    assert_prints_as([training, result.mean], MOTORCYCLE)


def test_bundled_data():
    motorcycle, co2 = lc.load_motorcycle(), lc.load_co2()
    assert (len(motorcycle), len(co2), len(lc.load_olympics(through=2024))) == (94, 2225, 30)
    assert (motorcycle.x.sum(), motorcycle.y.sum()) == pytest.approx((2434.6, -2047.7))
    assert (co2.x[0], co2.y[0]) == pytest.approx((1958 + 87 / 365, 316.1))
