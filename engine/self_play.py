"""The expert, for those who fit it and study its decisions."""

import numpy as np

from engine.columns import Array, Columns
from engine.kernel.calls import call
from engine.kernel.codes import Decision, Outcome, Situation
from engine.kernel.encoding import encode
from engine.kernel.expert.judging import NETWORK, WEIGHTS, fitted_network, save_network
from engine.kernel.state import TrainingSample
from engine.rules.cards import deck
from engine.rules.rules import Rules

__all__ = [
    "GIVEN_UP",
    "NETWORK",
    "WEIGHTS",
    "Decision",
    "Situation",
    "fitted_network",
    "play_for_samples",
    "save_network",
]

GIVEN_UP = -1
SAMPLES_A_GAME = 200  # on average; a batch takes no more once it has that many


def play_for_samples(
    rules: Rules, seed: int, games: int, network: Array, explores_until: int
) -> tuple[Array, Array]:
    """Of games in which experts use that network: the samples, and each game's winning seat.

    That is 0 for a draw, and `GIVEN_UP` for a game that didn't end.
    """

    def new_state() -> Array:
        state = encode(rules, None)
        state["seed"], state["network"] = seed, network
        state["training"]["explores_until"] = explores_until
        state["training"]["turns_a_sample"] = max(6, len(deck(rules)) // 8)
        return state

    samples = np.empty(SAMPLES_A_GAME * games, TrainingSample.dtype())
    game, lists = call(new_state, range(games), samples=samples)
    winners = Columns(rules, lists.tallies, [])["winner"].astype(int)
    winners[lists.tallies["outcome"] == Outcome.UNFINISHED] = GIVEN_UP
    return samples[: game["training"]["samples"]], winners
