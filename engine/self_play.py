"""The expert, for those who fit it and study its decisions."""

import numpy as np

from engine.batch import CHAIN_NODE, EVENT, FIRST_ROOM, TALLY, Watch
from engine.columns import Array, Columns
from engine.encoding import encode
from engine.expert import NETWORK, WEIGHTS, fitted_network, save_network
from engine.kernel.codes import Question, Situation
from engine.kernel.play import play_games
from engine.kernel.state import Lesson
from engine.rules import Rules

__all__ = [
    "NETWORK",
    "WEIGHTS",
    "Question",
    "Situation",
    "fitted_network",
    "play_for_lessons",
    "save_network",
]

LESSONS_A_GAME = 100  # on average; a batch takes no more once it has that many


def play_for_lessons(
    rules: Rules, seed: int, games: int, network: Array, whims_until: int
) -> tuple[Array, Array]:
    """Of games in which experts use that network: each `Lesson`, and each game's winning seat."""
    state = encode(rules, None)
    state["seed"], state["network"], state["study"]["whims_until"] = seed, network, whims_until
    tallies, tree = np.empty(games, TALLY), np.empty(FIRST_ROOM, CHAIN_NODE)
    lessons = np.empty(LESSONS_A_GAME * games, Lesson.dtype())
    play_games(state, 0, tallies, tree, np.empty(0, EVENT), lessons, Watch().signals)
    return lessons[: state["study"]["lessons"][0]], Columns(rules, tallies, [])["winner"]
