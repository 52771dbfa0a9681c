"""`design`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from engine import InputError, Variant
from engine.batch import checked
from engine.words import quoted
from pipelines.features.arguments import (
    Changes,
    RulesLike,
    one_or_more,
    pace_from,
    read_tables,
    variant_of,
    warn_of_idle,
)
from pipelines.features.editions import findings, tables
from pipelines.features.editions.edition import Edition, verdicts
from pipelines.features.editions.figures import Figures
from pipelines.features.editions.question import Goals, question_for, read_range
from pipelines.features.editions.storage import Design, design_for
from pipelines.features.explain.result import ExplainResult, explained
from pipelines.features.result import MEASURED, Result, frame
from pipelines.files import export
from pipelines.render.document import Block, Text, listed, notes
from pipelines.render.progress_bars import Progress, running
from pipelines.stats.attribution import Asked
from pipelines.stats.decisions import has_decisions
from pipelines.stats.intervals import Estimate
from pipelines.store.store import Store

USUAL = Goals()
MOST_EDITIONS = 3
EXPLAINED_GAMES = 4000  # an edition has many changes, and each mix of them many lineups


@dataclass(frozen=True, repr=False, eq=False)
class DesignResult(Result):
    """Editions of a game: `variant` is the best, and `variants` has each by its title.

    `table` has a row for each `edition`, number of `players` and `measure`, and `goals` says which
    goals each meets. There are also `is_finished`, `choose(edition)`, `explain()` and
    `save(path)`.
    """

    design: Design
    place: int = 0

    def __post_init__(self) -> None:
        if self.place >= (found := len(self.design.editions)):
            raise InputError(f"There is no edition {self.place + 1}: the search has {found}.")

    @property
    def variant(self) -> Variant:
        """The edition's rules. `variant.change(players=3)` gives its set-up for three."""
        return self._chosen.variant

    @property
    def variants(self) -> dict[str, Variant]:
        """Every edition by its title, the best first. `compare` takes this as it is."""
        return {edition.title: edition.variant for edition in self.design.editions}

    @property
    def is_finished(self) -> bool:
        """False if this is only the best so far."""
        return self.design.is_finished

    @property
    def goals(self) -> pl.DataFrame:
        """Whether each `edition` has `met` each `goal`, and if not, its `miss` in words."""
        rows = (
            [edition.title, each.players, each.goal, not each.miss, each.miss or None]
            for edition in self.design.editions
            for each in verdicts(edition, self.design.question)
        )
        return frame({"edition": str, "players": int, "goal": str, "met": bool, "miss": str}, rows)

    def choose(self, edition: int) -> "DesignResult":
        """Another edition in place of the best, by its number from 1."""
        return DesignResult(self.design, checked("edition", edition, 1, MOST_EDITIONS) - 1)

    def explain(self, workers: int | None = None, progress: Progress = True) -> ExplainResult:
        """What each change did, at the edition's smallest table."""
        question, new = self.design.question, self.variant
        old = question.variant.change(players=new.rules.players).called(question.variant.name)
        also = {"countries": new.rules.mad, "decisions": has_decisions(new.rules)}
        asked = Asked(EXPLAINED_GAMES, question.seed, question.pace, **also)
        return explained(old, new, asked, workers, progress)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the edition's rules file."""
        export(Path(path), self._chosen.rules_file.encode())

    def answer(self) -> list[str]:
        chosen, question = self._chosen, self.design.question
        more = findings.misses(chosen, question)
        if not self.is_finished:
            more.insert(0, "This is the best so far.")
        elif more and question.locks:
            more.append("Letting more change may bring it nearer to the goals.")
        return [findings.headline(chosen, question), *more]

    def details(self) -> list[Block]:
        editions, question = self.design.editions, self.design.question
        others = (
            f"Edition {number}, “{each.title}”: {findings.gist(each, question)}"
            for number, each in enumerate(editions, start=1)
            if each is not self._chosen
        )
        lengths = tables.typical_lengths(editions, question)
        title = "The other editions, for --edition N or choose(N)"
        return [*self.of_the_edition(), lengths, *listed(title, others)]

    def against_the_goals(self) -> list[Block]:
        """Internal: a part of the details, like the next."""
        chart = [tables.evenness(self._chosen)] if self.variant.rules.mad else []
        return [tables.goals_table(self._chosen, self.design.question), *chart]

    def of_the_edition(self) -> list[Block]:
        return [
            tables.changes_table(self._chosen, self.design.question),
            *self.against_the_goals(),
            tables.more_figures_table(self._chosen),
            Text("To make it again", "heading"),
            *notes(findings.command(self.design.question)),
        ]

    def data(self) -> dict[str, Any]:
        question = self.design.question
        return {
            "finished": self.is_finished,
            "goals": asdict(question.goals),
            "command": findings.command(question),
            "editions": [findings.edition_data(each, question) for each in self.design.editions],
        }

    @property
    def _chosen(self) -> Edition:
        return self.design.editions[self.place]

    def _table(self) -> pl.DataFrame:
        rows = (
            [edition.title, table.players, *figure]
            for edition in self.design.editions
            for table in edition.tables
            for figure in figures_of(edition, table)
        )
        return frame({"edition": str, "players": int, "country": str, **MEASURED}, rows)


def figures_of(edition: Edition, table: Figures) -> Iterator[tuple[str | None, str, Estimate]]:
    """Each with its country, if it is one country's."""
    seats = {f"share_of_wins_{seat}": share for seat, share in enumerate(table.seats, start=1)}
    yield from ((None, key, each) for key, each in (edition.measures(table) | seats).items())
    yield from ((name, "win_rate", share) for name, share in table.countries.items())
    yield from ((name, "against_no_country", share) for name, share in table.worth.items())


def design(
    rules: RulesLike,
    *,
    minutes: str | tuple[float, float] = USUAL.minutes,
    players: int | str | Iterable[int] | None = None,
    locks: str | Iterable[str] = (),
    countries_within: float = USUAL.countries_within,
    countries_within_a_crowd: float = USUAL.countries_within_a_crowd,
    seats_within: float = USUAL.seats_within,
    expert_wins: float = USUAL.expert_wins,
    powers_win: float = USUAL.powers_win,
    most_changes: int = USUAL.most_changes,
    quick: bool = False,
    settings: Changes | None = None,
    seed: int = 1,
    workers: int | None = None,
    pace: str | float = "casual",
    think: str | float | None = None,
    progress: Progress = True,
    on_draft: Callable[[DesignResult], object] = lambda draft: None,
) -> DesignResult:
    """Searches for editions of a game that meet your goals. With countries, that takes minutes.

    >>> found = design("20xx", minutes=(8, 12), players=[2, 3], locks="small_wars")
    >>> found.save("second-edition.toml")

    A finished search is stored, so asking again is instant, and the Design page shows it.

    Args:
        rules: A preset or a named game, a rules file, `Rules` or a `Variant`.
        minutes: The range for a typical game.
        players: Up to three sizes of table. By default, as in `rules`.
        locks: Settings or countries that must stay as they are.
        countries_within: How far a country's share of the wins may be from even, at two players.
        countries_within_a_crowd: The same, at three or four.
        seats_within: The same, for a seat.
        expert_wins: The least that the expert must win against the best fixed style.
        powers_win: The least that each country must win against no country.
        most_changes: At any one table.
        quick: Plays an eighth of the games.
        on_draft: Is given the best so far, now and then. Keep those to have one if you interrupt.

    The other arguments are as in `compare`.
    """
    variant = warn_of_idle(variant_of(rules, settings), every_country=True)
    shares = (countries_within, countries_within_a_crowd, seats_within, expert_wins, powers_win)
    goals = Goals(range_in(minutes), *shares, most_changes)
    sizes = read_tables(players) if isinstance(players, str) else players
    question = question_for(
        variant,
        one_or_more(variant.rules.players if sizes is None else sizes),
        goals,
        map(str, one_or_more(locks)),
        pace_from(pace, think),
        seed,
        "quick" if quick else "full",
    )

    def tell(so_far: Design) -> None:
        on_draft(DesignResult(so_far))

    with running("Designing", progress, workers):
        return DesignResult(design_for(Store().home, question, tell))


def range_in(minutes: str | tuple[float, float]) -> tuple[float, float]:
    if isinstance(minutes, str):
        return read_range(minutes)
    # A `range` would leave its upper end out.
    is_a_pair = isinstance(minutes, tuple | list) and len(minutes) == 2
    if not (is_a_pair and all(isinstance(end, Real) for end in minutes)):
        raise InputError(f"minutes must be a pair, such as (15, 25), not {quoted(minutes)}.")
    return float(minutes[0]), float(minutes[1])
