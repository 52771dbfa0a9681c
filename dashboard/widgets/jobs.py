"""Work that may take a while: a progress bar that appears only if it does, and a way to stop."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st

from dashboard.state.session import session
from pipelines.runs.warm_up import warm_up
from pipelines.runs.workers import HEARTBEAT, Progress

QUICK = 0.6  # seconds
LOADING = 3  # seconds in which a compiled kernel loads
COMPILING = "Compiling the game engine. This happens once, and takes about half a minute."


def wait_for_the_engine() -> None:
    place, engine = st.empty(), warm_up()
    engine.join(LOADING)
    if engine.is_alive():
        with place, st.spinner(COMPILING, show_time=True):
            engine.join()


@contextmanager
def working(doing: str, on_stop: Callable[[], None] | None = None) -> Iterator[Progress]:
    """Any new run of the page ends the work, at its next report. `on_stop` must keep it ended."""
    place = st.container(key=f"job-{doing}", horizontal=True, vertical_alignment="center")
    bar, button = place.empty(), place.empty()
    due, has_button = time.monotonic() + QUICK, False

    def report(done: int, total: int) -> None:
        nonlocal due, has_button
        session()  # touching the session is where Streamlit stops a run that is out of date
        if time.monotonic() > due:
            due, share = time.monotonic() + HEARTBEAT, min(1, done / max(total, 1))
            bar.progress(share, f"{doing}… {share:.0%}")
            if on_stop and not has_button:
                has_button = True
                button.button("Stop", key=f"stop-{doing}", on_click=on_stop)

    yield report
    if has_button or time.monotonic() > due - HEARTBEAT:
        bar.empty()
        button.empty()
