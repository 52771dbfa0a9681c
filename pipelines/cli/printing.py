"""Results on stdout; progress and warnings on stderr."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import rich.box
import rich.progress
import rich.table
from rich.console import Console
from rich.text import Text

from pipelines.runs.time_left import LONG, TimeLeft, roughly
from pipelines.runs.workers import Progress
from pipelines.tables.model import Entry, Table

PIPED_WIDTH = 160
QUICK = 0.4  # seconds; work that takes less gets no bar
COMPILING_AFTER = 2


def console() -> Console:
    width = None if sys.stdout.isatty() else PIPED_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def say(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        console().print(paragraph)


def print_list(title: str, items: Iterable[str]) -> None:
    if listed := list(items):
        console().print(Text(f"\n{title}", "bold"))
        say(*(f"  • {item}" for item in listed))


def print_table(table: Table) -> None:
    drawn = rich.table.Table(box=rich.box.SIMPLE_HEAD, pad_edge=False)
    for entry in table.header:
        drawn.add_column(text_of(entry), overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(text_of, row))
    console().print(drawn)
    if table.caption:
        console().print(Text(table.caption, "dim"))


def text_of(entry: Entry) -> Text:
    text = Text(printable(entry.text))
    if entry.detail:
        text.append(f" ({entry.detail})", "dim")
    if entry.change:
        text.append(f" {entry.change}", "bold" if entry.strong else "dim")
    return text


def printable(text: str) -> str:
    """A terminal would obey control characters."""
    return "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)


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
        is_compiling = not done and spent > COMPILING_AFTER
        text = "Waiting for the engine, which compiles on first use" if is_compiling else doing
        bar.update(task, completed=done, total=total, description=text)
        if spent > QUICK and screen.is_terminal:
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
