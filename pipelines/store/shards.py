"""Cutting a run into shards, and playing one."""

from collections.abc import Iterator
from itertools import pairwise

from engine import Rules, threads
from engine.batch import Batch, Watch, checked, play_batches

DEFAULT_GAMES = 20_000
BATCH = 5_000  # games whose chains are counted together, and whose tallies fit the CPU's cache
LARGEST_SHARD = 100_000  # the most that an interruption can lose, for each worker
MOST_GAMES = 10**9
MOST_WORKERS = 256


def checked_games(games: object) -> int:
    return checked("games", games, 1, MOST_GAMES)


def checked_workers(workers: object) -> int:
    """As many as the job may use, unless told."""
    if workers is not None:
        return checked("workers", workers, 1, MOST_WORKERS)
    return threads.allowed()


def plan_shards(games: range, workers: int) -> list[range]:
    """As few as keep every worker busy to the end, and as even as whole batches allow."""
    if not games:
        return []
    shards = workers * -(-len(games) // (workers * LARGEST_SHARD))
    even = (games.stop - len(games) * later / shards for later in range(1, shards))
    inner = (BATCH * round(each / BATCH) for each in even)
    ends = sorted({games.start, games.stop, *(end for end in inner if end in games)})
    return [part for pair in pairwise(ends) for part in cut(range(*pair), LARGEST_SHARD)]


def cut(games: range, size: int) -> Iterator[range]:
    """Into pieces of about that size. If that is a batch or more, they end where batches do."""
    start, unit = games.start, min(size, BATCH)
    while start < games.stop:
        stop = min((start + size) // unit * unit, games.stop)
        yield range(start, stop)
        start = stop


def play_shard(rules: Rules, seed: int, games: range, watch: Watch | None = None) -> list[Batch]:
    return play_batches(rules, seed, list(cut(games, BATCH)), watch)
