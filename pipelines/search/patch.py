"""The fewest, smallest changes to the countries that make them even, confirmed on fresh games."""

from dataclasses import dataclass
from typing import Any

from engine import InputError, Variant
from engine.batch import LARGEST_SEED, checked
from engine.dials import Dial
from pipelines.balance.findings import standings_data
from pipelines.balance.lab import GAMES_A_PAIRING
from pipelines.balance.lineups import at_a_table_of, lineups, require_countries, seated
from pipelines.balance.standings import Standings, play_standings
from pipelines.runs.shards import checked_workers
from pipelines.runs.workers import Progress, part_of, stretch_of, unwatched
from pipelines.search.kits import patched
from pipelines.search.levers import levers, patch_note
from pipelines.search.patcher import Patcher

SEARCHING = 0.6  # of the time; the rest goes on confirming
SURER = 3  # times the games, for the patch that is recommended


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


def find_patch(
    variant: Variant,
    locked: frozenset[Dial] = frozenset(),
    seed: int = 1,
    games: int = GAMES_A_PAIRING,
    *,
    workers: int | None = None,
    progress: Progress = unwatched,
) -> Patch:
    """Balances two-player games, whatever the variant's number of players."""
    require_countries(variant)
    workers, seed = checked_workers(workers), checked("seed", seed, 0, LARGEST_SEED)
    table = at_a_table_of(variant, 2)
    for lineup in lineups(2):
        seated(table.rules, lineup)  # refuses rules that can't be dealt to begin with
    if locked >= set(levers(table.rules)):
        raise InputError("Every country setting is locked, so there is nothing to patch.")
    patcher = Patcher(table.rules, locked, seed, workers)
    found = patcher.best_of_each_length(stretch_of(progress, 0, SEARCHING))
    steps: list[Step] = []
    for changes in found:
        after = (
            variant.with_rules(patched(variant.rules, changes), "patched") if changes else variant
        )
        watch = part_of(stretch_of(progress, SEARCHING, 1), len(steps), len(found))
        notes = [patch_note(lever, to, lever.value_in(variant.rules)) for lever, to in changes]
        played = games * (SURER if changes == found[-1] else 1)
        standings = play_standings(at_a_table_of(after, 2), played, seed, workers, watch)
        steps.append(Step(after, notes, standings))
    return Patch(steps, games, locked)


def patch_data(patch: Patch) -> dict[str, Any]:
    """The best step, and the same of every step."""

    def step_data(step: Step) -> dict[str, Any]:
        rules = step.variant.rules.model_dump(mode="json")
        return {"notes": step.notes, **standings_data(step.standings), "rules": rules}

    steps = [step_data(step) for step in patch.steps]
    return steps[-1] | {"games": patch.games, "steps": steps}
