"""A plan is a frame for each size of table, with what is known of the powers' strengths in it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from engine import Rules
from engine.columns import Array
from pipelines import progress
from pipelines.features.editions.brief import Brief
from pipelines.features.editions.edition import changed_parameters
from pipelines.features.editions.frames import (
    A_MISS,
    NUCLEAR,
    SAME_AT_EVERY_TABLE,
    Evaluation,
    Framer,
    SetUps,
    carried_to,
)
from pipelines.features.editions.powers import EditionKits, kits_of
from pipelines.search.levelling import Levelled, Leveller
from pipelines.search.loadouts import Picks
from pipelines.search.routine import private_seed
from pipelines.store.workers import each_of


@dataclass(frozen=True)
class Objective:
    """What it would pay, in evenness, to be spared a change or a burden."""

    title: str
    change: float
    burden: float
    bids: tuple[float, ...] = (1,)  # multiples of those, tried until the changes are few enough


@dataclass(frozen=True)
class Attempt:
    """A frame whose powers have been roughly levelled."""

    leveller: Leveller
    picks: Picks
    loss: float  # in changes
    is_in_range: bool  # of minutes

    @property
    def rules(self) -> Rules:
        return self.leveller.with_kits(self.picks)


Plan = dict[int, Attempt]  # by players
Look = tuple[float, float]  # its share of `LOOK`, and the caution that its kits are chosen with

BALANCED = Objective("Middle way", 1.2, 8)
EVEN = Objective("Most even", 0.03, 0.25)
FEWEST = Objective("Fewest changes", 12, 100, bids=(1, 2, 3, 5, 8, 16))
OBJECTIVES = (BALANCED, EVEN, FEWEST)
SURVEY = {2: 20_000, 3: 14_000, 4: 11_000}
LOOK = {2: 14_000, 3: 8400, 4: 5600}
ROUGH = ((0.4, 0), (0.4, 0), (0.5, 0), (0.6, 0.1))
FINE = ((1, 0), (1, 0), (1, 0.1), (1.5, 0.2), (2, 0.4), (2, 0.7), (3, 1), (3, 1))
PLANS = 4  # that go on to the larger tables
FRAMINGS, SLIM_MARGIN = 3, 0.12
GLANCE = 700
POWER_MARGIN = 0.15  # in log odds
PAST_THE_MOST = 3  # the loss for each change over the goal


class Planner:
    def __init__(self, brief: Brief, workers: int) -> None:
        self.brief, self.workers = brief, workers
        self.levellers: dict[Rules, Leveller] = {}  # by frame
        wins = brief.goals.powers_win
        self.least = math.log(wins / (1 - wins)) + POWER_MARGIN

    def first_frames(self) -> list[Rules]:
        """For the smallest table, one with each kind of radiation. The best is first."""
        framer = Framer(self.brief, self.brief.rules_for(self.brief.tables[0]), (), self.workers)
        goals = [partial(with_radiation, framer, kind) for kind in kinds_of_radiation(framer)]
        frames = framer.best(goals, 1)
        by_kind: dict[tuple[object, ...], Rules] = {}
        for frame in sorted(frames, key=lambda f: framer.loss(framer.search.trial(f, GLANCE))):
            by_kind.setdefault(kind_of(frame), frame)
        return list(by_kind.values())

    def begun(self, frames: list[Rules]) -> list[Plan]:
        def begin(frame: Rules) -> Plan:
            return {frame.players: self.attempt(frame, {}, self.each_has(frames))}

        return sorted(each_of(frames, begin, self.workers), key=loss_of)[:PLANS]

    def extended(self, plans: list[Plan], players: int) -> list[Plan]:
        """The best first."""

        def extend(plan: Plan) -> Plan:
            return plan | {players: self.fitted(plan, players, self.each_has(plans))}

        return sorted(each_of(plans, extend, self.workers), key=loss_of)

    def each_has(self, jobs: Sequence[object]) -> int:
        """Workers."""
        return max(1, self.workers // len(jobs))

    def fitted(self, plan: Plan, players: int, workers: int) -> Attempt:
        """Powers change a game's length, so a frame is sought again if level ones spoil it."""
        earlier = {size: each for size, each in plan.items() if size != players}
        tried = [plan[players]] if players in plan else []
        while len(tried) < FRAMINGS and not any(each.is_in_range for each in tried):
            start = tried[-1].rules if tried else carried_to(players, set_ups_of(plan), self.brief)
            framer = Framer(self.brief, start, SAME_AT_EVERY_TABLE, workers)
            with progress.step(0.6):
                found = framer.closely_best()
            frame = framer.written.change(**{key: getattr(found, key) for key in NUCLEAR})
            tried.append(self.attempt(frame, earlier, workers))
        return min(tried, key=lambda each: each.loss)

    def attempt(self, frame: Rules, earlier: Plan, workers: int) -> Attempt:
        with progress.step(0.4):
            leveller = self.surveyed(frame, workers)
        best = self.settled(leveller, BALANCED, earlier, ROUGH, workers)
        return self.judged(leveller, best, earlier)

    def judged(self, leveller: Leveller, kits: Levelled, earlier: Plan) -> Attempt:
        brief, rules = self.brief, leveller.with_kits(kits.picks)
        framer = Framer(brief, carried_to(rules.players, set_ups_of(earlier), brief), (), 1)
        evaluation = framer.evaluation(rules, framer.close_look)
        is_in_range = framer.off_length(evaluation.typical[0], SLIM_MARGIN) == 0
        loss = framer.loss(evaluation) + kits.loss + A_MISS * (not is_in_range)
        return Attempt(leveller, kits.picks, loss + PAST_THE_MOST * self.excess(rules), is_in_range)

    def excess(self, rules: Rules) -> int:
        """Of changes, over the goal."""
        changes = changed_parameters(self.brief.as_written(rules.players), rules)
        return max(0, len(changes) - self.brief.goals.most_changes)

    def surveyed(self, frame: Rules, workers: int) -> Leveller:
        if frame not in self.levellers:
            kits, within = kits_of(frame, self.brief.locked), self.brief.goals.within(frame.players)
            leveller = Leveller(kits, within, private_seed(self.brief.seed, "powers"))
            leveller.survey(self.scaled(SURVEY[frame.players]), workers)
            self.levellers[frame] = leveller
        return self.levellers[frame]

    def scaled(self, games: float) -> int:
        return math.ceil(self.brief.share_of_games * games)

    def polished(self, plan: Plan, objective: Objective) -> SetUps:
        done: Plan = {}
        for players, rough in progress.steps(plan.items()):
            tried = [self.polish(rough, objective, done)]
            if rough.is_in_range and not tried[0].is_in_range:
                again = self.fitted(done | {players: tried[0]}, players, self.workers)
                tried.append(self.polish(again, objective, done))
            done[players] = min(tried, key=lambda each: each.loss)
        return set_ups_of(done)

    def polish(self, rough: Attempt, objective: Objective, earlier: Plan) -> Attempt:
        best = self.settled(rough.leveller, objective, earlier, FINE, self.workers)
        return self.judged(rough.leveller, best, earlier)

    def settled(
        self,
        leveller: Leveller,
        objective: Objective,
        earlier: Plan,
        looks: Sequence[Look],
        workers: int,
    ) -> Levelled:
        """Each look at what seems best corrects the strengths that it was chosen by."""
        last = [each.picks for each in earlier.values()][-1:]
        kits = [own for own in leveller.kits if isinstance(own, EditionKits)]
        prices = [
            costs(objective, own, [picks[at] for picks in last]) for at, own in enumerate(kits)
        ]

        def best(caution: float) -> Levelled:
            for bid in objective.bids:
                found = leveller.best([bid * price for price in prices], self.least, caution)
                if not self.excess(leveller.with_kits(found.picks)):
                    break
            return found

        for share, caution in progress.steps(looks):
            picks = best(caution).picks
            games = self.scaled(share * LOOK[leveller.players])
            leveller.look_at(picks, games, workers)
        return best(caution=looks[-1][1])


def set_ups_of(plan: Plan) -> SetUps:
    return {players: attempt.rules for players, attempt in plan.items()}


def loss_of(plan: Plan) -> float:
    return sum(attempt.loss for attempt in plan.values())


def costs(objective: Objective, kits: EditionKits, last: list[int]) -> Array:
    """By kit. At a larger table, differing from the last table's kit counts too."""
    changes = kits.lengths.astype(float)
    for kit in last:
        changes += 0.4 * (kits.values != kits.values[kit]).sum(axis=1)
    dear = objective.change * (changes + 0.1 * kits.upheavals) + objective.burden * kits.is_a_burden
    return np.asarray(dear + 1000 * kits.is_pointless)


def kind_of(frame: Rules) -> tuple[object, ...]:
    return tuple(getattr(frame, key) for key in SAME_AT_EVERY_TABLE)


def kinds_of_radiation(framer: Framer) -> Iterator[tuple[object, ...]]:
    return product(*(framer.stops.get(k, [getattr(framer.start, k)]) for k in SAME_AT_EVERY_TABLE))


def with_radiation(framer: Framer, kind: tuple[object, ...], evaluation: Evaluation) -> float:
    return framer.loss(evaluation) + 3 * A_MISS * (kind_of(evaluation.rules) != kind)
