"""What follows the chart: a topic's figures, then every figure, then the assumptions."""

import streamlit as st

from dashboard.pages.compare.preview import Preview
from dashboard.state.params import BASELINE, GAMES, THRESHOLD, UNIT
from dashboard.state.session import session
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, choose, control, dropdown, literal, pick, segments
from engine.words import count, quoted
from pipelines.features.compare import verdict
from pipelines.render import markup
from pipelines.render.charts.comparison import charts_of
from pipelines.render.comparison import combo_table, comparison_table
from pipelines.stats.comparison import LENGTH_UNITS, Comparison
from pipelines.stats.summary import short_name


def show(preview: Preview) -> None:
    comparison, topic = preview.comparison, preview.topic
    display.show(preview.figures())
    with st.container(gap="xsmall"):
        {"length": length, "fun": fun, "comebacks": comebacks, "chains": chains}[topic](comparison)
    with st.container(key="remarks-on-all", gap="xsmall"):
        display.notice(*unplayable(), *verdict.concerns(comparison, preview.unit))
        offer_to_ask_round(comparison)
    with st.container(gap=None):
        every_figure(comparison)
        how_it_is_measured(comparison)
    for chart in (work_out() for work_out in charts_of(comparison, topic, UNIT.value)[1:]):
        display.chart(chart, "second-chart", preview.made(chart))
    if topic == "chains":
        combos(comparison)


def unplayable() -> list[str]:
    """Their cards may be closed."""
    variant_set = session().variant_set
    return [
        f"The last change to {quoted(variant.name)} can't be played, so it isn't in these figures."
        for slot, variant in variant_set.variants().items()
        if variant_set.drafts[slot].problem
    ]


def offer_to_ask_round(comparison: Comparison) -> None:
    def ask_round(slot: int) -> None:
        session().variant_set.drafts[slot].change(ask_order="round")

    for slot, run in zip(session().variant_set.drafts, comparison.summaries, strict=True):
        if run.asked_round:
            label = f"Ask round the table in {literal(short_name(run))}"
            action(label, "rotate_right", ask_round, slot, key=f"ask-round-{slot}")


def every_figure(comparison: Comparison) -> None:
    panel = st.expander("All the figures", key="figures", on_change="rerun", type="compact")
    if panel.open:
        with panel:
            display.show(display.across_variants(comparison_table(comparison, UNIT.value)))


def how_it_is_measured(comparison: Comparison) -> None:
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
    games = count(GAMES.value, "game")
    display.note(f"From {games} of each. Minutes assume {comparison.describe_pace()}.")
    assumptions.offer_the_fitted_pace()


def length(comparison: Comparison) -> None:
    display.note(
        "9 games in 10 are shorter than a long one. Tap a bar of the chart to watch a game of that "
        "length."
    )


def fun(comparison: Comparison) -> None:
    rows = comparison.rows(UNIT.value, "fun")
    display.show(markup.terms((row.label, row.measure.meaning) for row in rows))
    display.note(verdict.on_the_course(comparison))


def comebacks(comparison: Comparison) -> None:
    label = "Count a comeback from this much of an even share"
    control(
        st.slider, label, THRESHOLD, min_value=0, max_value=95, step=5, format="%d%%", width=420
    )
    display.note(verdict.on_threshold(comparison))


def chains(comparison: Comparison) -> None:
    display.note("A chain, or combo, is all the wars of one turn.")


def combos(comparison: Comparison) -> None:
    with st.container(key="flow-chains"):
        for colour, run in comparison.coloured:
            display.table(combo_table(run, colour))
