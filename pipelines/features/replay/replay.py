"""A recorded game, turn by turn: who held what, and what lay on the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from engine import Event, Game, Rules
from engine.batch import Batch
from engine.game import only_game, play_one, read_events
from engine.rules.comparing import cards_compared
from engine.rules.deals import Deal
from engine.rules.position import counts_in

WARS = {"small_war": "S", "big_war": "B", "kamikaze_war": "K"}
LAUNCHES = ("launch", "free_strike")
RESCUES = ("give", "rescued")
CARDS_GAINED = {"dealt": 1, "lay": -1, "radiation": -1, "pick_up": 1, "give": -1, "rescued": 1}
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
    score: tuple[int, ...]  # the cards that lead and share were read from
    compared: int = 1  # of each stack's cards, at a comparison

    @property
    def chain(self) -> str:
        return "".join(WARS.get(event.kind, "") for event in self.events)

    @property
    def has_launch(self) -> bool:
        return any(event.kind in LAUNCHES for event in self.events)

    @property
    def pot(self) -> int:
        return sum(event.kind == "lay" for event in self.events)

    @cached_property
    def stacks(self) -> dict[int, list[LaidCard]]:
        stacks: dict[int, list[LaidCard]] = {}
        for event in self.events:
            if event.kind == "lay" and event.seat and event.card:
                stacks.setdefault(event.seat, []).append(LaidCard(event.card))
            for seat in event.seats if event.kind == "compare" else ():
                last = slice(-self.compared, None)
                stacks[seat][last] = [replace(card, staked=False) for card in stacks[seat][last]]
        return stacks


@dataclass(frozen=True, eq=False)
class Replay:
    batch: Batch  # of one game, recorded
    deal: Deal | None

    @classmethod
    def of(cls, rules: Rules, seed: int = 1, game: int = 0, deal: Deal | None = None) -> "Replay":
        return cls(play_one(rules, seed, game, deal, record=True), deal)

    @property
    def rules(self) -> Rules:
        return self.batch.rules

    @cached_property
    def game(self) -> Game:
        return only_game(self.batch)

    def each_turn(self) -> Iterator[Turn]:
        """Radiation that ends a game starts no turn, so it is told with the last one."""
        counts, last = counts_in(self.rules, self.deal), self.game.turns
        nukes = [counts.get(f"nukes.{seat + 1}", 0) for seat in range(self.rules.players)]
        cards, compared = [0] * self.rules.players, cards_compared(self.rules)
        for number, grouped in groupby(read_events(self.batch), lambda e: min(e.turn, last)):
            events = list(grouped)
            later = [event for event in events if event.turn > number or event.kind in RESCUES]
            apply([e for e in events if e.turn == number and e.kind not in RESCUES], cards, nukes)
            score = tuple(cards)
            apply(later, cards, nukes)
            yield Turn(number, events, tuple(cards), tuple(nukes), score, compared)

    @cached_property
    def turns(self) -> list[Turn]:
        return list(self.each_turn())

    @cached_property
    def turning_point(self) -> int | None:
        """The last turn after which the winner was at its lowest, if it was ever behind."""
        winner = self.game.winner
        if winner is None:
            return None
        played = [turn for turn in self.turns if sum(turn.score)]
        low = min(reversed(played), key=lambda turn: turn.score[winner - 1] / sum(turn.score))
        return low.number if low.score[winner - 1] < max(low.score) else None

    def first_turn_with(self, chain: str) -> int:
        return next((turn.number for turn in self.each_turn() if chain in turn.chain), 0)

    def turn_of_biggest_pot(self) -> int:
        return max(self.each_turn(), key=lambda turn: turn.pot).number


def apply(events: Sequence[Event], cards: list[int], nukes: list[int]) -> None:
    for event in events:
        if event.seat:
            cards[event.seat - 1] += CARDS_GAINED.get(event.kind, 0) * (event.count or 1)
            nukes[event.seat - 1] += NUKES_GAINED.get(event.kind, 0)
        if event.kind == "steal":
            nukes[event.seats[0] - 1] -= 1
