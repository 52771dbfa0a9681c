"""Compare: up to six variants side by side."""

import streamlit as st

from dashboard.opening import open_house_rules, open_replay
from dashboard.results import current_comparison, run_in
from dashboard.state.params import BASELINE, THRESHOLD, UNIT, current_pace
from dashboard.state.session import session
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import (
    action,
    choose,
    control,
    dropdown,
    guarded,
    literal,
    pick,
    segments,
)
from dashboard.widgets.jobs import working
from dashboard.widgets.plot import Point
from dashboard.widgets.variant_card import variant_card
from dashboard.widgets.variant_menus import add_menu
from pipelines.analysis import verdict
from pipelines.analysis.comparison import LENGTH_UNITS, Comparison
from pipelines.charts import comparison as charts
from pipelines.explore.records import game_of_length
from pipelines.reports import markup
from pipelines.tables.comparison import combo_table, comparison_table

PARAMS = ()


def render() -> None:
    answer, controls, detail = display.page_frame()
    with controls:
        with st.container(key="cards"):
            for slot in session().bench.drafts:
                variant_card(slot)
        with st.container(horizontal=True):
            add_menu()
            st.button(
                "Rules for a time limit",
                icon=":material/timer:",
                type="tertiary",
                on_click=open_house_rules,
                key="to-tune",
            )
    with answer, working("Playing", assumptions.fewer_games) as progress:
        comparison = current_comparison(progress)
    with answer:
        display.answer("Compare", verdict.headline(comparison))
        display.notice(*verdict.concerns(comparison))
        offer_to_ask_round(comparison)
    with detail:
        display.table(comparison_table(comparison, UNIT.value))
        toolbar()
        length(comparison)
        comebacks(comparison)
        chains(comparison)


def offer_to_ask_round(comparison: Comparison) -> None:
    def ask_round(slot: int) -> None:
        session().bench.drafts[slot].change(ask_order="round")

    for slot, run in zip(session().bench.drafts, comparison.summaries, strict=True):
        if run.asked_round:
            label = f"Ask round the table in {literal(verdict.short_name(run))}"
            action(label, "rotate_right", ask_round, slot, key=f"ask-round-{slot}")


def toolbar() -> None:
    bench = session().bench
    names = {slot: variant.name for slot, variant in bench.variants().items()}
    with st.container(key="toolbar"):
        baseline = bench.slot_or_first(BASELINE.value)
        pick(dropdown, "Baseline", BASELINE.key, names, baseline, BASELINE.set)
        choose(segments, "Length in", UNIT, LENGTH_UNITS, width="stretch")
        assumptions.pace_control()
        assumptions.think_control(*(draft.rules for draft in bench.drafts.values()))
        assumptions.games_control()
        assumptions.seed_control()


def length(comparison: Comparison) -> None:
    display.section("Length")
    with display.side_by_side("length"):
        display.chart(charts.length_distribution(comparison, UNIT.value), "lengths", remember_click)
        display.chart(charts.over_within(comparison, UNIT.value), "over-within")
    offer_replay()


def remember_click(point: Point) -> None:
    session().results["clicked"] = (int(point["customdata"]) + 1, float(point["x"]), UNIT.value)


def offer_replay() -> None:
    slot, length, unit = session().results.get("clicked", (0, 0, ""))
    variant = session().bench.variants().get(slot)
    if variant is None or unit != UNIT.value:
        display.note("Click a line in “How long games last” to watch a game of that length.")
        return

    def replay() -> None:
        open_replay(slot, game_of_length(run_in(slot), length, unit, current_pace()) or 0)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            f"Replay a game of about {length:g} {unit}",
            on_click=guarded(replay),
            icon=":material/play_arrow:",
        )
        display.show(markup.chip(variant.name, slot - 1))


def comebacks(comparison: Comparison) -> None:
    display.section("Comebacks", verdict.on_threshold(comparison))
    label = "Count a comeback from this much of an even share"
    control(
        st.slider, label, THRESHOLD, min_value=0, max_value=95, step=5, format="%d%%", width=420
    )
    with display.side_by_side("comebacks"):
        display.chart(charts.comeback_depth(comparison), "comeback-depth")
        display.chart(charts.lead_changes(comparison), "lead-changes")


def chains(comparison: Comparison) -> None:
    display.section("Chains", "A chain, or combo, is all the wars of one turn.")
    with st.container(key="flow-chains"):
        display.chart(charts.chain_lengths(comparison), "chain-lengths")
        for colour, run in comparison.coloured:
            display.table(combo_table(run, colour))
