"""Sharing array work among threads."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import starmap
from typing import Any

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# Memory bandwidth runs out before more threads would help.
THREADS = min(_CORES, 8)

Run = Callable[[Callable[..., Any], Iterable[tuple]], list]


@contextmanager
def workers(*, is_worthwhile: bool = True) -> Iterator[Run]:
    """A function that calls another on each tuple of arguments, and gives the results in order.

    The threads are ours and not the BLAS's, whose threads spin when they share a core and change the order of sums.
    """
    if not is_worthwhile:
        yield lambda work, calls: list(starmap(work, calls))
        return
    from concurrent.futures import ThreadPoolExecutor

    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), ThreadPoolExecutor(THREADS) as pool:
        yield lambda work, calls: list(pool.map(lambda arguments: work(*arguments), calls))
