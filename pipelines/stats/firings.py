"""How often invented rules fire, and which of them keep games from ending."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from engine import Effect, Rules, RulesError, progress
from engine.batch import play_batch
from engine.columns import OUTCOMES
from engine.rules.effects import in_force
from pipelines.experts import Expert, expert_of
from pipelines.stats import intervals
from pipelines.stats.intervals import Estimate
from pipelines.stats.quantities import Among, fired
from pipelines.stats.summary import Culprit, Sample, Summary
from pipelines.store.shards import cut

ENOUGH_WITHOUT_AN_END = 30  # games, to see whether they still have none without a rule
FEWEST_TRIED, MOST_TRIED = 200, 4000  # games
LEFT_OVER = 0.25  # of the games without an end, for a rule to be named as their cause


@dataclass(frozen=True)
class Firings:
    number: int
    effect: Effect
    a_game: Estimate  # of the games that ended
    games: Estimate  # the share of all games in which it fired at all

    @property
    def figures(self) -> dict[str, Estimate]:
        """By their keys as measures."""
        return {f"fired_{self.number}": self.a_game, f"games_fired_{self.number}": self.games}


def firings(run: Sample) -> list[Firings]:
    return [
        Firings(
            number,
            effect,
            run.of(fired(number, Among.ENDED)).mean(),
            run.of(fired(number, Among.ALL)).share_from(1),
        )
        for number, effect in in_force(run.rules.effects).items()
    ]


def culprits_in(run: Summary) -> tuple[Culprit, ...]:
    """Each rule without which nearly all its games would end, or else all its rules together."""
    numbers, rate = tuple(in_force(run.rules.effects)), run.rate("endless", "unfinished")
    if not (numbers and rate.value):
        return ()
    found = tuple(each for n in progress.steps(numbers) for each in blamed(run, (n,), rate))
    return found if found or len(numbers) == 1 else blamed(run, numbers, rate)


def blamed(run: Summary, numbers: tuple[int, ...], rate: Estimate) -> tuple[Culprit, ...]:
    """The run's own expert screens, so that one learns only the rules that look guilty."""
    found = tried_without(run, numbers, rate, expert := expert_of(run.rules))
    return tried_without(run, numbers, rate, None) if found and expert is not None else found


def tried_without(
    run: Summary, numbers: tuple[int, ...], rate: Estimate, expert: Expert
) -> tuple[Culprit, ...]:
    """Games without an end are slow to play, so it stops once it has seen too many."""
    with suppress(RulesError):  # a game for points can't be played without any
        rules = switched_off(run.rules, numbers)
        games = min(max(FEWEST_TRIED, math.ceil(ENOUGH_WITHOUT_AN_END / rate.value)), MOST_TRIED)
        stuck = 0
        for some in cut(range(games), games // 10):
            outcomes = play_batch(rules, run.seed, some, expert=expert).columns["outcome"]
            stuck += int(np.count_nonzero(outcomes > OUTCOMES.index("draw")))
            progress.report(some.stop, games)
            if stuck > LEFT_OVER * rate.value * games:
                return ()
        if intervals.share(stuck, games).differs_from(rate):
            return (Culprit(numbers, stuck, games),)
    return ()


def switched_off(rules: Rules, numbers: tuple[int, ...]) -> Rules:
    effects = enumerate(rules.effects, start=1)
    return rules.change(
        effects=[e.change(enabled=False) if n in numbers else e for n, e in effects]
    )
