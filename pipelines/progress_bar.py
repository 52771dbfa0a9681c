"""A job's progress in a terminal, on stderr."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import rich.progress
from rich.console import Console
from rich.text import Text

from pipelines.runs.time_left import LONG, TimeLeft, roughly
from pipelines.runs.workers import Progress

QUICK = 0.4  # seconds; work that takes less gets no bar
COMPILING_AFTER = 2


def activity(doing: str, done: int, spent: float) -> str:
    is_compiling = not done and spent > COMPILING_AFTER
    return "Waiting for the engine, which compiles on first use" if is_compiling else doing


def long_job_notice(screen: Console, clock: Callable[[], float]) -> Progress:
    """Speaks once, and again only if the job turns out to be more than twice as long as it said."""
    time_left, said = TimeLeft(clock), 0.0

    def report(done: int, total: int) -> None:
        nonlocal said
        seconds = time_left.seconds(done, total)
        if seconds is not None and seconds > max(LONG, 2 * said):
            lead = "The rest is slower, and" if said else "This"
            way_out = "Ctrl-C stops it, and games already stored are kept."
            screen.print(
                Text(f"{lead} will take about {roughly(seconds)}. {way_out}"), soft_wrap=True
            )
            said = seconds

    return report


@contextmanager
def progress_bar(doing: str, clock: Callable[[], float] = time.monotonic) -> Iterator[Progress]:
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

    def report(done: int, total: int) -> None:
        notice(done, total)
        spent = clock() - start
        bar.update(task, completed=done, total=total, description=activity(doing, done, spent))
        if spent > QUICK and screen.is_terminal:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
