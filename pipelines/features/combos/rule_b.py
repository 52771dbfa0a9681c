"""When won cards come round again, which War 20XX's Rule B is meant to change.

Recorded games are followed with each card standing for the turn in which it was won.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine import Event, Rules, play
from pipelines.features.combos.following import design_effect
from pipelines.stats import intervals
from pipelines.stats.intervals import Estimate

FOLLOWED_GAMES = 40  # of some hundreds of cards each
SOON = 3  # turns
DEALT = 0  # the turn of a card that has not been won yet


class ReturningCard(NamedTuple):
    """A won card, as it is laid again."""

    waited: int  # turns
    is_the_leaders: bool
    overtook: bool  # a card that its owner won earlier, and still holds


@dataclass(frozen=True)
class Circulation:
    back_soon: Estimate  # of the won cards that were laid again
    stirred: Estimate  # of those that the leader laid: the ones that overtook


def circulation(rules: Rules, seed: int, games: int = FOLLOWED_GAMES) -> Circulation:
    """For rules without nukes or rescues, whose won cards go under the hand or in reserve."""
    recorded = (play(rules, seed, game, record=True).events for game in range(games))
    followed = [list(returning_cards(rules, events)) for events in recorded]
    return Circulation(
        share_of_cards([[card.waited <= SOON for card in game] for game in followed]),
        share_of_cards([[c.overtook for c in game if c.is_the_leaders] for game in followed]),
    )


def share_of_cards(games: list[list[bool]]) -> Estimate:
    hits, totals = list(map(sum, games)), list(map(len, games))
    return intervals.clustered_share(sum(hits), sum(totals), design_effect(hits, totals))


def returning_cards(rules: Rules, events: Iterable[Event]) -> Iterator[ReturningCard]:
    seats = range(1, rules.players + 1)
    hands, piles = ({seat: deque[int]() for seat in seats} for _ in range(2))
    turn, leader = DEALT, None
    for event in events:
        if event.turn > turn:
            turn, leader = (
                event.turn,
                sole_leader({s: len(hands[s]) + len(piles[s]) for s in seats}),
            )
        if event.seat is None:
            if event.kind == "call_up_reserves":
                for seat in seats:
                    hands[seat] += piles[seat]
                    piles[seat].clear()
            continue
        hand, pile = hands[event.seat], piles[event.seat]
        if event.kind == "dealt":
            hand.append(DEALT)
        elif event.kind == "pick_up":
            put = pile.extendleft if rules.won_cards == "reserve" else hand.extend
            put([turn] * (event.count or 0))
        elif event.kind == "lay" and (won := hand.popleft()) != DEALT:
            yield ReturningCard(turn - won, event.seat == leader, min(hand, default=won) < won)


def sole_leader(held: dict[int, int]) -> int | None:
    most = max(held.values())
    first, *others = (seat for seat, cards in held.items() if cards == most)
    return None if others else first
