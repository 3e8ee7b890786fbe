"""Threads for `nogil` kernels.

Work is cut into items by the data alone and results come back in item order, so no result
depends on the number of threads. A pool lives for one call: a module-level one would hang in a
forked child.
"""

import os
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Self, TypeVar

from .errors import OptionError

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """An ordered parallel map. Outside a `with` block, it runs in the calling thread."""

    def __init__(self, threads: int | None = None) -> None:
        if threads is not None and threads < 1:
            raise OptionError(f"threads must be at least 1, not {threads}")
        self.threads = threads or usable_cores()
        self._pool: ThreadPoolExecutor | None = None
        self._thread = threading.local()

    def __enter__(self) -> Self:
        if self.threads > 1:
            from concurrent.futures import ThreadPoolExecutor

            self._pool = ThreadPoolExecutor(
                self.threads, initializer=lambda: setattr(self._thread, "in_pool", True)
            )
        return self

    def __exit__(self, *exception: object) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """`function` of each item, in order. A map inside a map runs in its caller's thread."""
        items = list(items)
        if self._pool is None or len(items) < 2 or hasattr(self._thread, "in_pool"):
            return [function(item) for item in items]
        return list(self._pool.map(function, items))


SERIAL = Workers(1)
