"""The fewest, smallest changes to the countries that make them even, confirmed on fresh games."""

from dataclasses import dataclass, replace
from typing import Any

from engine import InputError, Variant
from engine.batch import LARGEST_SEED, checked
from engine.rules.parameters import Parameter
from engine.rules.seats import countries_of
from engine.words import series
from pipelines import progress
from pipelines.features.balance.findings import standings_data
from pipelines.features.balance.lab import GAMES_A_PAIRING
from pipelines.features.patch.crowd import best_for_a_crowd
from pipelines.features.patch.patcher import Patcher
from pipelines.lineups import at_a_table_of, lineups, require_countries, seated
from pipelines.search.loadouts import patched
from pipelines.search.space import levers, patch_note
from pipelines.stats.standings import Standings, play_standings
from pipelines.store.shards import checked_workers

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
    locked: frozenset[Parameter]
    length: int | None = None  # the changes of the step that a user chose

    @property
    def best(self) -> Step:
        return self.steps[-1]

    @property
    def by_length(self) -> dict[int, Step]:
        return {len(step.notes): step for step in self.steps}

    @property
    def chosen(self) -> Step:
        return self.best if self.length is None else self.by_length[self.length]

    def choosing(self, length: int | None) -> "Patch":
        if length is not None and length not in self.by_length:
            lengths = series(self.by_length, "or")
            raise InputError(f"The patches found have {lengths} changes, not {length}.")
        return replace(self, length=length)


def find_patch(
    variant: Variant,
    locked: frozenset[Parameter] = frozenset(),
    seed: int = 1,
    games: int = GAMES_A_PAIRING,
    *,
    workers: int | None = None,
) -> Patch:
    """Balances the variant's own size of table."""
    require_countries(variant)
    workers, seed = checked_workers(workers), checked("seed", seed, 0, LARGEST_SEED)
    table = at_a_table_of(variant, players := variant.rules.players)
    for lineup in lineups(players, countries_of(table.rules)):
        seated(table.rules, lineup)  # refuses rules that can't be dealt to begin with
    if locked >= set(levers(table.rules)):
        raise InputError("Every country setting is locked, so there is nothing to patch.")
    with progress.step(SEARCHING):
        if players == 2:
            found = Patcher(table.rules, locked, seed, workers).best_of_each_length()
        else:
            found = best_for_a_crowd(table.rules, locked, seed, workers)
    steps: list[Step] = []
    for changes in progress.steps(found):
        after = (
            variant.with_rules(patched(variant.rules, changes), "patched") if changes else variant
        )
        notes = [patch_note(lever, to, lever.value_in(variant.rules)) for lever, to in changes]
        played = games * (SURER if changes == found[-1] else 1)
        standings = play_standings(at_a_table_of(after, players), played, seed, workers)
        steps.append(Step(after, notes, standings))
    return Patch(steps, games, locked)


def patch_data(patch: Patch) -> dict[str, Any]:
    """The chosen step, and the same of every step."""

    def step_data(step: Step) -> dict[str, Any]:
        rules = step.variant.rules.model_dump(mode="json")
        return {"notes": step.notes, **standings_data(step.standings), "rules": rules}

    steps = [step_data(step) for step in patch.steps]
    return step_data(patch.chosen) | {"games": patch.games, "steps": steps}
