"""Let a slider drive the student's own function, once there is one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from labcode.numerics.inputs import Floats


def yours_or_ours(yours: Callable[..., Any], ours: Floats, *arguments: Any) -> tuple[Floats, str]:
    """`yours(*arguments)`, or `ours` while that is unwritten; and a sentence saying which."""
    name = getattr(yours, "__name__", "function")
    try:
        answer = yours(*(np.copy(a) if isinstance(a, np.ndarray) else a for a in arguments))
    except NotImplementedError:
        return ours, f"Drawn by labcode until you write {name} and run this cell again."
    if np.shape(answer) != ours.shape:
        found = "nothing" if answer is None else f"shape {np.shape(answer)}"
        raise ValueError(f"{name} returned {found}, and shape {ours.shape} is needed.")
    return np.asarray(answer, dtype=float), f"Drawn by your {name}."
