"""Dates as numbers that a curve can be fitted to."""

import numpy as np
from numpy.typing import NDArray

from labcode.numerics.inputs import Floats


def decimal_years(moments: NDArray[np.datetime64]) -> Floats:
    """The year plus the fraction of it that has passed; NaN where there is no date."""
    year = moments.astype("datetime64[Y]")
    start, end = year.astype(moments.dtype), (year + np.timedelta64(1, "Y")).astype(moments.dtype)
    return 1970 + year.astype(float) + (moments - start) / (end - start)
