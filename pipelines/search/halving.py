"""Successive halving on shared seeds, and climbing by it.

The winner of a search has been lucky as well as good, so its score is never reported.
"""

import hashlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from engine import progress, threads
from pipelines.store.workers import each_of

Candidate = TypeVar("Candidate", bound=Hashable)
Trial = TypeVar("Trial")


class Round(NamedTuple):
    games: int
    kept: int  # for each goal


def private_seed(seed: int, purpose: str = "search") -> int:
    """One that results are never reported on."""
    return int.from_bytes(hashlib.sha256(f"{purpose} {seed}".encode()).digest()[:8])


@dataclass
class Search(Generic[Candidate, Trial]):
    """A goal turns a trial into a loss. Each keeps its own best, so several can share a search."""

    play: Callable[[Candidate, int], Trial]
    workers: int = field(default_factory=threads.allowed)
    trials: dict[tuple[Candidate, int], Trial] = field(default_factory=dict)

    def trial(self, candidate: Candidate, games: int) -> Trial:
        if (candidate, games) not in self.trials:
            self.trials[candidate, games] = self.play(candidate, games)
        return self.trials[candidate, games]

    def halve(
        self,
        candidates: Iterable[Candidate],
        rounds: Sequence[Round],
        goals: Sequence[Callable[[Trial], float]],
    ) -> list[Candidate]:
        """Plays ever fewer of them ever more games. The first goal's best come first."""
        left = list(dict.fromkeys(candidates))
        for games, kept in progress.steps(rounds):
            trials = self.play_all(left, games)
            rankings = (sorted(trials, key=by_loss(goal, trials))[:kept] for goal in goals)
            left = list(dict.fromkeys(each for ranking in rankings for each in ranking))
        return left

    def play_all(self, candidates: Sequence[Candidate], games: int) -> dict[Candidate, Trial]:
        trials = each_of(candidates, lambda each: self.trial(each, games), self.workers)
        return dict(zip(candidates, trials, strict=True))

    def climb(
        self,
        beam: list[Candidate],
        neighbours: Callable[[Candidate], Iterable[Candidate]],
        steps: int,
        rounds: Sequence[Round],
        goals: Sequence[Callable[[Trial], float]],
    ) -> list[Candidate]:
        """Sets the beam against its neighbours, until none is better or the steps run out."""
        for _ in progress.steps(range(steps)):
            nearby = (each for candidate in beam for each in neighbours(candidate))
            rivals = self.halve(nearby, rounds[:-1], goals)
            beam, before = self.halve([*beam, *rivals], rounds[-1:], goals), beam
            if set(beam) == set(before):
                break
        return beam


def by_loss(
    goal: Callable[[Trial], float], trials: dict[Candidate, Trial]
) -> Callable[[Candidate], float]:
    return lambda candidate: goal(trials[candidate])
