"""Every power that a country can have, with its words."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.limits import MOST_TURNS, MOST_USES, MOST_WILDS
from engine.rules.kinds import Number
from engine.rules.ranges import Range
from engine.words import count, ordinal, times


@dataclass(frozen=True)
class Power:
    label: str
    amounts: Number
    usual: int  # what a new country starts with
    rule: Callable[[int], str]  # to follow its holder's name
    amount: Callable[[int], str]  # for patch notes
    range: Range  # the amounts that are worth trying
    uses: str = ""  # what `power_uses` counts of it; nothing, if it is spent at the deal
    left: str = ""  # what a table counts, if it runs out
    is_optional: bool = False  # off as the game is written, so a patch doesn't turn it on


USES = Number(0, MOST_USES)
A_FEW = range(5)
# fmt: off
POWERS = {
    "nuke_every": Power(
        "Turns per new nuke", Number(0, MOST_TURNS, "never"), 20,
        lambda n: f"gains a nuke after every {'turn' if n == 1 else f'{ordinal(n)} turn'}",
        lambda n: f"a nuke every {count(n, 'turn')}",
        # Its values go far past what is playable, since a long game dilutes most powers.
        Range((0, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150), fine=(5, 8, 10, 12, 15, 20),
              coarse=(10, 20, 30, 40, 50), most=20, too_much="needs counting to {} turns"),
        "nukes built"),
    "nuke_wars": Power(
        "Wars won per new nuke", Number(0, 20, "never"), 3,
        lambda n: f"gains a nuke for every {'war' if n == 1 else f'{ordinal(n)} war'} that it wins",
        lambda n: f"a nuke for every {count(n, 'war')} won",
        Range((0, 1, 2, 3, 4, 5, 6, 8, 10), fine=(1, 2, 3), coarse=(0, 1, 2, 3, 5, 8)),
        "nukes built", is_optional=True),
    "negations": Power(
        "Negations", USES, 1,
        lambda n: f"may cancel {count(n, 'launch', 'launches')} by each enemy",
        lambda n: count(n, "negation"),
        Range((1, 2, 3, 4, 5), coarse=A_FEW), "negations", "negations left"),
    "strikes": Power(
        "Free strikes", USES, 1,
        lambda n: f"may launch {times(n)} without spending a nuke",
        lambda n: count(n, "free strike"),
        Range((1, 2, 3, 4, 5, 6, 8), coarse=A_FEW), "free strikes", "free strikes left"),
    "wilds": Power(
        "Wild cards", Number(0, MOST_WILDS), 2,
        lambda n: f"shuffles {count(n, 'wild card')} into its pile, each of any rank it names "
                  "(for anyone else, the lowest)",
        lambda n: count(n, "wild card"),
        Range((1, 2, 3, 4, 5, 6, 7, 8)), "wilds named"),
    "kamikazes": Power(
        "Kamikaze Wars", USES, 2,
        lambda n: f"may turn the opening cards into a Kamikaze War {times(n)} (fought like any "
                  "war, but its cards leave the game, and its winner steals a nuke)",
        lambda n: count(n, "Kamikaze War"),
        Range((1, 2, 3, 4, 5, 6, 8), coarse=A_FEW), "Kamikaze Wars", "Kamikaze Wars left"),
    "safe_level": Power(
        "Own safe level", USES, 2,
        lambda n: f"suffers radiation only below {count(n, 'nuke')}" if n
        else "suffers no radiation",
        lambda n: f"a safe level of {n}" if n else "no radiation",
        Range(range(100), coarse=A_FEW, scale=lambda n: 1.2 * n), "doses lessened"),
    "extra_cards": Power(
        "Extra cards", Number(0, 40), 4,
        lambda n: f"is dealt {count(n, 'extra card')}",
        lambda n: count(n, "extra card"),
        Range((0, 2, 4, 6, 8, 10, 12, 16, 20, 24, 30), fine=(*range(7), 8, 10, 12, 14, 16),
              coarse=(0, 4, 8, 10, 12, 16, 20), most=16, too_much="leans on {} extra cards",
              scale=lambda n: n / 12)),
    "extra_nukes": Power(
        "Extra nukes", USES, 1,
        lambda n: f"starts with {count(n, 'extra nuke')}",
        lambda n: count(n, "extra nuke"),
        Range(range(6), coarse=A_FEW, scale=lambda n: 2.4 * np.log1p(n / 1.5))),
}
# fmt: on
# Any country can be given these, in the setting of the same name.
FOR_ANY_COUNTRY = ("extra_cards", "extra_nukes")
