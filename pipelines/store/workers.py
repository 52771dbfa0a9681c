"""Playing shards on threads. The kernel holds no lock, so threads use every core."""

from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from itertools import islice
from typing import TypeVar

from engine import progress, threads
from engine.batch import CancelledError, Watch
from engine.progress import HEARTBEAT

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_IN_PLAY = 4096  # shards, on a cluster that grows


def in_order(
    work: Callable[[range, Watch], Result],
    shards: Sequence[range],
    workers: int,
    workers_now: Callable[[], int] | None = None,
) -> Generator[Result, None, None]:
    """Each shard's result. Only a few are played ahead, so memory doesn't grow with the run."""
    waiting, done, total = iter(shards), 0, sum(map(len, shards))
    playing: deque[tuple[range, Watch, Future[Result]]] = deque()
    # Threads are started only as they are needed.
    pool = threads.pool(MOST_IN_PLAY if workers_now else workers)
    try:
        while done < total:
            room = (workers_now() if workers_now else workers) + 1 - len(playing)
            for shard in islice(waiting, max(room, 0)):
                watch = Watch()
                playing.append((shard, watch, pool.submit(work, shard, watch)))
            if wait([playing[0][2]], HEARTBEAT).done:
                shard, _, future = playing.popleft()
                yield future.result()
                done += len(shard)
            progress.report(done + sum(max(0, w.next_game - s.start) for s, w, _ in playing), total)
    finally:
        for _, watch, _ in playing:
            watch.stop()
        pool.shutdown(wait=False, cancel_futures=True)


def each_of(items: Sequence[Item], work: Callable[[Item], Result], workers: int) -> list[Result]:
    """Many small jobs side by side. Their progress is reported on the caller's thread."""
    shares, is_stopped = [0.0] * len(items), False

    def job(index: int) -> Result:
        def note(share: float) -> None:
            if is_stopped:
                raise CancelledError
            shares[index] = share

        with progress.watched(note):
            result = work(items[index])
        note(1)
        return result

    pool = threads.pool(workers)
    try:
        futures = [pool.submit(job, index) for index in range(len(items))]
        while (waited := wait(futures, HEARTBEAT, FIRST_EXCEPTION)).not_done:
            for future in waited.done:
                future.result()
            progress.report(sum(shares), len(items))
        progress.report(1)
        return [future.result() for future in futures]
    finally:
        is_stopped = True
        pool.shutdown(wait=False, cancel_futures=True)
