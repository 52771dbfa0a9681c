"""What is too much for people to play with. Patches and editions are both held to it."""

import math
from collections.abc import Iterable, Mapping

from engine.rules.parameters import Parameter
from engine.rules.powers import POWERS

LONGEST_COUNT = 20  # turns
A_FEW_CARDS, A_HEAP = 6, 16  # beside another power, and as a country's whole power
BURDENS = {"nuke_every": "needs counting to {} turns", "extra_cards": "leans on {} extra cards"}
LIMITS = (
    f"no counting past {LONGEST_COUNT} turns, and at most {A_FEW_CARDS} extra cards beside "
    f"another power, or {A_HEAP} alone"
)


def has_a_power_of_its_own(levers: Iterable[Parameter]) -> bool:
    return any(POWERS[lever.power].uses for lever in levers)


def most_playable(lever: Parameter, levers: Iterable[Parameter]) -> float:
    """`levers` are all of its country's."""
    cards = A_FEW_CARDS if has_a_power_of_its_own(levers) else A_HEAP
    return {"nuke_every": LONGEST_COUNT, "extra_cards": cards}.get(lever.power, math.inf)


def burdens(amounts: Mapping[Parameter, int]) -> list[str]:
    """Of one country's levers, each to follow its name."""
    return [
        BURDENS[lever.power].format(amount)
        for lever, amount in amounts.items()
        if amount > most_playable(lever, amounts)
    ]
