"""Which countries win, why, how sure that is, and how to play them."""

from dataclasses import replace

import streamlit as st

from dashboard.state import params
from dashboard.state.params import SEED, TABLE_SIZES, current_pace
from dashboard.state.session import Param, session
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import choose, dropdown, pick, segments
from dashboard.widgets.downloads import made_from
from dashboard.widgets.jobs import stoppable
from engine import Rules, Variant
from engine.rules.choices import STYLE
from pipelines.features.balance.readings import other_readings
from pipelines.features.balance.result import BalanceResult, rank_countries
from pipelines.features.balance.tips import expert_tips
from pipelines.render import markup
from pipelines.stats.standings import FEWEST_GAMES, GAMES_A_PAIRING

VIEWS = {"ranking": "Ranking", "why": "Why", "sure": "How sure", "tips": "Tips"}
PAIRING_GAMES = params.number("pairing_games", GAMES_A_PAIRING, FEWEST_GAMES, 1_000_000)


def table_controls(slot: int, rules: Rules, *, has_games: bool) -> None:
    draft = session().variant_set.drafts[slot]

    def set_players(players: int) -> None:
        draft.change(players=players)

    def set_style(style: str) -> None:
        draft.change(styles=[style] * draft.values["players"])

    with st.container(key="halves-table"):
        label, players = "At a table of", rules.players
        pick(segments, label, "seats", TABLE_SIZES, players, set_players, width="stretch")
        pick(dropdown, "All play as", "style", STYLE.labels, rules.styles[0], set_style)
    with st.expander("Games and seed" if has_games else "Seed", type="compact"):
        if has_games:
            counts = {games: f"{games:,}" for games in (2000, 10_000, 40_000, 160_000)}
            choose(dropdown, "Games a pairing", PAIRING_GAMES, counts)
        assumptions.seed_control()


def ranked(variant: Variant, doing: str) -> BalanceResult | None:
    asked = (variant, PAIRING_GAMES.value, SEED.value, current_pace())
    return stoppable(doing, ("ranking", *asked), lambda: rank_countries(*asked))


def lead_with(variant: Variant, *, in_full: bool = False) -> BalanceResult | None:
    if found := ranked(variant, "Playing every pairing"):
        display.answer("Balance", *found.answer() if in_full else [found.headline])
    return found


def made_in(*variants: Variant) -> str:
    return made_from(f"{PAIRING_GAMES.value:,} games a pairing", *variants)


def show(found: BalanceResult, view: Param[str], colour: int) -> None:
    choose(segments, "Show", view, VIEWS, label_visibility="collapsed")
    variant, seed = found.played.variant, SEED.value
    with st.container(key=f"view-{view.value}"):
        if view.value == "ranking":
            display.blocks(found.ranking(colour), made_in(variant))
        elif view.value == "why":
            display.blocks(found.why())
        elif view.value == "sure":
            how_sure(found)
        else:
            doing, asked = "Watching the expert play", (variant.rules, seed)
            tips = stoppable(doing, ("tips", *asked), lambda: expert_tips(*asked))
            display.blocks(replace(found, advice=tips or ()).how_to_play())


def how_sure(found: BalanceResult) -> None:
    variant, seed = found.played.variant, SEED.value
    others = stoppable(
        "Playing other readings",
        ("sure", variant.rules, found.played.games, seed),
        lambda: other_readings(variant, found.standings, seed),
    )
    made = made_from("every pairing, played each way", variant)
    display.blocks(replace(found, alternatives=others or ()).how_sure(), made)
    display.show(markup.readings_in_words(variant.rules, found.standings.countries))
