"""The table during one turn of a replay, drawn as cards."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from dashboard.widgets.display import WIDGETS
from engine import Rules
from engine.reading.cards import card_name, rank_of, suit_of
from engine.rulebook.playing import stakes_are_hidden
from engine.rules.cards import faces
from engine.rules.effects import keeps_score
from engine.words import count
from pipelines.features.replay.commentary import answer_of
from pipelines.features.replay.replay import LaidCard, Turn
from pipelines.render.charts.model import place_of_seat
from pipelines.stats.comparison import seat_name
from pipelines.stats.goals import points_in_words

PIPS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}


class FeltSeat(NamedTuple):
    name: str
    colour: int
    holds: str
    cards: Sequence[Markup]
    answer: str
    is_watching: bool
    hand: Sequence[Markup]


def felt(rules: Rules, turn: Turn, reveal: bool, open_hands: bool = False) -> Markup:
    return felt_of(felt_seats(rules, turn, reveal, open_hands), turn)


def felt_of(places: Sequence[FeltSeat], turn: Turn) -> Markup:
    return Markup(WIDGETS.felt(places, turn.number == 0))


def playing_card(card: str, style: str = "") -> Markup:
    """With no name, it is face down."""
    if not card:
        return Markup(WIDGETS.card("", "", "face down", f"{style} wl-back"))
    return Markup(WIDGETS.card(rank_of(card), PIPS.get(suit_of(card), ""), card_name(card), style))


def in_order(rules: Rules, cards: Sequence[str]) -> list[str]:
    """As a player would hold them."""
    return sorted(cards, key=lambda card: faces(rules).index(rank_of(card)))


def felt_seats(rules: Rules, turn: Turn, reveal: bool, open_hands: bool = False) -> list[FeltSeat]:
    hidden, places = stakes_are_hidden(rules) and not reveal, []
    for seat in range(1, rules.players + 1):
        stack = turn.stacks.get(seat, [])
        is_watching = not stack and not turn.cards[seat - 1]
        holds = "Out" if is_watching else holding(rules, turn, seat)
        if keeps_score(rules.effects):  # even a seat that is out may win on them
            holds += f", {points_in_words(turn.points[seat - 1])}"
        has_won = any(event.kind == "win" and event.seat == seat for event in turn.events)
        cards = [laid_card(each, hidden, has_won and each is stack[-1]) for each in stack]
        held = in_order(rules, turn.held[seat - 1]) if open_hands else []
        hand = [playing_card(card, "wl-staked") for card in held]
        name, colour, answer = seat_name(rules, seat), place_of_seat(seat), answer_of(rules, stack)
        places.append(FeltSeat(name, colour, holds, cards, answer, is_watching, hand))
    return places


def laid_card(laid: LaidCard, hides_stakes: bool, has_won: bool) -> Markup:
    if laid.staked and laid.card:
        return playing_card("" if hides_stakes else laid.card, "wl-staked")
    return playing_card(laid.card, "wl-won" if has_won else "")


def holding(rules: Rules, turn: Turn, seat: int) -> str:
    nukes = f", {count(turn.nukes[seat - 1], 'nuke')}" if rules.mad else ""
    return count(turn.cards[seat - 1], "card") + nukes
