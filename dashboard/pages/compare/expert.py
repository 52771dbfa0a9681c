"""The first screens that wait on the expert: its decisions, and a stand-in while it learns."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import streamlit as st

from dashboard.comparisons import Asked, compared, comparison_of, quick_comparison
from dashboard.pages.compare.layout import Places, show_parts
from dashboard.pages.compare.previews import Preview
from dashboard.pages.sweep import open_hand_sizes
from dashboard.results import remembered, store
from dashboard.state.params import UNIT
from dashboard.state.session import session
from dashboard.state.variant_set import VariantSet
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action
from dashboard.widgets.downloads import made_from
from dashboard.widgets.jobs import working
from dashboard.widgets.plot import plot_of
from engine import Variant, progress
from engine.learnt import expert_for, must_learn
from engine.rules.seats import seats
from engine.rules.variant import LONGEST_NAME
from engine.words import abridged, count
from pipelines.features.compare.result import CompareResult
from pipelines.features.decisions.result import DecisionsResult
from pipelines.render import markup
from pipelines.stats.comparison import Comparison
from pipelines.stats.decisions import EDGE_GAMES, has_decisions
from pipelines.stats.strategies import EXPERT, RANDOM

STAND_IN_GAMES = 2000
MEANWHILE = "Until the expert has learnt, these figures are of random play."


def show_decisions(variant_set: VariantSet, slot: int, places: Places) -> None:
    """Of the open variant, or if it has none, of the first that has."""
    variants, asked = variant_set.variants(), Asked.on_the_page()
    slot = next((n for n in (slot, *variants) if has_decisions(variants[n].rules)), slot)
    question = (variants[slot], asked.seed, min(asked.games, EDGE_GAMES))
    with places.answer:
        with working("Trying other ways to decide", key="decisions"):
            found = remembered(("decisions", *question), partial(DecisionsResult.of, *question))
        headline, *more = found.answer()
        display.answer("Compare", headline)
    if found.verdict:
        ladder = replace(found, colour=variant_set.drafts[slot].colour).ladder()
        made = made_from(f"{count(found.games, 'game')} a match", found.variant)
        with places.stage:
            with st.container(gap="xsmall"):
                display.show(markup.chart_heading(ladder))
                plot_of(ladder, "main-chart", made)
            display.show(markup.tag("p", " ".join(more), "wl-more"))
        with places.below:
            if found.variant.rules.choose_from > 1:
                action("How large a hand?", "tune", open_hand_sizes, slot)
            display.blocks(found.under_the_ladder())


def learners_in(variant_set: VariantSet) -> list[Variant]:
    """Those whose expert has yet to learn."""
    variants = variant_set.variants().values()
    for variant in variants:
        store().recall_expert(variant.rules)
    return [variant for variant in variants if must_learn(variant.rules)]


def show_the_stand_in(variant_set: VariantSet, topic: str, places: Places) -> None:
    with places.answer, working("Playing", assumptions.fewer_games):
        preview = Preview(CompareResult(stand_in(variant_set), UNIT.value), topic)
    heading = markup.chart_heading(replace(preview.chart, caption=MEANWHILE))
    show_parts(preview, preview.parts() | {"heading": heading}, places)


def stand_in(variant_set: VariantSet) -> Comparison:
    asked = Asked.on_the_page()
    asked = asked._replace(games=min(asked.games, STAND_IN_GAMES))
    variants = [at_random(v) if must_learn(v.rules) else v for v in variant_set.variants().values()]
    runs = [compared(variant, asked) for variant in progress.steps(variants)]
    return comparison_of(variant_set, runs)


def learn(learners: list[Variant], variant_set: VariantSet) -> None:
    """And plays their games, so that the page has them at once when it starts again.

    What is left of the last page goes only when a run ends, so this one leaves it to the next.
    """
    if not session().results.pop("may learn", False):
        with st.container(key="about-to-learn"):
            learn_in_a_moment(iter([False]))
        return
    with working("The expert is learning"):
        for variant in learners:
            with progress.step(1 / len(learners)):
                expert_for(variant.rules)
        quick_comparison(variant_set)
    st.rerun()


@st.fragment(run_every=0.3)
def learn_in_a_moment(is_due: Iterator[bool]) -> None:
    if next(is_due, True):  # by its timer, and not as part of the page
        session().results["may learn"] = True
        st.rerun()


def at_random(variant: Variant) -> Variant:
    """Fixed habits can hold each other for ever, so chance stands in."""
    habits = [RANDOM if seat.choosing == EXPERT else seat.choosing for seat in seats(variant.rules)]
    name = abridged(f"{variant.name} at random", LONGEST_NAME)
    return variant.change(choosing=habits).called(name)
