"""What a change of rules did to the figures, at each size of table."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from engine import Rules, RulesError, Variant, progress, threads
from engine.batch import checked
from engine.rulebook.countries import has_every_country
from engine.rulebook.tables import table_of, tables_at, tables_of
from engine.rules.changes import Changes
from pipelines.features.explain.result import ExplainResult, explained
from pipelines.lineups import at_a_table_of, every_lineup, ring_of
from pipelines.stats.attribution import Asked, played, wins_of
from pipelines.stats.comparison import Comparison
from pipelines.stats.decisions import EDGE_GAMES, Edge, experts_edge
from pipelines.stats.intervals import Estimate
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.standings import Played, play_tables
from pipelines.stats.summary import Summary
from pipelines.store.shards import DEFAULT_GAMES
from pipelines.store.workers import each_of

FEWEST_REVISION_GAMES, MOST_REVISION_GAMES = 100, 200_000  # the lineups' are held in memory


@dataclass(frozen=True)
class AllLineups:
    played: Played
    edge: Edge
    rates: Mapping[str, Estimate]  # each country's share of the wins


@dataclass(frozen=True)
class Version:
    """One version at one size of table. `run` is what Compare has for it."""

    run: Summary
    lineups: AllLineups | None = None
    remark: str = ""  # why it has no lineups, though it has countries


@dataclass(frozen=True)
class Revision:
    before: dict[int, Version]  # by the number of players; without those that it can't seat
    after: dict[int, Version]
    seed: int
    pace: Pace
    each_change: ExplainResult | None = None  # at one table, if there are several changes

    def comparison(self, size: int) -> Comparison:
        """The new version last."""
        return Comparison([each[size].run for each in (self.before, self.after) if size in each])


def try_revision(
    old: Variant,
    new: Variant,
    games: int = DEFAULT_GAMES,
    seed: int = 1,
    pace: Pace = CASUAL,
    *,
    only: Sequence[int] = (),
) -> Revision:
    """Nothing is left in the store, and a table that didn't change is played once."""
    checked("games", games, FEWEST_REVISION_GAMES, MOST_REVISION_GAMES)
    asked = Asked(games, seed, pace, decisions=True)
    after = {size: as_seated(new, size) for size in tables_of(new, only)}
    before = {size: as_seated(old, size) for size in tables_at(old, after)}
    # The slowest first, so that no thread is left to play one alone at the end.
    tables = sorted({*before.values(), *after.values()}, key=lambda rules: -rules.players)

    def play(rules: Rules) -> Version:
        variant = Variant("", new.base, rules)
        if not (rules.mad and has_every_country(new)):
            return Version(played(variant, asked))
        with progress.step(0.6):
            run = played(variant, asked)
        try:
            return Version(run, all_lineups(run))
        except RulesError as error:
            return Version(run, remark=error.problem)

    with progress.step(0.5):
        tried = dict(zip(tables, each_of(tables, play, threads.allowed()), strict=True))
    was, now = ({size: tried[rules] for size, rules in each.items()} for each in (before, after))
    if not before:
        return Revision(was, now, seed, pace)
    size = min(before)
    first, last = (
        Variant(old.name, old.base, before[size]),
        Variant(new.name, new.base, after[size]),
    )
    found = each_change(first, last, asked)
    if found and found.found.asked.countries:
        was[size], now[size] = with_rates(was[size], found, 0), with_rates(now[size], found, 1)
    return Revision(was, now, seed, pace, found)


def each_change(old: Variant, new: Variant, asked: Asked) -> ExplainResult | None:
    """Every lineup is played only for a patch, since other changes would have them all replayed."""
    changes = Changes.between(old, new).each
    asked = replace(asked, countries=all(change.country for change in changes), decisions=False)
    return explained(old, new, asked) if len(changes) > 1 else None


def with_rates(version: Version, explanation: ExplainResult, end: int) -> Version:
    """From its games, which are more, so that the sheet has one figure for each country."""
    if not (lineups := version.lineups):
        return version
    rates = {each: explanation.found.ends(wins_of(each).key)[end] for each in lineups.rates}
    return replace(version, lineups=replace(lineups, rates=rates))


def as_seated(variant: Variant, size: int) -> Rules:
    """With the countries that it seats, unless so many players can't be dealt their cards."""
    with suppress(RulesError):
        return variant.change(players=size).rules
    return table_of(variant, size)


def all_lineups(run: Summary) -> AllLineups:
    rules = at_a_table_of(run.variant, run.players).rules
    games = run.games // run.players  # a game is slower for each player who has to think
    with progress.step(0.5):
        tables = play_tables(every_lineup(rules), games, run.seed, run.pace)
    few = min(run.games, EDGE_GAMES)
    return AllLineups(
        tables, experts_edge(ring_of(rules), run.seed, few), tables.standings.win_rates
    )
