"""Progress of long steps: a bar on a terminal, and a record on the `lncgraph` logger."""

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

log = logging.getLogger("lncgraph")
T = TypeVar("T")


@contextmanager
def step(description: str, total: int | None = None, unit: str = "it") -> Iterator[Callable[[int], object]]:
    """Announce a step, and yield a function that advances its bar. `unit="B"` counts bytes."""
    from tqdm import tqdm

    log.info(description)
    with tqdm(total=total, unit=unit, unit_scale=unit == "B", disable=None, leave=False, delay=0.5) as bar:
        yield bar.update


def track(items: Iterable[T], description: str, total: int) -> Iterator[T]:
    """Yield the items as one step."""
    with step(description, total) as advance:
        for item in items:
            yield item
            advance(1)
