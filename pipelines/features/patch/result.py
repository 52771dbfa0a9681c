"""`patch`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from engine import InputError, Variant
from engine.batch import LARGEST_SEED, checked
from engine.rules.countries import COUNTRY
from engine.words import count, quoted, series
from pipelines.features.arguments import Changes, RulesLike, one_or_more, variant_of, warn_of_idle
from pipelines.features.explain.result import ExplainResult, explained
from pipelines.features.patch.search import Patch, best_patches
from pipelines.features.result import ESTIMATE, MEASURED, Result, frame
from pipelines.files import export
from pipelines.lineups import require_countries
from pipelines.render.document import Block, listed
from pipelines.render.progress_bars import Progress, running
from pipelines.render.standings import averages_of, before_and_after
from pipelines.render.table import Entry, Table, labels
from pipelines.search.space import LIMITS, is_of_a_country, locked_by, patch_parameters
from pipelines.stats.attribution import Asked
from pipelines.stats.standings import FEWEST_GAMES, GAMES_A_PAIRING, Standings, balanced_means
from pipelines.stats.units import SHARE
from pipelines.store.shards import MOST_GAMES


@dataclass(frozen=True, repr=False, eq=False)
class PatchResult(Result):
    """The changes that even the countries: `variant` has them, and `notes` says what they are.

    `table` has each `country`'s win rate under the best patch of each number of `changes`, from 0.
    There are also `matchups`, `is_balanced`, `choose(changes)`, `explain()` and `save(path)`.
    """

    patches: Mapping[int, Patch]  # by their number of changes; the longest is recommended
    changes: int  # of the one that is chosen
    games: int  # for each pairing
    locks: list[str]  # the keys of all that was locked
    seed: int

    @property
    def variant(self) -> Variant:
        """The patched rules."""
        return self.patches[self.changes].variant

    @property
    def notes(self) -> list[str]:
        """Each change, in words."""
        return list(self.patches[self.changes].notes)

    @property
    def before(self) -> Standings:
        """Internal: without a patch."""
        return self.patches[0].standings

    @property
    def standings(self) -> Standings:
        """Internal: after the patch."""
        return self.patches[self.changes].standings

    @property
    def is_recommended(self) -> bool:
        """False if a shorter patch was chosen."""
        return self.changes == max(self.patches)

    @property
    def is_balanced(self) -> bool:
        """Whether the patch reached its target, on games that the search never saw."""
        return self.standings.is_balanced

    @property
    def matchups(self) -> pl.DataFrame:
        """As `balance` gives them, after the patch."""
        return frame({"country": str, "against": str, **ESTIMATE}, self.standings.matchup_rows())

    def choose(self, changes: int | None) -> "PatchResult":
        """The best patch with this many changes, in place of the recommended one."""
        if changes is not None and changes not in self.patches:
            lengths = series(self.patches, "or")
            raise InputError(f"The patches found have {lengths} changes, not {changes}.")
        return replace(self, changes=max(self.patches) if changes is None else changes)

    def explain(self, workers: int | None = None, progress: Progress = True) -> ExplainResult:
        """What each change did to the countries' evenness, and to the game."""
        asked = Asked(seed=self.seed, countries=True, games=2 * min(self.games, GAMES_A_PAIRING))
        return explained(self.patches[0].variant, self.variant, asked, workers, progress)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the patched rules file."""
        export(Path(path), self.variant.to_toml().encode())

    def answer(self) -> list[str]:
        return [*self._on_balance(), *self.patches[self.changes].on_length(self.patches[0])]

    def _on_balance(self) -> list[str]:
        changes, spread = count(self.changes, "change"), spread_of(self.standings)
        if self.is_balanced and not self.changes:
            return [f"No patch is needed: these rules have {spread}."]
        if self.is_balanced:
            return [f"With {changes}, the countries are balanced: {spread}."]
        if self.is_recommended:
            nearest = f"The target wasn't reached. The best found, with {changes}, has {spread}."
            return [nearest, *self.on_the_miss()]
        return [f"With {changes}, the countries fall short of the target: {spread}."]

    def on_the_miss(self) -> list[str]:
        """Who is furthest from even, what held the search back, and what to try."""
        rates, even = self.standings.win_rates, 1 / self.standings.players
        if not self.standings.pairings:
            return []
        country = max(rates, key=lambda each: abs(rates[each].value - even))
        was, now = (SHARE.say(of.win_rates[country].value) for of in (self.before, self.standings))
        name, limits = COUNTRY.say(country), f"takes no power away, and allows {LIMITS}"
        is_locked = any(
            each.country == country for each in locked_by(self.locks, self.variant.rules)
        )
        way_on = f"Lift the locks on {name}, or design" if is_locked else "Design"
        return [
            f"{name} is furthest from even, at {now} (it was {was}). A patch {limits}.",
            f"{way_on} an edition, which may go further.",
        ]

    def details(self, colour: int = 0) -> list[Block]:
        change = before_and_after(self.before, self.standings, colour)
        return [*listed("Patch notes", self.notes), change, self._by_length()]

    def data(self) -> dict[str, Any]:
        steps = {
            changes: {"notes": each.notes, **each.standings.data()}
            | {"rules": each.variant.rules.model_dump(mode="json")}
            for changes, each in self.patches.items()
        }
        return steps[self.changes] | {"games": self.games, "steps": list(steps.values())}

    def _by_length(self) -> Table:
        rows = [
            [
                Entry(str(changes)),
                Entry(averages_of(each.standings), strong=True),
                Entry.of(each.standings.worst_matchup, SHARE, strong=True),
                Entry("; ".join(each.notes) or "The rules as they are"),
            ]
            for changes, each in self.patches.items()
        ]
        caption = (
            f"The target is {balanced_means(self.standings.players)}. A change must be easy to "
            f"play: {LIMITS}. Each row was measured on {self.games:,} or more fresh games for each "
            "pairing."
        )
        header = labels("Changes", "Averages", "Worst pairing", "Patch notes")
        return Table("The best patches, by length", caption, header, rows, prose=True, folded=True)

    def _table(self) -> pl.DataFrame:
        rows = (
            [changes, COUNTRY.say(country), "win_rate", rate]
            for changes, each in self.patches.items()
            for country, rate in each.standings.win_rates.items()
        )
        return frame({"changes": int, "country": str, **MEASURED}, rows)


def spread_of(standings: Standings) -> str:
    if not standings.pairings:
        return "no game that anyone wins"
    averages, players = f"averages of {averages_of(standings)}", standings.players
    if players > 2:
        return f"{averages} at a table of {players}, where {SHARE.say(1 / players)} is even"
    return f"{averages} and a worst pairing of {SHARE.say(standings.worst_matchup.value)}"


def find_patch(
    variant: Variant, locks: Iterable[str] = (), seed: int = 1, games: int = GAMES_A_PAIRING
) -> PatchResult:
    require_countries(variant)
    games = checked("games", games, FEWEST_GAMES, MOST_GAMES)
    seed = checked("seed", seed, 0, LARGEST_SEED)
    rules, locks = variant.rules, list(locks)
    for name in locks:
        if not is_of_a_country(name, rules):
            problem = f"{quoted(name)} needs no lock: a patch changes only countries' powers."
            raise InputError(problem)
    locked = locked_by(locks, rules).intersection(patch_parameters(rules))
    found = best_patches(variant, locked, seed, games)
    patches = {len(each.notes): each for each in found}
    return PatchResult(patches, max(patches), games, sorted(each.key for each in locked), seed)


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
    with running("Searching for a patch", progress, workers):
        return find_patch(variant, map(str, one_or_more(locks)), seed, games)
