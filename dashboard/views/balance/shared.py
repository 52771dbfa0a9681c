"""What the parts of the Balance page have in common."""

import streamlit as st

from dashboard.navigation import open_in_compare
from dashboard.results import store
from dashboard.state import params
from dashboard.state.params import PACE, SEED
from dashboard.widgets import display
from dashboard.widgets.controls import action
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.variant_menus import rules_download
from engine import Variant
from pipelines.balance.lab import FEWEST_GAMES, GAMES_A_PAIRING, Lab, play_lab
from pipelines.balance.standings import Standings
from pipelines.charts import balance as charts

PAIRING_GAMES = params.number("pairing_games", GAMES_A_PAIRING, FEWEST_GAMES, 1_000_000)


def lab_of(variant: Variant, doing: str) -> Lab | None:
    asked = (PAIRING_GAMES.value, SEED.value, PACE.value)
    return stoppable(
        doing,
        ("lab", variant, *asked),
        lambda progress: play_lab(variant, store(), *asked, progress=progress),
    )


def before_and_after(before: Standings, after: Standings, colour: int) -> None:
    with display.side_by_side("change"):
        display.chart(charts.ranking(after, colour, before), "moved")
        display.table(charts.before_and_after(before, after))
        display.chart(charts.matchups(before, "Matchups before"), "matchups-before")
        display.chart(charts.matchups(after, "Matchups after", before), "matchups-after")


def take_away(variant: Variant) -> None:
    with st.container(horizontal=True):
        action("Open in Compare", "compare_arrows", open_in_compare, variant, type="primary")
        rules_download(variant, "changed")
