"""Playing shards on a Dask cluster. Files come back as bytes, so no disk need be shared."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from engine import InputError, Rules, learnt
from engine.batch import CancelledError, Watch, engine_version
from engine.progress import HEARTBEAT
from engine.words import quoted
from pipelines.store.executor import Executor, PlayedShard, play_to_parquet

PATIENCE = 10  # seconds to wait for the scheduler, and then for a first worker
ORPHANED = 120  # seconds to wait for a new worker when all have gone


class ClusterError(Exception):
    """The cluster failed part-way. What it had played is stored."""


def version_there() -> str:
    """Sent to workers by name, so that each answers from its own installation."""
    return engine_version()


def play_there(
    version: str, settings: dict[str, Any], seed: int, games: range, expert: str | None = None
) -> PlayedShard:
    # Checked for every shard, because a worker may join at any time.
    refuse_other_engines({"A worker": engine_version()}, version)
    learnt.remember(rules := Rules(**settings), expert)
    return play_to_parquet(rules, seed, games, None)


def refuse_other_engines(versions: dict[str, str], wanted: str) -> None:
    for worker, version in versions.items():
        if version != wanted:
            raise InputError(
                f"{worker} has engine version {version}, but this machine has {wanted}. "
                "Install the same Warlab on every worker."
            )


@contextmanager
def cluster_executor(address: str) -> Iterator[Executor]:
    with connect(address) as client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
            versions = client.run(version_there)
        except TimeoutError:
            raise InputError(f"The scheduler at {address} has no workers.") from None
        except (ImportError, AttributeError) as error:
            raise InputError(f"A worker lacks this version of Warlab: {error}") from None
        refuse_other_engines({f"Worker {at}": v for at, v in versions.items()}, engine_version())

        def play(rules: Rules, seed: int, games: range, watch: Watch) -> PlayedShard:
            task = (
                engine_version(),
                rules.model_dump(mode="json"),
                seed,
                games,
                learnt.as_text(rules),
            )
            return result_of(client, client.submit(play_there, *task, pure=False), watch)

        yield Executor(shards_at_once(client), play, partial(shards_at_once, client))


def shards_at_once(client: Any) -> int:
    """Asked throughout a run, so that a worker that joins late is given shards too."""
    with reporting_failure():
        return int(sum(client.nthreads().values())) + 1


@contextmanager
def reporting_failure() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise ClusterError(f"The cluster failed: {error!r}. Run again to resume.") from error


def connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: install warlab[cluster].") from None
    try:
        return Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {quoted(address)}: {error}") from None


def result_of(client: Any, future: Any, watch: Watch) -> PlayedShard:
    """Dask plays a shard again if its worker dies."""
    orphaned = 0.0
    while not watch.stopped:
        with reporting_failure():
            with suppress(TimeoutError):
                played: PlayedShard = future.result(timeout=10 * HEARTBEAT)
                return played
            orphaned = 0 if client.nthreads() else orphaned + 10 * HEARTBEAT
        if orphaned > ORPHANED:
            raise ClusterError("The cluster has no workers left. Run again to resume.")
    future.cancel()
    raise CancelledError
