"""How games go from turn to turn. Rows don't hold that, so a run's first games are played again."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine import Rules
from engine.batch import play_batch, play_for_scores
from engine.columns import OUTCOMES, Array
from pipelines import progress
from pipelines.stats.pace import Pace
from pipelines.store.shards import cut

FEWEST_GAMES, MOST_GAMES = 500, 2000
GAMES_AT_A_TIME, TURNS_AT_A_TIME = 500, 200_000
STAGES = np.linspace(0, 1, 41).round(3)  # of a game's turns
STEPS = ("flips", "staked", "reshuffles")
STRETCH = [(name, float) for name in ("turns", *STEPS)]
GAME = np.dtype([("dull", STRETCH), ("settled", float), ("shares", np.float32, len(STAGES))])


@dataclass(frozen=True, eq=False)
class Course:
    """A figure is NaN for a game that it doesn't apply to."""

    rules: Rules
    games: Array  # of `GAME`

    @property
    def dull_turns(self) -> Array:
        """The most turns in a row without a war or a launch, if the game ended."""
        return self.games["dull"]["turns"]

    def dull_minutes(self, pace: Pace) -> Array:
        return np.asarray(pace.minutes(self.rules, lambda name: self.games["dull"][name]))

    @property
    def settled(self) -> Array:
        """The share of the turns that it took the winner to lead for good."""
        return self.games["settled"]

    @property
    def winners_shares(self) -> Array:
        """Of the cards held: a row for each game that was won, and a column for each stage."""
        shares: Array = self.games["shares"][~np.isnan(self.settled)]
        return shares


def games_followed(games: int) -> int:
    """A tenth of a run, within limits: following a game costs about ten times as much."""
    return min(games, MOST_GAMES, max(FEWEST_GAMES, games // 10))


def play_course(rules: Rules, seed: int, games: int) -> Course:
    parts = []
    for numbers, turns, winners, has_ended in batches(rules, seed, games):
        scores = play_for_scores(rules, seed, numbers, int(turns.sum()))
        deals = np.cumsum(turns + 1) - (turns + 1)  # the place of each game's first score
        found = np.empty(len(numbers), GAME)
        found["dull"] = longest_dull_stretches(scores, deals)
        found["settled"] = turns_to_settle(scores, deals, turns, winners) / np.maximum(turns, 1)
        found["shares"] = shares_by_stage(scores["cards"], deals, turns, winners)
        found["dull"][~has_ended], found["settled"][winners == 0] = np.nan, np.nan
        parts.append(found)
        progress.report(numbers.stop, games)
    return Course(rules, np.concatenate(parts))


def batches(rules: Rules, seed: int, games: int) -> Iterator[tuple[range, Array, Array, Array]]:
    """Of few enough turns for their scores to be held at once."""
    for numbers in cut(range(games), GAMES_AT_A_TIME):
        columns = play_batch(rules, seed, numbers).columns
        turns, has_ended = columns["turns"], columns["outcome"] <= OUTCOMES.index("draw")
        _, firsts = np.unique(np.cumsum(turns) // TURNS_AT_A_TIME, return_index=True)
        for part in map(slice, firsts, [*firsts[1:], len(numbers)]):
            yield numbers[part], turns[part], columns["winner"][part], has_ended[part]


def longest_dull_stretches(scores: Array, deals: Array) -> Array:
    """Each game's, or the first of them if it has several as long."""
    starts_one = scores["had_action"].astype(bool)
    starts_one[deals] = True
    before = np.flatnonzero(starts_one)
    lengths = np.diff(before, append=len(scores)) - 1
    # The place breaks ties, and can be read back from the greatest.
    greatest = np.maximum.reduceat(lengths * len(scores) - before, np.searchsorted(before, deals))
    start = -greatest % len(scores)
    found = np.empty(len(deals), STRETCH)
    found["turns"] = turns = (greatest + start) // len(scores)
    for step in STEPS:
        found[step] = scores[step][start + turns] - scores[step][start]
    return found


def turns_to_settle(scores: Array, deals: Array, turns: Array, winners: Array) -> Array:
    """All of them, for a winner who didn't lead even at the end."""
    leaders, ends = scores["leader"], deals + turns
    changes = np.concatenate([[0], np.flatnonzero(leaders[1:] != leaders[:-1]) + 1])
    last_change = changes[np.searchsorted(changes, ends, side="right") - 1]
    return np.where(leaders[ends] == winners, np.maximum(last_change - deals, 0), turns)


def shares_by_stage(cards: Array, deals: Array, turns: Array, winners: Array) -> Array:
    held = cards[deals[:, None] + np.rint(turns[:, None] * STAGES).astype(int)]
    own = np.take_along_axis(held, (winners - 1)[:, None, None], axis=2)[:, :, 0]
    return np.asarray(own / np.maximum(held.sum(axis=2), 1))
