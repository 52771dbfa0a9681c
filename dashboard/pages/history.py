"""History: a saved variant's versions."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import streamlit as st

from dashboard.comparisons import Asked as OnThePage
from dashboard.opening import go_to, open_in_compare
from dashboard.results import store
from dashboard.server import scripts
from dashboard.state.params import BASELINE, SAVED, UNIT
from dashboard.state.session import Param, session, undoable
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import action, bound, dropdown, pick
from dashboard.widgets.explanation import explanations
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.variant_menus import cards_called, offer_to_forget, rename, told_apart
from engine.rules.variant import LONGEST_NAME
from engine.words import quoted
from pipelines.features.explain.result import explained
from pipelines.features.history.result import HistoryResult, played_versions
from pipelines.features.playtests.result import logged_under
from pipelines.render.document import Block
from pipelines.stats.attribution import MOST_GAMES, Asked
from pipelines.stats.measures import MEASURES, measure_named
from pipelines.store import saved

MEASURE = Param("measure", "", lambda typed: measure_named(typed).key)
PARAMS = (SAVED, MEASURE)
NONE_YET = "Save a variant, and its versions will be here."
HOW = "Save is under Edit, on its card. Saving over a variant keeps its earlier rules."


def render() -> None:
    answer, controls, detail = display.page_frame()
    paths = {each.name: path for path, each in saved.saved(store().home).items()}
    with answer, display.explaining():
        if SAVED.value and SAVED.value not in paths:
            display.notice(f"No variant is saved as {quoted(SAVED.value)}.")
        if not paths:
            display.answer("History", NONE_YET, HOW)
            action("Go to Compare", "compare_arrows", go_to, "compare")
            return
        if SAVED.value not in paths:
            SAVED.set(max(paths, key=lambda name: paths[name].stat().st_mtime))
        with controls:
            names = {name: name for name in paths}
            pick(dropdown, "Saved variant", SAVED.key, names, SAVED.value, SAVED.set)
        history, page = saved.history_in(paths[SAVED.value]), OnThePage.on_the_page()
        with controls:  # one version more or fewer would move another's Restore under the pointer
            scripts.call("scrollToTop", len(history.versions))
        asked = Asked(min(page.games, MOST_GAMES), page.seed, page.pace, page.threshold / 100)
        if found := measured(history, asked):
            display.answer("History", *found.answer())
            with controls:
                more_controls(found)
            with detail:
                display.blocks(found.over_versions(), found.made())
                each_version(found, asked)


def measured(history: saved.History, asked: Asked) -> HistoryResult | None:
    question = ("versions", asked, *map(history.variant, history.numbers))
    runs = stoppable("Playing each version", question, partial(played_versions, history, asked))
    logs = logged_under(store().home, history)
    return HistoryResult(history, runs, logs, UNIT.value, MEASURE.value) if runs else None


def more_controls(found: HistoryResult) -> None:
    offered = (found.measure, *found.comparison.measures(UNIT.value))
    labels = {each.key: each.label for each in offered if each.key in MEASURES}
    pick(dropdown, "Measure", MEASURE.key, labels, found.measure.key, MEASURE.set)
    path, name = found.history.path, found.history.name
    with st.expander("Rename or forget it", type="compact"):
        bound(st.text_input, "Name", "rename", name, partial(rename, path), max_chars=LONGEST_NAME)
        action("Forget", "delete", offer_to_forget, path, name, saved.opened(path), type="tertiary")


def each_version(found: HistoryResult, asked: Asked) -> None:
    """The latest first. All are on the page before the games that tell what each step did."""
    history, places = found.history, {}
    for number in reversed(history.numbers):
        with st.container(key=f"version-{number}", gap="xsmall"):
            display.blocks(found.about(number))
            version_buttons(history, number)
            places[number] = st.container()
    for number in reversed(history.numbers[1:]):
        with places[number], display.explaining():
            what_it_did(found, number, asked)


def what_it_did(found: HistoryResult, number: int, asked: Asked) -> None:
    """Its blocks are remembered apart, since a history may have more steps than `explanations`."""
    step = found.history.variant(number - 1), found.history.variant(number), asked

    def work() -> tuple[list[Block], str]:
        did = explanations(step, partial(explained, *step))
        return list(replace(found, steps={number: did}).what_it_did(number)), did.made()

    question = ("step", *step, found.unit, found.chosen)
    if shown := stoppable(f"Playing each change of v{number}", question, work):
        display.blocks(*shown)


def version_buttons(history: saved.History, number: int) -> None:
    latest, variant = history.numbers[-1], history.variant(number)
    unnumbered = variant.called(history.name)
    other = latest if number < latest else number - 1

    def compare() -> None:
        BASELINE.set(open_in_compare(*map(history.variant, sorted((number, other))))[0])

    def open_it() -> None:
        if number < latest:
            open_in_compare(variant)
        else:
            is_open = session().variant_set.has(unnumbered)
            open_in_compare(unnumbered if is_open else told_apart(unnumbered))

    with st.container(horizontal=True, gap="xsmall"):
        action("Open", "edit", open_it, key=f"open-{number}")
        if other:
            action(f"Compare with v{other}", "compare_arrows", compare, key=f"compare-{number}")
        if not variant.plays_as(history.variant(latest)):
            action("Restore", "history", restore, history.path, number, key=f"restore-{number}")


def restore(path: Path, number: int) -> None:
    """As a new version, which its cards take too, unless that would lose rules."""
    home, was = store().home, saved.history_in(path)
    old = was.variant(number).called(was.name)
    now = saved.save(home, old, f"Restored version {number}.")
    with undoable(partial(saved.take_back, home, now, was)) as said:
        said.append(f"Version {number} is restored, as version {now.numbers[-1]}.")
        for card in cards_called(was.name):
            if card.problem or not was.numbers_of(card.variant):
                said.append(f"In Compare, {quoted(was.name)} keeps its unsaved changes instead.")
            else:
                restored = Draft(card.slot, old.base, old.rules, old.name, old.with_players)
                session().variant_set.drafts[card.slot] = restored
                said.append(f"In Compare, {quoted(was.name)} has those rules too.")
