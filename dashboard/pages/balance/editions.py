"""Searching for editions, reading them, and finding earlier ones again."""

from pathlib import Path

import streamlit as st

from dashboard.pages.balance import goals
from dashboard.pages.balance.actions import say_again, take_away
from dashboard.results import store
from dashboard.state import params
from dashboard.state.session import tell
from dashboard.streamlit_internals import Container
from dashboard.widgets import display
from dashboard.widgets.controls import action, guarded, pick, radio
from dashboard.widgets.downloads import made_from
from dashboard.widgets.explanation import offer_to_explain
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.messages import confirm
from engine import InputError, Variant
from engine.batch import engine_version
from pipelines.features.editions import findings, storage
from pipelines.features.editions.question import Question
from pipelines.features.editions.result import MOST_EDITIONS, DesignResult
from pipelines.features.editions.search import as_it_stands
from pipelines.features.editions.storage import Design
from pipelines.render import markup

EDITION = params.number("edition", 1, 1, MOST_EDITIONS)


def show(variant: Variant, detail: Container) -> None:
    question = goals.asked(variant)
    path = storage.path_for(store().home, question)
    design = storage.opened(path)
    if not (isinstance(design, Design) and (design.editions or design.is_searching)):
        show_the_start(question, detail)
        return
    place = min(EDITION.value, len(design.editions)) - 1
    found = DesignResult(design, place) if design.editions else None
    display.answer("Editions", *found.answer() if found else ["The search has begun."])
    with detail:
        if design.is_searching:
            searching(path, design)
        elif not design.is_finished or design.engine != engine_version():
            is_old = "These figures were measured by another version of Warlab."
            display.notice(is_old if design.is_finished else "The search was stopped early.")
            action("Search again", "design_services", start, design.question)
        if found:
            show_edition(found)


def start(question: Question) -> None:
    EDITION.set(1)
    storage.start_in_the_background(store().home, question)


def show_the_start(question: Question, detail: Container) -> None:
    # For someone who closed the tab, and has come back to the usual goals.
    if latest := next(iter(storage.designs(store().home).values()), None):
        with st.container(horizontal=True, vertical_alignment="center"):
            display.note(f"Your latest design: {findings.about(latest)}")
            action("Go back to it", "undo", goals.ask_again, latest.question)
    takes = "up to 10 minutes" if question.variant.rules.mad else "seconds"
    with detail:
        action("Find editions", "design_services", start, question, type="primary")
        display.note(f"It takes {takes}, goes on if you close this tab, and keeps what it finds.")
    if now := stoppable("Measuring the rules", question, lambda: as_it_stands(question)):
        found = DesignResult(Design(question, [now], "finished"))
        display.answer("Editions", found.headline)
        with detail:
            display.blocks(found.against_the_goals(), made_from("a few games", question.variant))


def show_edition(found: DesignResult) -> None:
    question, editions = found.design.question, found.design.editions
    say_again(found.headline)
    if len(editions) > 1:
        titles = {number: each.title for number, each in enumerate(editions, start=1)}
        captions = [findings.gist(each, question) for each in editions]
        place = found.place + 1
        pick(radio, "The editions", EDITION.key, titles, place, EDITION.set, captions=captions)
    tables = tuple(table.players for table in editions[found.place].tables)
    take_away(question.variant, found.variant, tables)
    made = made_from("the games that confirmed the edition", found.variant)
    explanation = st.container()
    display.blocks(found.of_the_edition(), made)
    with explanation:
        offer_to_explain((question, found.variant), found.explain)


@st.fragment(run_every=1)
def searching(path: Path, shown: Design) -> None:
    design = storage.opened(path)
    if not isinstance(design, Design) or not design.is_searching:
        st.rerun()
    if repr(design.editions) != repr(shown.editions):  # a figure that isn't known equals none
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(min(design.done, 1.0), f"{design.doing}… {design.done:.0%}")
        st.button("Stop", key="stop-design", on_click=guarded(storage.stop, path))


def earlier_designs() -> None:
    designs = storage.saved_files(store().home)
    if designs:
        display.section("Your designs")
    for path, design in designs.items():
        about = findings.about(design) if isinstance(design, Design) else str(design)
        with st.container(horizontal=True, vertical_alignment="center"):
            display.show(markup.tag("p", about, "wl-question"))
            if isinstance(design, Design):
                key = f"open-{path.stem}"
                action("Open", "open_in_new", goals.ask_again, design.question, key=key)
            key = f"delete-{path.stem}"
            action("Delete", "delete", offer_to_delete, path, about, key=key, type="tertiary")


def offer_to_delete(path: Path, about: str) -> None:
    def delete() -> None:
        if isinstance(design := storage.opened(path), Design) and design.is_searching:
            raise InputError("That search is still going. Stop it first.")
        storage.forget(path)
        tell("The design is deleted.", "good")

    confirm("Delete this design?", f"{about} Editions that you saved will stay.", Delete=delete)
