"""How games go from turn to turn. Rows don't hold that, so a run's first games are played again."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine import Rules, progress
from engine.batch import Batch, play_batch, play_for_scores
from engine.columns import OUTCOMES, Array
from pipelines.stats.goals import goes_by_cards_held
from pipelines.stats.pace import Pace, drawing
from pipelines.store.shards import cut

FEWEST_GAMES, MOST_GAMES = 500, 2000
GAMES_AT_A_TIME, TURNS_AT_A_TIME = 500, 200_000
STAGES = np.linspace(0, 1, 41).round(3)  # of a game's turns
STEPS = ("flips", "staked", "reshuffles", "choices")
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
        def column(name: str) -> Array | int:
            """Firings are among its stakes already."""
            return self.games["dull"][name] if name in ("turns", *STEPS) else 0

        return np.asarray(pace.minutes(self.rules, column))

    @property
    def settled(self) -> Array:
        """The share of the turns that it took the winner to lead for good."""
        return self.games["settled"]

    @property
    def winners_shares(self) -> Array:
        """Of the cards held, or its standing under another goal: by game won, and by stage."""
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
        towards_the_goal = scores["cards"]
        if drawing(rules) or rules.goal == "points":  # of which scores know nothing
            recorded = play_batch(rules, seed, numbers, record=True)
            scores["staked"] += draws_so_far(recorded, deals, len(scores))
            if rules.goal == "points":
                towards_the_goal = points_so_far(recorded, deals, len(scores))
        stages = deals[:, None] + np.rint(turns[:, None] * STAGES).astype(int)
        found = np.empty(len(numbers), GAME)
        found["dull"] = longest_dull_stretches(scores, deals)
        found["settled"] = turns_to_settle(scores, deals, turns, winners) / np.maximum(turns, 1)
        found["shares"] = shares_by_stage(rules, towards_the_goal[stages], winners)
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


def draws_so_far(recorded: Batch, deals: Array, scores: int) -> Array:
    """At each score, the firings that took time, in its game and all before."""
    games, turns, _, effects = recorded.recorded("fire")
    places = (deals[games] + turns)[np.isin(effects + 1, drawing(recorded.rules))]
    return np.cumsum(np.bincount(places, minlength=scores))


def points_so_far(recorded: Batch, deals: Array, scores: int) -> Array:
    """Each seat's, at each score."""
    games, turns, seats, points = recorded.recorded("points")
    gained = np.zeros((scores, recorded.rules.players), np.int64)
    np.add.at(gained, (deals[games] + turns, seats), points)
    running = np.cumsum(gained, axis=0)
    return running - np.repeat(running[deals], np.diff(deals, append=scores), axis=0)


def shares_by_stage(rules: Rules, counts: Array, winners: Array) -> Array:
    """The winner's, from the cards or points of each game, stage and seat."""
    if goes_by_cards_held(rules):
        return np.asarray(of_winners(counts, winners) / np.maximum(counts.sum(axis=2), 1))
    # As with cards, level is an even share, and the widest lead that the game saw is all.
    ahead = counts[:, :, : rules.players] * (1.0 if rules.goal == "points" else -1.0)
    ahead -= ahead.mean(axis=2, keepdims=True)
    widest, even = np.maximum(ahead.max(axis=(1, 2)), 1e-9)[:, None], 1 / rules.players
    return np.asarray(np.maximum(even + (1 - even) * of_winners(ahead, winners) / widest, 0))


def of_winners(counts: Array, winners: Array) -> Array:
    return np.take_along_axis(counts, (winners - 1)[:, None, None], axis=2)[:, :, 0]
