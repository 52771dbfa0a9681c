"""The table during one turn of a replay, drawn as cards."""

from markupsafe import Markup

from dashboard.widgets.display import WIDGETS
from engine import Rules
from engine.rulebook.playing import stakes_are_hidden
from engine.rules.cards import card_name
from engine.words import count
from pipelines.analysis.comparison import seat_name
from pipelines.analysis.replay import Turn


def felt(rules: Rules, turn: Turn, reveal: bool) -> Markup:
    seats = [
        (seat_name(rules, seat), holding(rules, turn, seat), turn.stacks.get(seat, ()))
        for seat in range(1, rules.players + 1)
    ]
    hidden = stakes_are_hidden(rules) and not reveal
    return Markup(WIDGETS.felt(seats, hidden, is_deal=turn.number == 0, card_name=card_name))


def holding(rules: Rules, turn: Turn, seat: int) -> str:
    nukes = f", {count(turn.nukes[seat - 1], 'nuke')}" if rules.mad else ""
    return count(turn.cards[seat - 1], "card") + nukes
