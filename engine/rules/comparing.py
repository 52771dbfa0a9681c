"""What beats what, and how long a war is. The kernel and its expert play from this."""

from collections.abc import Callable
from fractions import Fraction
from math import prod

from engine.reading.cards import rank_of
from engine.rules.cards import faces, top_card
from engine.rules.choices import RANK_ORDER
from engine.rules.effects import actions_of, in_force
from engine.rules.settings import Settings
from engine.rules.vocabulary import CHANGE, matches

BY_THE_TIED_CARD = ("rank_down", "rank_in_all")
WORTHS = {
    "ten": {"J": 10, "Q": 10, "K": 10, "A": 11, "JK": 12},
    "rising": {"J": 11, "Q": 12, "K": 13, "A": 14, "JK": 15},
}


def worth(rules: Settings, card: str) -> int:
    rank = rank_of(card)
    return 1 if (rank, rules.ace) == ("A", "low") else WORTHS[rules.courts].get(rank) or int(rank)


def value(rules: Settings, rank: str) -> int:
    """Its number, before any effect. A joker is one above the highest card."""
    first = RANK_ORDER[rules.ace].index(rules.lowest) + (2 if rules.ace == "high" else 1)
    return first + faces(rules).index(rank)


def cards_compared(rules: Settings) -> int:
    """Of each player's."""
    return 1 if rules.maths == "off" else rules.cards_up


def has_wars(rules: Settings) -> bool:
    """Whether the cards can start one. A Kamikaze War needs ties to as well."""
    is_called = "war" in actions_of(rules.effects)
    return rules.ties == "war" or rules.small_wars or bool(rules.war_cards) or is_called


def stops_at_first_out(rules: Settings) -> bool:
    return rules.stop_at_first_out or rules.goal == "no_cards"


def has_odd_ties(rules: Settings) -> bool:
    """Whether `cards_in_war` can't tell what follows a tie."""
    return rules.ties != "war" or rules.war_size in ("growing", "die")


def cards_in_war(rules: Settings, war: str, tied: str = "") -> int:
    """That each contestant lays, the deciding card included.

    `war` is its letter in a chain, and `tied` the card that started it by a tie, if one did. A
    die, growing wars and effects set their own stakes, as the game goes.
    """
    if war == "B" and tied and rules.war_size in BY_THE_TIED_CARD:
        return worth(rules, tied) + (rules.war_size == "rank_down")
    return 1 if war == "S" else rules.war_down + cards_compared(rules)


def shortest_war(rules: Settings, war: str) -> int:
    lengths = [cards_in_war(rules, war, tied) for tied in ("", *faces(rules)[:-1])]
    calls = (effect.amount for effect in in_force(rules.effects).values() if effect.then == "war")
    stakes = [*calls, 1 if rules.war_size == "die" else None] if war == "B" else []
    return min(lengths + [stake + 1 for stake in stakes if isinstance(stake, int)])


# Of the worths, in order of size.
ANSWERS: dict[str, Callable[[list[int]], Fraction | int]] = {
    "sum": sum,
    "product": prod,
    "difference": lambda worths: worths[1] - worths[0],
    "fraction": lambda worths: Fraction(*worths),
    "digits": lambda worths: sum(digit * 10**place for place, digit in enumerate(worths)),
}


def answer(rules: Settings, *cards: str) -> Fraction | int:
    """In Maths War."""
    is_least_number = rules.maths == "digits" and rules.lowest_wins
    worths = sorted((worth_in_answer(rules, card) for card in cards), reverse=is_least_number)
    return ANSWERS[rules.maths](worths) if worths[1:] else 0


def worth_in_answer(rules: Settings, card: str) -> int:
    """After the effects that fire for it."""
    found = worth(rules, card)
    for effect in in_force(rules.effects).values():
        if effect.when == "shown" and any(matches(term, card) for term in effect.card or [card]):
            amount = int(effect.amount or 0)
            found = {"add": found + amount, "counts": amount, "negative": -found}[effect.then]
            found = min(max(found, CHANGE.least), CHANGE.most)
    return found


def upsets(rules: Settings) -> list[tuple[str, str]]:
    """Each low card, and the high one that it beats."""
    return [(low, high) for low, _, high in (each.partition(">") for each in rules.upsets)]


def every_upset(rules: Settings) -> list[tuple[str, str]]:
    """The underdog's too."""
    underdog = [(rules.lowest, top_card(rules))] if rules.underdog else []
    return list(dict.fromkeys([*underdog, *upsets(rules)]))
