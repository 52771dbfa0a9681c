"""Patches for two players: play some, learn from them, look for better, and play those."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

import numpy as np

from engine import progress, threads
from engine.batch import play_batch
from pipelines.experts import Expert
from pipelines.features.patch.annealing import Imbalance, anneal, length_of
from pipelines.features.patch.surrogate import Pairing, Surrogate, pairings
from pipelines.lineups import play_lineup, seated
from pipelines.search.halving import Round, Search
from pipelines.search.loadouts import Loadouts, Picks, changes_of
from pipelines.search.space import Changes, patched
from pipelines.store.workers import each_of

Probe = tuple[Pairing, tuple[int, int]]
Shortlists = dict[int, list[tuple[Picks, Imbalance]]]  # by length, the best first

SURVEY, SURVEY_GAMES = 70, 400  # random loadouts for each pairing, and games of each
ITERATIONS = 8
CLOSE_LOOK, GLANCE = 2400, 400  # games a pairing, at patches near the target and at the others
AUDIT = (Round(2000, 1), Round(12_000, 1))
AUDITS = 3
SAFE = 0.85  # of what the target allows, so that fresh games bear the search out
WORTH_A_CHANGE = 0.97  # of the loss, where the target is out of reach
USUAL_FLIPS = 60  # in a game, up to which all these are played in full


class DuelSearch:
    def __init__(self, loadouts: list[Loadouts], seed: int, expert: Expert) -> None:
        self.loadouts, self.seed, self.expert = loadouts, seed, expert
        self.surrogate, self.random = Surrogate(self.loadouts), np.random.default_rng(self.seed)
        self.candidates: set[Picks] = {(0,) * len(self.loadouts)}
        self.search = Search(self.audit)
        # Patches that give two countries the same loadouts share that pairing's games.
        self.audited_lead = cache(self.play_lead)
        flips = play_batch(loadouts[0].rules, self.seed, range(200)).columns["flips"].mean()
        self.effort = min(1, USUAL_FLIPS / max(float(flips), 1))

    def best_of_each_length(self) -> list[Changes]:
        with progress.step(0.15):
            self.observe(dict.fromkeys(self.survey(), SURVEY_GAMES))
        for _ in range(ITERATIONS):
            with progress.step(0.7 / ITERATIONS):
                self.observe(self.probes(self.shortlists()))
        shortlists = self.shortlists()
        best = self.settle(shortlists)
        longest = length_of(self.loadouts, best)
        shorter = [each[0][0] for length, each in shortlists.items() if length < longest]
        return [changes_of(self.loadouts, picks) for picks in (*shorter, best)]

    def survey(self) -> Iterator[Probe]:
        """Loadouts at random, those with fewer changes more often."""
        for pairing in pairings(self.loadouts):
            one, other = (self.random_picks(self.loadouts[country]) for country in pairing)
            for chosen in [(0, 0), *zip(one, other, strict=True)]:
                if self.surrogate.playable[pairing][chosen]:
                    yield pairing, chosen

    def random_picks(self, own: Loadouts) -> list[int]:
        weights = 0.7**own.lengths / np.bincount(own.lengths)[own.lengths]
        return list(self.random.choice(len(weights), SURVEY, p=weights / weights.sum()).tolist())

    def wins(self, probe: Probe, seed: int, games: int) -> tuple[int, int]:
        """Each side's, with half the games from either seat."""
        sides = [self.loadouts[country] for country in probe[0]]
        rules = patched(sides[0].rules, changes_of(sides, probe[1]))
        lineup, each = tuple(own.country for own in sides), math.ceil(games * self.effort / 2)
        home = play_lineup(seated(rules, lineup), seed, each, self.expert).wins
        away = play_lineup(seated(rules, lineup[::-1]), seed, each, self.expert).wins
        return home[0] + away[1], home[1] + away[0]

    def observe(self, probes: dict[Probe, int]) -> None:
        """On new deals each time, so that the surrogate can average their luck away."""
        seed = int(self.random.integers(2**40))

        def play(job: tuple[int, Probe]) -> tuple[int, int]:
            number, probe = job
            return self.wins(probe, seed + number, probes[probe])

        results = each_of(list(enumerate(probes)), play, threads.allowed())
        for probe, wins in zip(probes, results, strict=True):
            self.surrogate.learn(*probe, wins)

    def shortlists(self) -> Shortlists:
        leads, found = self.surrogate.leads(), defaultdict(list)
        for picks in sorted(self.candidates | anneal(self.loadouts, leads, self.random)):
            guess = Imbalance.of(self.loadouts, picks, lambda at, chosen: leads[at][chosen])
            found[length_of(self.loadouts, picks)].append((picks, guess))
        best = {n: sorted(found[n], key=lambda each: loss(each[1]))[:3] for n in sorted(found)}
        self.candidates = {picks for each in best.values() for picks, _ in each}
        return best

    def probes(self, shortlists: Shortlists) -> dict[Probe, int]:
        """Most games go to the patches of about the length that will be chosen."""
        enough = length_needed(shortlists)
        probes: dict[Probe, int] = {}
        for length, shortlist in shortlists.items():
            is_near = abs(length - enough) <= 1
            for picks, _ in shortlist[: 2 if is_near else 1]:
                for one, other in pairings(self.loadouts):
                    probe = ((one, other), (picks[one], picks[other]))
                    probes[probe] = max(probes.get(probe, 0), CLOSE_LOOK if is_near else GLANCE)
        return probes

    def play_lead(self, probe: Probe, games: int) -> float:
        won, lost = self.wins(probe, self.seed, games)
        return (won - lost) / (2 * (won + lost) or 1)

    def audit(self, picks: Picks, games: int) -> Imbalance:
        return Imbalance.of(self.loadouts, picks, lambda *probe: self.audited_lead(probe, games))

    def settle(self, shortlists: Shortlists) -> Picks:
        """The shortest that really meets the target, or else the one that comes nearest."""
        lengths = [n for n in shortlists if n >= length_needed(shortlists)][:AUDITS]
        audited = {}
        for length in progress.steps(lengths):
            rivals = [picks for picks, _ in shortlists[length]]
            (best,) = self.search.halve(rivals, AUDIT, [loss])
            audited[best] = self.search.trial(best, AUDIT[-1].games).worst
            if audited[best] <= SAFE or shortlists[length][0][1].worst > 1:
                break
        return min(audited, key=audited.__getitem__)


def loss(imbalance: Imbalance) -> float:
    return imbalance.overall + (imbalance.worst > SAFE)


def length_needed(shortlists: Shortlists) -> int:
    """To meet the target or, if nothing does, to get about as near as any patch can."""
    best = {length: shortlist[0][1] for length, shortlist in shortlists.items()}
    nearest = min(each.overall for each in best.values())
    meeting = [length for length, each in best.items() if each.worst <= SAFE]
    return min(
        meeting or [n for n, each in best.items() if WORTH_A_CHANGE * each.overall <= nearest]
    )
