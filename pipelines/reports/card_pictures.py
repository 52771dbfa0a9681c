"""What a rule card draws: a turn and a war with the game's own cards, and a track to tick."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from engine import Rules
from engine.rulebook.playing import stakes_are_hidden
from engine.rules.cards import deck, ranks, top_card
from engine.rules.seats import seats
from engine.rules.wars import cards_compared, cards_in_war, worth
from engine.words import count

LONGEST_TRACK = 200
Cards = tuple[str, ...]


@dataclass(frozen=True)
class Laid:
    label: str
    kind: str = "up"  # or staked, if it doesn't count, or down


@dataclass(frozen=True)
class PicturedStack:
    player: str
    cards: list[Laid]
    remark: str


@dataclass(frozen=True)
class Scene:
    title: str
    stacks: list[PicturedStack]


@dataclass(frozen=True)
class Track:
    title: str
    rows: list[str]  # whose they are
    boxes: int


def scenes(rules: Rules) -> list[Scene]:
    """Between the first two players. None, if no two ranks simply beat one another."""
    if not (pair := plain_pair(rules)):
        return []
    high, low = pair
    whose = ", for two of the players" * (rules.players > 2)
    turn = Scene(f"A turn{whose}", [stack(rules, 0, [], high, True), stack(rules, 1, [], low)])
    copies = Counter(deck(rules))
    spare = [rank for rank in plain_ranks(rules) if copies[rank] >= 2 + (*high, *low).count(rank)]
    if not spare:
        return [turn]
    tie = (spare[0], spare[-1])[: cards_compared(rules)]
    staked = cards_in_war(rules, "B", tie[0]) - cards_compared(rules)
    if staked < 0 or max(Counter((*tie, *tie, *high, *low)).values()) > max(copies.values()):
        return [turn]
    stakes = [Laid("", "down" if stakes_are_hidden(rules) else "staked")] * staked
    first, second = ([*map(Laid, cards), *stakes] for cards in (tie, tie[::-1]))
    war = [stack(rules, 0, first, low), stack(rules, 1, second, high, True)]
    return [turn, Scene(f"A war: the first {'cards' if len(tie) == 1 else 'answers'} match", war)]


def plain_ranks(rules: Rules) -> list[str]:
    """Those that are in the deck and have no rule of their own."""
    special = {card for entry in (*rules.upsets, *rules.war_cards) for card in entry.split(">")}
    special |= {top_card(rules)} if rules.underdog else set()
    return [rank for rank in ranks(rules) if rank not in special and rank in deck(rules)]


def plain_pair(rules: Rules) -> tuple[Cards, Cards] | None:
    """Cards that win outright, and cards that lose to them. From the middle of the deck, if any."""
    plain, order = plain_ranks(rules), ranks(rules)
    middle_first = plain[len(plain) // 4 :] + plain[: len(plain) // 4]
    for one, other in combinations(combinations(middle_first[::-1][-6:], cards_compared(rules)), 2):
        if rules.maths == "off":
            gap = Fraction(order.index(one[0]) - order.index(other[0]))
        else:
            gap = answer(rules, one) - answer(rules, other)
        if abs(gap) > rules.small_wars:
            return (one, other) if gap > 0 else (other, one)
    return None


def answer(rules: Rules, cards: Cards) -> Fraction:
    small, large = sorted(Fraction(worth(rules, card)) for card in cards)
    answers = {"sum": large + small, "product": large * small, "difference": large - small}
    return answers.get(rules.maths, small / large)


def working(rules: Rules, cards: Cards) -> str:
    small, large = sorted(worth(rules, card) for card in cards)
    if rules.maths == "fraction":
        return f"{small}/{large}"
    sign = {"sum": "+", "product": "×", "difference": "−"}[rules.maths]
    return f"{large} {sign} {small} = {answer(rules, cards)}"


def stack(
    rules: Rules, seat: int, before: list[Laid], last: Cards, wins: bool = False
) -> PicturedStack:
    remarks = [working(rules, last)] if rules.maths != "off" else []
    remarks += ["takes all" + ", and a point" * bool(before and rules.wars_to_win)] * wins
    return PicturedStack(seats(rules)[seat].name, [*before, *map(Laid, last)], ": ".join(remarks))


def tracks(rules: Rules) -> list[Track]:
    names = [seat.name for seat in seats(rules)]
    race = Track(
        f"Tick a box for each war won. First to {rules.wars_to_win} wins.", names, rules.wars_to_win
    )
    turns = count(rules.turn_limit, "turn")
    clock = Track(f"Tick a box after each turn. Stop after {turns}.", ["Turns"], rules.turn_limit)
    return [track for track in (race, clock) if 0 < track.boxes <= LONGEST_TRACK]
