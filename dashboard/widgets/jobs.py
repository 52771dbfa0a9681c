"""Work that may take a while: a progress bar that appears only if it does, and a way to stop."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import streamlit as st

from dashboard.results import Memory, compiled, prepared, remembered
from dashboard.state.session import session
from dashboard.widgets import display
from dashboard.widgets.controls import action, guarded
from engine.progress import HEARTBEAT, TimeLeft, roughly, watched
from pipelines.experts import or_learning

Result = TypeVar("Result")

QUICK = 0.6  # seconds
WORTH_SAYING = 120  # seconds
LOADING = 1.5  # seconds in which a compiled kernel loads
COMPILING = "Compiling the game engine. This happens once, and takes about 30 seconds."


def wait_for_the_engine() -> None:
    place = st.empty()
    if not compiled.wait(LOADING):
        with place, st.spinner(COMPILING, show_time=True):
            compiled.wait()
    prepared.wait(LOADING)  # for the preset that it is on, which this page would only play again


@contextmanager
def working(
    doing: str,
    on_stop: Callable[[], None] | None = None,
    key: str = "",
    if_slow: Callable[[], None] = lambda: None,
) -> Iterator[None]:
    """Any new run of the page ends the work, at its next report. `on_stop` must keep it ended."""
    place, bar, due, time_left = st.empty(), None, time.monotonic() + QUICK, TimeLeft()

    def report(share: float) -> None:
        nonlocal bar, due
        session()  # Streamlit ends a run that is out of date when it next touches its session
        seconds = time_left.seconds(share) or 0
        if time.monotonic() < due:
            return
        if not bar:
            if_slow()
            row = place.container(
                key=f"job-{key or doing}", horizontal=True, vertical_alignment="center"
            )
            bar = row.empty()
            if on_stop:
                row.button("Stop", key=f"stop-{doing}", on_click=guarded(on_stop))
        due = time.monotonic() + HEARTBEAT
        left = f", about {roughly(seconds)} to go" if seconds > WORTH_SAYING else ""
        bar.progress(share, f"{or_learning(doing)}… {share:.0%}{left}")

    with watched(report):
        yield
    if bar:
        place.empty()


def stoppable(
    doing: str, question: Hashable, work: Callable[[], Result], memory: Memory = remembered
) -> Result | None:
    """The remembered answer to a question. None if the visitor stopped it, until they resume."""
    stopped = session().results.setdefault("stopped", set())  # a page may have several jobs
    if question in stopped:
        display.notice("Stopped. Change something, or carry on.")
        action("Carry on", "play_arrow", stopped.discard, question, key=f"resume-{doing}")
        return None
    with working(doing, lambda: stopped.add(question)):
        return memory(question, work)
