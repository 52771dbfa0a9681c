"""Playing consecutive games in the kernel, on the calling thread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from numbers import Integral

import numpy as np

from engine.columns import Array, Columns
from engine.errors import InputError
from engine.kernel.calls import call
from engine.kernel.codes import NOBODY, EventKind, War
from engine.kernel.compiler.functions import fingerprint
from engine.kernel.encoding import encode, seat_set
from engine.kernel.policy.habits import Weights, as_policies, two_line_rule
from engine.kernel.state import Signals, Tally, TurnScore
from engine.learnt import expert_for, needs_an_expert
from engine.rules.deals import Deal
from engine.rules.rules import Rules
from engine.rules.seats import choosers, seats
from engine.words import quoted

# Raise one of these whenever the same rules, seed and game number would give another game: the
# second if only games with an expert would differ. Take the next number that neither has had.
RULES_VERSION = 3
EXPERT_VERSION = 4

LARGEST_SEED = 2**64 - 1
LAST_GAME = 2**62
NO_SCORES = np.empty(0, TurnScore.dtype())
WAR_LETTERS = [war.name[0] for war in War]


class CancelledError(Exception):
    """The games were stopped on request."""


class Watch:
    """Lets another thread see how far a batch has got, and stop it between two games."""

    def __init__(self) -> None:
        self.signals = np.zeros(1, Signals.dtype())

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
    """Its fields in the kernel's own records are for the engine alone."""

    rules: Rules
    first: int
    tallies: Array  # a `Tally` for each game
    effect_tallies: Array  # and an `EffectTally`, if the rules have effects
    tree: Array  # the `ChainNode`s that those refer to
    events: Array
    hunt: Array  # with the games found to have the hunted chain
    answers: Array  # how often experts said no and yes, by seat, `Decision` and `Situation`

    @property
    def games(self) -> range:
        return range(self.first, self.first + len(self.tallies))

    @cached_property
    def columns(self) -> Columns:
        return Columns(self.rules, self.tallies, self.chains, self.effect_tallies)

    def chain_counts(self, name: str) -> Array:
        """For each of `chains`: its `times`, the `games` that had it, or its `first_game`."""
        return self.tree[name]

    @property
    def sightings(self) -> tuple[int, int | None]:
        """How many games have the hunted chain, and the first of them."""
        games = int(self.hunt["games"])
        return games, int(self.hunt["first_game"]) if games else None

    def recorded_turns(self) -> list[bytes]:
        """Two are equal if the same happened in them."""
        starts = np.flatnonzero(self.events["event_kind"] == EventKind.TURN)
        return [turn.tobytes() for turn in np.split(self.events, starts)[1:]]

    def recorded(self, kind: str) -> tuple[Array, Array, Array, Array]:
        """Of each event of that kind: its game's place here, its turn, its seat and its value.

        Seats, and effects that fire, count from 0.
        """
        kinds = self.events["event_kind"]
        is_dealt, turns = kinds == EventKind.DEALT, np.cumsum(kinds == EventKind.TURN)
        deals = np.flatnonzero(is_dealt & ~np.concatenate([[False], is_dealt[:-1]]))
        places = np.flatnonzero(kinds == EventKind[kind.upper()])
        games, events = np.searchsorted(deals, places) - 1, self.events[places]
        return games, turns[places] - turns[deals[games]], events["seat"], events["value"]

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
    fast_paths: bool = True,
    tallies: Array | None = None,
    scores: Array = NO_SCORES,
    expert: Weights | None = None,
    orders: Array | None = None,
    in_wars: Mapping[int, str] | None = None,
) -> Batch:
    """Without `fast_paths` the games are the same, but every card is played by the general code.

    `tallies` is where to write them, one for each game. Turns count from the deal's position.
    `expert` stands in for the one that would learn these rules. `orders.py` makes `orders`.
    `in_wars` gives seats another habit of choosing for when they are at war.
    """
    seed = checked("seed", seed, 0, LARGEST_SEED)
    watch = watch or Watch()
    if expert is None and needs_an_expert(rules):
        expert = expert_for(rules)

    def new_state() -> Array:
        state = encode(rules, deal)
        state["seed"], state["rules"]["recording"] = seed, record
        state["takes_fast_paths"] = fast_paths and not record
        hunt = state["hunt"][0]
        hunt["chain"][: len(hunted)] = [WAR_LETTERS.index(letter) for letter in hunted]
        hunt["length"] = len(hunted)
        if expert is not None:
            seat_the_expert(state[0], rules, expert)
        for seat, habit in (in_wars or {}).items():
            weights = two_line_rule(seats(rules)[seat - 1].choosing, habit)
            state[0]["players"]["policy"][seat - 1] = as_policies(weights)[0]
        if orders is not None:
            give_orders(state[0], orders)
        return state

    game, lists = call(new_state, games, tallies, scores=scores, signals=watch.signals)
    if watch.stopped:
        raise CancelledError
    if deal and (played := deal.so_far.get("turns")):
        lists.tallies["turns"] -= played
    counts = (lists.tallies, lists.effect_tallies, lists.tree, lists.events)
    return Batch(rules, games.start, *counts, game["hunt"].copy(), game["answers"].copy())


def seat_the_expert(game: Array, rules: Rules, expert: Weights) -> None:
    game["repertoire"] = as_policies(expert)
    game["learnt_seats"] = seat_set(seat for seat in choosers(rules) if seat.choosing == "expert")


def give_orders(game: Array, orders: Array) -> None:
    game["orders"], game["duel_is_open"], game["melee_is_open"] = orders, False, False
    game["launching_seats"] |= orders["seats"]


def play_batches(
    rules: Rules, seed: int, batches: Sequence[range], watch: Watch | None
) -> list[Batch]:
    """Consecutive ones. One large block is quicker to get from the system than many small ones."""
    block, first = np.empty(sum(map(len, batches)), Tally.dtype()), batches[0].start
    return [
        play_batch(
            rules, seed, games, watch=watch, tallies=block[games.start - first :][: len(games)]
        )
        for games in batches
    ]


def play_for_scores(rules: Rules, seed: int, games: range, turns: int) -> Array:
    """A `TurnScore` for each game's deal, and for each of the games' `turns`.

    Its `leader` is a seat's number, or 0 until someone leads.
    """
    scores = np.zeros(len(games) + turns, TurnScore.dtype())
    play_batch(rules, seed, games, fast_paths=False, scores=scores)
    scores["leader"] -= NOBODY
    return scores


def rules_version(rules: Rules) -> int:
    """Of the games that these rules give today."""
    return max(RULES_VERSION, EXPERT_VERSION) if has_an_expert(rules) else RULES_VERSION


def has_an_expert(rules: Rules) -> bool:
    return (rules.mad and "expert" in rules.styles) or needs_an_expert(rules)


@cache
def engine_version() -> str:
    """Two machines with the same one play the same games."""
    return f"{RULES_VERSION}.{EXPERT_VERSION}-{fingerprint():x}"


def checked(name: str, value: object, least: int, most: int) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= most:
        return int(value)
    wanted = f"a whole number from {least:,} to {most:,}"
    raise InputError(f"{name} must be {wanted}, not {quoted(value)}.")
