"""What a change of rules did to the figures, at each size of table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from engine import Rules, RulesError, Variant
from engine.batch import LARGEST_SEED, Batch, checked, play_batch
from engine.rulebook.tables import tables_at, tables_of
from engine.rules.seats import countries_of
from pipelines.analysis.decisions import EDGE_GAMES, Edge, experts_edge
from pipelines.analysis.measuring import sample_of
from pipelines.analysis.pace import CASUAL, Pace
from pipelines.analysis.summary import Sample
from pipelines.balancing.lineups import Score, lineups, ring_of, seated, seed_of
from pipelines.balancing.standings import Standings
from pipelines.runs.shards import BATCH, checked_workers, cut
from pipelines.runs.workers import Progress, each_of, stretch_of, unwatched

REVISION_GAMES = 10_000
FEWEST_REVISION_GAMES, MOST_REVISION_GAMES = 100, 200_000  # all are held in memory
ON_THE_EDGE = 0.25  # of the games, and so of the time


@dataclass(frozen=True)
class Version:
    """One version at one size of table. With countries, its games are those of every lineup."""

    sample: Sample
    standings: Standings | None = None
    edge: Edge | None = None
    remark: str = ""  # why it has no standings, though it has countries


@dataclass(frozen=True)
class Revision:
    before: dict[int, Version]  # by the number of players; without those that it can't seat
    after: dict[int, Version]
    seed: int
    pace: Pace


def try_revision(
    old: Variant,
    new: Variant,
    games: int = REVISION_GAMES,
    seed: int = 1,
    pace: Pace = CASUAL,
    *,
    only: Sequence[int] = (),
    workers: int | None = None,
    progress: Progress = unwatched,
) -> Revision:
    """Nothing is stored, and a table that didn't change is played once."""
    checked("games", games, FEWEST_REVISION_GAMES, MOST_REVISION_GAMES)
    checked("seed", seed, 0, LARGEST_SEED)
    after = tables_of(new, only)
    before = tables_at(old, after)
    # The slowest first, so that no thread is left to play one alone at the end.
    tables = sorted({*before.values(), *after.values()}, key=lambda rules: -rules.players)

    def play(rules: Rules, watch: Progress) -> Version:
        return version(rules, games, seed, pace, watch)

    tried = dict(
        zip(tables, each_of(tables, play, checked_workers(workers), progress), strict=True)
    )
    was, now = ({size: tried[rules] for size, rules in each.items()} for each in (before, after))
    return Revision(was, now, seed, pace)


def version(rules: Rules, games: int, seed: int, pace: Pace, progress: Progress) -> Version:
    remark = ""
    if rules.mad:
        rules = rules.change(styles=rules.styles[:1] * rules.players)
        games //= rules.players - 1  # a game is far slower for each player who has to think
        try:
            return version_with_countries(rules, games, seed, pace, progress)
        except RulesError as error:
            remark = error.problem
    (batches,) = played([(rules, seed)], games, progress)
    return Version(sample_of(batches, pace), remark=remark)


def version_with_countries(
    rules: Rules, games: int, seed: int, pace: Pace, progress: Progress
) -> Version:
    tables = {
        lineup: seated(rules, lineup) for lineup in lineups(rules.players, countries_of(rules))
    }
    seeded = [(table, seed_of(lineup, seed)) for lineup, table in tables.items()]
    each = math.ceil(games / len(tables))
    found = played(seeded, each, stretch_of(progress, 0, 1 - ON_THE_EDGE))
    standings = Standings(
        {at: score_of(sample_of(own, pace)) for at, own in zip(tables, found, strict=True)}
    )
    edge = experts_edge(
        ring_of(rules),
        seed,
        min(EDGE_GAMES, math.ceil(games * ON_THE_EDGE)),
        stretch_of(progress, 1 - ON_THE_EDGE, 1),
    )
    return Version(sample_of([b for batches in found for b in batches], pace), standings, edge)


def score_of(sample: Sample) -> Score:
    wins = (sample.winner.count_of(seat) for seat in range(1, sample.players + 1))
    return Score(sample.games, sample.count("draw"), tuple(wins))


def played(
    seeded: Sequence[tuple[Rules, int]], games: int, progress: Progress
) -> list[list[Batch]]:
    found: list[list[Batch]] = []
    for place, (rules, seed) in enumerate(seeded):
        found.append([])
        for numbers in cut(range(games), BATCH):
            found[-1].append(play_batch(rules, seed, numbers))
            progress(place * games + numbers.stop, len(seeded) * games)
    return found
