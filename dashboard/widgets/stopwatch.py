"""Finding a family's own pace, by timing ten turns or a whole game."""

import time
from collections.abc import Callable

import streamlit as st

from dashboard.results import summary_of
from dashboard.state.session import Param, session
from dashboard.widgets import display
from dashboard.widgets.controls import action, guarded
from engine import Variant
from pipelines.analysis.pace import CASUAL, Pace
from pipelines.analysis.summary import Summary
from pipelines.analysis.timing import TIMED_TURNS, pace_from_game, pace_from_turns
from pipelines.runs.simulate import DEFAULT_GAMES
from pipelines.runs.workers import unwatched


def timing_controls(pace: Param[Pace], played: Callable[[], Variant]) -> None:
    results = session().results

    def usual() -> Summary:
        return summary_of(played(), DEFAULT_GAMES, 1, CASUAL, unwatched)

    def stop() -> None:
        if started := results.pop("stopwatch", None):
            pace.set(pace_from_turns(time.monotonic() - started, usual()))

    def enter_game() -> None:
        if minutes := st.session_state["game-took"]:
            pace.set(pace_from_game(minutes, usual()))

    if "stopwatch" in results:
        action(
            f"Stop after {TIMED_TURNS} turns", "timer_off", stop, type="primary", width="stretch"
        )
        ticking(results["stopwatch"])
    else:
        start = guarded(lambda: results.update(stopwatch=time.monotonic()))
        action(f"Time {TIMED_TURNS} real turns", "timer", start, width="stretch")
    st.number_input(
        "Or the minutes that a whole game took",
        value=None,
        min_value=1,
        key="game-took",
        on_change=guarded(enter_game),
        help="Rougher than the stopwatch, because one game may have been long or short.",
    )


@st.fragment(run_every=1)
def ticking(started: float) -> None:
    display.note(f"Timing: {time.monotonic() - started:.0f} seconds so far. Play as you always do.")
