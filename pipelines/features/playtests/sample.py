"""A made-up log, to show what a real one will."""

import numpy as np

from engine import Variant
from pipelines.features.playtests.fitting import WOBBLE
from pipelines.features.playtests.simulated import LEAST_GAMES, simulate_set_up

GAMES, PACE = 12, 4.5
SEED = 2024  # not the usual one, or the log would be compared with its own games


def sample_log(variant: Variant) -> str:
    played, lines = simulate_set_up(variant, LEAST_GAMES, SEED), ["Time, Winner, Turns"]
    times = played.work[:GAMES] * PACE * np.random.default_rng(SEED).lognormal(0, WOBBLE, GAMES)
    for time, seat, turns in zip(times, played.winners, played.turns, strict=False):
        minutes, seconds = divmod(round(time), 60)
        winner = f"Player {seat}" if seat else "Draw"
        lines.append(f"{minutes}:{seconds:02}, {winner}, {turns}")
    return "\n".join(lines)
