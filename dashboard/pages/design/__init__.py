"""Design: from goals to editions of a game."""

from pathlib import Path

import streamlit as st

from dashboard.pages.design import asking, editions
from dashboard.results import store
from dashboard.state.params import FOCUS
from dashboard.state.session import tell
from dashboard.streamlit_internals import Container
from dashboard.widgets import display
from dashboard.widgets.controls import action
from dashboard.widgets.focus import focus, focus_control
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.messages import confirm
from engine import InputError
from engine.batch import engine_version
from pipelines.features.editions import findings, studio
from pipelines.features.editions.brief import Brief
from pipelines.features.editions.designer import as_it_stands
from pipelines.features.editions.exhibits import goals_table
from pipelines.features.editions.studio import Design
from pipelines.render import markup

PARAMS = (FOCUS, *asking.CHOICES, editions.EDITION)


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus(lambda rules: rules.mad)
    with controls:
        focus_control(slot)
        asking.goal_controls(variant)
    with answer, display.explaining():
        brief = asking.asked(variant)
        path = studio.path_for(store().home, brief)
        design = studio.opened(path)
        if isinstance(design, Design) and (design.editions or design.is_searching):
            show_design(path, design, detail)
        else:
            offer_the_latest()
            show_the_start(brief, detail)
    with detail:
        earlier_designs()


def start(brief: Brief) -> None:
    editions.EDITION.set(1)
    studio.start_in_the_background(store().home, brief)


def offer_the_latest() -> None:
    """For someone who closed the tab, and has come back to the usual goals."""
    if latest := next(iter(studio.designs(store().home).values()), None):
        with st.container(horizontal=True, vertical_alignment="center"):
            display.note(f"Your latest design: {findings.about(latest)}")
            action("Go back to it", "undo", asking.ask_again, latest.brief)


def show_the_start(brief: Brief, detail: Container) -> None:
    with detail:
        action("Find editions", "design_services", start, brief, type="primary")
        display.note(
            "It takes up to 10 minutes with countries, and seconds without. It goes on if you "
            "close this tab or stop Warlab, and what it finds is kept."
        )
    asked = ("as it stands", brief)
    if now := stoppable("Measuring the rules", asked, lambda: as_it_stands(brief)):
        subject = f"As it stands, {brief.variant.name}"
        display.answer("Editions", findings.headline(now, brief, subject))
        with detail:
            display.table(goals_table(now, brief))


def show_design(path: Path, design: Design, detail: Container) -> None:
    chosen = editions.chosen(design)
    lead = findings.headline(chosen, design.brief) if chosen else "The search has begun."
    display.answer("Editions", lead)
    if design.is_searching:
        searching(path, design)
    elif not design.is_finished:
        display.notice("The search was stopped before its end, and this is the best so far.")
        action("Search again", "design_services", start, design.brief)
    elif design.engine != engine_version():
        display.notice("These figures were measured by another version of Warlab.")
        action("Search again", "design_services", start, design.brief)
    if chosen:
        with detail:
            editions.show(design, chosen)


@st.fragment(run_every=1)
def searching(path: Path, shown: Design) -> None:
    design = studio.opened(path)
    if not isinstance(design, Design) or not design.is_searching or is_news(design, shown):
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(min(design.done, 1.0), f"{design.doing}… {design.done:.0%}")
        st.button("Stop", key="stop-design", on_click=studio.stop, args=[path])


def is_news(design: Design, shown: Design) -> bool:
    return repr(design.editions) != repr(shown.editions)  # a figure that isn't known equals none


def earlier_designs() -> None:
    designs = studio.saved_files(store().home)
    if designs:
        display.section("Your designs")
    for path, design in designs.items():
        about = findings.about(design) if isinstance(design, Design) else str(design)
        with st.container(horizontal=True, vertical_alignment="center"):
            display.show(markup.tag("p", about, "wl-question"))
            if isinstance(design, Design):
                action(
                    "Open", "open_in_new", asking.ask_again, design.brief, key=f"open-{path.stem}"
                )
            action(
                "Delete",
                "delete",
                offer_to_delete,
                path,
                about,
                key=f"delete-{path.stem}",
                type="tertiary",
            )


def offer_to_delete(path: Path, about: str) -> None:
    def delete() -> None:
        if isinstance(design := studio.opened(path), Design) and design.is_searching:
            raise InputError("That search is still going. Stop it first.")
        studio.forget(path)
        tell("The design is deleted.", "good")

    confirm("Delete this design?", f"{about} Editions that you saved will stay.", Delete=delete)
