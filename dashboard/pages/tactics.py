"""Tactics: whether the way you pick up won cards matters."""

import streamlit as st

from dashboard.state import params
from dashboard.state.params import FOCUS, SEED
from dashboard.streamlit_internals import Container
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import choose, dropdown
from dashboard.widgets.downloads import made_from
from dashboard.widgets.focus import focus, focus_control
from dashboard.widgets.jobs import stoppable
from engine import Variant
from pipelines.features.tactics.exhibits import habit_matrix, habit_meanings, tactics_table
from pipelines.features.tactics.findings import how_it_was_played, tactics_headline, tactics_remarks
from pipelines.features.tactics.matchups import GAMES_A_MATCHUP, play_tactics

MATCHUP_GAMES = params.number("matchup_games", GAMES_A_MATCHUP, 1, 1_000_000)
PARAMS = (FOCUS, MATCHUP_GAMES)


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus()
    with controls:
        focus_control(slot)
        with st.container(key="halves-tactics"):
            counts = {games: f"{games:,}" for games in (1000, GAMES_A_MATCHUP, 20_000, 100_000)}
            choose(dropdown, "Games for each", MATCHUP_GAMES, counts)
            assumptions.seed_control()
    with answer, display.explaining():
        habits(variant, detail)


def habits(variant: Variant, detail: Container) -> None:
    asked = (variant.rules, MATCHUP_GAMES.value, SEED.value)
    found = stoppable(
        "Playing every matchup", ("tactics", *asked), lambda: play_tactics(*asked, None)
    )
    if found is None:
        return
    display.answer("Tactics", tactics_headline(found), *tactics_remarks(found))
    with detail:
        if found.idle:
            display.note("It can matter where won cards come round again in the order you chose.")
            return
        made = made_from(f"{MATCHUP_GAMES.value:,} games a matchup", variant)
        display.chart(habit_matrix(found), "habits", made)
        display.note(" ".join(how_it_was_played(found)))
        display.table(tactics_table(found), titled=True)
        display.table(habit_meanings(found), titled=True)
