"""Showing how far a job has got, wherever it was called from."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from engine import InputError
from engine.words import quoted
from pipelines.progress_bar import QUICK, activity, progress_bar
from pipelines.runs.time_left import TimeLeft, roughly
from pipelines.runs.workers import Progress, unwatched

REDRAW_EVERY = 0.25  # seconds


def watching(progress: bool | Progress, doing: str) -> AbstractContextManager[Progress]:
    """True is a bar, False is silence, and a function is told of the progress itself."""
    if callable(progress):
        return nullcontext(progress)
    if not isinstance(progress, bool):
        raise InputError(f"progress must be True, False or a function, not {quoted(progress)}.")
    if not progress:
        return nullcontext(unwatched)
    return notebook_bar(doing) if is_in_a_notebook() else progress_bar(doing)


def is_in_a_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


@contextmanager
def notebook_bar(doing: str, clock: Callable[[], float] = time.monotonic) -> Iterator[Progress]:
    """Plain HTML. Rich's bar and tqdm's would both need ipywidgets."""
    from pipelines.reports.notebook import progress_html

    output: Any = sys.modules["IPython.display"].DisplayHandle()
    start, time_left, is_shown = clock(), TimeLeft(clock), False
    due = start + QUICK

    def report(done: int, total: int) -> None:
        nonlocal due, is_shown
        seconds = time_left.seconds(done, total)
        if (now := clock()) < due:
            return
        text, share = activity(doing, done, now - start), min(1, done / max(total, 1))
        left = f"about {roughly(seconds)} left" if seconds and seconds >= 1 else ""
        bar = {"text/html": progress_html(text, share, left), "text/plain": f"{text}: {share:.0%}"}
        (output.update if is_shown else output.display)(bar, raw=True)
        due, is_shown = now + REDRAW_EVERY, True

    try:
        yield report
    finally:
        if is_shown:
            output.update({"text/html": "", "text/plain": ""}, raw=True)
