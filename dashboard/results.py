"""Runs and summaries for the pages, remembered across visitors."""

import hashlib
import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar, cast

from dashboard.state.bench import Bench
from dashboard.state.params import BASELINE, GAMES, LOCKS, PACE, SEED, THRESHOLD
from dashboard.state.session import session
from engine import Variant
from pipelines.analysis.comparison import Comparison
from pipelines.analysis.pace import Pace
from pipelines.analysis.summary import Summary, summarise
from pipelines.runs.store import Store
from pipelines.runs.workers import Progress, part_of, unwatched
from pipelines.search.patch import Patch

Result = TypeVar("Result")

MOST_REMEMBERED = 96
memory: OrderedDict[Hashable, Any] = OrderedDict()
memory_lock = threading.Lock()


@cache
def store() -> Store:
    return Store()


@contextmanager
def store_warnings() -> Iterator[list[str]]:
    """What the store says of damage meanwhile. It is shared, so the news is every visitor's."""
    warnings: list[str] = []

    def note(record: logging.LogRecord) -> bool:
        warnings.append(record.getMessage())
        return True

    logging.getLogger("warlab").addFilter(note)
    try:
        yield warnings
    finally:
        logging.getLogger("warlab").removeFilter(note)


def remembered(key: Hashable, work: Callable[[], Result]) -> Result:
    """Streamlit's own cache would replay progress bars, and make one visitor wait on another."""
    with memory_lock:
        if key in memory:
            memory.move_to_end(key)
            return cast(Result, memory[key])
    result = work()
    with memory_lock:
        memory[key] = result
        if len(memory) > MOST_REMEMBERED:
            memory.popitem(last=False)
    return result


def summary_of(variant: Variant, games: int, seed: int, pace: Pace, progress: Progress) -> Summary:
    run = store().run(variant, games, seed, progress=progress)
    summary = remembered(("summary", run.id, games, pace), lambda: summarise(run, variant, pace))
    return replace(summary, variant=variant)


def prepare_the_presets() -> None:
    for variant in Bench.of_presets().variants().values():
        summary_of(variant, GAMES.default, SEED.default, PACE.default, unwatched)


def current_comparison(progress: Progress) -> Comparison:
    bench, summaries = session().bench, []
    for place, variant in enumerate(bench.variants().values()):
        watch = part_of(progress, place, len(bench.drafts))
        summary = summary_of(variant, GAMES.value, SEED.value, PACE.value, watch)
        summaries.append(replace(summary, comeback_threshold=THRESHOLD.value / 100))
    session().results["games"] = GAMES.value
    baseline = list(bench.drafts).index(bench.slot_or_first(BASELINE.value))
    return Comparison(summaries, baseline, [draft.colour for draft in bench.drafts.values()])


def patch_key(variant: Variant) -> str:
    """Of all that decides a patch. Short, since it goes in links."""
    inputs = repr((variant.rules, LOCKS.value, SEED.value))
    return hashlib.sha256(inputs.encode()).hexdigest()[:8]


def patches_made() -> dict[str, Patch]:
    """This visitor's, by `patch_key`."""
    made: dict[str, Patch] = session().results.setdefault("patches", {})
    return made
