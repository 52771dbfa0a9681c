"""What beats what, and how long a war is. The kernel and its expert play from this."""

from collections.abc import Callable
from fractions import Fraction

from engine.rules.cards import faces, top_card
from engine.rules.settings import Settings

WORTHS = {
    "ten": {"J": 10, "Q": 10, "K": 10, "A": 11, "JK": 12},
    "rising": {"J": 11, "Q": 12, "K": 13, "A": 14, "JK": 15},
}


def worth(rules: Settings, card: str) -> int:
    return 1 if (card, rules.ace) == ("A", "low") else WORTHS[rules.courts].get(card) or int(card)


def cards_compared(rules: Settings) -> int:
    """Of each player's."""
    return 1 if rules.maths == "off" else 2


def cards_in_war(rules: Settings, war: str, tied: str = "") -> int:
    """That each contestant lays, the deciding card included.

    `war` is its letter in a chain, and `tied` the card that started it by a tie, if one did.
    """
    if war == "B" and tied and rules.war_size != "fixed":
        return worth(rules, tied) + (rules.war_size == "rank_down")
    return 1 if war == "S" else rules.war_down + cards_compared(rules)


def shortest_war(rules: Settings, war: str) -> int:
    return min(cards_in_war(rules, war, tied) for tied in ("", *faces(rules)[:-1]))


# Of the smaller and the larger worth.
ANSWERS: dict[str, Callable[[int, int], Fraction | int]] = {
    "sum": lambda small, large: small + large,
    "product": lambda small, large: small * large,
    "difference": lambda small, large: large - small,
    "fraction": Fraction,
}


def answer(rules: Settings, one: str, other: str) -> Fraction | int:
    """In Maths War."""
    return ANSWERS[rules.maths](*sorted((worth(rules, one), worth(rules, other))))


def upsets(rules: Settings) -> list[tuple[str, str]]:
    """Each low card, and the high one that it beats."""
    return [(low, high) for low, _, high in (each.partition(">") for each in rules.upsets)]


def every_upset(rules: Settings) -> list[tuple[str, str]]:
    """The underdog's too."""
    underdog = [(rules.lowest, top_card(rules))] if rules.underdog else []
    return list(dict.fromkeys([*underdog, *upsets(rules)]))
