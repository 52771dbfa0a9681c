"""What the simulation expects of each game in a log."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine import InputError, Rules, Variant, progress, threads
from engine.batch import Batch, Watch, play_batch
from engine.columns import Array
from pipelines.experts import expert_of
from pipelines.features.playtests.log import LoggedGame
from pipelines.stats.distribution import Distribution
from pipelines.stats.measuring import sample_of, values
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.quantities import MINUTES_TAKEN, TURNS_TAKEN, Quantity, column
from pipelines.stats.summary import Sample
from pipelines.store.shards import BATCH, DEFAULT_GAMES, cut
from pipelines.store.workers import in_order

MOST_SET_UPS = 200
LEAST_GAMES = 2000  # for each set-up, when many share the usual number
BIN = 100  # games, at least, behind each point of the regression on turns
WINNER_OR_DRAW = column("winner")


@dataclass(frozen=True, eq=False)
class Simulated:
    """The games of one set-up that ended, since only such games are logged.

    A game's `work` is its seconds at a pace of one second a turn, wars and shuffles included.
    """

    sample: Sample
    work: Array
    turns: Array
    winners: Array  # 0 for a draw
    batches: Sequence[Batch]

    def at(self, pace: Pace) -> "Simulated":
        """With each game's seconds at that pace for its work."""
        return replace(self, work=60 * of_those_that_lasted(MINUTES_TAKEN, self.batches, pace))

    @cached_property
    def log_work(self) -> Array:
        """In order."""
        return np.sort(np.log(self.work))

    @cached_property
    def log_turns(self) -> Array:
        """In order."""
        return np.sort(np.log(self.turns))

    @cached_property
    def mean_log_work(self) -> float:
        return float(self.log_work.mean())

    @cached_property
    def chances(self) -> Array:
        """Of a draw, and then of each seat's winning."""
        return np.bincount(self.winners, minlength=self.sample.players + 1) / len(self.winners)

    @cached_property
    def regression(self) -> tuple[Array, Array]:
        """Binned means of log turns, and of log work a turn. Short games have more wars a turn."""
        log_turns = np.log(self.turns)
        _, bins = np.unique(np.searchsorted(self.log_turns, log_turns) // BIN, return_inverse=True)
        sizes, a_turn = np.bincount(bins), np.log(self.work) - log_turns
        return np.bincount(bins, log_turns) / sizes, np.bincount(bins, a_turn) / sizes

    def log_work_of(self, turns: int) -> float:
        """Its mean, among games of that many turns."""
        return float(np.log(turns) + np.interp(np.log(turns), *self.regression))


Pair = tuple[LoggedGame, Simulated]


def simulate_set_up(variant: Variant, games: int, seed: int) -> Simulated:
    expert = expert_of(variant.rules)

    def play(batch: range, watch: Watch) -> Batch:
        return play_batch(variant.rules, seed, batch, watch=watch, expert=expert)

    batches = list(in_order(play, list(cut(range(games), BATCH)), threads.allowed()))
    minutes, turns, winners = (
        of_those_that_lasted(quantity, batches, CASUAL)
        for quantity in (MINUTES_TAKEN, TURNS_TAKEN, WINNER_OR_DRAW)
    )
    if len(turns) < BIN:
        raise InputError(f"Hardly any games of {variant.name} end, so none can be compared.")
    work = 60 * minutes / CASUAL.turn
    return Simulated(sample_of(batches, CASUAL), work, turns.astype(int), winners, batches)


def of_those_that_lasted(quantity: Quantity, batches: Sequence[Batch], pace: Pace) -> Array:
    """For at least a turn."""
    return np.concatenate(
        [values(quantity, batch, pace)[values(TURNS_TAKEN, batch, pace) > 0] for batch in batches]
    )


def with_simulations(games: Sequence[LoggedGame], seed: int) -> list[Pair]:
    set_ups = {game.variant.rules: game.variant for game in games}
    if len(set_ups) > MOST_SET_UPS:
        raise InputError(
            f"The log has {len(set_ups)} different variants or line-ups of countries, and the "
            f"limit is {MOST_SET_UPS}."
        )
    each = max(LEAST_GAMES, DEFAULT_GAMES // len(set_ups))
    played: dict[Rules, Simulated] = {
        rules: simulate_set_up(variant, each, seed)
        for rules, variant in progress.steps(set_ups.items())
    }
    return [(game, played[game.variant.rules]) for game in games]


def mixture(pairs: Sequence[Pair], of: Callable[[Simulated], Array]) -> Distribution:
    """Simulated games of each set-up, in the log's proportions."""
    logged = Counter(simulated for _, simulated in pairs)
    for_each = min(len(simulated.work) / games for simulated, games in logged.items())
    mixed = np.concatenate([of(each)[: round(for_each * games)] for each, games in logged.items()])
    return Distribution.of(mixed, len(mixed))


def replicas(pools: Sequence[Array], logs: int) -> Array:
    """A row for each of that many made-up logs, with a game drawn from each pool."""
    rng = np.random.default_rng(len(pools))
    return np.column_stack([rng.choice(pool, logs) for pool in pools])


def p_value(observed: float, of_replicas: Array) -> float:
    """Of a Monte Carlo test: how often luck alone strays as far as the log did."""
    return float((1 + np.sum(of_replicas >= observed - 1e-9)) / (1 + len(of_replicas)))
