"""Games at several tables, pooled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine import Rules
from engine.batch import play_batch
from engine.columns import Array
from pipelines.analysis import intervals
from pipelines.analysis.distribution import Distribution
from pipelines.analysis.intervals import Estimate
from pipelines.analysis.measuring import sample_of
from pipelines.analysis.pace import Pace
from pipelines.balancing.lineups import Score
from pipelines.runs.shards import cut
from pipelines.runs.workers import Progress, each_of, unwatched

AT_A_TIME = 500  # games between reports of progress


@dataclass(frozen=True)
class Played:
    scores: list[Score]  # by table
    minutes: Distribution
    comebacks: Estimate

    @property
    def seats(self) -> list[Estimate]:
        """Each one's share of the wins."""
        wins = np.sum([score.wins for score in self.scores], axis=0).tolist()
        return [intervals.share(won, sum(wins)) for won in wins]


def play_tables(
    tables: Sequence[Rules],
    games: int,
    seed: int,
    pace: Pace,
    workers: int = 1,
    progress: Progress = unwatched,
) -> Played:
    """The games are shared out, and each table has deals of its own."""
    each = math.ceil(games / len(tables))

    def play(place: int, watch: Progress) -> tuple[Score, Array, float]:
        rules, batches = tables[place], []
        for numbers in cut(range(place * each, (place + 1) * each), AT_A_TIME):
            batches.append(play_batch(rules, seed, numbers))
            watch(numbers.stop - place * each, each)
        sample = sample_of(batches, pace)
        wins = tuple(sample.winner.count_of(seat + 1) for seat in range(rules.players))
        score = Score(each, sample.count("draw"), wins)
        return score, sample.minutes.values, sample.felt_comebacks().value * each

    found = each_of(range(len(tables)), play, workers, progress)
    scores, minutes, comebacks = zip(*found, strict=True)
    total = each * len(tables)
    lengths = Distribution.of(np.concatenate(minutes), total)
    return Played(list(scores), lengths, intervals.share(round(sum(comebacks)), total))
