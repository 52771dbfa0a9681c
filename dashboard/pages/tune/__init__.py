"""House rules: minutes in, a rule card out."""

from dataclasses import replace

import streamlit as st

from dashboard.opening import open_in_compare, open_play
from dashboard.pages.card import sides_of
from dashboard.pages.card.scorecard import scorecard
from dashboard.pages.tune import choices
from dashboard.pages.tune.choices import CHOICE
from dashboard.pages.tune.controls import questions
from dashboard.pages.tune.timing import TIMED, time_turns
from dashboard.results import store
from dashboard.state.session import session
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, download, literal, pick, radio
from dashboard.widgets.explanation import offer_to_explain
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.variant_menus import rules_download
from pipelines.features.tune.card import rule_card
from pipelines.features.tune.classroom import plan_lesson
from pipelines.features.tune.result import TuneResult
from pipelines.features.tune.tuner import tune
from pipelines.render import markup
from pipelines.store.saved import file_stem

PARAMS = (*choices.CHOICES, TIMED)
MORE_BELOW = "Names, chances and lost cards are below the card."


def render() -> None:
    answer, controls, detail = display.page_frame()
    with controls:
        questions()
    with answer, display.explaining():
        if found := search():
            found = replace(found, choice=min(CHOICE.value, len(found.options)) - 1)
            session().results["card"] = found.option
            front, back = sides_of(rule_card(found.option))
            lead_with(found, front)
            with controls:
                offer_the_others(found)
            with detail:
                follow_with(found, back)


def search() -> TuneResult | None:
    if choices.CHILDREN.value:
        lesson = choices.lesson()
        plan = stoppable("Planning the lesson", lesson, lambda: plan_lesson(lesson, store()))
        return TuneResult(plan.options, plan) if plan else None
    question = choices.asked()
    options = stoppable("Trying house rules", question, lambda: tune(question, store()))
    return TuneResult(options) if options else None


def lead_with(found: TuneResult, front: str) -> None:
    display.answer("A lesson" if found.plan else "House rules", found.headline)
    label = "Teacher's page and station cards (PDF)" if found.plan else "Rule card (PDF)"
    download(label, found.pdf, f"{file_stem(found.variant.name)}.pdf", type="primary")
    display.notice(*found.warnings())
    if not found.plan and found.option.could_fit_otherwise:
        action("Let our own rules change", "tune", choices.FLEXIBLE.set, True)
    assumptions.offer_the_fitted_pace()
    display.show(markup.tag("p", MORE_BELOW, "wl-note wl-narrow") + front)
    scorecard(found.variant, time_turns if assumptions.has_own_pace() else None)


def follow_with(found: TuneResult, back: str) -> None:
    display.show(back)
    with st.container(horizontal=True):
        rules_download(found.variant, "tuned")
        action("Open in Compare", "compare_arrows", open_in_compare, found.variant)
        action("Play this", "playing_cards", open_play, found.variant)
    display.blocks(found.checks())
    if not found.plan:
        offer_to_explain((found.option.question, found.variant), found.explain)


def offer_the_others(found: TuneResult) -> None:
    if len(found.options) > 1:
        label = "Show the card for" if found.plan else "Your choices"
        titles = dict(enumerate(found.choices(), start=1))
        captions = None if found.plan else list(map(literal, found.choices().values()))
        pick(radio, label, CHOICE.key, titles, found.choice + 1, CHOICE.set, captions=captions)
    elif not found.plan:
        display.note(found.option.gives_up([]))
