"""A recorded game, turn by turn: who held what, and what lay on the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from engine import Event, Game, Rules
from engine.deals import country_at

WARS = {"small_war": "S", "big_war": "B", "kamikaze_war": "K"}
LAUNCHES = ("launch", "free_strike")
CARDS_GAINED = {"dealt": 1, "lay": -1, "radiation": -1}
NUKES_GAINED = {"launch": -1, "build_nuke": 1, "steal": 1}


@dataclass(frozen=True)
class LaidCard:
    card: str
    staked: bool = True  # never compared


@dataclass(frozen=True)
class Turn:
    """`cards` and `nukes` are what each seat holds after it. The deal is turn 0."""

    number: int
    events: list[Event]
    cards: tuple[int, ...]
    nukes: tuple[int, ...]

    @property
    def chain(self) -> str:
        return "".join(WARS.get(event.kind, "") for event in self.events)

    @property
    def has_launch(self) -> bool:
        return any(event.kind in LAUNCHES for event in self.events)

    @cached_property
    def stacks(self) -> dict[int, list[LaidCard]]:
        stacks: dict[int, list[LaidCard]] = {}
        for event in self.events:
            if event.kind == "lay" and event.seat and event.card:
                stacks.setdefault(event.seat, []).append(LaidCard(event.card))
            for seat in event.seats if event.kind == "compare" else ():
                stacks[seat][-1] = replace(stacks[seat][-1], staked=False)
        return stacks


@dataclass(frozen=True)
class Replay:
    rules: Rules
    game: Game  # played with `record`

    @cached_property
    def turns(self) -> list[Turn]:
        """Radiation that ends a game has a turn of its own, though it isn't counted."""
        cards, nukes, turns = [0] * self.rules.players, starting_nukes(self.rules), []
        for number, grouped in groupby(self.game.events, lambda event: event.turn):
            events = list(grouped)
            apply(events, cards, nukes)
            turns.append(Turn(number, events, tuple(cards), tuple(nukes)))
        return turns or [Turn(0, [], tuple(cards), tuple(nukes))]

    @cached_property
    def turning_point(self) -> int | None:
        """The last turn after which the winner was at its lowest, if it was ever behind."""
        winner = self.game.winner
        if winner is None:
            return None
        played = [turn for turn in self.turns if sum(turn.cards) and turn.number <= self.game.turns]
        low = min(reversed(played), key=lambda turn: turn.cards[winner - 1] / sum(turn.cards))
        return low.number if low.cards[winner - 1] < max(low.cards) else None

    def first_turn_with(self, chain: str) -> int:
        return next((turn.number for turn in self.turns if chain in turn.chain), 0)


def starting_nukes(rules: Rules) -> list[int]:
    extras = (rules.extra_nukes.get(country_at(rules, seat), 0) for seat in range(rules.players))
    return [rules.nukes + extra if rules.mad else 0 for extra in extras]


def apply(events: Sequence[Event], cards: list[int], nukes: list[int]) -> None:
    for event in events:
        if event.seat:
            cards[event.seat - 1] += CARDS_GAINED.get(event.kind, event.count or 0)
            nukes[event.seat - 1] += NUKES_GAINED.get(event.kind, 0)
        if event.kind == "steal":
            nukes[event.seats[0] - 1] -= 1
