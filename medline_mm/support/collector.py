"""Python's garbage collector, which takes half the time of work that makes millions of small tuples."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that makes no reference cycles, so that all its garbage is freed at once anyway."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@cache
def freeze_once() -> None:
    """Spare all later collections the objects that there are now, most of which belong to modules."""
    gc.freeze()
