"""A game in progress: besides the cards, the counts that a table keeps between two turns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.errors import InputError
from engine.limits import MOST_CARDS, MOST_TURNS, MOST_USES
from engine.rules.deals import Deal, Hand
from engine.rules.kinds import FrozenCounts
from engine.rules.powers import POWERS
from engine.rules.rules import Rules
from engine.rules.seats import Seat, seats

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
    return {count.key: so_far.get(count.key, count.start) for count in counts(rules)}


def resumed(rules: Rules, deal: Deal, given: Mapping[str, int]) -> Deal:
    """With those counts. Any that these rules don't keep are left out."""
    so_far: dict[str, int] = {}
    for count in counts(rules):
        value = given.get(count.key, count.start)
        if not 0 <= value <= count.most:
            raise InputError(
                f"“{count.label}” can be 0 to {count.most:,} in a game that is still going, "
                f"not {value:,}."
            )
        so_far |= {count.key: value} if value != count.start else {}
    return replace(deal, so_far=FrozenCounts(so_far))


def with_won_piles(hands: Sequence[Hand], piles: Sequence[Hand], in_order: bool = True) -> Deal:
    """Each pile is top card first, as a hand is."""
    cards = [hand + pile for hand, pile in zip(hands, piles, strict=True)]
    if (total := sum(map(len, cards))) > MOST_CARDS:
        raise InputError(f"The hands hold {total:,} cards. The most is {MOST_CARDS}.")
    return replace(Deal.of_hands(cards, in_order), won=tuple(map(len, piles)))
