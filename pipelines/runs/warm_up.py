"""Loading the kernel, or compiling it on first use, while other things start."""

import threading
from functools import cache

from engine import Rules
from engine.batch import play_batch
from engine.choices import PRESET


@cache
def warm_up() -> threading.Thread:
    """The kernel is ready when this thread has ended."""

    def play_each_preset() -> None:
        for name in PRESET.labels:
            play_batch(Rules.preset(name), 1, range(1))

    thread = threading.Thread(target=play_each_preset, name="warm-up", daemon=True)
    thread.start()
    return thread
