"""How much longer a job will take, going by its latest progress."""

import time
from collections import deque
from collections.abc import Callable
from itertools import pairwise

from engine.words import count

LONG = 600  # seconds; a job that will take longer should say so
WATCHED = 1.5  # seconds of progress that a projection needs
REMEMBERED = 200  # advances, so that the projection follows a change of speed


class TimeLeft:
    """Give it every report of one job's `Progress`."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.clock = clock
        self.share: float | None = None
        self.advances: deque[tuple[float, float]] = deque(maxlen=REMEMBERED)  # when, and to what

    def seconds(self, done: int, total: int) -> float | None:
        """None until the job has been seen to move for long enough."""
        share = min(1, done / max(total, 1))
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
