"""A game in progress: besides the cards, the counts that a table keeps between two turns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.deals import Deal, Hand, country_at
from engine.errors import InputError
from engine.kinds import Table
from engine.limits import MOST_CARDS, MOST_TURNS, MOST_USES
from engine.rules import Rules

MOST_NUKES_HELD = 9_999


@dataclass(frozen=True)
class Count:
    key: str  # `turns`, `nukes.2`, or `negations.1.2` for seat 1's against seat 2
    label: str
    start: int
    most: int


def counts(rules: Rules) -> Iterator[Count]:
    """Those that can change how a game of these rules goes on."""
    has_a_clock = (rules.radiation != "off" and rules.radiation_every > 1) or (
        "usa" in rules.countries and rules.usa_every
    )
    if rules.turn_limit or (rules.mad and has_a_clock):
        yield Count("turns", "Turns played", 0, min((rules.turn_limit or 2**62) - 1, MOST_TURNS))
    for seat in range(1, rules.players + 1):
        if rules.wars_to_win:
            most = min(rules.wars_to_win - 1, MOST_TURNS)
            yield Count(f"wars.{seat}", f"Player {seat}'s wars won", 0, most)
        if rules.mad:
            yield from arsenal(rules, seat)


def arsenal(rules: Rules, seat: int) -> Iterator[Count]:
    country, whose = country_at(rules, seat - 1), f"Player {seat}'s"
    nukes = rules.nukes + rules.extra_nukes.get(country, 0)
    yield Count(f"nukes.{seat}", f"{whose} nukes", nukes, MOST_NUKES_HELD)
    if rules.radiation == "launches":
        yield Count(f"dose.{seat}", f"{whose} dose", 0, MOST_USES)
    if country == "britain" and (strikes := rules.britain_strikes):
        yield Count(f"strikes.{seat}", f"{whose} free strikes left", strikes, strikes)
    if country == "japan" and (wars := rules.japan_kamikazes):
        yield Count(f"kamikazes.{seat}", f"{whose} Kamikaze Wars left", wars, wars)
    negations = rules.ussr_negations if country == "ussr" else 0
    for enemy in range(1, rules.players + 1):
        if negations and enemy != seat:
            label = f"{whose} negations left for Player {enemy}"
            yield Count(f"negations.{seat}.{enemy}", label, negations, negations)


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
    return replace(deal, so_far=Table(so_far))


def with_won_piles(hands: Sequence[Hand], piles: Sequence[Hand], in_order: bool = True) -> Deal:
    """Each pile is top card first, as a hand is."""
    cards = [hand + pile for hand, pile in zip(hands, piles, strict=True)]
    if (total := sum(map(len, cards))) > MOST_CARDS:
        raise InputError(f"The hands hold {total:,} cards. The most is {MOST_CARDS}.")
    return replace(Deal.of_hands(cards, in_order), won=tuple(map(len, piles)))
