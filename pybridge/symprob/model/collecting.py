"""Python's cycle collector, while many long-lived objects are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS = 500_000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """By default it would scan a large base again and again, which doubles the time to make one."""
    usual, *older = gc.get_threshold()
    if not 0 < usual < _ALLOCATIONS:  # it is off, or an outer call or another thread has seen to it
        yield
        return
    gc.set_threshold(_ALLOCATIONS, *older)
    try:
        yield
    finally:
        gc.set_threshold(usual, *older)
