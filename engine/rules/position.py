"""A game in progress: besides the cards, the counts that a table keeps between two turns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.errors import InputError
from engine.limits import MOST_TURNS, MOST_USES
from engine.reading.cards import counted, rank_of
from engine.rules.cards import faces
from engine.rules.deals import Deal, Hand, cards_in_play
from engine.rules.effects import in_force, keeps_score
from engine.rules.kinds import FrozenCounts
from engine.rules.powers import POWERS
from engine.rules.rules import Rules
from engine.rules.seats import Seat, owners, seats
from engine.words import series

MOST_NUKES_HELD = 9_999
MOST_POINTS = 10**15


@dataclass(frozen=True)
class Count:
    key: str  # `turns`, `nukes.2`, or `negations.1.2` for seat 1's against seat 2
    label: str
    start: int
    most: int
    least: int = 0


def counts(rules: Rules) -> Iterator[Count]:
    """Those that can change how a game of these rules goes on."""
    is_timed = rules.mad and rules.radiation != "off" and rules.radiation_every > 1
    is_timed |= rules.mad and rules.ask_order == "round"  # the turn says who is asked first
    is_timed |= any(effect.every for effect in in_force(rules.effects).values())
    if rules.turn_limit or is_timed or any(seat.power("nuke_every") for seat in seats(rules)):
        yield Count("turns", "Turns played", 0, min((rules.turn_limit or 2**62) - 1, MOST_TURNS))
    for seat in seats(rules):
        if rules.wars_to_win or seat.power("nuke_wars"):
            most = min((rules.wars_to_win or 2**62) - 1, MOST_TURNS)
            yield Count(f"wars.{seat.number}", f"Player {seat.number}'s wars won", 0, most)
        if rules.mad:
            yield from arsenal(rules, seat)
    if rules.war_size == "growing":
        yield Count("big_wars", "Big Wars so far", 0, MOST_TURNS)
    yield from effect_counts(rules)


def effect_counts(rules: Rules) -> Iterator[Count]:
    effects = in_force(rules.effects)
    most = (
        rules.points_to_win - 1 if rules.points_to_win and rules.goal == "points" else MOST_POINTS
    )
    for seat in seats(rules) if keeps_score(rules.effects) else ():
        label = f"Player {seat.number}'s points"
        yield Count(f"points.{seat.number}", label, 0, most, -MOST_POINTS)
    for number, effect in effects.items():
        for seat in owners(rules, effect) if effect.uses else ():
            label = f"Player {seat.number}'s uses left of {effect.name or f'rule {number}'}"
            yield Count(f"uses.{seat.number}.{number}", label, effect.uses, effect.uses)
    if turns := [int(each.amount or 0) for each in effects.values() if each.then == "reverse"]:
        yield Count("reversed", "Reversed turns to come", 0, max(turns))


def arsenal(rules: Rules, seat: Seat) -> Iterator[Count]:
    own, whose = seat.number, f"Player {seat.number}'s"
    yield Count(f"nukes.{own}", f"{whose} nukes", seat.nukes, MOST_NUKES_HELD)
    if rules.radiation == "launches":
        yield Count(f"dose.{own}", f"{whose} dose", 0, MOST_USES)
    enemies = [enemy for enemy in range(1, rules.players + 1) if enemy != own]
    for key, amount in seat.powers.items():
        label = f"{whose} {POWERS[key].left}"
        if amount and key == "negations":
            for enemy in enemies:
                yield Count(f"{key}.{own}.{enemy}", f"{label} for Player {enemy}", amount, amount)
        elif amount and POWERS[key].left:
            yield Count(f"{key}.{own}", label, amount, amount)


def counts_in(rules: Rules, deal: Deal | None) -> dict[str, int]:
    """As its games begin."""
    so_far = deal.so_far if deal else {}
    return {each.key: so_far.get(each.key, each.start) for each in counts(rules)}


def resumed(rules: Rules, deal: Deal, given: Mapping[str, int]) -> Deal:
    """With those counts. Any that these rules don't keep are left out."""
    so_far: dict[str, int] = {}
    for each in counts(rules):
        value = given.get(each.key, each.start)
        if not each.least <= value <= each.most:
            raise InputError(
                f"“{each.label}” can be {each.least:,} to {each.most:,} in a game that is still "
                f"going, not {value:,}."
            )
        so_far |= {each.key: value} if value != each.start else {}
    return replace(deal, so_far=FrozenCounts(so_far))


def with_won_piles(hands: Sequence[Hand], piles: Sequence[Hand], in_order: bool = True) -> Deal:
    """Each pile is top card first, as a hand is."""
    cards = [hand + pile for hand, pile in zip(hands, piles, strict=True)]
    return replace(Deal.of_hands(cards, in_order), won=tuple(map(len, piles)))


def beyond_the_deck(rules: Rules, hands: Iterable[Hand]) -> list[str]:
    """A remark on cards that these rules' deck can't hold. They can be played all the same."""
    held, there_are = Counter(card for hand in hands for card in hand), cards_in_play(rules)
    too_many = [
        f"{counted(held[card], card)} (it has {there_are[card] or 'none'})"
        for card in sorted(held, key=lambda card: faces(rules).index(rank_of(card)))
        if held[card] > there_are[card]
    ]
    return [f"That is more than the deck holds: {series(too_many)}."] if too_many else []
