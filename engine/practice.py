"""The games that an expert learns from, and the work that they take."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from engine import threads
from engine.columns import Array, Columns
from engine.kernel.calls import call
from engine.kernel.codes import Outcome
from engine.kernel.encoding import encode
from engine.kernel.policy.habits import Weights, as_policies
from engine.rules.effects import in_force
from engine.rules.rules import Rules

SEED = 0x1EA54
FEWEST_DEALS, MOST_DEALS = 16, 4000  # at one go
# A game is given up after ten times the usual turns, so that a few stalls don't take all the work.
PATIENCE, SOONEST, LATEST = 10, 1000, 8000
EVEN = 100  # the score for a draw. A win is that for each player.


@dataclass
class Practice:
    """A learner has one seat, and a rival all the others."""

    rules: Rules
    pool: ThreadPoolExecutor
    work_done: int = 0
    work_a_game: float = np.inf  # lately
    latest_turns: int = LATEST  # the median
    usual_turns: int = LATEST  # the same, but steady until there are new deals
    dealt: int = 0

    def deals(self, work: float) -> range:
        """New ones, as many as that would play once."""
        self.usual_turns = self.latest_turns
        self.dealt += (count := int(min(max(work / self.work_a_game, FEWEST_DEALS), MOST_DEALS)))
        return range(self.dealt - count, self.dealt)

    def scores(
        self, learners: Weights, rivals: Weights, deals: range, shift: int = 0, hints: bool = False
    ) -> Array:
        """The learner's, whose seat rotates.

        With `hints`, a game that is given up is scored by its cards, to show a way out of a stall.
        """
        players, places = self.rules.players, np.arange(len(deals))
        seats = (places + shift) % players
        seated = np.empty((len(deals), players, learners.shape[-1]), np.int16)
        seated[:] = rivals[..., np.newaxis, :]
        seated[places, seats] = learners
        shards = np.array_split(places, min(len(deals), 2 * threads.allowed()))
        tallies = np.concatenate([*self.pool.map(partial(self.play, seated, deals), shards)])
        work = work_of(self.rules, len(deals), int(tallies["flips"].sum()))
        self.work_done, self.work_a_game = self.work_done + work, work / len(deals)
        self.latest_turns = int(np.median(tallies["turns"]))
        winners = Columns(self.rules, tallies, [])["winner"].astype(int)
        scores = np.where(winners == 0, EVEN, EVEN * players * (winners == seats + 1))
        if hints and self.rules.goal == "cards":
            cards = tallies["seats"]["cards"].astype(int)
            shares = EVEN * players * cards[places, seats] // cards.sum(axis=1).clip(1)
            return np.where(tallies["outcome"] == Outcome.UNFINISHED, shares, scores)
        return scores

    def play(self, seated: Weights, deals: range, places: Array) -> Array:
        shard = slice(places[0], places[-1] + 1)
        return call(self.new_state, deals[shard], policies=as_policies(seated[shard]))[1].tallies

    def new_state(self) -> Array:
        state = encode(self.rules, None)
        state["seed"], state["takes_fast_paths"] = SEED, True
        state["give_up_after"] = min(max(PATIENCE * self.usual_turns, SOONEST), LATEST)
        return state


def work_of(rules: Rules, games: int, flips: int) -> int:
    """Roughly the nanoseconds of one core. A clock would make each machine learn differently."""
    effects, sees = len(in_force(rules.effects)), rules.showing == "in_turn"
    a_card = 15 + 25 * sees + 25 * bool(effects) + 10 * effects
    a_seat = 40 + 20 * effects + 150 * rules.mad + a_card * min(rules.choose_from, 13)
    return 6000 * games + flips * rules.players * a_seat
