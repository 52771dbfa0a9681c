"""Logs made at a known pace, and how often Playtests finds it.

`python -m tests.pipelines.playtests.made_up_logs` prints the figures.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine import Variant
from pipelines import simulate
from pipelines.features.playtests.fitting import fit_pace
from pipelines.features.playtests.log import Log, LoggedGame
from pipelines.features.playtests.playtest import compared
from pipelines.features.playtests.simulated import simulate_set_up
from pipelines.features.playtests.times import TimeReader
from pipelines.stats.pace import Pace

PACE = 4.2
POOL, POOL_SEED = 100_000, 77  # none of the games that a log is compared with


@cache
def real_games(rules):
    """Their seconds, turns and winners."""
    variant = Variant.from_line(rules)
    rows = simulate(variant, POOL, POOL_SEED, workers=1)
    rows = rows.filter(rows["outcome"].is_in(["won", "draw"]))
    minutes = Pace.of_turn(PACE).minutes(variant.rules, lambda name: rows[name].to_numpy())
    return 60 * minutes, rows["turns"].to_numpy(), rows["winner"].fill_null(0).to_numpy()


@cache
def simulation(rules):
    variant = Variant.from_line(rules)
    return variant, simulate_set_up(variant, 20_000, 1)


@dataclass(frozen=True)
class Table:
    """People who play some games, and log them."""

    rules: str
    games: int
    counted: int = 0  # of those, with their turns
    wobble: float = 0  # of the log pace, from game to game
    grain: int = 1  # seconds that they round to
    taken_for: str = ""  # the rules that the log is checked against, if others

    def logs(self, number):
        chance, (seconds, turns, winners) = np.random.default_rng(5), real_games(self.rules)
        variant, like = simulation(self.taken_for or self.rules)
        for _ in range(number):
            picks = chance.integers(len(seconds), size=self.games)
            times = seconds[picks] * np.exp(chance.normal(0, self.wobble, self.games))
            times = self.grain * np.maximum(1, np.round(times / self.grain))
            yield [
                (LoggedGame(row, variant, time, int(turns[n]) if row < self.counted else None,
                            str(winners[n] or "draw")), like)
                for row, (n, time) in enumerate(zip(picks, times.tolist(), strict=True))
            ]  # fmt: skip

    def coverage(self, logs):
        paces = [fit_pace(pairs).pace for pairs in self.logs(logs)]
        return np.mean([pace.low <= PACE <= pace.high for pace in paces])

    def doubted(self, logs):
        found = [
            compared(Log(TimeReader.of([], "", ""), {}, [], {}), pairs, "")
            for pairs in self.logs(logs)
        ]
        return np.mean([False in (each.lengths_agree, each.winners_agree) for each in found])


def measure():
    sizes = (1, 3, 10, 30, 100)
    print("Coverage, of 2,000 logs of", *sizes, "games")
    for rules in ("classic", "mad", "classic?turn_limit=100"):
        for share, wobble, grain in CONDITIONS:
            tables = (Table(rules, n, int(share * n), wobble, grain) for n in sizes)
            figures = (f"{table.coverage(2000):.1%}" for table in tables)
            print(rules, f"{share=} {wobble=} {grain=}", *figures, flush=True)
    print("Doubted, of 400 logs of 10 and 30 games with turns, and then without")
    for rules in OTHERS:
        tables = (Table(rules, n, n * c, 0.1, 1, "classic") for c in (1, 0) for n in (10, 30))
        print(rules, *(f"{table.doubted(400):.0%}" for table in tables), flush=True)


CONDITIONS = ((0, 0, 1), (1, 0, 1), (0, 0.15, 60), (1, 0.15, 60))
OTHERS = (
    *("classic", "mad", "pyanitsa", "classic?decks=2", "classic?turn_limit=100"),
    *("classic?head_start=20", "20xx"),
)

if __name__ == "__main__":
    measure()
