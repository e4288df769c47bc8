"""Timing for the benchmarks that can run on a GPU."""

import time
import timeit
from collections.abc import Callable
from functools import partial

import torch


def clock(device: torch.device) -> float:
    """CPU seconds on a CPU. Elsewhere, the time by which the device has done what it was sent."""
    if device.type == "cpu":
        return time.process_time()
    torch.accelerator.synchronize(device)
    return time.perf_counter()


def seconds_on(device: torch.device, work: Callable[[], object], repeats: int) -> float:
    """The best of `repeats` runs, so that the first may warm up."""
    return min(timeit.repeat(work, timer=partial(clock, device), repeat=repeats, number=1))
