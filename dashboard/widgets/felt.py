"""The table during one turn of a replay, drawn as cards."""

from html import escape

from engine import Rules
from engine.rulebook.playing import stakes_are_hidden
from engine.rules.cards import JOKER, card_name
from engine.words import count
from pipelines.analysis.comparison import seat_name
from pipelines.analysis.replay import LaidCard, Turn
from pipelines.reports import markup


def felt(rules: Rules, turn: Turn, reveal: bool) -> str:
    hidden = stakes_are_hidden(rules) and not reveal
    seats = (seat_row(rules, turn, seat, hidden) for seat in range(1, rules.players + 1))
    return f'<div class="wl-felt">{"".join(seats)}</div>'


def seat_row(rules: Rules, turn: Turn, seat: int, hidden: bool) -> str:
    holds = count(turn.cards[seat - 1], "card")
    holds += f", {count(turn.nukes[seat - 1], 'nuke')}" if rules.mad else ""
    who = markup.chip(seat_name(rules, seat), seat - 1) + markup.tag("small", holds)
    cards = "".join(drawn(card, hidden) for card in turn.stacks.get(seat, ()))
    pile = '<span class="wl-card wl-back"></span>' * (turn.number == 0)
    return f'<div class="wl-seat"><div>{who}</div><div class="wl-laid">{cards}{pile}</div></div>'


def drawn(laid: LaidCard, hidden: bool) -> str:
    if laid.staked and hidden:
        return '<span class="wl-card wl-staked wl-back" role="img" aria-label="face down"></span>'
    style, label = "wl-card wl-staked" if laid.staked else "wl-card", card_name(laid.card)
    face = "★" if laid.card == JOKER else escape(laid.card)
    return f'<span class="{style}" role="img" aria-label="{label}">{face}</span>'
