"""Timing that holds up on a busy machine: the best of several rounds, and CPU time if possible."""

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

SOURCE = Path(__file__).with_name("baseline.c")


def build_baseline(folder: Path) -> Path:
    program = folder / "baseline"
    subprocess.run(["cc", "-O3", "-march=native", SOURCE, "-o", program], check=True)
    return program


def time_baseline(program: Path, games: int) -> float:
    """Nanoseconds a flip."""
    return json.loads(subprocess.check_output([program, str(games)]))["ns_per_flip"]


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    start = clock()
    work()
    return clock() - start


def best_of(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """The least of each measure. They take turns, so that a slow spell slows them all."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [min(each) for each in zip(*taken, strict=True)]
