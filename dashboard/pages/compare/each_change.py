"""What each change from the baseline did, and the page to publish about it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import streamlit as st

from dashboard.results import store
from dashboard.state import params
from dashboard.state.params import BASELINE, GAMES, SEED, THRESHOLD, UNIT, current_pace
from dashboard.state.variant_set import VariantSet
from dashboard.widgets import display
from dashboard.widgets.controls import control, download, dropdown, pick
from dashboard.widgets.explanation import DOING, TITLE, explanations, show_explanation
from dashboard.widgets.jobs import stoppable
from engine import InputError, Variant
from engine.rules.changes import Changes
from engine.words import count
from pipelines.features.explain.result import ExplainResult, explained
from pipelines.features.publish.result import page_of
from pipelines.stats.attribution import MOST_GAMES, Asked
from pipelines.stats.decisions import has_decisions
from pipelines.store.saved import file_stem, history_in, namesake

EXPLAIN, MEASURE = params.switch("explain"), params.text("explain_measure")
COUNTRIES, DECISIONS = params.switch("explain_countries"), params.switch("explain_decisions")
PARAMS = (EXPLAIN, MEASURE, COUNTRIES, DECISIONS)
WHAT_IT_IS = "One file to mail or host, which opens in any browser with no network."


def show(variant_set: VariantSet, slot: int) -> None:
    old, new, colours = pair_in(variant_set, slot)
    has_changes = bool(Changes.between(old, new))
    with st.container(horizontal=True, vertical_alignment="center"):
        if has_changes:
            control(st.toggle, TITLE, EXPLAIN)
        menu = st.popover(
            "Publish", key="publish", on_change="rerun", type="tertiary", icon=":material/share:"
        )
    if menu.open:
        with menu, st.container(width=300), display.explaining():
            offer_the_pages(old if has_changes else None, new)
    if EXPLAIN.value and has_changes:
        with display.explaining():
            explain(old, new, colours)


def pair_in(variant_set: VariantSet, slot: int) -> tuple[Variant, Variant, tuple[int, int]]:
    """The baseline and the open variant. With the baseline open, what it came from and itself, or
    if it is an unchanged preset, it and the next."""
    variants, first = variant_set.variants(), variant_set.slot_or_first(BASELINE.value)
    second = next((each for each in (slot, *variants) if each != first), first)
    was, now = (variant_set.drafts[each].colour for each in (first, second))
    if slot == first:
        earlier = forerunner(variant_set.drafts[first].variant)
        if first == second or not earlier.plays_as(variants[first]):
            return earlier, variants[first], (int(not was), was)
    return variants[first], variants[second], (was, now)


def forerunner(variant: Variant) -> Variant:
    """The saved version before it, or else the preset that it began as."""
    if variant.is_named and (path := namesake(store().home, variant.name)):
        with suppress(InputError):  # which its history explains
            history = history_in(path)
            if before := (history.number_of(variant) or len(history.versions) + 1) - 1:
                return history.variant(before)
    return Variant.preset(variant.base)


def played(old: Variant, new: Variant, doing: str) -> ExplainResult | None:
    decisions = DECISIONS.value and (has_decisions(old.rules) or has_decisions(new.rules))
    also = COUNTRIES.value and new.rules.mad, decisions
    games = min(GAMES.value, MOST_GAMES)
    asked = Asked(games, SEED.value, current_pace(), THRESHOLD.value / 100, *also)
    found = stoppable(doing, (old, new, asked), partial(explained, old, new, asked), explanations)
    if found:
        chosen = MEASURE.value if MEASURE.value in found.found.parts else ""
        return replace(found, unit=UNIT.value, chosen=chosen)
    return None


def explain(old: Variant, new: Variant, colours: tuple[int, int]) -> None:
    display.note(f"From {old.name} to {new.name}. Open another variant's card to explain that.")
    choices = st.container(horizontal=True, vertical_alignment="bottom")
    if found := played(old, new, DOING):
        measures = (found.found.measures[key] for key in found.found.parts)
        offered = {m.key: m.label for m in measures if m.suits(found.unit) or m is found.measure}
        with choices:
            pick(
                dropdown, "Measure", MEASURE.key, offered, found.measure.key, MEASURE.set, width=260
            )
        show_explanation(replace(found, colours=colours))
    with choices:
        if new.rules.mad:
            control(st.checkbox, "The countries' evenness", COUNTRIES)
        if has_decisions(old.rules) or has_decisions(new.rules):
            control(st.checkbox, "Whether decisions matter", DECISIONS)


def offer_the_pages(old: Variant | None, new: Variant) -> None:
    display.note(f"A page about {new.name}. {WHAT_IT_IS}")
    display.note("It has the title, byline and notes that you give on Report.")
    name, page = f"{file_stem(new.name)}.html", partial(page_of, cover=params.current_cover())
    if old and (found := played(old, new, "Playing for the page")):
        label = f"With its {count(len(found.found.changes), 'change')}"
        download(label, partial(page, found), name, type="primary", width="stretch")
        display.note(f"Those since {old.name}, with switches to try them.")
    if alone := played(new, new, "Playing the game"):
        download("The game alone", partial(page, alone), name, width="stretch")
