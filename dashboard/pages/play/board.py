"""A sitting drawn on one screen, and the taps that come back from it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from dashboard.pages.play.link import HABIT, OTHERS_STYLE, PARAMS
from dashboard.server import scripts
from dashboard.state.session import session
from dashboard.widgets.controls import guarded
from dashboard.widgets.felt import felt_of, felt_seats, in_order, playing_card
from engine import Rules
from engine.orders import Decision
from engine.rules.choices import CHOOSING, STYLE
from engine.rules.seats import choosers
from engine.words import series
from pipelines.features.play.sitting import ROUTINE, Sitting
from pipelines.features.play.view import View, prompt
from pipelines.features.replay.result import outcome_in_words
from pipelines.render import markup
from pipelines.stats.comparison import seat_name

BOARD = markup.macros(Path(__file__).with_name("board.html"))
STYLES = Path(__file__).with_name("board.css").read_text("utf-8")
SCRIPT = f"const script = await {scripts.module('board')};\nexport default script.board;"
component = st.components.v2.component("board", css=STYLES, js=SCRIPT, isolate_styles=False)


class Button(NamedTuple):
    label: str
    does: str
    value: int = 0


def mount(
    key: str, html: str, moves: Mapping[str, Callable[[int], object]], spoken: str = ""
) -> None:
    """A tap says what it was made on, so one that comes late is dropped."""

    def move(tap: dict[str, str] | None) -> None:
        if tap and tap["on"] == position() and tap["does"] in moves:
            moves[tap["does"]](int(tap["value"]))

    def tapped() -> None:
        state = session()
        had_notices = bool(state.on_show)
        guarded(move, st.session_state[key]["tap"])()
        state.results["whole page"] = had_notices or bool(state.notices)

    data = json.dumps({"html": html, "spoken": spoken, "position": position()}).encode()
    component(key=key, data=data, on_tap_change=tapped)


def position() -> str:
    return " ".join(param.write(param.value) for param in PARAMS)


def has_choices(rules: Rules) -> bool:
    return rules.mad or bool(choosers(rules))


def players_in_words(sitting: Sitting) -> str:
    rules, people = sitting.rules, sitting.people
    who = series(seat_name(rules, seat) for seat in people) if people[1:] else "You"
    if len(people) == rules.players:
        return who
    ways = [CHOOSING.say(HABIT.value)] if choosers(rules) else []
    ways += [STYLE.say(OTHERS_STYLE.value)] if rules.mad else []
    named = ["the expert" if way == "Expert" else f"“{way}”" for way in dict.fromkeys(ways)]
    return f"{who} against {series(named) or 'the computer'}"


def board(view: View, is_uncovered: bool) -> tuple[str, str]:
    """Its HTML, and what a screen reader is to say of it."""
    sitting, question = view.sitting, view.sitting.question
    is_shared = len(sitting.people) > 1
    holder = question.seat if question else None if is_shared else sitting.people[0]
    hand = in_order(sitting.rules, view.turn.held[holder - 1]) if holder else []
    name = seat_name(sitting.rules, holder) if holder and is_shared else ""
    asked = call_to_act(view)
    offered = {each.card: each.answer for each in view.options if each.card}
    cover = ""
    if question and question.kind == Decision.NAME_A_LOWER_RANK:
        hand = list(offered)
    elif hand and is_shared and not is_uncovered:
        hand, cover = [], f"Show {name}'s cards"
    if name:
        asked = f"Pass the phone to {name}." if cover and offered else f"{name}: {asked}"
    html = BOARD.board(
        turn=sitting.turn,
        order=view.order,
        can_undo=bool(sitting.answers) or view.told[0].number > 0,
        felt=felt(view),
        rules=view.rules_in_play,
        story=" ".join(view.story(with_the_cards=False)),
        asked=asked,
        has_hands=sitting.rules.choose_from > 1,
        cards=[(playing_card(card), offered.get(card)) for card in hand],
        cover=cover,
        buttons=[] if offered else buttons(view),
    )
    return html, " ".join([*view.story(with_the_cards=True), *view.rules_in_play, asked])


def call_to_act(view: View) -> str:
    sitting = view.sitting
    if game := sitting.ending:
        cheer = "You win! " if sitting.people == (game.winner,) else ""
        return cheer + outcome_in_words(sitting.rules, game)
    return prompt(sitting.rules, sitting.question) + view.uses_left if sitting.question else ""


def buttons(view: View) -> list[Button]:
    """The last is under the thumb, and is always the one that spends nothing."""
    sitting, step = view.sitting, Button("Next turn", "next")
    if sitting.ending:
        return [Button("Play again", "new")]
    if sitting.question:
        no, *yes = (Button(each.label, "answer", each.answer) for each in view.options)
        # With a hand, the next pick comes before any war.
        can_run_on = sitting.question.kind in ROUTINE and sitting.rules.choose_from == 1
        return [*yes, Button("Pass until a war", "run on"), no] if can_run_on else [*yes, no]
    if has_choices(sitting.rules):
        return [Button("Next decision", "next decision"), step]
    return [Button("To the end", "run on"), Button("Next war", "next war"), step]


def felt(view: View) -> Markup:
    """The last turn's cards stay until one of the next is laid, and then lie aside."""
    rules, turn, last = view.sitting.rules, view.turn, view.last_turn
    if last and not turn.stacks:
        turn, last = replace(turn, number=last.number, events=last.events), None
    places = []
    for seat, place in enumerate(felt_seats(rules, turn, reveal=False), start=1):
        shown = [each.card for each in last.stacks.get(seat, []) if not each.staked] if last else []
        cards = [*(playing_card(card, "wl-earlier") for card in shown[-1:]), *place.cards]
        name = f"You: {place.name}" if view.sitting.people == (seat,) else place.name
        places.append(place._replace(name=name, cards=cards))
    return felt_of(places, turn)
