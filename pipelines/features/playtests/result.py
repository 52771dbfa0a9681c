"""What a log showed, whether it is the visitor's or the sample."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from engine import Variant
from pipelines.features.playtests import charts, findings
from pipelines.features.playtests.fitting import WOBBLE
from pipelines.features.playtests.playtest import Playtest
from pipelines.features.playtests.simulated import LEAST_GAMES, simulate_set_up
from pipelines.features.result import Answer
from pipelines.render.charts.model import Chart
from pipelines.render.document import Block, Pair, listed
from pipelines.stats.pace import CASUAL, Pace

SAMPLE_GAMES, SAMPLE_PACE = 12, 4.5
SAMPLE_SEED = 2024  # not the usual one, or the log would be compared with its own games


@dataclass(frozen=True)
class PlaytestResult(Answer):
    found: Playtest
    is_sample: bool = False
    usual: Pace = CASUAL  # by which minutes have been shown so far
    colour: int = 0

    def answer(self) -> list[str]:
        found = self.found
        if self.is_sample:
            return [
                "Time a few real games, and find the pace that your table plays at.",
                f"Until you enter yours, here are {found.games} games simulated at {SAMPLE_PACE:g} "
                f"seconds a turn. They fit {findings.fitted(found)}.",
            ]
        usual = [findings.on_the_usual_pace(found, self.usual)] if found.is_believable else []
        return [findings.headline(found), *usual, *findings.remarks(found)]

    def charts(self) -> Iterator[Chart]:
        found = self.found
        yield charts.real_on_simulated(*found.minutes, "minutes", self.colour)
        if found.turns:
            yield charts.real_on_simulated(*found.turns, "turns", self.colour)
        if found.winners:
            yield charts.real_winners(found.winners, self.colour)

    def details(self) -> list[Block]:
        as_read = [] if self.is_sample else findings.what_was_read(self.found)
        return [
            Pair([*self.charts(), charts.playtest_table(self.found)]),
            *listed("What this log can show", findings.limits(self.found)),
            *listed("How the log was read", as_read),
        ]

    def data(self) -> dict[str, Any]:
        return findings.playtest_data(self.found)


def sample_log(variant: Variant) -> str:
    """Made up, to show what a real one will."""
    played, lines = simulate_set_up(variant, LEAST_GAMES, SAMPLE_SEED), ["Time, Winner, Turns"]
    wobbles = np.random.default_rng(SAMPLE_SEED).lognormal(0, WOBBLE, SAMPLE_GAMES)
    times = played.work[:SAMPLE_GAMES] * SAMPLE_PACE * wobbles
    for time, seat, turns in zip(times, played.winners, played.turns, strict=False):
        minutes, seconds = divmod(round(time), 60)
        winner = f"Player {seat}" if seat else "Draw"
        lines.append(f"{minutes}:{seconds:02}, {winner}, {turns}")
    return "\n".join(lines)
