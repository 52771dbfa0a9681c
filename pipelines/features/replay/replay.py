"""A recorded game, turn by turn: who held what, and what lay on the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise

from engine import Event, Game, Rules
from engine.batch import Batch
from engine.game import only_game, play_one, read_events
from engine.rules.comparing import cards_compared
from engine.rules.deals import Deal
from engine.rules.position import counts_in
from pipelines.stats.goals import goes_by_cards_held

WARS = {"small_war": "S", "big_war": "B", "kamikaze_war": "K"}
LAUNCHES = ("launch", "free_strike")
QUESTIONS = ("ask", "option")
RESCUES = ("give", "rescued")
# For each one of an event's `count`, or in all if it has none.
CARDS_GAINED = dict.fromkeys(("dealt", "pick_up", "rescued", "receive"), 1)
CARDS_GAINED |= dict.fromkeys(("lay", "radiation", "give", "hand_over", "discard"), -1)
NUKES_GAINED = {"launch": -1, "build_nuke": 1, "steal": 1, "nukes": 1}


@dataclass(frozen=True)
class LaidCard:
    card: str  # or nothing, if it has been chosen and not yet shown
    staked: bool = True  # never compared
    is_last: bool = False  # before a comparison
    is_chosen: bool = False  # from those held


@dataclass(frozen=True)
class Turn:
    """`cards`, `nukes`, `points` and `held` are what each seat has after it. The deal is turn 0."""

    number: int
    events: list[Event]
    cards: tuple[int, ...]
    nukes: tuple[int, ...]
    points: tuple[int, ...]
    score: tuple[int, ...]  # the cards that lead and share were read from
    compared: int = 1  # of each stack's cards, at a comparison
    held: tuple[tuple[str, ...], ...] = ()  # oldest first

    @property
    def chain(self) -> str:
        return "".join(WARS.get(event.kind, "") for event in self.events)

    @property
    def has_launch(self) -> bool:
        return any(event.kind in LAUNCHES for event in self.events)

    @property
    def has_firing(self) -> bool:
        return any(event.kind == "fire" for event in self.events)

    @property
    def pot(self) -> int:
        return sum(event.kind == "lay" for event in self.events)

    @cached_property
    def stacks(self) -> dict[int, list[LaidCard]]:
        stacks: dict[int, list[LaidCard]] = {}
        for before, event in pairwise(self.events[:1] + self.events):
            if event.kind == "lay" and event.seat and event.card is not None:
                laid = LaidCard(event.card, is_chosen=before.kind == "choose")
                stacks.setdefault(event.seat, []).append(laid)
            if event.kind == "value" and event.seat:  # which a card that it drew adds to
                stacks[event.seat][-1] = replace(stacks[event.seat][-1], staked=False)
            for seat in event.seats if event.kind == "compare" else ():
                stack, last = stacks[seat], slice(-self.compared, None)
                stack[last] = [replace(card, staked=False) for card in stack[last]]
                stack[-1] = replace(stack[-1], is_last=True)
        return stacks

    @cached_property
    def asked(self) -> list[tuple[int, Event]]:
        """Questions to people and their options, each with its place among the events."""
        return [(n, event) for n, event in enumerate(self.events) if event.kind in QUESTIONS]

    def followed_by(self, number: int, events: list[Event]) -> "Turn":
        cards, nukes, points = list(self.cards), list(self.nukes), list(self.points)
        held = list(map(list, self.held))
        later = [event for event in events if event.turn > number or event.kind in RESCUES]
        scored = [e for e in events if e.turn == number and e.kind not in RESCUES]
        apply(scored, cards, nukes, points)
        score = tuple(cards)
        apply(later, cards, nukes, points)
        follow_hands(events, held)
        after = tuple(cards), tuple(nukes), tuple(points)
        return Turn(number, events, *after, score, self.compared, tuple(map(tuple, held)))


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

    def each_turn(self, known: Sequence[Turn] = ()) -> Iterator[Turn]:
        """Radiation that ends a game starts no turn, so it is told with the last one.

        `known` are its first turns, if they have been read already.
        """
        yield from known
        turn, last = known[-1] if known else self.before_the_deal(), self.game.turns
        events = read_events(self.batch, len(known))
        for number, grouped in groupby(events, lambda event: min(event.turn, last)):
            yield (turn := turn.followed_by(number, list(grouped)))

    def before_the_deal(self) -> Turn:
        counts, players = counts_in(self.rules, self.deal), self.rules.players
        nukes, points = (
            tuple(counts.get(f"{key}.{seat + 1}", 0) for seat in range(players))
            for key in ("nukes", "points")
        )
        none = (0,) * players
        return Turn(0, [], none, nukes, points, none, cards_compared(self.rules), ((),) * players)

    @cached_property
    def turns(self) -> list[Turn]:
        return list(self.each_turn())

    @cached_property
    def turning_point(self) -> int | None:
        """The last turn after which the winner was at its lowest, if it was ever behind."""
        winner = self.game.winner
        if winner is None:
            return None
        if not goes_by_cards_held(self.rules):
            low = max(reversed(self.turns), key=lambda turn: self.deficit(turn, winner))
            return low.number if self.deficit(low, winner) else None
        played = [turn for turn in self.turns if sum(turn.score)]
        low = min(reversed(played), key=lambda turn: turn.score[winner - 1] / sum(turn.score))
        return low.number if low.score[winner - 1] < max(low.score) else None

    def deficit(self, turn: Turn, seat: int) -> int:
        """In a game for points, or for no cards."""
        if self.rules.goal == "points":
            return max(turn.points) - turn.points[seat - 1]
        return turn.score[seat - 1] - min(turn.score)

    def first_turn_with(self, chain: str) -> int:
        return next((turn.number for turn in self.each_turn() if chain in turn.chain), 0)

    def turn_of_biggest_pot(self) -> int:
        return max(self.each_turn(), key=lambda turn: turn.pot).number


def apply(events: Sequence[Event], cards: list[int], nukes: list[int], points: list[int]) -> None:
    for event in events:
        if not event.seat:
            continue
        seat, many = event.seat - 1, 1 if event.count is None else event.count
        cards[seat] += CARDS_GAINED.get(event.kind, 0) * many
        nukes[seat] += NUKES_GAINED.get(event.kind, 0) * many
        if event.kind == "points":
            points[seat] += many
        elif event.kind == "steal":
            nukes[event.seats[0] - 1] -= 1
        elif event.kind == "swap":
            other = event.seats[0] - 1
            cards[seat], cards[other] = cards[other], cards[seat]


def follow_hands(events: Sequence[Event], held: list[list[str]]) -> None:
    for event in events:
        seat = (event.seat or 0) - 1
        if event.kind == "draw_up" and event.card:
            held[seat].append(event.card)
        elif event.kind in ("choose", "give_up") and event.card:
            held[seat].remove(event.card)
        elif event.kind == "swap":
            other = event.seats[0] - 1
            held[seat], held[other] = held[other], held[seat]
