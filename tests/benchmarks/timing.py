"""Time rivals side by side."""

import time
from statistics import median


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(*rivals, rounds=7):
    """Each rival's median time. They take turns, so a busy moment slows them all."""
    return [
        median(times)
        for times in zip(*([*map(seconds, rivals)] for _ in range(rounds)), strict=True)
    ]
