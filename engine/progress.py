"""How far a job has got. The work reports it, and whoever asked for the work may watch.

It is kept in a context variable, so no function has to pass it on. A watcher may raise, and that
is how work is stopped.
"""

import time
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from engine.words import count

Item = TypeVar("Item")
Watcher = Callable[[float], object]  # told the share that is done, from 0 to 1

HEARTBEAT = 0.1  # seconds between reports
WATCHED = 1.5  # seconds of progress that a projection needs
REMEMBERED = 200  # advances, so that the projection follows a change of speed


@dataclass
class Work:
    tell: Watcher
    allotted: float = 0  # to its steps so far
    done: float = 0

    def next_step(self, share: float) -> "Work":
        start = self.done
        stop = self.allotted = self.done = min(1, start + share)
        return Work(lambda done: self.tell(start + (stop - start) * done))


in_hand: ContextVar[Work] = ContextVar("work")


def current() -> Work:
    return in_hand.get(Work(lambda share: None))


@contextmanager
def doing(work: Work) -> Iterator[None]:
    token = in_hand.set(work)
    try:
        yield
    finally:
        in_hand.reset(token)


def watched(watcher: Watcher) -> AbstractContextManager[None]:
    """Whoever is watching already goes on being told."""
    rest = current().next_step(1)
    return doing(Work(lambda share: (rest.tell(share), watcher(share))))


def report(done: float, total: float = 1) -> None:
    """Of whatever the steps so far have left. It never goes back, so later work holds the bar."""
    work = current()
    share = work.allotted + (1 - work.allotted) * min(1, done / (total or 1))
    work.done = max(work.done, share)
    work.tell(work.done)


def step(share: float) -> AbstractContextManager[None]:
    """The next part of the work, which is about that share of it."""
    return doing(current().next_step(share))


def steps(items: Collection[Item]) -> Iterator[Item]:
    """The rest of the work, as an equal step for each item."""
    work = current()
    share = (1 - work.done) / max(len(items), 1)
    # No `finally`: it might run long after a `break`. The enclosing step or watcher tidies up.
    for item in items:
        in_hand.set(work.next_step(share))
        yield item
    in_hand.set(work)


def start_again() -> None:
    """For work that has turned out to need another round."""
    work = current()
    work.allotted = work.done = 0


class TimeLeft:
    """Give it every share that one job reports."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.share: float | None = None
        self.advances: deque[tuple[float, float]] = deque(maxlen=REMEMBERED)  # when, and to what

    def seconds(self, share: float) -> float | None:
        """None until the job has been seen to move for long enough."""
        if self.share is not None and share > self.share:
            self.advances.append((self.clock(), share))
        elif share != self.share:  # the job has begun, or begun another round
            self.advances.clear()
        self.share = share
        steps = [(t2 - t1, s2 - s1) for (t1, s1), (t2, s2) in pairwise(self.advances)]
        # The slowest step may be the compile, and the quickest a leap over games already stored.
        usual = sorted(steps, key=lambda step: step[0] / step[1])[1:-1]
        spent, gained = sum(seconds for seconds, _ in usual), sum(gain for _, gain in usual)
        is_enough = spent >= WATCHED or (len(self.advances) == REMEMBERED and spent > 0)
        return (1 - share) * spent / gained if is_enough else None


def roughly(seconds: float) -> str:
    """`40 minutes`, `3 hours`."""
    for unit, length in {"day": 86_400, "hour": 3600, "minute": 60}.items():
        if seconds >= 2 * length:
            return count(round(seconds / length), unit)
    return count(round(seconds), "second")
