"""Learning to choose under any rules, by an evolution strategy.

Each deal is played twice, with the learner's weights nudged at random one way and then the other,
against a habit or itself. A weight moves once the nudges give clear evidence for it. Work is
counted and never timed, and every sum is of whole numbers, so all machines learn the same.
"""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine import progress
from engine.columns import Array, Columns
from engine.kernel.calls import call
from engine.kernel.encoding import encode
from engine.kernel.policy.habits import HABITS, Weights, as_policies
from engine.rules.effects import in_force
from engine.rules.rules import Rules

__all__ = ["HABITS", "Weights", "learn"]

# Any change here changes games: raise `EXPERT_VERSION` with it.
SEED = 0x1EA54
ROUNDS = 40
WORK = 7 * 10**9  # about as many nanoseconds of one core
FEWEST_DEALS, MOST_DEALS = 16, 4000  # in a round
LONGEST = 3000  # turns, after which a practice game counts as a draw
NUDGE = 64
STEP = 20  # of a weight, for each standard error of evidence
WEIGHTS = len(HABITS["random"])
THREADS = os.cpu_count() or 1


@dataclass
class Practice:
    """The learner takes each seat in turn, and one rival has all the others."""

    rules: Rules
    threads: ThreadPoolExecutor
    work_left: float = WORK
    work_a_game: float = WORK

    def deals_for(self, rounds: int) -> int:
        affordable = self.work_left / rounds / (2 * self.work_a_game)
        return int(min(max(affordable, FEWEST_DEALS), MOST_DEALS))

    def scores(self, learners: Weights, rivals: Weights, first: int) -> Array:
        """1 for a draw, and as many as there are players for a win."""
        games, players = len(learners), self.rules.players
        seats = np.arange(first, first + games) % players
        seated = np.repeat(rivals[:, np.newaxis], players, axis=1)
        seated[np.arange(games), seats] = learners
        shards = np.array_split(np.arange(games), min(games, 2 * THREADS))
        tallies = np.concatenate([*self.threads.map(partial(self.play, seated, first), shards)])
        work = work_of(self.rules, games, int(tallies["flips"].sum()))
        self.work_left, self.work_a_game = self.work_left - work, work / games
        winners = Columns(self.rules, tallies, [])["winner"].astype(int)
        return np.where(winners == 0, 1, players * (winners == seats + 1))

    def play(self, seated: Weights, first: int, places: Array) -> Array:
        games = range(first + places[0], first + places[-1] + 1)
        return call(self.new_state, games, policies=as_policies(seated[places]))[1].tallies

    def new_state(self) -> Array:
        state = encode(self.rules, None)
        state["seed"], state["takes_fast_paths"] = SEED, True
        state["rules"]["give_up_after"] = min(self.rules.give_up_after, LONGEST)
        return state


def work_of(rules: Rules, games: int, flips: int) -> int:
    """Roughly, from measurements. A card takes longer to weigh if there is more to go by."""
    effects, sees = len(in_force(rules.effects)), rules.showing == "in_turn"
    a_card = 15 + 25 * sees + 25 * bool(effects) + 10 * effects
    a_seat = 40 + 20 * effects + 150 * rules.mad + a_card * min(rules.choose_from, 13)
    return 6000 * games + flips * rules.players * a_seat


def learn(rules: Rules) -> Weights:
    weights, evidence = np.zeros(WEIGHTS, np.int16), np.zeros(WEIGHTS)
    luck, threats = np.random.PCG64(SEED), np.ones(len(HABITS) + 1, int)
    with ThreadPoolExecutor(THREADS, "warlab") as threads:
        practice = Practice(rules, threads)
        for done in range(ROUNDS):
            deals, first = practice.deals_for(ROUNDS - done), done * MOST_DEALS
            nudges = coin_tosses(luck, deals)
            places = shared_out(deals, threats)
            rivals = np.vstack([*HABITS.values(), weights])[places]
            one = practice.scores(weights + NUDGE * nudges, rivals, first)
            other = practice.scores(weights - NUDGE * nudges, rivals, first)
            evidence += standard_scores(one - other, nudges)
            weights = (STEP * beyond(evidence, np.sqrt(done + 1))).astype(np.int16)
            threats = threats_of(places, one + other, rules.players)
            progress.report(done + 1, ROUNDS)
    return weights


def coin_tosses(luck: np.random.PCG64, deals: int) -> Weights:
    """1 or -1 for each weight. NumPy promises the same raw bits in every version."""
    return (luck.random_raw((deals, WEIGHTS)) >> 63).astype(np.int16) * 2 - 1


def shared_out(deals: int, threats: Array) -> Array:
    """The rival in each deal."""
    return np.searchsorted(deals * np.cumsum(threats) // threats.sum(), np.arange(deals), "right")


def threats_of(rivals: Array, scores: Array, players: int) -> Array:
    """The rivals that it does worst against get most of the next round."""
    pairs, totals = (np.bincount(rivals, each, len(HABITS) + 1) for each in (None, scores))
    lost = 1 - (totals + 2) / (2 * players * (pairs + 1))
    return (10 + 100 * lost * lost).astype(int)


def standard_scores(gains: Array, nudges: Weights) -> Array:
    """For each weight, how far its nudges went with the gains, in standard errors."""
    return np.asarray(gains @ nudges / np.sqrt(max(1, int(gains @ gains))))


def beyond(evidence: Array, noise: float) -> Array:
    """Soft thresholding, as in regularised dual averaging (Xiao, 2010), keeps idle weights at 0."""
    return np.asarray(np.sign(evidence) * np.maximum(0, np.abs(evidence) - noise))
