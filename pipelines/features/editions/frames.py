"""A frame is the rules apart from the countries' powers. It decides how long the game is."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from engine import Rules, RulesError
from engine.rules.idle import why_idle
from engine.rules.parameters import Parameter
from pipelines import progress
from pipelines.features.editions.brief import EFFORTS, Brief
from pipelines.lineups import ring_of
from pipelines.search.routine import Round, Search, private_seed
from pipelines.stats.decisions import experts_edge
from pipelines.stats.measures import LONG, TYPICAL
from pipelines.stats.standings import play_tables

SetUps = dict[int, Rules]  # by players
Stops = Mapping[str, Sequence[Any]]
Goal = Callable[["Evaluation"], float]

WARS: Stops = {"war_down": (1, 2, 3, 4, 5), "war_size": ("fixed", "rank_down", "rank_in_all")}
PLAIN: Stops = {
    "decks": (1, 2, 3, 4),
    "lowest": ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J"),
    **WARS,
    "small_wars": (False, True),
    "wars_to_win": (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20),
}
NUCLEAR: Stops = {
    "decks": (1, 2, 3, 4),
    "nukes": (1, 2, 3, 4, 5, 6, 8, 10),
    "radiation": ("deficit", "launches"),  # without any, a safe level would be no power
    "radiation_below": (1, 2, 3, 4),
    "radiation_every": (1, 2, 3, 4, 5),
    **WARS,
    "ask_order": ("seat", "round"),
}
SAME_AT_EVERY_TABLE = ("radiation", "radiation_below")  # since powers are measured against them
# What a change costs, where that isn't 1: more if it must be kept in mind during play.
BOTHER = {"radiation_every": 2, "war_size": 2, "decks": 0.6, "ask_order": 0.5}
SAMPLED = 40  # for each setting that may change
SIFTING = (Round(42, 30), Round(280, 8))
CLIMBING, CLIMBING_STEPS = (Round(84, 4), Round(700, 2)), 3
CLOSE_LOOK = 2800  # games, which show a seat that is 3 points from even
EDGES_FROM, EDGES_UP_TO = (
    200,
    700,
)  # games, in an evaluation that also asks whether decisions matter
MARGIN = 0.2  # of the range of minutes, at each end, so that fresh games bear the search out
A_MISS = 12  # the loss, in changes, for missing a goal


@dataclass(frozen=True)
class Evaluation:
    rules: Rules
    games: int
    typical: tuple[float, ...]  # minutes, with countries and without
    spread: float  # a long game, over a typical one
    comebacks: float
    seat_gap: float  # beyond noise
    edge: float | None


class Framer:
    """Seeks frames for one size of table, as near to `start` as the goals allow."""

    def __init__(self, brief: Brief, start: Rules, fixed: Iterable[str], workers: int) -> None:
        self.brief, self.start, self.seed = brief, start, private_seed(brief.seed, "frames")
        self.written = brief.rules_for(start.players)
        stops = (NUCLEAR if start.mad else PLAIN).items()
        self.stops = {k: v for k, v in stops if Parameter(k) not in brief.locked and k not in fixed}
        self.search: Search[Rules, Evaluation] = Search(self.evaluation, workers)

    def best(self, goals: Sequence[Goal], kept: int) -> list[Rules]:
        """That many for each goal, the first goal's first."""
        found = [self.start, *self.neighbours(self.start), *self.sample()]
        shared = [Round(games, math.ceil(most / len(goals))) for games, most in SIFTING]
        with progress.step(0.5):
            beam = self.search.halve(found, shared, goals)
        rounds = [CLIMBING[0], Round(CLIMBING[1].games, kept)]
        steps = CLIMBING_STEPS if len(goals) <= 3 else 1
        return self.search.climb(beam, self.neighbours, steps, rounds, goals)

    def closely_best(self) -> Rules:
        """Of the best two, with either order of asking."""
        with progress.step(0.7):
            found = self.best([self.loss], 2)
        orders = [{"ask_order": order} for order in self.stops.get("ask_order", ())]
        found += [
            other for rules in found for order in orders for other in self.changed(rules, order)
        ]
        last = [Round(self.close_look, 1)]
        return self.search.halve(found, last, [self.loss])[0]

    @property
    def close_look(self) -> int:
        return round(CLOSE_LOOK * math.sqrt(EFFORTS[self.brief.effort]))

    def sample(self) -> Iterator[Rules]:
        random = Random(self.seed)
        for _ in range(round(SAMPLED * len(self.stops) * math.sqrt(EFFORTS[self.brief.effort]))):
            keys = [key for key in self.stops if random.random() < 0.7 / max(1, BOTHER.get(key, 1))]
            yield from self.changed(
                self.start,
                {key: random.choice(self.stops[key]) for key in keys},
            )

    def neighbours(self, rules: Rules) -> Iterator[Rules]:
        for key, stops in self.stops.items():
            now = getattr(rules, key)
            at = stops.index(now) if now in stops else None
            nearby = stops if at is None else stops[max(0, at - 1) : at + 2]
            for value in dict.fromkeys([*nearby, getattr(self.start, key)]):
                yield from self.changed(rules, {key: value} if value != now else {})

    def changed(self, rules: Rules, changes: dict[str, Any]) -> Iterator[Rules]:
        """Nothing, if it can't be played, or poisons everyone from the first turn."""
        with suppress(RulesError):
            frame = rules.change(**changes)
            is_poisoned = frame.mad and frame.nukes < frame.radiation_below
            is_idle = any(why_idle(frame, key) for key in changes)
            if changes and not is_poisoned and not is_idle and ring_of(frame):
                yield frame

    def evaluation(self, rules: Rules, games: int) -> Evaluation:
        # A game far past the longest wanted is cut short, and counted as longer than any.
        pace, longest = self.brief.pace, self.brief.goals.minutes[1]
        capped = rules.change(
            give_up_after=min(rules.give_up_after, int(480 * longest / pace.turn) + 9)
        )
        played = play_tables(ring_of(capped), games, self.seed, pace)
        typical, long = (played.sample.minutes.quantile(each).value for each in (TYPICAL, LONG))
        even, lengths, edge = 1 / rules.players, [typical], None
        if rules.mad and games >= EDGES_FROM and self.off_length(typical) < 0.3:
            few = min(games, EDGES_UP_TO)
            alone = play_tables([capped], few // 2, self.seed, pace)
            lengths.append(alone.sample.minutes.quantile(TYPICAL).value)
            edge = experts_edge([capped], self.seed, few).head_to_head.value
        gaps = (
            max(seat.low - even, even - seat.high, 0) for seat in played.seats if seat.is_finite
        )
        spread = min(long / typical, 8) if 0 < typical < math.inf else 8
        comebacks = played.sample.felt_comebacks().value
        return Evaluation(
            rules, games, tuple(lengths), spread, comebacks, max(gaps, default=1), edge
        )

    def off_length(self, minutes: float, margin: float = MARGIN) -> float:
        """As the log of a ratio."""
        low, high = np.log(self.brief.goals.minutes).tolist()
        spare, length = margin * (high - low), math.log(min(max(minutes, 0.01), 10_000))
        return float(max(low + spare - length, length - high + spare, 0))

    def bother(self, rules: Rules) -> float:
        return sum(
            BOTHER.get(key, 1)
            for key in (NUCLEAR if rules.mad else PLAIN)
            if getattr(rules, key) not in (getattr(self.start, key), getattr(self.written, key))
        )

    def loss(self, evaluation: Evaluation) -> float:
        """In changes. The length counts most: with countries, and then without them."""
        goals, (typical, *alone) = self.brief.goals, evaluation.typical
        noise = 1 / math.sqrt(evaluation.games)
        length = max(0, self.off_length(typical) - noise * (evaluation.games < EDGES_FROM))
        misses = 8 * length + 5 * sum(self.off_length(each, margin=0) for each in alone)
        misses += min(2, evaluation.seat_gap / goals.seats_within)
        if evaluation.edge is not None:
            misses += min(1.5, max(0, goals.expert_wins + noise - evaluation.edge) / 0.05)
        return A_MISS * misses + self.bother(evaluation.rules) + evaluation.spread


def carried_to(players: int, so_far: SetUps, brief: Brief) -> Rules:
    """The last table's changes, at this one, if they can be played there."""
    written = brief.rules_for(players)
    for size, rules in reversed(so_far.items()):
        was = brief.rules_for(size)
        changes = {key: value for key, value in rules if value != getattr(was, key)}
        if "decks" in changes:
            changes["decks"] = max(rules.decks, written.decks)
        with suppress(RulesError):
            return written.change(**changes)
    return written
