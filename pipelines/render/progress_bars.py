"""A job's progress in a notebook, or in a terminal on stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import rich.progress
from rich.console import Console
from rich.text import Text

from engine import InputError, threads
from engine.progress import TimeLeft, Watcher, roughly, watched
from engine.words import quoted
from pipelines.experts import or_learning
from pipelines.store.shards import checked_workers

# What a public function takes: True for a bar, False for none, or a function of (done, total).
Progress = bool | Callable[[int, int], object]

QUICK = 0.4  # seconds; work that takes less gets no bar
COMPILING_AFTER = 2
LONG = 600  # seconds; a job that will take longer should say so
REDRAW_EVERY = 0.25  # seconds
WHOLE = 10**9  # parts that a share is told in: enough for a job of days to be seen to move


def activity(doing: str, share: float, spent: float) -> str:
    is_compiling = not share and spent > COMPILING_AFTER
    return (
        "Waiting for the engine, which compiles on first use"
        if is_compiling
        else or_learning(doing)
    )


def long_job_notice(screen: Console, clock: Callable[[], float]) -> Watcher:
    """Speaks once, and again only if the job turns out to be more than twice as long as it said."""
    time_left, said = TimeLeft(clock), 0.0

    def report(share: float) -> None:
        nonlocal said
        seconds = time_left.seconds(share)
        if seconds is not None and seconds > max(LONG, 2 * said):
            lead = "The rest is slower, and" if said else "This"
            way_out = "Ctrl-C stops it, and games already stored are kept."
            screen.print(
                Text(f"{lead} will take about {roughly(seconds)}. {way_out}"), soft_wrap=True
            )
            said = seconds

    return report


@contextmanager
def progress_bar(doing: str, clock: Callable[[], float] = time.monotonic) -> Iterator[None]:
    columns = (
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.TaskProgressColumn(),
        rich.progress.TimeRemainingColumn(),
    )
    screen = Console(stderr=True)
    bar = rich.progress.Progress(*columns, console=screen, transient=True, redirect_stdout=False)
    task, start = bar.add_task(doing), clock()
    notice = long_job_notice(screen, clock)

    def report(share: float) -> None:
        notice(share)
        spent = clock() - start
        bar.update(task, completed=share, total=1, description=activity(doing, share, spent))
        if spent > QUICK and screen.is_terminal:
            bar.start()

    try:
        with watched(report):
            yield
    finally:
        if bar.live.is_started:
            bar.stop()


@contextmanager
def running(doing: str, progress: Progress = True, workers: int | None = None) -> Iterator[None]:
    """A job, with the `progress` and `workers` that a public function or a command was given."""
    with threads.limited_to(checked_workers(workers)), watching(progress, doing):
        yield


def watching(progress: Progress, doing: str) -> AbstractContextManager[None]:
    if callable(progress):
        return watched(lambda share: progress(round(share * WHOLE), WHOLE))
    if not isinstance(progress, bool):
        raise InputError(f"progress must be True, False or a function, not {quoted(progress)}.")
    if not progress:
        return nullcontext()
    return notebook_bar(doing) if is_in_a_notebook() else progress_bar(doing)


def is_in_a_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return hasattr(ipython and ipython.get_ipython(), "kernel")


@contextmanager
def notebook_bar(doing: str, clock: Callable[[], float] = time.monotonic) -> Iterator[None]:
    """Plain HTML. Rich's bar and tqdm's would both need ipywidgets."""
    from pipelines.render.web import progress_html

    output: Any = sys.modules["IPython.display"].DisplayHandle()
    start, time_left, is_shown = clock(), TimeLeft(clock), False
    due = start + QUICK

    def report(share: float) -> None:
        nonlocal due, is_shown
        seconds = time_left.seconds(share)
        if (now := clock()) < due:
            return
        text = activity(doing, share, now - start)
        left = f"about {roughly(seconds)} left" if seconds and seconds >= 1 else ""
        bar = {"text/html": progress_html(text, share, left), "text/plain": f"{text}: {share:.0%}"}
        (output.update if is_shown else output.display)(bar, raw=True)
        due, is_shown = now + REDRAW_EVERY, True

    try:
        with watched(report):
            yield
    finally:
        if is_shown:
            output.update({"text/html": "", "text/plain": ""}, raw=True)
