"""What follows a topic's figures: its notes, any concerns, every figure, and the assumptions."""

import streamlit as st

from dashboard.state.params import BASELINE, GAMES, THRESHOLD, UNIT
from dashboard.state.session import session
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, choose, control, dropdown, literal, pick, segments
from engine.words import count, quoted
from pipelines.features.compare.result import CompareResult
from pipelines.render.document import Terms
from pipelines.render.table import Table
from pipelines.stats.comparison import LENGTH_UNITS, TOPICS
from pipelines.stats.summary import short_name

ON_LENGTH = (
    "9 games in 10 are shorter than a long one. Tap a bar of the chart to watch a game of that "
    "length."
)


def show(found: CompareResult, topic: str) -> None:
    with st.container(gap="xsmall"):
        notes(found, topic)
    with st.container(key="remarks-on-all", gap="xsmall"):
        display.notice(*unplayable(), *found.concerns())
        offer_to_ask_round(found)
        display.blocks(
            found.on_decisions("“Decisions”, over the chart,") if topic in TOPICS else ()
        )
        display.blocks(found.firings())
    with st.container(gap=None):
        every_figure(found)
        how_it_is_measured(found)
    more = found.more_on(topic) if topic in TOPICS else []
    with st.container(key=f"flow-{topic}" if len(more) > 1 else None):
        for each in more:
            if isinstance(each, Table):
                display.table(each)
            else:
                display.chart(each, "second-chart", found.made(each))


def notes(found: CompareResult, topic: str) -> None:
    if topic == "length":
        display.note(ON_LENGTH)
    elif topic == "fun":
        rows = found.comparison.rows(found.unit, topic)
        display.blocks([Terms([(row.label, row.measure.meaning) for row in rows])])
    elif topic == "comebacks" and found.comparison.has_a_threshold:
        label = "Count a comeback from this much of an even share"
        stops = {"min_value": 0, "max_value": 95, "step": 5}
        control(st.slider, label, THRESHOLD, **stops, format="%d%%", width=420)
    display.blocks(found.notes_on(topic))


def unplayable() -> list[str]:
    """Their cards may be closed."""
    variant_set = session().variant_set
    return [
        f"The last change to {quoted(variant.name)} can't be played, so it isn't in these figures."
        for slot, variant in variant_set.variants().items()
        if variant_set.drafts[slot].problem
    ]


def offer_to_ask_round(found: CompareResult) -> None:
    def ask_round(slot: int) -> None:
        session().variant_set.drafts[slot].change(ask_order="round")

    for colour, run in found.comparison.coloured:
        if run.asked_round:
            label = f"Ask round the table in {literal(short_name(run))}"
            action(label, "rotate_right", ask_round, colour + 1, key=f"ask-round-{colour}")


def every_figure(found: CompareResult) -> None:
    panel = st.expander("All the figures", key="figures", on_change="rerun", type="compact")
    if panel.open:
        with panel:
            display.show(display.across_variants(found.side_by_side()))


def how_it_is_measured(found: CompareResult) -> None:
    label, variant_set = "Pace, minutes or turns, baseline and games", session().variant_set
    panel = st.expander(label, key="measuring", on_change="rerun", type="compact")
    if panel.open:
        names = {slot: variant.name for slot, variant in variant_set.variants().items()}
        with panel, st.container(key="toolbar"):
            assumptions.pace_control()
            assumptions.think_control(*(draft.rules for draft in variant_set.drafts.values()))
            choose(segments, "Length in", UNIT, LENGTH_UNITS, width="stretch")
            baseline = variant_set.slot_or_first(BASELINE.value)
            pick(dropdown, "Baseline", BASELINE.key, names, baseline, BASELINE.set)
            assumptions.games_control()
            assumptions.seed_control()
    display.note(f"From {count(GAMES.value, 'game')} of each. {found.on_the_pace()}")
    assumptions.offer_the_fitted_pace()
