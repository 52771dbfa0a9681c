"""Runs and summaries for the pages, remembered across visitors."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar, cast

from dashboard.server.prefetch import PutOffError
from dashboard.state.params import BASELINE, GAMES, PACE, SEED, THRESHOLD, current_pace
from dashboard.state.session import session
from dashboard.state.variant_set import VariantSet
from engine import InputError, Rules, Variant, play, progress
from pipelines.stats.comparison import Comparison
from pipelines.stats.course import games_followed, play_course
from pipelines.stats.firings import culprits_in
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import Pace
from pipelines.stats.pairing import paired
from pipelines.stats.side_games import decisions_in
from pipelines.stats.summary import Summary
from pipelines.store.run import Run
from pipelines.store.store import Store, StoreError
from pipelines.store.workers import each_of

Result = TypeVar("Result")

compiled, prepared = threading.Event(), threading.Event()  # by the server's warm-up
one_at_a_time, putting_off = threading.Lock(), threading.Event()  # each run of a page sets it


class Memory:
    """Streamlit's own cache would replay progress bars, and make one visitor wait on another."""

    def __init__(self, most: int) -> None:
        self.most, self.lock = most, threading.Lock()
        self.results: OrderedDict[Hashable, Any] = OrderedDict()

    def __call__(self, key: Hashable, work: Callable[[], Result]) -> Result:
        with self.lock:
            if key in self.results:
                self.results.move_to_end(key)
                return cast(Result, self.results[key])
        result = work()
        with self.lock:
            self.results[key] = result
            if len(self.results) > self.most:
                self.results.popitem(last=False)
        return result


# Apart, so that what a slider makes by the dozen never pushes out what took a minute.
remembered, measured = Memory(96), Memory(128)
in_blocks = Memory(24)  # each holds 4 MB of games, and takes little time to make again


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


def summary_of(run: Run, variant: Variant, pace: Pace) -> Summary:
    """Variants that differ only in what they or their players are called share a run."""
    key = ("summary", run.id, run.games, pace)
    summary = measured(key, lambda: summarise(run, variant, pace))
    return replace(summary, variant=variant, rules=variant.rules)


class Asked(NamedTuple):
    """All but the rules that a variant's figures depend on."""

    games: int = GAMES.default
    seed: int = SEED.default
    pace: Pace = PACE.default
    threshold: int = THRESHOLD.default

    @classmethod
    def on_the_page(cls) -> "Asked":
        return cls(GAMES.value, SEED.value, current_pace(), THRESHOLD.value)


def load_the_engine() -> None:
    try:
        play(Rules())
    finally:
        compiled.set()


def prepare_the_presets() -> None:
    """Once a visitor has come, their page plays what it needs, which may be something else."""
    try:
        with suppress(InputError, StoreError):  # which that page will meet too, and explain
            for variant in VariantSet.of_presets().variants().values():
                if not putting_off.is_set():
                    compared(variant, Asked(), ahead=True)
    finally:
        prepared.set()


@contextmanager
def ahead_of_need() -> Iterator[None]:
    """One such job at a time, which `putting_off` ends at its next report of progress."""

    def give_way(share: float) -> None:
        if putting_off.is_set():
            raise PutOffError

    with one_at_a_time, progress.watched(give_way):
        putting_off.clear()
        yield


def run_in(slot: int) -> Run:
    """Of a variant in the set. The session holds it, so that the cache won't evict it."""
    variants, runs = session().variant_set.variants(), session().results.setdefault("runs", {})
    run = runs[slot] = store().run(variants[slot], GAMES.value, SEED.value)
    for gone in runs.keys() - variants.keys():
        del runs[gone]
    return run


def compared(variant: Variant, asked: Asked, *, ahead: bool = False) -> Summary:
    run = store().run(variant, asked.games, asked.seed, ahead=ahead)
    return ready_to_compare(run, variant, asked)


def ready_to_compare(run: Run, variant: Variant, asked: Asked) -> Summary:
    """Each step is remembered by what it depends on. The first two take a core each."""

    def measure() -> Summary:
        follow = partial(play_course, variant.rules, run.seed, games_followed(run.games))
        count = partial(summary_of, run, variant, asked.pace)
        steps: list[Any] = [count, partial(measured, ("course", run.id, run.games), follow)]
        summary, course = each_of(steps, lambda step: step(), len(steps))
        threshold = asked.threshold / 100
        return paired(run, replace(summary, course=course, comeback_threshold=threshold))

    return replace(in_blocks((run.id, asked), measure), variant=variant, rules=variant.rules)


def quick_comparison(variant_set: VariantSet) -> Comparison:
    """Without what `with_decisions` adds."""
    asked, summaries = Asked.on_the_page(), []
    for slot, variant in progress.steps(variant_set.variants().items()):
        summaries.append(ready_to_compare(run_in(slot), variant, asked))
    session().results["games"] = GAMES.value
    return comparison_of(variant_set, summaries)


def comparison_of(variant_set: VariantSet, summaries: list[Summary]) -> Comparison:
    baseline = list(variant_set.drafts).index(variant_set.slot_or_first(BASELINE.value))
    return Comparison(summaries, baseline, [draft.colour for draft in variant_set.drafts.values()])


def with_decisions(comparison: Comparison) -> Comparison:
    runs = []
    for run in progress.steps(comparison.summaries):
        edge, asked_round = measured(("decisions", run.run, run.games), partial(decisions_in, run))
        culprits = measured(("culprits", run.run, run.games), partial(culprits_in, run))
        runs.append(replace(run, edge=edge, asked_round=asked_round, culprits=culprits))
    return replace(comparison, summaries=runs)


def full_comparison(variant_set: VariantSet) -> Comparison:
    with progress.step(0.9):
        comparison = quick_comparison(variant_set)
    return with_decisions(comparison)
