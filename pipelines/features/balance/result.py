"""`balance`."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from engine import Variant
from engine.rules.countries import COUNTRY
from pipelines.features.arguments import Changes, RulesLike, pace_from, variant_of, warn_of_idle
from pipelines.features.balance import findings, tables
from pipelines.features.balance.readings import Alternative, other_readings
from pipelines.features.balance.tips import Tip, expert_tips
from pipelines.features.balance.tournament import (
    FINAL_BLOWS,
    OWN_COUNTS,
    Tournament,
    play_tournament,
)
from pipelines.features.result import ESTIMATE, MEASURED, Result, frame
from pipelines.render.document import Block, Bullets, Pair, Terms, Text, lead, notes
from pipelines.render.progress_bars import Progress, running
from pipelines.render.standings import before_and_after, matchups_chart, ranking_chart
from pipelines.stats.decisions import is_unlearnt
from pipelines.stats.figures import edge_data, number
from pipelines.stats.pace import Pace
from pipelines.stats.standings import GAMES_A_PAIRING, Standings
from pipelines.store.store import Store


@dataclass(frozen=True, repr=False, eq=False)
class BalanceResult(Result):
    """The countries against each other.

    `table` has a row for each `country` and `measure`, with its `rank`. Countries that can't be
    told apart share one. There are also `matchups`, `is_balanced`, `readings` and `tips`.
    """

    played: Tournament
    alternatives: Sequence[Alternative] = ()
    advice: Sequence[Tip] = ()

    @property
    def standings(self) -> Standings:
        """Internal."""
        return self.played.standings

    @property
    def is_balanced(self) -> bool:
        """Whether every country is close enough to even that no patch is needed."""
        return self.standings.is_balanced

    @property
    def matchups(self) -> pl.DataFrame:
        """Each `country`'s share of the games that it or the one it is `against` won."""
        return frame({"country": str, "against": str, **ESTIMATE}, self.standings.matchup_rows())

    @property
    def readings(self) -> pl.DataFrame:
        """Each `country`'s win rate under each other `reading`, if those were asked for."""
        rows = (
            [each.label, COUNTRY.say(country), rate, country in each.flipped]
            for each in self.alternatives
            for country, rate in each.standings.win_rates.items()
        )
        return frame({"reading": str, "country": str, **ESTIMATE, "flips": bool}, rows)

    @property
    def tips(self) -> list[str]:
        """How the expert plays, if that was asked for."""
        return [f"{topic}: {text}" for topic, text in self.advice]

    def answer(self) -> list[str]:
        ranked = [findings.headline(self.standings), findings.on_pairings(self.standings)]
        return [*ranked, findings.on_decisions(self.played)]

    def details(self) -> list[Block]:
        return [*self.ranking(), *self.why(), *self.how_sure(), *self.how_to_play()]

    def ranking(self, colour: int = 0) -> list[Block]:
        """Internal: a part of the details, like the next three."""
        return [
            Pair([ranking_chart(self.standings, colour), matchups_chart(self.standings)]),
            tables.ranking_table(self.played),
            tables.matchup_table(self.standings),
            *notes(self.standings.on_sides(), findings.method(self.played)),
        ]

    def why(self) -> list[Block]:
        reasons = Bullets([findings.why(self.played, country) for country in self.played.figures])
        return [reasons, tables.powers_table(self.played), tables.endings_table(self.played)]

    def how_sure(self) -> list[Block]:
        if not (others := self.alternatives):
            return []
        chart = tables.readings_map(self.standings, others)
        return [*lead(findings.on_readings(others)), chart, tables.flips_table(others)]

    def how_to_play(self) -> list[Block]:
        source = "From what the expert was seen to do under these rules."
        if is_unlearnt(self.played.variant.rules):
            source += " It never learnt them, so there may be better ways to play."
        return [Text("Tips", "heading"), *notes(source), Terms(self.advice)] if self.advice else []

    def against(self, before: "BalanceResult", colour: int = 0) -> list[Block]:
        """Internal: what a change of powers did."""
        lost = findings.on_lost_decisions(before.played, self.played)
        said = lead(f"After the change: {self.headline}", *lost)
        return [*said, before_and_after(before.standings, self.standings, colour)]

    def data(self) -> dict[str, Any]:
        played = self.played
        values = {
            c: {k: number(e.value) for k, e in of.items()} for c, of in played.figures.items()
        }
        why = {
            country: {key: own[key] for key in (*OWN_COUNTS, "uses_power")}
            | {key: own[key] for key in own if key.startswith("fired_")}
            | {"minutes": own["mean_minutes"]}
            | {"endings": {blow: own[f"ended_by_{blow}"] for blow in FINAL_BLOWS}}
            for country, own in values.items()
        }
        readings = {e.label: e.standings.data() | {"flips": e.flips} for e in self.alternatives}
        return {
            "name": played.variant.name,
            "games": played.games,
            "seed": played.seed,
            **self.standings.data(),
            "against_no_country": {c: own["against_no_country"] for c, own in values.items()},
            "why": why,
            "decisions": edge_data(played.edge),
            **({"readings": readings} if readings else {}),
            **({"tips": self.tips} if self.tips else {}),
        }

    def _table(self) -> pl.DataFrame:
        figures = self.played.figures
        rows = (
            [COUNTRY.say(country), self.standings.rank(country), key, own[key]]
            for key in next(iter(figures.values()))
            for country, own in figures.items()
        )
        return frame({"country": str, "rank": int, **MEASURED}, rows)


def rank_countries(variant: Variant, games: int, seed: int, pace: Pace) -> BalanceResult:
    """For those who want the findings, and not a run of every lineup in their store."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        store = Store(Path(folder))
        return BalanceResult(play_tournament(variant, store, games, seed, pace))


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
    asked = (variant, Store(), games, seed, pace_from(pace, think))
    with running("Playing every pairing", progress, workers):
        played = play_tournament(*asked, kept=True)
        others = other_readings(variant, played.standings, seed) if readings else []
    return BalanceResult(played, others, expert_tips(variant.rules, seed) if tips else [])
