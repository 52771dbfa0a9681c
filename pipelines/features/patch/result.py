"""`patch`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import polars as pl

from engine import Variant
from engine.batch import checked
from engine.rules.countries import COUNTRY
from pipelines.features.arguments import Changes, RulesLike, one_or_more, variant_of, warn_of_idle
from pipelines.features.balance.charts import matchups_before_and_after, ranking
from pipelines.features.balance.lab import FEWEST_GAMES, GAMES_A_PAIRING
from pipelines.features.balance.result import matchups_frame
from pipelines.features.balance.tables import before_and_after
from pipelines.features.patch.findings import frontier_table, patch_headline
from pipelines.features.patch.steps import Patch, find_patch
from pipelines.features.result import MEASURED, Result, frame
from pipelines.files import export
from pipelines.render.charts.model import Chart
from pipelines.render.document import Block, lead, listed
from pipelines.render.progress_bars import Progress, watching
from pipelines.search.space import locked_by
from pipelines.store.shards import MOST_GAMES


@dataclass(frozen=True, repr=False, eq=False)
class PatchResult(Result):
    """The changes that even the countries: `variant` has them, and `notes` says what they are.

    `table` has each `country`'s win rate under the best patch of each number of `changes`, from 0.
    There are also `matchups`, `is_balanced`, `choose(changes)` and `save(path)`.
    """

    patch: Patch

    @property
    def variant(self) -> Variant:
        """The patched rules."""
        return self.patch.chosen.variant

    @property
    def notes(self) -> list[str]:
        """Each change, in words."""
        return list(self.patch.chosen.notes)

    @property
    def is_balanced(self) -> bool:
        """Whether the patch reached its target, on games that the search never saw."""
        return self.patch.chosen.standings.is_balanced

    @property
    def matchups(self) -> pl.DataFrame:
        """As `balance` gives them, after the patch."""
        return matchups_frame(self.patch.chosen.standings)

    def choose(self, changes: int | None) -> "PatchResult":
        """The best patch with this many changes, in place of the recommended one."""
        return PatchResult(self.patch.choosing(changes))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the patched rules file."""
        export(Path(path), self.variant.to_toml().encode())

    def blocks(self) -> list[Block]:
        return [
            *lead(patch_headline(self.patch)),
            *listed("Patch notes", self.notes),
            before_and_after(self.patch.steps[0].standings, self.patch.chosen.standings),
            frontier_table(self.patch),
        ]

    def _table(self) -> pl.DataFrame:
        rows = (
            [changes, COUNTRY.say(country), "win_rate", rate]
            for changes, step in self.patch.by_length.items()
            for country, rate in step.standings.win_rates.items()
        )
        return frame({"changes": int, "country": str, **MEASURED}, rows)

    def _charts(self) -> Iterator[Chart]:
        before, after = self.patch.steps[0].standings, self.patch.chosen.standings
        yield ranking(after, before=before)
        yield from matchups_before_and_after(before, after)


def patch(
    rules: RulesLike = "mad",
    *,
    locks: str | Iterable[str] = (),
    settings: Changes | None = None,
    games: int = GAMES_A_PAIRING,
    seed: int = 1,
    workers: int | None = None,
    progress: Progress = True,
) -> PatchResult:
    """Searches for the fewest changes to the countries' powers that make them even.

    >>> found = patch("mad", locks="extra_nukes")
    >>> found.save("patched.toml")

    Args:
        rules: A preset or a named game, a rules file, `Rules` or a `Variant`, with nukes.
        locks: Settings or countries that must stay as they are.
        games: For each pairing, to confirm what the search found.

    The other arguments are as in `compare`.
    """
    variant = warn_of_idle(variant_of(rules, settings), every_country=True)
    games = checked("games", games, FEWEST_GAMES, MOST_GAMES)
    return PatchResult(patch_for(variant, one_or_more(locks), seed, workers, games, progress))


def patch_for(
    variant: Variant,
    locks: Iterable[str],
    seed: int,
    workers: int | None,
    games: int = GAMES_A_PAIRING,
    progress: Progress = True,
) -> Patch:
    locked = locked_by(map(str, locks), variant.rules)
    with watching(progress, "Searching for a patch"):
        return find_patch(variant, locked, seed, games, workers=workers)
