"""Editions with countries. For each size of table it seeks a base, which is the rules apart from
the countries' powers, and then powers that are level under it.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import TypeVar

import numpy as np

from engine import Rules, progress, threads
from engine.columns import Array
from pipelines.experts import expert_of
from pipelines.features.editions.edition import changed_parameters
from pipelines.features.editions.loadouts import EditionLoadouts, loadouts_of
from pipelines.features.editions.question import Question
from pipelines.features.editions.settings import (
    A_MISS,
    SAME_AT_EVERY_TABLE,
    Evaluation,
    SettingsSearch,
    SetUps,
    carried_to,
)
from pipelines.search.halving import private_seed
from pipelines.search.levelling import Levelled, Leveller
from pipelines.search.loadouts import Picks
from pipelines.search.space import patched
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
    """A base whose powers have been roughly levelled."""

    leveller: Leveller
    picks: Picks
    loss: float  # in changes
    is_in_range: bool  # of minutes

    @property
    def rules(self) -> Rules:
        return self.leveller.with_picks(self.picks)


Job = TypeVar("Job")
Plan = dict[int, Attempt]  # by players
Look = tuple[float, float]  # its share of `LOOK`, and the caution that its loadouts are chosen with

BALANCED = Objective("Middle way", 1.2, 8)
EVEN = Objective("Most even", 0.03, 0.25)
FEWEST = Objective("Fewest changes", 12, 100, bids=(1, 2, 3, 5, 8, 16))
OBJECTIVES = (BALANCED, EVEN, FEWEST)
SURVEY = {2: 20_000, 3: 14_000, 4: 11_000}
LOOK = {2: 14_000, 3: 8400, 4: 5600}
ROUGH = ((0.4, 0), (0.4, 0), (0.5, 0), (0.6, 0.1))
FINE = ((1, 0), (1, 0), (1, 0.1), (1.5, 0.2), (2, 0.4), (2, 0.7), (3, 1), (3, 1))
PLANS = 4  # that go on to the larger tables
TRIES, SLIM_MARGIN = 3, 0.12
GLANCE = 700
POWER_MARGIN = 0.15  # in log odds
PAST_THE_MOST = 3  # the loss for each change over the goal


class Planner:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.levellers: dict[Rules, Leveller] = {}  # by base
        wins = question.goals.powers_win
        self.least = math.log(wins / (1 - wins)) + POWER_MARGIN

    def first_bases(self) -> list[Rules]:
        """For the smallest table, one with each kind of radiation. The best is first."""
        start = self.question.rules_for(self.question.tables[0])
        seeker = SettingsSearch(self.question, start)
        kinds = product(*map(seeker.values_of, SAME_AT_EVERY_TABLE))

        def loss_with(kind: tuple[object, ...], evaluation: Evaluation) -> float:
            return seeker.loss(evaluation) + 3 * A_MISS * (kind_of(evaluation.rules) != kind)

        bases = seeker.best([partial(loss_with, kind) for kind in kinds], 1)
        by_kind: dict[tuple[object, ...], Rules] = {}
        for base in sorted(bases, key=lambda f: seeker.loss(seeker.search.trial(f, GLANCE))):
            by_kind.setdefault(kind_of(base), base)
        return list(by_kind.values())

    def side_by_side(self, jobs: Sequence[Job], work: Callable[[Job], Plan]) -> list[Plan]:
        """The best first. The jobs share the threads."""
        each_with_a_share = threads.limited_to(max(1, threads.allowed() // len(jobs)))(work)
        plans = each_of(jobs, each_with_a_share, threads.allowed())
        return sorted(plans, key=lambda plan: sum(attempt.loss for attempt in plan.values()))

    def begun(self, bases: list[Rules]) -> list[Plan]:
        return self.side_by_side(bases, lambda base: {base.players: self.attempt(base, {})})[:PLANS]

    def extended(self, plans: list[Plan], players: int) -> list[Plan]:
        expert_of(self.question.rules_for(players))  # now, while it has every thread
        return self.side_by_side(plans, lambda plan: plan | {players: self.fitted(plan, players)})

    def fitted(self, plan: Plan, players: int) -> Attempt:
        """Powers change a game's length, so a base is sought again if level ones spoil it."""
        earlier = {size: each for size, each in plan.items() if size != players}
        tried = [plan[players]] if players in plan else []
        while len(tried) < TRIES and not any(each.is_in_range for each in tried):
            start = tried[-1].rules if tried else self.start(players, plan)
            seeker = SettingsSearch(self.question, start, SAME_AT_EVERY_TABLE)
            with progress.step(0.6):
                found = seeker.closely_best()
            base = patched(seeker.written, ((p, p.value_in(found)) for p in seeker.parameters))
            tried.append(self.attempt(base, earlier))
        return min(tried, key=lambda each: each.loss)

    def start(self, players: int, so_far: Plan) -> Rules:
        return carried_to(players, set_ups_of(so_far), self.question)

    def attempt(self, base: Rules, earlier: Plan) -> Attempt:
        with progress.step(0.4):
            leveller = self.surveyed(base)
        best = self.settled(leveller, BALANCED, earlier, ROUGH)
        return self.judged(leveller, best, earlier)

    def judged(self, leveller: Leveller, best: Levelled, earlier: Plan) -> Attempt:
        rules = leveller.with_picks(best.picks)
        seeker = SettingsSearch(self.question, self.start(rules.players, earlier))
        evaluation = seeker.evaluation(rules, seeker.close_look)
        is_in_range = seeker.off_length(evaluation.typical[0], SLIM_MARGIN) == 0
        loss = seeker.loss(evaluation) + best.loss + A_MISS * (not is_in_range)
        return Attempt(leveller, best.picks, loss + PAST_THE_MOST * self.excess(rules), is_in_range)

    def excess(self, rules: Rules) -> int:
        """Of changes, over the goal."""
        changes = changed_parameters(self.question.as_written(rules.players), rules)
        return max(0, len(changes) - self.question.goals.most_changes)

    def surveyed(self, base: Rules) -> Leveller:
        if base not in self.levellers:
            loadouts = loadouts_of(base, self.question.locked)
            within = self.question.goals.within(base.players)
            expert = expert_of(self.question.rules_for(base.players))
            leveller = Leveller(
                loadouts, within, private_seed(self.question.seed, "powers"), expert
            )
            leveller.survey(self.scaled(SURVEY[base.players]))
            self.levellers[base] = leveller
        return self.levellers[base]

    def scaled(self, games: float) -> int:
        return math.ceil(self.question.share_of_games * games)

    def polished(self, plan: Plan, objective: Objective) -> SetUps:
        done: Plan = {}
        for players, rough in progress.steps(plan.items()):
            tried = [self.polish(rough, objective, done)]
            if rough.is_in_range and not tried[0].is_in_range:
                again = self.fitted(done | {players: tried[0]}, players)
                tried.append(self.polish(again, objective, done))
            done[players] = min(tried, key=lambda each: each.loss)
        return set_ups_of(done)

    def polish(self, rough: Attempt, objective: Objective, earlier: Plan) -> Attempt:
        best = self.settled(rough.leveller, objective, earlier, FINE)
        return self.judged(rough.leveller, best, earlier)

    def settled(
        self, leveller: Leveller, objective: Objective, earlier: Plan, looks: Sequence[Look]
    ) -> Levelled:
        """Each look at what seems best corrects the strengths that it was chosen by."""
        last = [each.picks for each in earlier.values()][-1:]
        loadouts = [own for own in leveller.loadouts if isinstance(own, EditionLoadouts)]
        prices = [
            costs(objective, own, [picks[at] for picks in last]) for at, own in enumerate(loadouts)
        ]

        def best(caution: float) -> Levelled:
            for bid in objective.bids:
                found = leveller.best([bid * price for price in prices], self.least, caution)
                if not self.excess(leveller.with_picks(found.picks)):
                    break
            return found

        for share, caution in progress.steps(looks):
            picks = best(caution).picks
            games = self.scaled(share * LOOK[leveller.players])
            leveller.look_at(picks, games)
        return best(caution=looks[-1][1])


def set_ups_of(plan: Plan) -> SetUps:
    return {players: attempt.rules for players, attempt in plan.items()}


def costs(objective: Objective, loadouts: EditionLoadouts, last: list[int]) -> Array:
    """By loadout. At a larger table, differing from the last table's loadout counts too."""
    changes = loadouts.lengths.astype(float)
    for pick in last:
        changes += 0.4 * (loadouts.values != loadouts.values[pick]).sum(axis=1)
    price = objective.change * (changes + 0.1 * loadouts.distances)
    return np.asarray(
        price + objective.burden * loadouts.is_a_burden + 1000 * loadouts.is_pointless
    )


def kind_of(base: Rules) -> tuple[object, ...]:
    return tuple(getattr(base, key) for key in SAME_AT_EVERY_TABLE)
