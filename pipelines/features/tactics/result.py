"""`tactics`."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from pipelines.features.arguments import Changes, RulesLike, variant_of, warn_of_idle
from pipelines.features.result import MEASURED, Result, frame
from pipelines.features.tactics.exhibits import habit_matrix, matrix_table, tactics_table
from pipelines.features.tactics.findings import how_it_was_played, tactics_headline, tactics_remarks
from pipelines.features.tactics.matchups import GAMES_A_MATCHUP, Tactics, play_tactics
from pipelines.render.charts.model import Chart
from pipelines.render.document import Block, Text, lead
from pipelines.render.progress_bars import Progress, watching
from pipelines.stats.habits import NO_WINNER


@dataclass(frozen=True, repr=False)
class TacticsResult(Result, Tactics):
    """Pick-up habits against each other.

    `table` has a row for each `habit`, the one it is `against`, and `measure`, with a `verdict`.
    `matchups[habit, against]` has the counts. There are none if `idle` gives a reason.
    """

    def blocks(self) -> list[Block]:
        answer = lead(tactics_headline(self), *tactics_remarks(self))
        if not self.matchups:
            return answer
        method = map(Text, how_it_was_played(self))
        return [*answer, matrix_table(self), *method, tactics_table(self)]

    def _table(self) -> pl.DataFrame:
        rows = (
            [each.habit, each.against, each.verdict, outcome, each.share(getattr(each, outcome))]
            for outcome in ("won", "lost", *NO_WINNER)
            for each in self.matchups.values()
        )
        return frame({"habit": str, "against": str, "verdict": str, **MEASURED}, rows)

    def _charts(self) -> Iterator[Chart]:
        if self.matchups:
            yield habit_matrix(self)


def tactics(
    rules: RulesLike,
    games: int = GAMES_A_MATCHUP,
    seed: int = 1,
    workers: int | None = None,
    *,
    settings: Changes | None = None,
    progress: Progress = True,
) -> TacticsResult:
    """Whether the way that you pick up won cards matters: every habit against every other.

    >>> tactics("20xx").table.filter(measure="won", verdict="better")

    `games` is for each matchup. The other arguments are as in `compare`.
    """
    variant = warn_of_idle(variant_of(rules, settings))
    with watching(progress, "Playing every matchup"):
        found = play_tactics(variant.rules, games, seed, workers)
    return TacticsResult(found.rules, found.seed, found.matchups, found.idle)
