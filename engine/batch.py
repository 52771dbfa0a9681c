"""Playing consecutive games in the kernel, on the calling thread."""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

import numpy as np

from engine.deals import Deal
from engine.encoding import Records, encode
from engine.errors import InputError
from engine.kernel.chains import ChainNode
from engine.kernel.codes import War
from engine.kernel.play import play_games
from engine.kernel.state import Event, Lesson, Signals, Tally
from engine.rules import Rules
from engine.words import quoted

# Raise this whenever the same rules, seed and game number would give another game.
RULES_VERSION = 3

LARGEST_SEED = 2**64 - 1
LAST_GAME = 2**62
FIRST_ROOM = 2048  # chain nodes, or events; a batch that needs more is played again with more
TALLY, CHAIN_NODE, EVENT, SIGNALS = (each.dtype() for each in (Tally, ChainNode, Event, Signals))
LESSONS_A_GAME = 100  # on average; a batch takes no more once it has that many
NO_LESSONS = np.empty(0, Lesson.dtype())
WAR_LETTERS = [war.name[0] for war in War]


class CancelledError(Exception):
    """The games were stopped on request."""


class Watch:
    """Lets another thread see how far a batch has got, and stop it between two games."""

    def __init__(self) -> None:
        self.signals = np.zeros(1, SIGNALS)

    @property
    def next_game(self) -> int:
        return int(self.signals["next_game"][0])

    @property
    def stopped(self) -> bool:
        return bool(self.signals["stop"][0])

    def stop(self) -> None:
        self.signals["stop"] = True


@dataclass(frozen=True)
class Batch:
    rules: Rules
    first: int
    tallies: Records  # a `Tally` for each game
    tree: Records  # the `ChainNode`s that those refer to
    events: Records
    hunt: Records  # the `Hunt`, with the games found to have the hunted chain
    answers: Records  # how often experts said no and yes, by seat, `Question` and `Situation`

    @cached_property
    def chains(self) -> list[str]:
        """The chain that each node of the tree stands for."""
        chains = [""]
        for parent, war in self.tree[["parent", "war"]][1:].tolist():
            chains.append(chains[parent] + WAR_LETTERS[war])
        return chains


def play_batch(
    rules: Rules,
    seed: int,
    games: range,
    *,
    deal: Deal | None = None,
    record: bool = False,
    hunted: str = "",
    watch: Watch | None = None,
    lanes: bool = True,
    tallies: Records | None = None,
) -> Batch:
    """Without `lanes` the games are the same, but every card is played by the general code.

    `tallies` is where to write them, one for each game. Turns count from the deal's position.
    """
    seed = checked("seed", seed, 0, LARGEST_SEED)
    watch, room = watch or Watch(), max(FIRST_ROOM, len(games) // 4)
    tallies = np.empty(len(games), TALLY) if tallies is None else tallies
    while True:
        state = encode(rules, deal)
        state["seed"], state["recording"], state["takes_lanes"] = seed, record, lanes and not record
        hunt = state["hunt"][0]
        hunt["chain"][: len(hunted)] = [WAR_LETTERS.index(letter) for letter in hunted]
        hunt["length"] = len(hunted)
        tree, events = np.empty(room, CHAIN_NODE), np.empty(8 * room if record else 0, EVENT)
        play_games(state, games.start, tallies, tree, events, NO_LESSONS, watch.signals)
        if watch.stopped:
            raise CancelledError
        if not state["out_of_room"][0]:
            if deal and (played := deal.so_far.get("turns")):
                tallies["turns"] -= played
            nodes, kept = state["chain_nodes"][0], state["events_kept"][0]
            hunt, answers = hunt.copy(), state["answers"][0].copy()
            return Batch(rules, games.start, tallies, tree[:nodes], events[:kept], hunt, answers)
        room *= 4


def play_for_lessons(
    rules: Rules, seed: int, games: int, network: Records, whims_until: int
) -> tuple[Records, Records]:
    """The `Lesson`s and tallies of games in which experts use that network, not the fitted one."""
    state = encode(rules, None)
    state["seed"], state["network"], state["study"]["whims_until"] = seed, network, whims_until
    tallies, tree = np.empty(games, TALLY), np.empty(FIRST_ROOM, CHAIN_NODE)
    lessons = np.empty(LESSONS_A_GAME * games, NO_LESSONS.dtype)
    play_games(state, 0, tallies, tree, np.empty(0, EVENT), lessons, Watch().signals)
    return lessons[: state["study"]["lessons"][0]], tallies


def checked(name: str, value: object, least: int, most: int) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        raise InputError(
            f"{name} must be a whole number from {least:,} to {most:,}, not {quoted(value)}."
        )
    return int(value)
