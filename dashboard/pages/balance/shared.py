"""What the parts of the Balance page have in common."""

import streamlit as st

from dashboard.balancing import lab_for
from dashboard.opening import open_in_compare
from dashboard.state import params
from dashboard.state.params import BASELINE, SEED, current_pace
from dashboard.state.session import undoable
from dashboard.widgets import display
from dashboard.widgets.controls import action
from dashboard.widgets.downloads import made_from
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.variant_menus import rules_download
from engine import Variant
from pipelines.features.balance import charts as charts
from pipelines.features.balance.lab import FEWEST_GAMES, GAMES_A_PAIRING, Lab
from pipelines.features.balance.showcase import showcase
from pipelines.features.balance.tables import before_and_after
from pipelines.lineups import title_of
from pipelines.stats.standings import Standings

PAIRING_GAMES = params.number("pairing_games", GAMES_A_PAIRING, FEWEST_GAMES, 1_000_000)


def lab_of(variant: Variant, doing: str) -> Lab | None:
    asked = (variant, PAIRING_GAMES.value, SEED.value, current_pace())
    return stoppable(doing, ("lab", *asked), lambda: lab_for(*asked))


def made_in(*labs: Lab) -> str:
    return made_from(f"{labs[0].games:,} games a pairing", *(lab.variant for lab in labs))


def show_the_change(before: Standings, after: Standings, colour: int, made: str) -> None:
    with display.side_by_side("change"):
        display.chart(charts.ranking(after, colour, before), "moved", made)
        display.table(before_and_after(before, after))
        for place, heatmap in enumerate(charts.matchups_before_and_after(before, after)):
            display.chart(heatmap, f"matchups-{place}", made)


def take_away(old: Variant, new: Variant, before: Standings, after: Standings) -> None:
    def compare() -> None:
        both = showcase(old, new, before, after)
        with undoable() as said:
            BASELINE.set(open_in_compare(*both)[0])
            said.append(
                f"Powers count only for countries at the table, so here is "
                f"{title_of(both[0].rules.countries)} before and after. “Before” is the baseline."
            )

    with st.container(horizontal=True):
        action("Open in Compare", "compare_arrows", compare, type="primary")
        rules_download(new, "changed")
