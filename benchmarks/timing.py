"""What every comparison shares."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Comparison:
    work: str
    peer: str
    our_seconds: float
    peer_seconds: float  # scaled up to the whole work where the peer ran a sample of it
    agree: bool
    check: str


def timed(work: Callable[[], T], repeats: int = 1, before: Callable[[], object] = tuple) -> tuple[float, T]:
    """Return the best time of some runs, and the last one's result. `before` runs untimed ahead of each."""
    seconds = []
    for _ in range(repeats):
        before()
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result
