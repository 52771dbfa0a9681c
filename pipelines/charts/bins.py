"""Round numbers for the bars and ticks of an axis."""

import math
from collections.abc import Sequence
from itertools import count

# In each power of ten. The bars are close to the R10 preferred numbers.
BARS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
TICKS, FEW_TICKS = (1, 2, 5), (1,)
MOST_TICKS = 9


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10… (or their tenths) that is at least that."""
    return multiplying(least, least, TICKS)[-1]


def multiplying(low: float, high: float, steps: Sequence[float]) -> list[float]:
    """From the last of those round numbers below `low` to the first that reaches `high`."""
    found: list[float] = []
    for power in count(math.floor(math.log10(low)) - 1):
        for number in (round(step * 10.0**power, 9) for step in steps):
            found = [number] if number < low else [*found, number]
            if number >= high:
                return found
    raise AssertionError


def log_ticks(low: float, high: float) -> list[float]:
    ticks = multiplying(low, high, TICKS)
    ticks = ticks if len(ticks) <= MOST_TICKS + 1 else multiplying(low, high, FEW_TICKS)
    return [tick for tick in ticks if low <= tick <= high]
