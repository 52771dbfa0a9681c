"""Games at several tables, pooled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from engine import Rules
from engine.batch import Batch, play_batch
from pipelines import progress
from pipelines.features.balance.lineups import Score
from pipelines.features.balance.standings import Standings
from pipelines.stats.intervals import Estimate
from pipelines.stats.measuring import sample_of
from pipelines.stats.pace import Pace
from pipelines.stats.summary import Sample
from pipelines.store.shards import cut
from pipelines.store.workers import each_of

AT_A_TIME = 500  # games between reports of progress


@dataclass(frozen=True)
class Played:
    """Any measure of `sample` is of all the tables' games."""

    tables: Sequence[Rules]
    scores: list[Score]  # by table
    sample: Sample

    @cached_property
    def standings(self) -> Standings:
        lineups = (rules.countries for rules in self.tables)
        return Standings(dict(zip(lineups, self.scores, strict=True)))

    @property
    def seats(self) -> list[Estimate]:
        """Each one's share of the wins."""
        return [self.sample.share_of_wins(seat + 1) for seat in range(self.sample.players)]


def play_tables(
    tables: Sequence[Rules],
    games: int,
    seed: int,
    pace: Pace,
    workers: int = 1,
) -> Played:
    """The games are shared out, and each table has deals of its own."""
    each = math.ceil(games / len(tables))

    def play(place: int) -> list[Batch]:
        batches = []
        for numbers in cut(range(place * each, (place + 1) * each), AT_A_TIME):
            batches.append(play_batch(tables[place], seed, numbers))
            progress.report(numbers.stop - place * each, each)
        return batches

    found = each_of(range(len(tables)), play, workers)
    scores = [score_of(sample_of(batches, pace)) for batches in found]
    return Played(tables, scores, sample_of(list(chain(*found)), pace))


def score_of(sample: Sample) -> Score:
    wins = (sample.winner.count_of(seat + 1) for seat in range(sample.players))
    return Score(sample.games, sample.count("draw"), tuple(wins))
