"""`balance`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

import polars as pl

from engine.rules.countries import COUNTRY, NO_COUNTRY
from pipelines.features.arguments import Changes, RulesLike, pace_from, variant_of, warn_of_idle
from pipelines.features.balance import charts as charts
from pipelines.features.balance import findings
from pipelines.features.balance import tables as tables
from pipelines.features.balance.lab import GAMES_A_PAIRING, OWN_COUNTS, Lab, play_lab
from pipelines.features.balance.sureness import Alternative, how_sure
from pipelines.features.balance.tips import tips as expert_tips
from pipelines.features.result import ESTIMATE, MEASURED, Result, frame
from pipelines.render.charts.model import Chart
from pipelines.render.document import Block, Text, lead, listed, notes
from pipelines.render.progress_bars import Progress, watching
from pipelines.stats.intervals import Estimate
from pipelines.stats.standings import Standings
from pipelines.store.shards import checked_workers
from pipelines.store.store import Store


@dataclass(frozen=True, repr=False, eq=False)
class BalanceResult(Result):
    """The countries against each other.

    `table` has a row for each `country` and `measure`, with its `rank`. Countries that can't be
    told apart share one. There are also `matchups`, `is_balanced`, `readings` and `tips`.
    """

    lab: Lab
    alternatives: list[Alternative]
    tips: list[str]

    @property
    def is_balanced(self) -> bool:
        """Whether every country is close enough to even that no patch is needed."""
        return self.lab.standings.is_balanced

    @property
    def matchups(self) -> pl.DataFrame:
        """Each `country`'s share of the games that it or the one it is `against` won."""
        return matchups_frame(self.lab.standings)

    @property
    def readings(self) -> pl.DataFrame:
        """Each `country`'s win rate under each other `reading`, if those were asked for."""
        rows = (
            [each.label, COUNTRY.say(country), rate, country in each.flipped]
            for each in self.alternatives
            for country, rate in each.standings.win_rates.items()
        )
        return frame({"reading": str, "country": str, **ESTIMATE, "flips": bool}, rows)

    def blocks(self) -> list[Block]:
        lab, standings, others = self.lab, self.lab.standings, self.alternatives
        sureness: list[Block] = [Text(""), Text(findings.on_sureness(others))]
        return [
            *lead(
                findings.headline(standings),
                findings.on_pairings(standings),
                findings.on_decisions(lab),
            ),
            tables.ranking_table(lab),
            tables.matchup_table(standings),
            tables.habits_table(lab),
            tables.endings_table(lab),
            *([*sureness, tables.flips_table(others)] if others else []),
            *notes(findings.method(lab)),
            *listed("Tips", self.tips),
        ]

    def _table(self) -> pl.DataFrame:
        standings = self.lab.standings
        of = {country: figures_of(self.lab, country) for country in standings.win_rates}
        rows = (
            [COUNTRY.say(country), standings.rank(country), key, figures[key]]
            for key in next(iter(of.values()))
            for country, figures in of.items()
        )
        return frame({"country": str, "rank": int, **MEASURED}, rows)

    def _charts(self) -> Iterator[Chart]:
        yield from (charts.ranking(self.lab.standings), charts.matchups(self.lab.standings))
        if self.alternatives:
            yield charts.sureness_map(self.lab.standings, self.alternatives)


def figures_of(lab: Lab, country: str) -> dict[str, Estimate]:
    habits = lab.habits[country]
    return {
        "win_rate": lab.standings.win_rates[country],
        "against_no_country": lab.against_nobody.matchup(country, NO_COUNTRY),
        "draws": lab.standings.draws(country),
        "mean_minutes": habits.averages["minutes"],
        "uses_power": habits.uses_power,
        **{name: habits.averages[name] for name in OWN_COUNTS},
        **{f"ended_by_{blow}": share for blow, share in habits.endings.items()},
    }


def matchups_frame(standings: Standings) -> pl.DataFrame:
    rows = (
        [*map(COUNTRY.say, pair), standings.matchup(*pair)]
        for pair in permutations(standings.win_rates, 2)
    )
    return frame({"country": str, "against": str, **ESTIMATE}, rows)


def balance(
    rules: RulesLike = "mad",
    *,
    readings: bool = False,
    tips: bool = False,
    settings: Changes | None = None,
    games: int = GAMES_A_PAIRING,
    seed: int = 1,
    workers: int | None = None,
    pace: str | float = "casual",
    think: str | float | None = None,
    progress: Progress = True,
) -> BalanceResult:
    """Ranks M.A.D. Wars' countries against each other. `patch` evens them.

    >>> found = balance("mad", settings={"players": 3})
    >>> found.table.filter(measure="win_rate")
    >>> found.figure("matchups")

    Args:
        rules: A preset or a named game, a rules file, `Rules` or a `Variant`, with nukes.
        readings: Ranks again under each other reading of the rules, and each style of play.
        tips: Says how the expert plays.
        games: For each pairing.

    The other arguments are as in `compare`.
    """
    variant = warn_of_idle(variant_of(rules, settings), every_country=True)
    played = (variant, Store(), games, seed, pace_from(pace, think))
    with watching(progress, "Playing every pairing"):
        lab = play_lab(*played, kept=True, workers=workers)
        threads = checked_workers(workers)
        others = how_sure(variant, lab.standings, seed, threads) if readings else []
    advice = expert_tips(variant.rules, seed) if tips else []
    return BalanceResult(lab, others, [f"{tip.topic}: {tip.text}" for tip in advice])
