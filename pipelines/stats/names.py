"""What the players are called. Names are users' text: whatever shows one must escape it."""

import re
from collections.abc import Callable

from engine.rules.seats import seats
from engine.rules.settings import Settings


def player_name(rules: Settings, number: int) -> str:
    """`Ann` or `Player 2`, and `Sam (seat 2)` if someone else is called Sam too."""
    seat, names = seats(rules)[number - 1], [each.name.casefold() for each in seats(rules)]
    is_shared = seat.given_name and names.count(seat.name.casefold()) > 1
    return f"{seat.name} (seat {number})" if is_shared else seat.name


def with_names(rules: Settings, text: str, escape: Callable[[str], str] = str) -> str:
    """Warlab's own words about `Player 2`, with that player's name."""
    at_the_table = rf"\bPlayer ([1-{rules.players}])\b"
    return re.sub(at_the_table, lambda found: escape(player_name(rules, int(found[1]))), text)
