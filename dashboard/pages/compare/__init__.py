"""Compare: move a control, and watch the chart.

Only one variant's controls and one topic's charts are drawn, so that a move redraws little. What
the first screen doesn't show is worked out after it has been sent.
"""

import time
from dataclasses import replace

import streamlit as st

from dashboard.opening import open_house_rules, open_replay
from dashboard.pages.compare import before_and_after, details, each_change, expert
from dashboard.pages.compare.previews import DECISIONS, LABELS, Preview, now_shown, offer_previews
from dashboard.results import quick_comparison, run_in, with_decisions
from dashboard.state.locks import follow_a_renaming
from dashboard.state.params import BASELINE, OPEN, UNIT, choice, current_pace
from dashboard.state.session import session
from dashboard.state.variant_set import Draft, VariantSet
from dashboard.streamlit_internals import Container
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, choose, guarded, literal, pick, segments
from dashboard.widgets.jobs import working
from dashboard.widgets.next_moves import next_moves
from dashboard.widgets.plot import Point, plot_of
from dashboard.widgets.variant_card import variant_card
from dashboard.widgets.variant_menus import add_menu
from engine import Variant
from engine.rules.new_countries import NEW_COUNTRIES
from pipelines.features.combos.records import game_of_length
from pipelines.features.compare.result import CompareResult
from pipelines.render import markup
from pipelines.render.charts.model import colour

TOPIC = choice("show", LABELS)
PARAMS = (OPEN, TOPIC, before_and_after.AFTER, *each_change.PARAMS)
ACROSS = {"label_visibility": "collapsed", "width": "stretch"}
PAINTING = 0.08  # seconds


def render() -> None:
    frame = st.container(key="instrument", gap="xsmall")
    answer = frame.container(key="answer", gap=None)
    loop = frame.container(key="loop", gap="xsmall")
    stage, card = (loop.container(key=key, gap="xsmall") for key in ("stage", "controls"))
    below = frame.container(key="detail")
    variant_set = before_and_after.compared_set()
    slot = variant_set.slot_or_first(OPEN.value)
    next_moves().clear()
    with card:
        controls(slot)
    with stage:
        topic_control = choose(segments, "Show", TOPIC, LABELS, **ACROSS)
    if learners := expert.learners_in(variant_set):
        first_screen(variant_set, slot, topic_control, answer, stage, below)
        with stage:
            expert.learn(learners, variant_set)
        return
    if TOPIC.value == DECISIONS:
        expert.show_decisions(variant_set, slot, answer, stage, below)
        with below, working("Playing", assumptions.fewer_games):
            found = CompareResult(quick_comparison(variant_set), UNIT.value)
    else:
        found = first_screen(variant_set, slot, topic_control, answer, stage, below)

    with below:
        explanation = st.container(gap="xsmall")
        with working("Trying other ways to decide"):
            found = replace(found, comparison=with_decisions(found.comparison))
        details.show(found, TOPIC.value)
        before_and_after.show_the_countries(answer)
    with explanation:  # last, since it plays the most
        each_change.show(variant_set, slot)


def first_screen(
    variant_set: VariantSet,
    slot: int,
    topic_control: str,
    answer: Container,
    stage: Container,
    below: Container,
) -> CompareResult:
    learners, shown = expert.learners_in(variant_set), now_shown(variant_set)
    began = time.monotonic()
    with answer, working("Playing", assumptions.fewer_games):
        if learners:
            comparison = expert.stand_in(variant_set)
        else:
            comparison = shown.with_last_move(quick_comparison(variant_set))
    found, waited = CompareResult(comparison, UNIT.value), time.monotonic() - began

    preview = Preview(found, TOPIC.default if TOPIC.value == DECISIONS else TOPIC.value)
    moves = {} if learners else offer_previews(preview, variant_set, shown, slot, topic_control)
    parts, chart = preview.parts(), stage.container(gap="xsmall")
    if learners:
        parts["heading"] = markup.chart_heading(replace(preview.chart, caption=expert.MEANWHILE))
    for place, part in ((answer, "answer"), (chart, "heading"), (below, "figures")):
        with place:
            display.show(parts[part])
    if not learners:
        with stage:
            under_the_chart(parts["move"])
    with chart:  # last, since it ends any preview of the other parts
        on_click = remember_click if TOPIC.value == "length" and not learners else None
        plot_of(preview.chart, "main-chart", found.made(preview.chart), on_click, moves)
    # After a wait for games, let it be painted: the browser would take in the rest first.
    time.sleep(min(waited, PAINTING))
    return found


def controls(slot: int) -> None:
    variant_set = session().variant_set
    drafts = variant_set.drafts
    names = {
        each: f':color[●]{{foreground="{colour(drafts[each].colour)}"}} {literal(of.name)}'
        for each, of in variant_set.variants().items()
    }

    def open_card(other: int) -> None:
        session().variant_set.drafts[slot].in_hand = ""
        OPEN.set(other)

    with st.container(key="variants"):
        if len(names) > 1:
            pick(segments, "Variant to change", OPEN.key, names, slot, open_card, **ACROSS)
    variant_card(slot)
    offer_the_original(drafts[slot])
    with st.container(horizontal=True):
        add_menu()
        before_and_after.offer_the_others()
        action("Rules for a time limit", "timer", open_house_rules, key="to-tune", type="tertiary")


def offer_the_original(draft: Draft) -> None:
    """Changing a preset takes away the very game that it would be set against."""
    original = Variant.preset(draft.base)

    def add() -> None:
        BASELINE.set(session().variant_set.add(original, [draft.slot]))

    if all(each.rules != original.rules for each in session().variant_set.drafts.values()):
        label = f"Set it against plain {original.name}"
        action(label, "compare_arrows", add, key="add-the-original", type="tertiary")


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
