"""Finding a family's own pace, by timing ten turns or a whole game."""

from collections.abc import Callable

import streamlit as st

from dashboard.pages.tune import choices
from dashboard.results import store, summary_of
from dashboard.state import params
from dashboard.state.session import session, undoable
from dashboard.widgets import display
from dashboard.widgets.assumptions import set_own_pace
from dashboard.widgets.controls import choose, guarded, radio
from engine import InputError, Variant
from pipelines.features.tune.starting import starting_rules
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.summary import Summary
from pipelines.stats.timing import TIMED_TURNS, pace_from_game, pace_from_turns
from pipelines.store.shards import DEFAULT_GAMES

GAMES_TIMED = {"card": "The rules on the card shown", "known": "The game we usually play"}
TIMED = params.choice("timed", GAMES_TIMED)


def game_timed() -> tuple[Variant, str]:
    """Its rules, and a line that describes them."""
    if TIMED.value == "known":
        question = choices.asked()
        known = Variant("", question.base.base, starting_rules(question))
        return known, f"The game timed was {known.name}."
    if (option := session().results.get("card")) is None:
        raise InputError("There is no card to time yet.")
    return option.variant, f"The game timed was the card's: {option.summary}"


def set_pace(timing: str, pace_from: Callable[[Summary], Pace]) -> None:
    played, described = game_timed()
    pace = pace_from(summary_of(store().run(played, DEFAULT_GAMES), played, CASUAL))
    with undoable() as said:
        set_own_pace(pace)
        said += [f"{timing} makes your pace {pace.turn:g} seconds a turn.", described]


def time_turns(seconds: float) -> None:
    timing = f"{TIMED_TURNS} turns in {seconds:.0f} seconds"
    set_pace(timing, lambda usual: pace_from_turns(seconds, usual))


def timing_controls() -> None:
    def enter_game() -> None:
        # Emptied, since the card that it timed is about to change.
        minutes, st.session_state["game-took"] = st.session_state["game-took"], None
        if minutes:
            set_pace(f"A game of {minutes:g} minutes", lambda usual: pace_from_game(minutes, usual))

    choose(radio, "To find your pace, time", TIMED, GAMES_TIMED)
    display.note(f"Start the timer under the card, and play {TIMED_TURNS} turns as you always do.")
    st.number_input(
        "Or the minutes that a whole game took",
        value=None,
        min_value=0.5,
        step=1.0,
        format="%g",
        key="game-took",
        on_change=guarded(enter_game),
        help="Rougher than the timer, because one game may have been long or short.",
    )
