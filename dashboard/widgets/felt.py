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
    cards: Sequence[LaidCard]
    answer: str
    is_watching: bool
    hand: Sequence[str]


def felt(rules: Rules, turn: Turn, reveal: bool, open_hands: bool = False) -> Markup:
    places = [felt_seat(rules, turn, seat, open_hands) for seat in range(1, rules.players + 1)]
    hidden = stakes_are_hidden(rules) and not reveal
    return Markup(WIDGETS.felt(places, hidden, turn.number == 0, card_name, pip, rank_of))


def pip(card: str) -> str:
    return PIPS.get(suit_of(card), "")


def in_order(rules: Rules, cards: Sequence[str]) -> list[str]:
    """As a player would hold them."""
    return sorted(cards, key=lambda card: faces(rules).index(rank_of(card)))


def felt_seat(rules: Rules, turn: Turn, seat: int, open_hands: bool) -> FeltSeat:
    stack = turn.stacks.get(seat, [])
    is_watching = not stack and not turn.cards[seat - 1]
    holds = "Out" if is_watching else holding(rules, turn, seat)
    if keeps_score(rules.effects):  # even a seat that is out may win on them
        holds += f", {points_in_words(turn.points[seat - 1])}"
    return FeltSeat(
        seat_name(rules, seat),
        place_of_seat(seat),
        holds,
        stack,
        answer_of(rules, stack),
        is_watching,
        in_order(rules, turn.held[seat - 1]) if open_hands else [],
    )


def holding(rules: Rules, turn: Turn, seat: int) -> str:
    nukes = f", {count(turn.nukes[seat - 1], 'nuke')}" if rules.mad else ""
    return count(turn.cards[seat - 1], "card") + nukes
