"""The figures of the variants in Compare, as soon as they can be had."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any, NamedTuple, cast

from dashboard.results import Memory, measured, prepared, putting_off, store, summary_of
from dashboard.state.params import BASELINE, GAMES, PACE, SEED, THRESHOLD, current_pace
from dashboard.state.session import session
from dashboard.state.variant_set import VariantSet
from engine import InputError, Rules, Variant, progress, threads
from engine.batch import Batch, Watch
from engine.learnt import expert_for, needs_an_expert
from pipelines.stats.comparison import Comparison
from pipelines.stats.course import games_followed, play_course
from pipelines.stats.firings import culprits_in
from pipelines.stats.measuring import FEW_GAMES
from pipelines.stats.pace import Pace
from pipelines.stats.pairing import paired, paired_from
from pipelines.stats.side_games import decisions_in
from pipelines.stats.summary import Summary
from pipelines.store.executor import Executor, PlayedShard, as_parquet
from pipelines.store.manifest import run_id
from pipelines.store.run import Run
from pipelines.store.shards import plan_shards, play_shard
from pipelines.store.store import StoreError
from pipelines.store.workers import each_of, in_order

WORKERS = threads.allowed()
in_blocks = Memory(24)  # each holds 4 MB of games, and takes little time to make again
unstored = Memory(6 * WORKERS)  # the shards of the last few runs


class Asked(NamedTuple):
    """All but the rules that a variant's figures depend on."""

    games: int = GAMES.default
    seed: int = SEED.default
    pace: Pace = PACE.default
    threshold: int = THRESHOLD.default

    @classmethod
    def on_the_page(cls) -> "Asked":
        return cls(GAMES.value, SEED.value, current_pace(), THRESHOLD.value)


def shard_of(rules: Rules, seed: int, games: range, watch: Watch) -> list[Batch]:
    return unstored((run_id(rules, seed), games), partial(play_shard, rules, seed, games, watch))


def stored_run(variant: Variant, asked: Asked) -> Run:
    """Games that have just been measured aren't played again."""

    def files_of(rules: Rules, seed: int, games: range, watch: Watch) -> PlayedShard:
        return as_parquet(rules, seed, games, shard_of(rules, seed, games, watch))

    executor = Executor(WORKERS, files_of) if asked.games <= FEW_GAMES else None
    return store().run(variant, asked.games, asked.seed, workers=executor)


def run_in(slot: int) -> Run:
    """Of a variant in the set. The session holds it, so that the cache won't evict it."""
    variants, runs = session().variant_set.variants(), session().results.setdefault("runs", {})
    run = runs[slot] = stored_run(variants[slot], Asked.on_the_page())
    for gone in runs.keys() - variants.keys():
        del runs[gone]
    return run


def compared(variant: Variant, asked: Asked) -> Summary:
    """Each step is remembered by what it depends on."""
    rules, run = variant.rules, run_id(variant.rules, asked.seed)

    def measure() -> Summary:
        follow = partial(play_course, rules, asked.seed, games_followed(asked.games))
        course_of = partial(measured, ("course", run, asked.games), follow)
        steps: list[Any] = [counting(variant, asked), course_of]
        summary, course = each_of(steps, lambda step: step(), len(steps))  # a core each
        return cast(Summary, replace(summary, course=course))

    return replace(in_blocks((run, asked), measure), variant=variant, rules=rules)


def counting(variant: Variant, asked: Asked) -> Callable[[], Summary]:
    """A few new games are counted as they are played, in half the time of storing them first."""
    if asked.games > FEW_GAMES or store().has_begun(variant.rules, asked.seed):
        return partial(count_stored, stored_run(variant, asked), variant, asked)
    store().recall_expert(variant.rules)
    if needs_an_expert(variant.rules):
        expert_for(variant.rules)  # here, where its progress is seen
    return partial(count_as_played, variant, asked)


def count_stored(run: Run, variant: Variant, asked: Asked) -> Summary:
    summary = summary_of(run, variant, asked.pace)
    return paired(run, replace(summary, comeback_threshold=asked.threshold / 100))


def count_as_played(variant: Variant, asked: Asked) -> Summary:
    work = partial(shard_of, variant.rules, asked.seed)
    shards = list(in_order(work, plan_shards(range(asked.games), WORKERS), WORKERS))
    return paired_from(chain(*shards), variant, asked.seed, asked.pace, asked.threshold / 100)


def quick_comparison(variant_set: VariantSet) -> Comparison:
    """Without what `completed` adds."""
    asked, summaries = Asked.on_the_page(), []
    for slot, variant in progress.steps(variant_set.variants().items()):
        if asked.games > FEW_GAMES:
            run_in(slot)  # so that the next can't push it out of the cache
        summaries.append(compared(variant, asked))
    session().results["games"] = GAMES.value
    return comparison_of(variant_set, summaries)


def comparison_of(variant_set: VariantSet, summaries: list[Summary]) -> Comparison:
    baseline = list(variant_set.drafts).index(variant_set.slot_or_first(BASELINE.value))
    return Comparison(summaries, baseline, [draft.colour for draft in variant_set.drafts.values()])


def completed(comparison: Comparison, variant_set: VariantSet) -> Comparison:
    """Its runs are stored, and have their games on the side."""
    runs = []
    for run, slot in zip(progress.steps(comparison.summaries), variant_set.drafts, strict=True):
        with progress.step(0.1):
            run_in(slot)
        edge, asked_round = measured(("decisions", run.run, run.games), partial(decisions_in, run))
        culprits = measured(("culprits", run.run, run.games), partial(culprits_in, run))
        runs.append(replace(run, edge=edge, asked_round=asked_round, culprits=culprits))
    return replace(comparison, summaries=runs)


def full_comparison(variant_set: VariantSet) -> Comparison:
    with progress.step(0.9):
        comparison = quick_comparison(variant_set)
    return completed(comparison, variant_set)


def prepare_the_presets() -> None:
    """Once a visitor has come, their page plays what it needs, which may be something else."""
    try:
        with suppress(InputError, StoreError):  # which that page will meet too, and explain
            for variant in VariantSet.of_presets().variants().values():
                if not putting_off.is_set():
                    compared(variant, Asked())
    finally:
        prepared.set()
