"""The fewest, smallest changes to the countries that make them even.

The search adds one change at a time, so it also finds the best patch of each length on the way.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from engine import InputError, RulesError, Variant
from engine.batch import LARGEST_SEED, checked, play_batch
from engine.dials import Dial
from engine.variant import LONGEST_NAME
from pipelines.balance.findings import standings_data
from pipelines.balance.lineups import (
    COUNTRIES,
    at_a_table_of,
    play_lineup,
    require_countries,
    seated,
)
from pipelines.balance.standings import (
    AVERAGE_WITHIN,
    PAIRING_WITHIN,
    PAIRINGS,
    Standings,
    play_standings,
)
from pipelines.runs.shards import checked_workers
from pipelines.runs.workers import Progress, part_of, unwatched
from pipelines.search.levers import levers, patch_note, stops
from pipelines.search.routine import Round, Search, held, private_seed

Changes = tuple[tuple[Dial, int], ...]  # in the levers' order

ADDING = (Round(500, 40), Round(2500, 10), Round(10_000, 3))
RETUNING = (Round(2500, 8), Round(10_000, 3))
AUDIT = 40_000
CONFIRMATION = 20_000  # games a pairing, for what is reported
LONGEST_PATCH = 14
USUAL_LENGTH = 9  # of a patch, for the progress bar
SAFE = 0.85  # of what the target allows, so that fresh games bear the search out
USUAL_FLIPS = 60  # in a game, up to which the rounds are played in full


@dataclass(frozen=True)
class Step:
    variant: Variant
    notes: list[str]
    standings: Standings  # on games that the search never saw


@dataclass(frozen=True)
class Patch:
    steps: list[Step]  # the best found with no change, one change, two…
    games: int  # for each pairing
    locked: frozenset[Dial]

    @property
    def best(self) -> Step:
        return self.steps[-1]


@dataclass(frozen=True)
class Imbalance:
    """1 is as far from even as the target allows."""

    worst: float
    overall: float
    upheaval: float  # how far the levers were moved


def loss(trial: Imbalance) -> float:
    return trial.overall * (1 + 0.02 * trial.upheaval)


class Patcher:
    def __init__(self, table: Variant, locked: frozenset[Dial], seed: int, workers: int) -> None:
        self.rules, self.seed = table.rules, private_seed(seed)
        self.stops = {
            each: stops(each, self.rules) for each in levers(self.rules) if each not in locked
        }
        self.search = Search(self.imbalance, workers)
        # A change to one country leaves the pairings of the others as they were.
        self.share = lru_cache(maxsize=None)(self.play_pairing)
        flips = play_batch(self.rules, self.seed, range(200)).tallies["flips"].mean()
        self.effort = min(1, USUAL_FLIPS / max(float(flips), 1))

    def rounds(self, rounds: tuple[Round, ...]) -> list[Round]:
        return [Round(math.ceil(games * self.effort), kept) for games, kept in rounds]

    def play_pairing(self, pairing: tuple[str, str], changes: Changes, games: int) -> float:
        """The first country's share of the wins. Rules that can't be dealt are as bad as any."""
        with suppress(RulesError):
            rules = self.rules.change(**{lever.key: value for lever, value in changes})
            home, away = (
                play_lineup(seated(rules, lineup), self.seed, games // 2 + 1).wins
                for lineup in (pairing, pairing[::-1])
            )
            return (home[0] + away[1]) / (sum(home + away) or 1)
        return math.inf

    def imbalance(self, changes: Changes, games: int) -> Imbalance:
        leads = np.zeros((len(COUNTRIES), len(COUNTRIES)))
        for pairing in PAIRINGS:
            own = tuple(change for change in changes if change[0].country in pairing)
            one, other = map(COUNTRIES.index, pairing)
            leads[one, other] = min(self.share(pairing, own, games) - 0.5, 9)
        averages = (leads - leads.T).sum(axis=1) / (len(COUNTRIES) - 1)
        gaps = np.abs(np.append(averages / AVERAGE_WITHIN, leads / PAIRING_WITHIN))
        upheaval = sum(self.distance(lever, value) for lever, value in changes)
        return Imbalance(float(gaps.max()), float(np.linalg.norm(gaps, 3)), upheaval)

    def distance(self, lever: Dial, value: int) -> float:
        values = self.stops[lever]
        return abs(values.index(value) - values.index(lever.value_in(self.rules))) / len(values)

    def turned(self, changes: Changes, lever: Dial) -> Iterator[Changes]:
        for value in self.stops[lever]:
            if value != lever.value_in(self.rules):
                settings = dict(changes) | {lever: value}
                yield tuple((each, settings[each]) for each in self.stops if each in settings)

    def one_longer(self, changes: Changes) -> Iterator[Changes]:
        for lever in (each for each in self.stops if each not in dict(changes)):
            yield from self.turned(changes, lever)

    def retuned(self, changes: Changes) -> Iterator[Changes]:
        for lever, _ in changes:
            yield from self.turned(changes, lever)

    def best_of_each_length(self, progress: Progress) -> list[Changes]:
        search, beam = self.search, [Changes()]
        found, audit = [beam[0]], math.ceil(AUDIT * self.effort)
        while len(found) <= LONGEST_PATCH and search.trial(found[-1], audit).worst > SAFE:
            watch = part_of(progress, len(found) - 1, max(USUAL_LENGTH, len(found) + 1))
            longer = [each for changes in beam for each in self.one_longer(changes)]
            if not longer:
                break
            beam = search.halve(longer, self.rounds(ADDING), [loss], watch)
            beam = search.climb(beam, self.retuned, 2, self.rounds(RETUNING), [loss], held(watch))
            audited = search.play_all(beam, audit, held(watch))
            best = min(audited, key=lambda each: (audited[each].worst > SAFE, loss(audited[each])))
            if audited[best].worst > SAFE and loss(audited[best]) >= loss(
                search.trial(found[-1], audit)
            ):
                break
            found.append(best)
        return found


def find_patch(
    variant: Variant,
    locked: frozenset[Dial] = frozenset(),
    seed: int = 1,
    games: int = CONFIRMATION,
    *,
    workers: int | None = None,
    progress: Progress = unwatched,
) -> Patch:
    """Balances two-player games, whatever the variant's number of players."""
    require_countries(variant)
    workers, seed = checked_workers(workers), checked("seed", seed, 0, LARGEST_SEED)
    table = at_a_table_of(variant, 2)
    for pairing in PAIRINGS:
        seated(table.rules, pairing)  # refuses rules that can't be dealt to begin with
    patcher = Patcher(table, locked, seed, workers)
    if not patcher.stops:
        raise InputError("Every country setting is locked, so there is nothing to patch.")
    found = patcher.best_of_each_length(lambda done, total: progress(9 * done, 10 * total))
    steps: list[Step] = []
    for changes in found:
        rules = variant.rules.change(**{lever.key: value for lever, value in changes})
        name = f"{variant.name[: LONGEST_NAME - 30]}, patched" if changes else variant.name
        patched = Variant(name, variant.base, rules)
        watch = part_of(part_of(progress, 9, 10), len(steps), len(found))
        notes = [patch_note(lever, to, lever.value_in(variant.rules)) for lever, to in changes]
        standings = play_standings(at_a_table_of(patched, 2), games, seed, workers, watch)
        steps.append(Step(patched, notes, standings))
    return Patch(steps, games, locked)


def patch_data(patch: Patch) -> dict[str, Any]:
    """The best step, and the same of every step."""

    def step_data(step: Step) -> dict[str, Any]:
        rules = step.variant.rules.model_dump(mode="json")
        return {"notes": step.notes, **standings_data(step.standings), "rules": rules}

    steps = [step_data(step) for step in patch.steps]
    return steps[-1] | {"games": patch.games, "steps": steps}
