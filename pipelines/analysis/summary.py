"""All that the pages, commands and reports know of a run, read from it through DuckDB."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from duckdb import ColumnExpression

from engine import Rules, Variant
from pipelines.analysis import intervals
from pipelines.analysis.distribution import Distribution
from pipelines.analysis.intervals import Estimate
from pipelines.analysis.pace import CASUAL, Pace
from pipelines.runs import memos
from pipelines.runs.run import Run
from pipelines.runs.views import Connection, views_of

OUTCOMES = ("won", "draw", "endless", "unfinished")
ENDED = "outcome IN ('won', 'draw')"
COMEBACK_THRESHOLD = 0.5  # of an even share
ROUT_MINUTES = 5


@dataclass(frozen=True)
class ChainCount:
    chain: str
    times: int  # turns with exactly this chain
    games: int  # with at least one such turn
    first_game: int


@dataclass(frozen=True, eq=False)
class Summary:
    """Lengths and counts are of games that ended, since the others stop at an arbitrary turn."""

    variant: Variant
    run: str
    seed: int
    games: int
    pace: Pace
    outcome: Distribution  # by place in OUTCOMES
    winner: Distribution
    minutes: Distribution
    turns: Distribution
    lowest_share: Distribution
    lead_changes: Distribution
    wars: Distribution
    longest_chain: Distribution
    longest_chain_seen: Distribution  # in every game, ended or not, as `chains` are counted
    race_lead_changes: Distribution
    race_deficit: Distribution
    chains: list[ChainCount]  # the commonest first
    comeback_threshold: float = COMEBACK_THRESHOLD

    @property
    def name(self) -> str:
        return self.variant.name

    @property
    def players(self) -> int:
        return self.variant.rules.players

    def count(self, outcome: str) -> int:
        return self.outcome.count_of(OUTCOMES.index(outcome))

    def rate(self, *outcomes: str) -> Estimate:
        return intervals.share(sum(map(self.count, outcomes)), self.games)

    def comebacks(self, threshold: float | None = None) -> Estimate:
        threshold = self.comeback_threshold if threshold is None else threshold
        return self.lowest_share.share_up_to(comeback_share(self.players, threshold))

    def race_comebacks(self) -> Estimate:
        close = int(self.race_deficit.count_up_to(race_comeback(self.variant.rules) - 1))
        return intervals.share(self.race_deficit.counted - close, self.games)

    def routs(self, budget: float | None = None) -> Estimate:
        return self.minutes.share_up_to(rout_minutes(budget))

    def wins(self, seat: int) -> Estimate:
        return self.winner.share_of(seat) if seat <= self.players else intervals.UNKNOWN

    def share_of_wins(self, seat: int) -> Estimate:
        """Of the games that someone won."""
        return intervals.share(self.winner.count_of(seat), self.winner.counted)


def race_comeback(rules: Rules) -> int:
    """Under `wars_to_win`, a winner who trailed by this many wars came back."""
    return 1 if rules.wars_to_win <= 2 else 2


def rout_minutes(budget: float | None) -> float:
    return ROUT_MINUTES if budget is None else budget / 4


def comeback_share(players: int, threshold: float = COMEBACK_THRESHOLD) -> float:
    """A winner who held this share or less came back. The hair's breadth is for rounding."""
    return threshold / players + 1e-9


def summarise(run: Run, variant: Variant, pace: Pace = CASUAL) -> Summary:
    """`variant` is what the caller knows the run's rules as."""
    of_ended_games = {
        "minutes": str(pace.minutes(ColumnExpression)),
        "turns": "turns",
        "lead_changes": "lead_changes",
        "wars": "small_wars + big_wars + kamikaze_wars",
        "longest_chain": "strlen(longest_chain)",
        "race_lead_changes": "race_lead_changes",
    }
    values = {name: f"if({ENDED}, {value}, NULL)" for name, value in of_ended_games.items()}
    values |= {"outcome": f"list_position({list(OUTCOMES)}, outcome) - 1"}
    values |= {"longest_chain_seen": "strlen(longest_chain)"}
    values |= {name: name for name in ("winner", "lowest_share", "race_deficit")}
    with views_of(run) as db:
        found: dict[str, Any] = distributions(db, run, values)
        return Summary(variant, run.id, run.seed, run.games, pace, **found, chains=chain_counts(db))


def distributions(db: Connection, run: Run, values: dict[str, str]) -> dict[str, Distribution]:
    """Of each SQL expression, in one pass over the games."""
    measured = ", ".join(f"{value} AS {name}" for name, value in values.items())
    names = ", ".join(values)
    # A row for each value of each measure, in which the other measures are null.
    query = f"""
        SELECT {names}, count(*) AS games FROM (SELECT {measured} FROM games)
        GROUP BY GROUPING SETS ({names})
    """
    found = memos.answer(db, run, query)
    return {name: distribution(found[name], found["games"], run.games) for name in values}


def distribution(values: Any, counts: Any, games: int) -> Distribution:
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    return Distribution(values[order], counts[order].astype(np.int64), games)


def chain_counts(db: Connection) -> list[ChainCount]:
    query = """
        SELECT chain, sum(times) AS total, sum(games), min(first_game) FROM chains
        GROUP BY chain ORDER BY total DESC, strlen(chain), chain
    """
    return [ChainCount(*row) for row in db.execute(query).fetchall()]
