"""The search for the settings that everyone plays by. They decide how long the game is."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from engine import Rules, RulesError, progress
from engine.rules.effects import EFFECTS
from engine.rules.idle import why_idle
from engine.rules.parameters import Parameter
from pipelines.experts import expert_of
from pipelines.features.editions.question import EFFORTS, Question
from pipelines.lineups import ring_of
from pipelines.search.halving import Round, Search, private_seed
from pipelines.search.space import patched, spoils_own_rules, table_parameters
from pipelines.stats.decisions import experts_edge, has_decisions
from pipelines.stats.measures import LONG, TYPICAL
from pipelines.stats.standings import play_tables

SetUps = dict[int, Rules]  # by players
Goal = Callable[["Evaluation"], float]

SAME_AT_EVERY_TABLE = ("radiation", "radiation_below")  # since powers are measured against them
SAMPLED = 40  # for each setting that may change
SIFTING = (Round(42, 30), Round(280, 8))
CLIMBING, CLIMBING_STEPS = (Round(84, 4), Round(700, 2)), 3
CLOSE_LOOK = 2800  # games, which show a seat that is 3 points from even
EDGES_FROM, EDGES_UP_TO = 200, 700  # games, where it is also asked whether decisions matter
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


class SettingsSearch:
    """For one size of table, as near to `start` as the goals allow."""

    def __init__(self, question: Question, start: Rules, fixed: Collection[str] = ()) -> None:
        self.question, self.start = question, start
        self.seed = private_seed(question.seed, "frames")
        self.written = question.rules_for(start.players)
        self.expert = expert_of(self.written)
        self.parameters = table_parameters(self.written)
        self.free = [p for p in self.parameters if p not in question.locked and p.key not in fixed]
        self.search: Search[Rules, Evaluation] = Search(self.evaluation)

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
        orders = [{Parameter("ask_order"): order} for order in self.values_of("ask_order")]
        found += [new for rules in found for order in orders for new in self.changed(rules, order)]
        return self.search.halve(found, [Round(self.close_look, 1)], [self.loss])[0]

    def values_of(self, key: str) -> Sequence[Any]:
        setting = Parameter(key)
        return setting.range.values if setting in self.free else [setting.value_in(self.start)]

    @property
    def close_look(self) -> int:
        return round(CLOSE_LOOK * math.sqrt(EFFORTS[self.question.effort]))

    def sample(self) -> Iterator[Rules]:
        random = Random(self.seed)
        for _ in range(round(SAMPLED * len(self.free) * math.sqrt(EFFORTS[self.question.effort]))):
            moved = [p for p in self.free if random.random() < 0.7 / max(1, p.range.cost)]
            changes = {each: random.choice(each.range.values) for each in moved}
            yield from self.changed(self.start, changes)

    def neighbours(self, rules: Rules) -> Iterator[Rules]:
        for parameter in self.free:
            now, values = parameter.value_in(rules), parameter.range.values
            at = values.index(now) if now in values else None
            nearby = values if at is None else values[max(0, at - 1) : at + 2]
            for value in dict.fromkeys([*nearby, parameter.value_in(self.start)]):
                yield from self.changed(rules, {parameter: value} if value != now else {})

    def changed(self, rules: Rules, changes: dict[Parameter, Any]) -> Iterator[Rules]:
        """Nothing, if it can't be played, spoils a user's rule or poisons all from the start."""
        with suppress(RulesError):
            new = patched(rules, changes.items())
            is_poisoned = new.mad and new.nukes < new.radiation_below
            is_idle = any(why_idle(new, each.setting) for each in changes)
            is_idle = is_idle or spoils_own_rules(self.written, new)
            if changes and not is_poisoned and not is_idle and ring_of(new):
                yield new

    def evaluation(self, rules: Rules, games: int) -> Evaluation:
        # A game far past the longest wanted is cut short, and counted as longer than any.
        pace, longest = self.question.pace, self.question.goals.minutes[1]
        most_turns = int(480 * longest / pace.turn) + 9
        capped = rules.change(give_up_after=min(rules.give_up_after, most_turns))
        played = play_tables(ring_of(capped), games, self.seed, pace, expert=self.expert)
        typical, long = (played.sample.minutes.quantile(each).value for each in (TYPICAL, LONG))
        even, lengths, edge = 1 / rules.players, [typical], None
        if has_decisions(rules) and games >= EDGES_FROM and self.off_length(typical) < 0.3:
            few = min(games, EDGES_UP_TO)
            edge = experts_edge([capped], self.seed, few, self.expert).head_to_head.value
            if rules.mad:
                alone = play_tables([capped], few // 2, self.seed, pace, expert=self.expert)
                lengths.append(alone.sample.minutes.quantile(TYPICAL).value)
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
        low, high = np.log(self.question.goals.minutes).tolist()
        spare, length = margin * (high - low), math.log(min(max(minutes, 0.01), 10_000))
        return float(max(low + spare - length, length - high + spare, 0))

    def cost_of_changes(self, rules: Rules) -> float:
        return sum(
            each.range.cost
            for each in self.parameters
            if each.value_in(rules) not in map(each.value_in, (self.start, self.written))
        )

    def loss(self, evaluation: Evaluation, objective: Goal = lambda evaluation: 0) -> float:
        """In changes. The length counts most: with countries, and then without them."""
        goals, (typical, *alone) = self.question.goals, evaluation.typical
        noise = 1 / math.sqrt(evaluation.games)
        length = max(0, self.off_length(typical) - noise * (evaluation.games < EDGES_FROM))
        misses = 8 * length + 5 * sum(self.off_length(each, margin=0) for each in alone)
        misses += min(2, evaluation.seat_gap / goals.seats_within)
        if evaluation.edge is not None:
            misses += min(1.5, max(0, goals.expert_wins + noise - evaluation.edge) / 0.05)
        loss = A_MISS * misses + self.cost_of_changes(evaluation.rules) + evaluation.spread
        return loss + objective(evaluation)


def carried_to(players: int, so_far: SetUps, question: Question) -> Rules:
    """The last table's changes, at this one, if they can be played there."""
    written = question.rules_for(players)
    for size, rules in reversed(so_far.items()):
        was = question.rules_for(size)
        changes = {key: value for key, value in rules if value != getattr(was, key)}
        if was.effects != written.effects:  # this table has invented rules of its own
            changes.pop(EFFECTS, None)
        if "decks" in changes:
            changes["decks"] = max(rules.decks, written.decks)
        with suppress(RulesError):
            if not spoils_own_rules(written, carried := written.change(**changes)):
                return carried
    return written
