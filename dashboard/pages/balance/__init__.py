"""Balance: which of M.A.D. Wars' countries win, why, and the patch that evens them."""

import streamlit as st

from dashboard.pages.balance import patching, what_if
from dashboard.pages.balance.shared import PAIRING_GAMES, lab_of, made_in
from dashboard.results import remembered
from dashboard.state import params
from dashboard.state.params import FOCUS, TABLE_SIZES
from dashboard.state.session import session
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, choose, dropdown, pick, segments
from dashboard.widgets.downloads import made_from
from dashboard.widgets.focus import focus, focus_control
from dashboard.widgets.jobs import stoppable
from engine import Variant
from engine.rules.choices import STYLE
from pipelines.features.balance import charts as charts
from pipelines.features.balance import findings
from pipelines.features.balance.lab import Lab
from pipelines.features.balance.sureness import how_sure
from pipelines.features.balance.tables import (
    endings_table,
    flips_table,
    habits_table,
    ranking_table,
)
from pipelines.features.balance.tips import tips as expert_tips
from pipelines.render import markup
from pipelines.store.shards import checked_workers

VIEWS = {
    "ranking": "Ranking",
    "why": "Why",
    "what_if": "What if",
    "sure": "How sure",
    "patch": "Patch",
    "tips": "Tips",
}
VIEW = params.choice("view", VIEWS)
PARAMS = (FOCUS, VIEW, PAIRING_GAMES, what_if.CHANGES)


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus(lambda rules: rules.mad)
    with controls:
        focus_control(slot)
        if variant.rules.mad:
            table_controls(slot, variant)
    with answer:
        if not variant.rules.mad:
            no_countries(variant)
        elif lab := lab_of(variant, "Playing every pairing"):
            standings = lab.standings
            more = f"{findings.on_pairings(standings)} {findings.on_decisions(lab)}"
            display.answer("Balance", findings.headline(standings), more)
            with detail:
                choose(segments, "Show", VIEW, VIEWS, label_visibility="collapsed", wrap=True)
                with st.container(key=f"view-{VIEW.value}"), display.explaining():
                    SECTIONS[VIEW.value](lab, slot - 1)


def no_countries(variant: Variant) -> None:
    def switch() -> None:
        variant_set = session().variant_set
        with_countries = (slot for slot, draft in variant_set.drafts.items() if draft.rules.mad)
        FOCUS.set(next(with_countries, None) or variant_set.add(Variant.preset("mad")))

    display.answer("Balance", f"{variant.name} has no countries to balance.")
    action("Use M.A.D. Wars", "flag", switch, type="primary")


def table_controls(slot: int, variant: Variant) -> None:
    draft, rules = session().variant_set.drafts[slot], variant.rules

    def set_style(style: str) -> None:
        draft.change(styles=[style] * draft.values["players"])

    with st.container(key="halves-table"):
        pick(
            segments,
            "At a table of",
            "seats",
            TABLE_SIZES,
            rules.players,
            lambda n: draft.change(players=n),
            width="stretch",
        )
        pick(dropdown, "All play as", "style", STYLE.labels, rules.styles[0], set_style)
        counts = {games: f"{games:,}" for games in (2000, 10_000, 40_000, 160_000)}
        choose(dropdown, "Games a pairing", PAIRING_GAMES, counts)
        assumptions.seed_control()


def ranking(lab: Lab, colour: int) -> None:
    with display.side_by_side("ranking"):
        display.chart(charts.ranking(lab.standings, colour), "ranking", made_in(lab))
        display.chart(charts.matchups(lab.standings), "matchups", made_in(lab))
    display.table(ranking_table(lab))
    display.note(findings.method(lab))


def why(lab: Lab, colour: int) -> None:
    display.bullets(findings.why(lab, country) for country in lab.standings.win_rates)
    display.table(habits_table(lab), titled=True)
    display.table(endings_table(lab), titled=True)


def sure(lab: Lab, colour: int) -> None:
    others = stoppable(
        "Playing other readings",
        ("sure", lab.variant.rules, lab.games, lab.seed),
        lambda: how_sure(lab.variant, lab.standings, lab.seed, checked_workers(None)),
    )
    if others:
        display.lead(findings.on_sureness(others))
        display.chart(
            charts.sureness_map(lab.standings, others),
            "sureness",
            made_from("every pairing, played each way", lab.variant),
        )
        display.table(flips_table(others))
    display.show(markup.readings_in_words(lab.variant.rules, lab.standings.countries))


def tips(lab: Lab, colour: int) -> None:
    asked = (lab.variant.rules, lab.seed)
    with st.spinner("Watching the expert play"):
        found = remembered(("tips", *asked), lambda: expert_tips(*asked))
    display.lead("How to play well, from what the expert was seen to do under these rules.")
    display.show(markup.terms((tip.topic, tip.text) for tip in found))


SECTIONS = {
    "ranking": ranking,
    "why": why,
    "what_if": what_if.section,
    "sure": sure,
    "patch": patching.section,
    "tips": tips,
}
