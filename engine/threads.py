"""How many threads a job may use. Like its progress, that is kept in a context variable."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar

limit: ContextVar[int] = ContextVar("threads", default=0)


def allowed() -> int:
    """Without a limit, one for each core that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return limit.get() or cores or 1


@contextmanager
def limited_to(threads: int) -> Iterator[None]:
    token = limit.set(threads)
    try:
        yield
    finally:
        limit.reset(token)


def pool(size: int) -> ThreadPoolExecutor:
    """Its threads know the job's limit, since any of them may be the one that has to learn."""
    return ThreadPoolExecutor(size, "warlab", limit.set, (limit.get(),))
