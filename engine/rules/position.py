"""A game in progress: besides the cards, the counts that a table keeps between two turns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.errors import InputError
from engine.limits import MOST_TURNS, MOST_USES
from engine.rules.cards import card_name, faces
from engine.rules.deals import Deal, Hand, cards_in_play
from engine.rules.kinds import FrozenCounts
from engine.rules.powers import POWERS
from engine.rules.rules import Rules
from engine.rules.seats import Seat, seats
from engine.words import count, series

MOST_NUKES_HELD = 9_999


@dataclass(frozen=True)
class Count:
    key: str  # `turns`, `nukes.2`, or `negations.1.2` for seat 1's against seat 2
    label: str
    start: int
    most: int


def counts(rules: Rules) -> Iterator[Count]:
    """Those that can change how a game of these rules goes on."""
    is_timed = rules.mad and rules.radiation != "off" and rules.radiation_every > 1
    is_timed |= rules.mad and rules.ask_order == "round"  # the turn says who is asked first
    if rules.turn_limit or is_timed or any(seat.power("nuke_every") for seat in seats(rules)):
        yield Count("turns", "Turns played", 0, min((rules.turn_limit or 2**62) - 1, MOST_TURNS))
    for seat in seats(rules):
        if rules.wars_to_win or seat.power("nuke_wars"):
            most = min((rules.wars_to_win or 2**62) - 1, MOST_TURNS)
            yield Count(f"wars.{seat.number}", f"Player {seat.number}'s wars won", 0, most)
        if rules.mad:
            yield from arsenal(rules, seat)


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
        if not 0 <= value <= each.most:
            raise InputError(
                f"“{each.label}” can be 0 to {each.most:,} in a game that is still going, "
                f"not {value:,}."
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
        f"{count(held[card], card_name(card), in_words=True)} (it has {there_are[card] or 'none'})"
        for card in faces(rules)
        if held[card] > there_are[card]
    ]
    return [f"That is more than the deck holds: {series(too_many)}."] if too_many else []
