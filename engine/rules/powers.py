"""Every power that a country can have, with its words."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.limits import MOST_TURNS, MOST_USES, MOST_WILDS
from engine.rules.kinds import Number
from engine.words import count, ordinal, times


@dataclass(frozen=True)
class Power:
    label: str
    amounts: Number
    usual: int  # what a new country starts with
    rule: Callable[[int], str]  # to follow its holder's name
    amount: Callable[[int], str]  # for patch notes
    stops: tuple[int, ...]  # the amounts that a search may try
    uses: str = ""  # what `power_uses` counts of it; nothing, if it is spent at the deal
    left: str = ""  # what a table counts, if it runs out
    is_optional: bool = False  # off as the game is written, so a patch doesn't turn it on


USES = Number(0, MOST_USES)
# fmt: off
POWERS = {
    "nuke_every": Power(
        "Turns per new nuke", Number(0, MOST_TURNS, "never"), 20,
        lambda n: f"gains a nuke after every {'turn' if n == 1 else f'{ordinal(n)} turn'}",
        lambda n: f"a nuke every {count(n, 'turn')}",
        (5, 8, 10, 12, 15, 20), "nukes built"),
    "nuke_wars": Power(
        "Wars won per new nuke", Number(0, 20, "never"), 3,
        lambda n: f"gains a nuke for every {'war' if n == 1 else f'{ordinal(n)} war'} that it wins",
        lambda n: f"a nuke for every {count(n, 'war')} won",
        (1, 2, 3), "nukes built", is_optional=True),
    "negations": Power(
        "Negations", USES, 1,
        lambda n: f"may cancel {count(n, 'launch', 'launches')} by each enemy",
        lambda n: count(n, "negation"),
        (1, 2, 3, 4, 5), "negations", "negations left"),
    "strikes": Power(
        "Free strikes", USES, 1,
        lambda n: f"may launch {times(n)} without spending a nuke",
        lambda n: count(n, "free strike"),
        (1, 2, 3, 4, 5, 6, 8), "free strikes", "free strikes left"),
    "wilds": Power(
        "Wild cards", Number(0, MOST_WILDS), 2,
        lambda n: f"shuffles {count(n, 'wild card')} into its pile, each of any rank it names "
                  "(for anyone else, the lowest)",
        lambda n: count(n, "wild card"),
        (1, 2, 3, 4, 5, 6, 7, 8), "wilds named"),
    "kamikazes": Power(
        "Kamikaze Wars", USES, 2,
        lambda n: f"may turn the opening cards into a Kamikaze War {times(n)} (fought like any "
                  "war, but its cards leave the game, and its winner steals a nuke)",
        lambda n: count(n, "Kamikaze War"),
        (1, 2, 3, 4, 5, 6, 8), "Kamikaze Wars", "Kamikaze Wars left"),
    "safe_level": Power(
        "Own safe level", USES, 2,
        lambda n: f"suffers radiation only below {count(n, 'nuke')}" if n
        else "suffers no radiation",
        lambda n: f"a safe level of {n}" if n else "no radiation",
        tuple(range(100)), "doses lessened"),
    "extra_cards": Power(
        "Extra cards", Number(0, 40), 4,
        lambda n: f"is dealt {count(n, 'extra card')}",
        lambda n: count(n, "extra card"),
        (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16)),
    "extra_nukes": Power(
        "Extra nukes", USES, 1,
        lambda n: f"starts with {count(n, 'extra nuke')}",
        lambda n: count(n, "extra nuke"),
        (0, 1, 2, 3, 4, 5)),
}
# fmt: on
# Any country can be given these, in the setting of the same name.
FOR_ANY_COUNTRY = ("extra_cards", "extra_nukes")
