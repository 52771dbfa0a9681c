"""Runs and summaries for the pages, remembered across visitors."""

import hashlib
import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from typing import Any, TypeVar, cast

from dashboard.state.bench import Bench
from dashboard.state.params import (
    BASELINE,
    GAMES,
    LOCKS,
    PACE,
    PATCHES,
    SEED,
    THRESHOLD,
    current_pace,
)
from dashboard.state.session import session
from engine import Variant
from engine.reading.spelling import items
from pipelines.analysis.comparison import Comparison
from pipelines.analysis.measuring import summarise
from pipelines.analysis.pace import Pace
from pipelines.analysis.pairing import figures_by_block
from pipelines.analysis.side_games import side_games
from pipelines.analysis.summary import Summary
from pipelines.balancing.lab import Lab, play_lab_unstored
from pipelines.balancing.patch.levers import locked_by
from pipelines.balancing.patch.steps import Patch, find_patch
from pipelines.runs.run import Run
from pipelines.runs.store import Store
from pipelines.runs.workers import Progress, part_of, unwatched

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


def summary_of(run: Run, variant: Variant, pace: Pace) -> Summary:
    """Variants that differ only in what they or their players are called share a run."""
    key = ("summary", run.id, run.games, pace)
    summary = remembered(key, lambda: summarise(run, variant, pace))
    return replace(summary, variant=variant, rules=variant.rules)


def prepare_the_presets(until: threading.Event) -> None:
    """Once a visitor has come, their page plays what it needs, which may be something else."""
    for variant in Bench.of_presets().variants().values():
        if not until.is_set():
            summary_of(store().run(variant, GAMES.default, SEED.default), variant, PACE.default)


def run_in(slot: int, progress: Progress = unwatched) -> Run:
    """Of a variant on the bench. The session holds it, so that the cache won't evict it."""
    variants, runs = session().bench.variants(), session().results.setdefault("runs", {})
    run = runs[slot] = store().run(variants[slot], GAMES.value, SEED.value, progress=progress)
    for gone in runs.keys() - variants.keys():
        del runs[gone]
    return run


def current_comparison(progress: Progress) -> Comparison:
    bench, summaries = session().bench, []
    for place, (slot, variant) in enumerate(bench.variants().items()):
        run = run_in(slot, part_of(progress, place, len(bench.drafts)))
        summary = summary_of(run, variant, current_pace())
        key = ("side games", run.id, run.games)
        summary = remembered(key, partial(side_games, summary, progress)).added_to(summary)
        summary = replace(summary, comeback_threshold=THRESHOLD.value / 100)
        blocks = ("blocks", run.id, run.games, summary.pace, THRESHOLD.value)
        by_block = remembered(blocks, partial(figures_by_block, run, summary))
        summaries.append(replace(summary, by_block=by_block))
    session().results["games"] = GAMES.value
    baseline = list(bench.drafts).index(bench.slot_or_first(BASELINE.value))
    return Comparison(summaries, baseline, [draft.colour for draft in bench.drafts.values()])


def patch_key(variant: Variant) -> str:
    """Of all that decides a patch. Short, since it goes in links."""
    inputs = repr((variant.rules, LOCKS.value, SEED.value))
    return hashlib.sha256(inputs.encode()).hexdigest()[:8]


def patch_of(variant: Variant, progress: Progress) -> Patch | None:
    """The one that the visitor asked for, if any, at the length that they chose."""
    key, made = patch_key(variant), session().results.setdefault("patches", {})
    if key not in PATCHES.value:
        return None
    locked = locked_by(items(LOCKS.value), variant.rules)
    patch: Patch = made.get(key) or remembered(
        ("patch", key, variant), lambda: find_patch(variant, locked, SEED.value, progress=progress)
    )
    made[key], length = patch, PATCHES.value[key]
    return patch.choosing(length if length in patch.by_length else None)


def lab_for(variant: Variant, games: int, seed: int, pace: Pace, progress: Progress) -> Lab:
    asked = (variant, games, seed, pace)
    return remembered(("lab", *asked), lambda: play_lab_unstored(*asked, progress=progress))
