"""The values that are worth trying. Each is declared once, and every search chooses among them.

A power's range is with the power. `Parameter.range` finds either kind.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine.limits import MOST_TURNS
from engine.rules.choices import ASK_ORDER
from engine.rules.kinds import Number


@dataclass(frozen=True)
class Range:
    """`values` alone are enough for every search."""

    values: Sequence[Any] = ()  # in order; an edition leaves alone whatever has none
    fine: Sequence[int] = ()  # a patch's, where it takes smaller steps
    coarse: Sequence[int] = ()  # a sweep's, where one more or one fewer would be no real change
    most: int = MOST_TURNS  # that people would play with
    too_much: str = ""  # what is wrong with more, with a place for the amount
    cost: float = 1  # of changing it: more, if it must be kept in mind during play
    scale: Callable[[Any], Any] | None = None  # on which steps have like effects, if not the log


# An edition draws from them in this order, so a new one goes at the end.
RANGES = {
    "decks": Range((1, 2, 3, 4), cost=0.6),
    "lowest": Range(("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J")),
    "nukes": Range((1, 2, 3, 4, 5, 6, 8, 10), coarse=range(7)),
    "radiation": Range(("deficit", "launches")),  # without any, a safe level would be no power
    "radiation_below": Range((1, 2, 3, 4), coarse=range(6)),
    "radiation_every": Range((1, 2, 3, 4, 5), coarse=(1, 2, 3, 5, 10), cost=2),
    "war_down": Range((1, 2, 3, 4, 5), coarse=range(6)),
    "war_size": Range(("fixed", "rank_down", "rank_in_all"), cost=2),
    "small_wars": Range((False, True)),
    "wars_to_win": Range((*range(7), 8, 10, 12, 15, 20), coarse=(0, 3, 5, 7, 10, 15), most=99),
    "ask_order": Range(tuple(ASK_ORDER.labels), cost=0.5),
    "jokers": Range(coarse=(0, 2, 4, 6, 8)),
    "head_start": Range(coarse=(0, 4, 8, 12, 16, 20), most=40),
    "head_start_best": Range(coarse=(0, 2, 4, 6, 8), most=8),
    "turn_limit": Range(coarse=(0, 25, 50, 100, 200, 400), cost=2),
    "rescue": Range(coarse=(0, 3, 5, 10)),
    "give_up_after": Range(coarse=(1000, 5000, 20_000)),
    "points_to_win": Range(coarse=(0, 10, 25, 50, 100, 200)),
    "choose_from": Range(coarse=(1, 2, 3, 5, 8)),
}

# Of an invented rule.
SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 30, 50, 100)
MANY_USES = 20  # which are about as good as no limit
USES = Range(
    (1, 2, 3, 5, 8, 0), coarse=(0, 1, 2, 3, 5), scale=lambda n: np.log(np.where(n, n, MANY_USES))
)


def around(amount: int, allowed: Number) -> Range:
    """Up to three times an invented rule's amount, or 5. Another sign, or 0, is another rule."""
    sizes = (size for size in SIZES if size <= max(5, 3 * abs(amount)))
    values = {amount, *(-size if amount < 0 else size for size in sizes)}
    playable = sorted(n for n in values if allowed.least <= n <= allowed.most)
    return Range(tuple(playable), scale=lambda n: np.log(np.abs(n) + 0.5))
