"""Learning to choose under any rules: an evolution strategy, and a check against the habits.

Work is counted and never timed, and sums are of whole numbers, so all machines learn the same.
Any change here or in `practice.py` changes games: raise `EXPERT_VERSION` with it.
"""

from itertools import combinations_with_replacement

import numpy as np

from engine import progress, threads
from engine.columns import Array
from engine.kernel.policy.habits import HABITS, Weights, two_line_rule, with_offers_of
from engine.limits import REPERTOIRE
from engine.practice import EVEN, SEED, Practice
from engine.rules.rules import Rules

__all__ = ["HABITS", "Weights", "habits_in", "learn"]

WORK = 6 * 10**9
ROUNDS = 40
OF_A_MATCH = 0.025  # the share of that work
NUDGE = 64
STEP = 20  # of a weight, for each standard error of evidence
WEIGHTS = len(HABITS["random"])


def learn(rules: Rules) -> Weights:
    """A repertoire of policies, of which a seat takes one at random for each game."""
    with threads.pool(threads.allowed()) as pool:
        practice = Practice(rules, pool)
        with progress.step(0.85):
            weights = evolve(practice)
        return repertoire(practice, weights)


def evolve(practice: Practice) -> Weights:
    """Each deal is played twice, with the weights nudged at random one way and then the other."""
    weights, evidence = np.zeros(WEIGHTS, np.int16), np.zeros(WEIGHTS)
    rng, others = np.random.PCG64(SEED), sparring_partners(practice.rules)
    threats = np.ones(len(others) + 1, int)
    for done in range(ROUNDS):
        deals = practice.deals((WORK - practice.work_done) / (ROUNDS - done) / 2)
        nudges, places = coin_tosses(rng, len(deals)), shared_out(len(deals), threats)
        rivals = np.vstack([*others, weights])[places]
        one = practice.scores(weights + NUDGE * nudges, rivals, deals, hints=True)
        other = practice.scores(weights - NUDGE * nudges, rivals, deals, hints=True)
        evidence += standard_scores(one - other, nudges)
        weights = (STEP * beyond(evidence, np.sqrt(done + 1))).astype(np.int16)
        threats = threats_of(places, len(threats), one + other, 2 * EVEN * practice.rules.players)
        progress.report(done + 1, ROUNDS)
    return weights


def habits_in(rules: Rules) -> list[str]:
    """Those that differ under these rules. With no card to see, just enough is the weakest."""
    if rules.choose_from == 1:
        return ["random", "weakest"]
    return [habit for habit in HABITS if habit != "just_enough" or rules.showing == "in_turn"]


def sparring_partners(rules: Rules) -> list[Weights]:
    """The habits, and what most people soon find: saving the strongest card for a war."""
    habits = habits_in(rules)
    savers = {"weakest", "just_enough"} if "strongest" in habits else set()
    saving = [two_line_rule(habit, "strongest") for habit in habits if habit in savers]
    return [*(HABITS[habit] for habit in habits), *saving]


def coin_tosses(rng: np.random.PCG64, deals: int) -> Weights:
    """1 or -1 for each weight. NumPy promises the same raw bits in every version."""
    return (rng.random_raw((deals, WEIGHTS)) >> 63).astype(np.int16) * 2 - 1


def shared_out(deals: int, threats: Array) -> Array:
    """The rival in each deal: a sparring partner, or last, the learner itself."""
    return np.searchsorted(deals * np.cumsum(threats) // threats.sum(), np.arange(deals), "right")


def threats_of(rivals: Array, count: int, scores: Array, best: int) -> Array:
    """The rivals that it wins least against get most of the next round."""
    deals, won = (np.bincount(rivals, each, count) for each in (None, scores))
    lost = 1 - (won / best + 0.5) / (deals + 1)
    return np.asarray(10 + 100 * lost * lost, int)


def standard_scores(gains: Array, nudges: Weights) -> Array:
    """For each weight, how far its nudges went with the gains, in standard errors."""
    return np.asarray(gains @ nudges / np.sqrt(max(1, int(gains @ gains))))


def beyond(evidence: Array, noise: float) -> Array:
    """Soft thresholding, as in regularised dual averaging (Xiao, 2010), keeps idle weights at 0."""
    return np.asarray(np.sign(evidence) * np.maximum(0, np.abs(evidence) - noise))


def repertoire(practice: Practice, weights: Weights) -> Weights:
    """What it learnt, unless a habit may beat that.

    Habits can beat each other in a ring, as in rock, paper, scissors. It then mixes them with its
    own play, so as to do best against whichever is worst for it.
    """
    deals = practice.deals(OF_A_MATCH * WORK / practice.rules.players)
    own = margins(practice, weights, deals)
    if own.min() >= 0 or practice.rules.choose_from == 1:
        return np.tile(weights, (REPERTOIRE, 1))
    habits = [with_offers_of(weights, HABITS[habit]) for habit in habits_in(practice.rules)]
    table = np.array([own, *(margins(practice, each, deals) for each in progress.steps(habits))])
    mixes = np.array([*combinations_with_replacement(range(len(table)), REPERTOIRE)])
    best = mixes[table[mixes].sum(axis=1).min(axis=1).argmax()]
    return np.asarray(np.array([weights, *habits])[best], np.int16)


def margins(practice: Practice, weights: Weights, deals: range) -> Array:
    """Against each habit, less a standard error.

    It plays every deal from every seat, so play that is the same as a habit's makes exactly 0.
    """
    shifts, rivals = range(practice.rules.players), habits_in(practice.rules)
    scores = [[practice.scores(weights, HABITS[h], deals, s) for s in shifts] for h in rivals]
    gains = np.sum(np.array(scores) - EVEN, axis=1)
    return np.asarray(gains.sum(axis=1) - np.sqrt((gains * gains).sum(axis=1)), int)
