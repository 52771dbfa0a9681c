"""The expert, for those who fit it and study its decisions."""

import numpy as np

from engine.batch import CHAIN_NODE, EFFECT_TALLY, EVENT, FIRST_ROOM, NO_SCORES, TALLY, Watch
from engine.columns import Array, Columns
from engine.kernel.codes import Decision, Outcome, Situation
from engine.kernel.encoding import encode
from engine.kernel.expert.judging import NETWORK, WEIGHTS, fitted_network, save_network
from engine.kernel.play import play_games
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
    state = encode(rules, None)
    state["seed"], state["network"] = seed, network
    state["training"]["explores_until"] = explores_until
    state["training"]["turns_a_sample"] = max(6, len(deck(rules)) // 8)
    tallies, tree = np.empty(games, TALLY), np.empty(FIRST_ROOM, CHAIN_NODE)
    samples = np.empty(SAMPLES_A_GAME * games, TrainingSample.dtype())
    counts, events = np.empty(games, EFFECT_TALLY), np.empty(0, EVENT)
    play_games(state, 0, tallies, counts, tree, events, samples, NO_SCORES, Watch().signals)
    winners = Columns(rules, tallies, [])["winner"].astype(int)
    winners[tallies["outcome"] == Outcome.UNFINISHED] = GIVEN_UP
    return samples[: state["training"]["samples"][0]], winners
