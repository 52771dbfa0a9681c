"""House rules: minutes in, a rule card out."""

import streamlit as st

from dashboard.opening import open_in_compare
from dashboard.pages.tune import asking
from dashboard.pages.tune.asking import CHOICE
from dashboard.pages.tune.questions import questions
from dashboard.results import store
from dashboard.state.session import session
from dashboard.streamlit_internals import Container
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, download, literal, pick, radio
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.stopwatch import TIMED
from dashboard.widgets.variant_menus import rules_download
from pipelines.features.tune.advice import Advice, Option
from pipelines.features.tune.card import RuleCard, card_html, card_of, card_pdf, lesson_cards
from pipelines.features.tune.classroom import plan_lesson
from pipelines.features.tune.tables import options_table
from pipelines.features.tune.tuner import tune
from pipelines.store.saved import file_stem

PARAMS = (*asking.CHOICES, TIMED)


def render() -> None:
    answer, controls, detail = display.page_frame()
    with controls:
        questions()
    with answer, display.explaining():
        if asking.CHILDREN.value:
            for_a_class(detail)
        else:
            for_a_family(detail)
        assumptions.offer_the_fitted_pace()


def for_a_family(detail: Container) -> None:
    question = asking.asked()
    advice = stoppable("Trying house rules", question, lambda: tune(question, store()))
    if not advice:
        return
    place, option = chosen(advice)
    display.answer("House rules", advice.headline(option))
    pdf_button(option, "Rule card (PDF)", [card_of(option)])
    display.notice(*option.misses, *option.if_short)
    if advice.could_fit_otherwise:
        action("Let our own rules change", "tune", asking.FLEXIBLE.set, True)
    with detail:
        card(option)
        choices(advice, place)
        display.bullets(advice.notes(option))
        display.table(options_table(advice), titled=True)


def for_a_class(detail: Container) -> None:
    lesson = asking.lesson()
    plan = stoppable("Planning the lesson", lesson, lambda: plan_lesson(lesson, store()))
    if not plan:
        return
    place, option = chosen(plan.advice)
    display.answer("A lesson", plan.headline, plan.spare_decks, plan.dealing)
    pdf_button(option, "Teacher's page and station cards (PDF)", lesson_cards(plan))
    display.notice(*plan.misses, *plan.early_finishes)
    with detail:
        titles = dict(enumerate((each.option.title for each in plan.stations), start=1))
        if len(titles) > 1:
            pick(radio, "Show the card for", CHOICE.key, titles, place, CHOICE.set, horizontal=True)
        card(option)
        display.bullets(plan.details)
        display.table(options_table(plan.advice), titled=True)


def chosen(advice: Advice) -> tuple[int, Option]:
    place = min(CHOICE.value, len(advice.options))
    option = session().results["card"] = advice.options[place - 1]
    return place, option


def choices(advice: Advice, place: int) -> None:
    titles = {number: option.title for number, option in enumerate(advice.options, start=1)}
    captions = [literal(f"{o.gist} {o.gives_up(advice.others(o))}") for o in advice.options]
    if len(titles) > 1:
        pick(radio, "Your choices", CHOICE.key, titles, place, CHOICE.set, captions=captions)
    else:
        display.note(advice.best.gives_up([]))


def pdf_button(option: Option, label: str, pages: list[RuleCard]) -> None:
    name = f"{file_stem(option.variant.name)}.pdf"
    download(label, lambda: card_pdf(*pages), name, type="primary")


def card(option: Option) -> None:
    display.show(card_html(card_of(option)))
    with st.container(horizontal=True):
        rules_download(option.variant, "tuned")
        action("Open in Compare", "compare_arrows", open_in_compare, option.variant)
