"""House rules: minutes in, a rule card out."""

from dataclasses import replace

import streamlit as st

from dashboard.opening import open_in_compare
from dashboard.results import store
from dashboard.state import params
from dashboard.state.bench import SLOTS
from dashboard.state.params import PACE, SEED, TABLE_SIZES
from dashboard.state.session import Param, session
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import (
    action,
    choose,
    control,
    download,
    dropdown,
    pick,
    radio,
    segments,
)
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.stopwatch import TIMED, timing_controls
from dashboard.widgets.variant_menus import rules_download
from engine import InputError, Variant
from engine.rules.choices import PRESET
from engine.words import count
from pipelines.reports.card import card_html, card_of, card_pdf
from pipelines.saved import file_stem
from pipelines.tables.advice import options_table
from pipelines.tuner.advice import Advice, Option
from pipelines.tuner.house_rules import HouseRules
from pipelines.tuner.question import Question, read_favour, read_minutes
from pipelines.tuner.tuner import tune

MINUTES = Param("minutes", 10.0, read_minutes, "{:g}".format)
PLAYERS = params.number("players", 2, 2, 4)
FAVOUR = Param("favour", 0.0, read_favour, lambda share: f"{100 * share:g}%")  # 0 for even
DECKS = params.number("decks", 1, 1, 4)
JOKERS = params.switch("jokers")
NUMBERS_ONLY = params.switch("numbers_only")
SIMPLE = params.switch("simple")
BASE = params.choice("base", {**PRESET.labels, **{f"v{slot}": f"v{slot}" for slot in SLOTS}})
CHOICE = params.number("choice", 1, 1, 3)
PARAMS = (MINUTES, PLAYERS, FAVOUR, DECKS, JOKERS, NUMBERS_ONLY, SIMPLE, BASE, CHOICE, TIMED)
JOKERS_A_DECK = 2
WHO = {"fast": "Quick players", "casual": "Older children or adults", "child": "A young child"}


def render() -> None:
    answer, controls, detail = display.page_frame()
    with controls:
        questions()
    with answer, display.explaining():
        question = asked()
        advice = stoppable(
            "Trying house rules", question, lambda p: tune(question, store(), progress=p)
        )
        if advice:
            place = min(CHOICE.value, len(advice.options))
            option = session().results["card"] = advice.options[place - 1]
            display.answer("House rules", advice.headline(option))
            display.notice(*option.misses)
            with detail:
                choices(advice, place)
                card(option)
                display.table(options_table(advice), titled=True)


def games_to_start_from() -> dict[str, Variant]:
    own = {f"v{slot}": each for slot, each in session().bench.variants().items() if each.changes()}
    return {name: Variant.preset(name) for name in PRESET.labels} | own


def base() -> str:
    return BASE.value if BASE.value in games_to_start_from() else BASE.default


def asked() -> Question:
    question = Question(MINUTES.value, games_to_start_from()[base()], PLAYERS.value, PACE.value)
    return replace(
        question,
        decks=DECKS.value,
        jokers=JOKERS_A_DECK * DECKS.value * JOKERS.value,
        numbers_only=NUMBERS_ONLY.value,
        simple=SIMPLE.value,
        favour=FAVOUR.value or None,
        seed=SEED.value,
    )


def game_they_know() -> tuple[Variant, str]:
    question = asked()
    known = Variant("", question.base.base, HouseRules(question).start)
    return known, f"The game timed was {known.name}."


def game_on_the_card() -> tuple[Variant, str]:
    option: Option | None = session().results.get("card")
    if option is None:
        raise InputError("There is no card to time yet.")
    return option.variant, f"The game timed was the card's: {option.gist}"


def set_players(players: int) -> None:
    """Odds that were a help at a larger table may be none at this one."""
    PLAYERS.set(players)
    FAVOUR.set(FAVOUR.value if FAVOUR.value > 1 / players else 0)


def questions() -> None:
    with st.container(key="halves-questions"):
        control(st.number_input, "Minutes you have", MINUTES, step=1.0, format="%g")
        pick(
            segments,
            "Players",
            PLAYERS.key,
            TABLE_SIZES,
            PLAYERS.value,
            set_players,
            width="stretch",
        )
    assumptions.pace_control("Who is playing", WHO)
    if assumptions.has_own_pace():
        timing_controls({"card": game_on_the_card, "known": game_they_know})
    least = 100 // PLAYERS.value // 5 * 5 + 5
    odds = {0.0: "As often as anyone"} | {n / 100: f"{n}% of games" for n in range(least, 91, 5)}
    choose(dropdown, "Player 1, the child, should win", FAVOUR, odds)
    with st.expander("Your cards, and the game to start from", type="compact"):
        names = {key: variant.name for key, variant in games_to_start_from().items()}
        pick(dropdown, "Start from", BASE.key, names, base(), BASE.set)
        choose(dropdown, "We have", DECKS, {decks: count(decks, "deck") for decks in range(1, 5)})
        control(st.toggle, "We have jokers", JOKERS)
        control(st.toggle, "Number cards only", NUMBERS_ONLY)
        control(st.toggle, "Simple rules only", SIMPLE, help="No Small Wars, and no second pile.")


def choices(advice: Advice, place: int) -> None:
    titles = {number: option.title for number, option in enumerate(advice.options, start=1)}
    captions = [f"{each.gist} {each.gives_up(advice.others(each))}" for each in advice.options]
    if len(titles) > 1:
        pick(radio, "Your choices", CHOICE.key, titles, place, CHOICE.set, captions=captions)
    else:
        display.note(advice.best.gives_up([]))


def card(option: Option) -> None:
    made = card_of(option)
    display.show(card_html(made))
    with st.container(horizontal=True):
        name = f"{file_stem(made.title)}.pdf"
        download("Rule card (PDF)", lambda: card_pdf(made), name, type="primary")
        rules_download(option.variant, "tuned")
        action("Open in Compare", "compare_arrows", open_in_compare, option.variant)
