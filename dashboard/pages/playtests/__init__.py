"""Playtests: games really played, against the simulation, and the pace that fits them."""

from dataclasses import replace

import streamlit as st

from dashboard.pages.playtests import entering, keeping, reading
from dashboard.pages.playtests.earlier_rules import EARLIER, ask_which_were_played, earlier_rules
from dashboard.pages.playtests.state import ANSWERS, LOG, NAME, answers, variants_to_name
from dashboard.results import remembered, store
from dashboard.state.params import FOCUS, PACE, SEED, THINK, current_pace
from dashboard.state.session import undoable
from dashboard.streamlit_internals import Container
from dashboard.widgets import display
from dashboard.widgets.assumptions import set_own_pace
from dashboard.widgets.controls import action
from dashboard.widgets.downloads import made_from
from dashboard.widgets.focus import focus, focus_control, offer_the_card, use_rules
from dashboard.widgets.jobs import stoppable
from engine import Variant
from engine.words import count, quoted
from pipelines.features.playtests import findings
from pipelines.features.playtests.fitting import ChoiceFit
from pipelines.features.playtests.playtest import Playtest, playtest
from pipelines.features.playtests.questions import AmbiguityError
from pipelines.features.playtests.result import PlaytestResult, sample_log
from pipelines.features.playtests.storage import keep_pace, kept_pace
from pipelines.stats.pace import Pace

PARAMS = (FOCUS, LOG, NAME, EARLIER, *ANSWERS.values())
FLAWS_IN_VIEW = 3  # the rest are further down


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus()
    with controls:
        focus_control(slot)
        entering.log_controls()
        entering.file_control()
        if is_theirs():
            reading.reading_controls(variant)
            keeping.save_controls(variant)
        keeping.saved_logs()
        keeping.offer_to_forget_the_pace()
    with answer, display.explaining():
        try:
            if earlier := earlier_rules(variant):
                ask_which_were_played(earlier, variant)
            elif found := checked(variant):
                shown = PlaytestResult(found, not is_theirs(), current_pace(), slot - 1)
                display.result("Playtests", shown, detail, made_of(found, variant))
                follow_up(shown, variant, detail) if is_theirs() else offer_the_card(variant)
        except AmbiguityError as error:
            display.answer("Playtests", error.question.text, *filter(None, [error.question.hint]))
            entering.answer_buttons(error.question)
            offer_other_rules(variant)


def is_theirs() -> bool:
    return bool(LOG.value.strip())


def checked(variant: Variant) -> Playtest | None:
    if is_theirs():
        text, given = LOG.value, answers()
    else:
        text, given = remembered(("sample log", variant), lambda: sample_log(variant)), {}
    others = variants_to_name()
    question = ("playtest", text, variant, *given.items(), others, seed := SEED.value)
    return stoppable("Playing", question, lambda: playtest(text, variant, given, others, seed))


def follow_up(shown: PlaytestResult, variant: Variant, detail: Container) -> None:
    offer_other_rules(variant)
    if (found := shown.found).is_believable:
        pace_buttons(found, shown.choices, variant)
    display.notice(*findings.first_flaws(found, FLAWS_IN_VIEW))
    if found.question:
        display.notice(found.question.text)
        entering.answer_buttons(found.question)
    if len(found.flaws) > FLAWS_IN_VIEW:
        with detail:
            display.bullets(map(str, found.flaws))


def offer_other_rules(variant: Variant) -> None:
    """These may be an experiment left over from Compare, which would give a wrong pace."""
    if variant.changes().keys() - {"names"}:
        plain = Variant.preset(variant.base)
        display.note(f"The pace is right only if you played {variant.name}.")
        action(f"We played plain {plain.name}", "swap_horiz", use_rules, plain)
    offer_the_card(variant)


def pace_buttons(found: Playtest, fit: ChoiceFit | None, variant: Variant) -> None:
    # The fit scales the time for sums and choices with the rest, so a time set apart would undo it.
    think = None if found.has_sums or found.has_choices else THINK.value
    choose = None if found.has_choices else PACE.value.choose
    whole = replace(Pace.of_turn(findings.pace_shown(found)), choose=choose)
    offers = {"Use this pace everywhere": whole}
    if fit:
        offers = {f"Allow {fit.pace.choice:g} s for each choice": fit.pace, **offers}

    def use(pace: Pace) -> None:
        was, log = kept_pace(home := store().home), keeping.keep_the_log(variant)
        with undoable(lambda: keep_pace(home, was)) as said:
            keep_pace(home, pace)
            set_own_pace(pace)
            THINK.set(think)
            choice = f", and {pace.choice:g} for each choice" if found.has_choices else ""
            said.append(f"Every page and report now takes {pace.turn:g} seconds a turn{choice}.")
            instead = f", in place of {was.turn:g}" if was and was.turn != pace.turn else ""
            said.append(f"New visits start at it{instead}. Other tabs and links keep theirs.")
            said.append(f"The log is saved as {quoted(log)}.")

    if any(current_pace() == pace.thinking(think) for pace in offers.values()):
        display.notice("This is the pace on every page.", kind="good")
        return
    with st.container(horizontal=True):
        for place, (label, pace) in enumerate(offers.items()):
            action(label, "timer", use, pace, type="secondary" if place else "primary")


def made_of(found: Playtest, variant: Variant) -> str:
    log = count(found.games, "real game" if is_theirs() else "sample game")
    log += f" ({NAME.value})" if is_theirs() and NAME.value else ""
    return made_from(f"{log}, against games simulated at {findings.fitted(found)}", variant)
