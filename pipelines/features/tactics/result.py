"""`tactics`."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from engine import Rules
from engine.batch import LARGEST_SEED, checked
from pipelines.features.arguments import Changes, RulesLike, variant_of, warn_of_idle
from pipelines.features.result import MEASURED, Result, frame
from pipelines.features.tactics import charts, findings, matchups
from pipelines.features.tactics.matchups import GAMES_A_MATCHUP, Tactics
from pipelines.render.document import Block, notes
from pipelines.render.progress_bars import Progress, running
from pipelines.stats.habits import NO_WINNER
from pipelines.store.shards import checked_games


@dataclass(frozen=True, repr=False)
class TacticsResult(Result, Tactics):
    """Pick-up habits against each other.

    `table` has a row for each `habit`, the one it is `against`, and `measure`, with a `verdict`.
    `matchups[habit, against]` has the counts. There are none if `idle` gives a reason.
    """

    def answer(self) -> list[str]:
        return [findings.tactics_headline(self), *findings.tactics_remarks(self)]

    def details(self) -> list[Block]:
        if self.idle:
            return notes("It can matter where won cards come round again in the order you chose.")
        return [
            charts.habit_matrix(self),
            charts.matrix_table(self),
            *notes(" ".join(findings.how_it_was_played(self))),
            charts.tactics_table(self),
            charts.habit_meanings(self),
        ]

    def data(self) -> dict[str, Any]:
        return findings.tactics_data(self)

    def _table(self) -> pl.DataFrame:
        rows = (
            [each.habit, each.against, each.verdict, outcome, each.share(getattr(each, outcome))]
            for outcome in ("won", "lost", *NO_WINNER)
            for each in self.matchups.values()
        )
        return frame({"habit": str, "against": str, "verdict": str, **MEASURED}, rows)


def play_tactics(rules: Rules, games: int, seed: int) -> TacticsResult:
    games, seed = checked_games(games), checked("seed", seed, 0, LARGEST_SEED)
    if reason := matchups.why_order_is_idle(rules):
        return TacticsResult(rules, seed, {}, reason)
    return TacticsResult(rules, seed, matchups.every_matchup(rules, games, seed))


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
    with running("Playing every matchup", progress, workers):
        return play_tactics(variant.rules, games, seed)
