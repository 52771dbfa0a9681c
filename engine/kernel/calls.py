"""Calling the kernel: the lists that it reads and fills, besides its record."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.kernel.chains import ChainNode
from engine.kernel.play import play_games
from engine.kernel.state import (
    EffectTally,
    EventCode,
    Policy,
    Signals,
    Tally,
    TrainingSample,
    TurnScore,
)

Records = NDArray[Any]
FIRST_ROOM = 2048  # chain nodes, or events; a batch that needs more is played again with more


class Lists(NamedTuple):
    """In the kernel's order. An empty one asks for nothing."""

    tallies: Records
    effect_tallies: Records
    tree: Records
    events: Records
    samples: Records = np.empty(0, TrainingSample.dtype())
    scores: Records = np.empty(0, TurnScore.dtype())
    policies: Records = np.empty(0, Policy.dtype())
    signals: Records = np.zeros(1, Signals.dtype())


def call(
    new_state: Callable[[], Records], games: range, tallies: Records | None = None, **given: Records
) -> tuple[Any, Lists]:
    """Plays the games. Gives the record as the last one left it, and the lists."""
    tallies = np.empty(len(games), Tally.dtype()) if tallies is None else tallies
    room = max(FIRST_ROOM, len(games) // 4)
    while True:
        state = new_state()
        game = state[0]
        lists = Lists(
            tallies,
            np.empty(len(games) if game["rules"]["effect_count"] else 0, EffectTally.dtype()),
            np.empty(room, ChainNode.dtype()),
            np.empty(8 * room if game["rules"]["recording"] else 0, EventCode.dtype()),
            **given,
        )
        play_games(state, games.start, *lists)
        if lists.signals["stop"][0] or not game["out_of_room"]:
            tree, events = lists.tree[: game["chain_nodes"]], lists.events[: game["events_kept"]]
            return game, lists._replace(tree=tree, events=events)
        room *= 4
