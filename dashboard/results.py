"""The store and the engine as pages share them, and results that are remembered across visitors."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, cast

from dashboard.server.prefetch import PutOffError
from engine import Rules, Variant, play, progress
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import Pace
from pipelines.stats.summary import Summary
from pipelines.store.run import Run
from pipelines.store.store import Store

Result = TypeVar("Result")


compiled, prepared = threading.Event(), threading.Event()  # by the server's warm-up
one_at_a_time, putting_off = threading.Lock(), threading.Event()  # each run of a page sets it


class Memory:
    """Streamlit's own cache would replay progress bars, and make one visitor wait on another."""

    def __init__(self, most: int) -> None:
        self.most, self.lock = most, threading.Lock()
        self.results: OrderedDict[Hashable, Any] = OrderedDict()

    def __call__(self, key: Hashable, work: Callable[[], Result]) -> Result:
        with self.lock:
            if key in self.results:
                self.results.move_to_end(key)
                return cast(Result, self.results[key])
        result = work()
        with self.lock:
            self.results[key] = result
            if len(self.results) > self.most:
                self.results.popitem(last=False)
        return result


# Apart, so that what a slider makes by the dozen never pushes out what took a minute.
remembered, measured = Memory(96), Memory(128)


@cache
def store() -> Store:
    return Store()


@contextmanager
def store_warnings() -> Iterator[list[str]]:
    """What the store says of damage meanwhile. It is shared, so the news is every visitor's."""
    warnings: list[str] = []

    def note(record: logging.LogRecord) -> bool:
        warnings.append(record.getMessage())
        return True

    logging.getLogger("warlab").addFilter(note)
    try:
        yield warnings
    finally:
        logging.getLogger("warlab").removeFilter(note)


def summary_of(run: Run, variant: Variant, pace: Pace) -> Summary:
    """Variants that differ only in what they or their players are called share a run."""
    key = ("summary", run.id, run.games, pace)
    summary = measured(key, lambda: summarise(run, variant, pace))
    return replace(summary, variant=variant, rules=variant.rules)


def load_the_engine() -> None:
    try:
        play(Rules())
    finally:
        compiled.set()


@contextmanager
def ahead_of_need() -> Iterator[None]:
    """One such job at a time, which `putting_off` ends at its next report of progress."""

    def give_way(share: float) -> None:
        if putting_off.is_set():
            raise PutOffError

    with one_at_a_time, progress.watched(give_way):
        putting_off.clear()
        yield
