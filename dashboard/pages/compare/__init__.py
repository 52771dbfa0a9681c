"""Compare: move a control, and watch the chart.

Only one variant's controls and one topic's charts are drawn, so that a move redraws little. What
the first screen doesn't show is worked out after it has been sent.
"""

import time
from contextlib import ExitStack
from dataclasses import replace

import streamlit as st

from dashboard.comparisons import completed, quick_comparison, run_in
from dashboard.opening import open_house_rules, open_replay
from dashboard.pages.compare import before_and_after, details, each_change, expert
from dashboard.pages.compare.layout import Places, lay_out, show_parts
from dashboard.pages.compare.previews import (
    DECISIONS,
    LABELS,
    Preview,
    Shown,
    now_shown,
    offer_no_previews,
    offer_previews,
)
from dashboard.state.locks import follow_a_renaming
from dashboard.state.params import BASELINE, OPEN, UNIT, choice, current_pace
from dashboard.state.session import session
from dashboard.state.variant_set import Draft, VariantSet
from dashboard.streamlit_internals import Container
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, choose, guarded, literal, pick, segments
from dashboard.widgets.jobs import working
from dashboard.widgets.next_moves import next_moves
from dashboard.widgets.plot import Point
from dashboard.widgets.variant_card import variant_card
from dashboard.widgets.variant_menus import add_menu
from engine import Variant
from engine.rules.new_countries import NEW_COUNTRIES
from pipelines.features.combos.records import game_of_length
from pipelines.features.compare.result import CompareResult
from pipelines.render import markup
from pipelines.render.charts.model import colour
from pipelines.stats.summary import with_names

TOPIC = choice("show", LABELS)
PARAMS = (OPEN, TOPIC, before_and_after.AFTER, *each_change.PARAMS)
ACROSS = {"label_visibility": "collapsed", "width": "stretch"}
PAINTING = 0.15  # seconds


def render() -> None:
    places = lay_out()
    variant_set = before_and_after.compared_set()
    slot, shown = variant_set.slot_or_first(OPEN.value), now_shown(variant_set)
    with places.stage:
        topic_control = choose(segments, "Show", TOPIC, LABELS, **ACROSS)
    learners = expert.learners_in(variant_set)
    if learners or TOPIC.value == DECISIONS:
        controls(places.card, slot)
        with places.card:
            offer_no_previews()
    if learners:
        topic = TOPIC.default if TOPIC.value == DECISIONS else TOPIC.value
        expert.show_the_stand_in(variant_set, topic, places)
        with places.stage:
            expert.learn(learners, variant_set)
        return
    if TOPIC.value == DECISIONS:
        expert.show_decisions(variant_set, slot, places)
        with places.below, working("Playing", assumptions.fewer_games):
            found = CompareResult(quick_comparison(variant_set), UNIT.value)
    else:
        preview = first_screen(variant_set, slot, shown, places)
        with places.card:
            offer_previews(preview, variant_set, shown, slot, topic_control)
        found = preview.found
    the_rest(found, variant_set, slot, places)


def first_screen(variant_set: VariantSet, slot: int, shown: Shown, places: Places) -> Preview:
    """The card comes after the chart, unless the games take a while or can't be played."""
    began = time.monotonic()
    with ExitStack() as card:
        card.callback(controls, places.card, slot)
        with places.answer, working("Playing", assumptions.fewer_games, if_slow=card.close):
            comparison = shown.with_last_move(quick_comparison(variant_set))
        waited = time.monotonic() - began
        preview = Preview(CompareResult(comparison, UNIT.value), TOPIC.value)
        parts = preview.parts()
        show_parts(preview, parts, places, remember_click if TOPIC.value == "length" else None)
        with places.stage:
            under_the_chart(refusal_of(variant_set.drafts[slot]) or parts["move"])
        # After a wait for games, let it be painted: the browser would take in the rest first.
        time.sleep(min(3 * waited, PAINTING))
    return preview


def the_rest(found: CompareResult, variant_set: VariantSet, slot: int, places: Places) -> None:
    with places.below:
        explanation = st.container(gap="xsmall")
        with working("Trying other ways to decide"):
            found = replace(found, comparison=completed(found.comparison, variant_set))
        details.show(found, TOPIC.value)
        before_and_after.show_the_countries(places.answer)
    with explanation:  # last, since it plays the most
        each_change.show(variant_set, slot)


def controls(place: Container, slot: int) -> None:
    variant_set = session().variant_set
    drafts = variant_set.drafts
    names = {
        each: f':color[●]{{foreground="{colour(drafts[each].colour)}"}} {literal(of.name)}'
        for each, of in variant_set.variants().items()
    }

    def open_card(other: int) -> None:
        session().variant_set.drafts[slot].in_hand = ""
        OPEN.set(other)

    next_moves().clear()
    with place:
        with st.container(key="variants"):
            if len(names) > 1:
                pick(segments, "Variant to change", OPEN.key, names, slot, open_card, **ACROSS)
        variant_card(slot)
        offer_the_original(drafts[slot])
        with st.container(horizontal=True):
            add_menu()
            before_and_after.offer_the_others()
            label = "Rules for a time limit"
            action(label, "timer", open_house_rules, key="to-tune", type="tertiary")


def offer_the_original(draft: Draft) -> None:
    """Changing a preset takes away the very game that it would be set against."""
    original = Variant.preset(draft.base)

    def add() -> None:
        BASELINE.set(session().variant_set.add(original, [draft.slot]))

    if all(each.rules != original.rules for each in session().variant_set.drafts.values()):
        label = f"Set it against plain {original.name}"
        action(label, "compare_arrows", add, key="add-the-original", type="tertiary")


def refusal_of(draft: Draft) -> str:
    """The card says so too, but perhaps far below the control."""
    if not draft.problem:
        return ""
    reason = with_names(draft.settings, draft.problem.problem)
    return markup.tag("p", f"The chart leaves out the last move. {reason}", "wl-move wl-refused")


def under_the_chart(last_move: str) -> None:
    """A replay is on offer for as long as the chart is the one that was clicked."""
    chart, *bar = session().results.get("clicked", [None])
    if chart and chart == on_show():
        offer_replay(*bar)
        return
    session().results.pop("clicked", None)
    with st.container(key="last-move"):
        display.show(last_move)
        if session().variant_set.last_moved():
            st.button("Undo", key="undo-the-move", on_click=guarded(undo_the_move), size="small")


def undo_the_move() -> None:
    if draft := session().variant_set.last_moved():
        countries = draft.values[NEW_COUNTRIES]
        draft.undo()
        follow_a_renaming(countries, draft.values[NEW_COUNTRIES])
        OPEN.set(draft.slot)


def remember_click(point: Point) -> None:
    colour, start, end = point["customdata"]
    session().results["clicked"] = (on_show(), int(colour) + 1, float(start), float(end))


def on_show() -> object:
    return session().variant_set.variants(), TOPIC.value, UNIT.value, current_pace()


def offer_replay(slot: int, start: float, end: float) -> None:
    def replay() -> None:
        game = game_of_length(run_in(slot), (start + end) / 2, UNIT.value, current_pace())
        open_replay(slot, game or 0)

    with display.row("clicked"):
        action(f"Replay a game of {start:g} to {end:g} {UNIT.value}", "play_arrow", replay)
        display.show(markup.chip(session().variant_set.variants()[slot].name, slot - 1))
