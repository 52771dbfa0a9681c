"""Tactics: whether the way you pick up won cards matters."""

import streamlit as st

from dashboard.state import params
from dashboard.state.params import FOCUS, SEED
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import choose, dropdown
from dashboard.widgets.downloads import made_from
from dashboard.widgets.focus import focus, focus_control
from dashboard.widgets.jobs import stoppable
from pipelines.features.tactics.matchups import GAMES_A_MATCHUP
from pipelines.features.tactics.result import play_tactics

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
        asked = (variant.rules, MATCHUP_GAMES.value, SEED.value)
        if found := stoppable(
            "Playing every matchup", ("tactics", *asked), lambda: play_tactics(*asked)
        ):
            made = made_from(f"{MATCHUP_GAMES.value:,} games a matchup", variant)
            display.result("Tactics", found, detail, made)
