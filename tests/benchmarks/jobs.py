"""What users wait for, on all cores, each time in an empty store."""

import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from engine import Rules, Variant
from engine.rules.parameters import Parameter
from pipelines import explain, simulate
from pipelines.features.balance.tournament import play_tournament
from pipelines.features.compare.result import CompareResult
from pipelines.features.editions.question import Goals, question_for
from pipelines.features.editions.storage import design_for
from pipelines.features.patch.result import find_patch
from pipelines.features.report.contents import write
from pipelines.features.report.result import report_on
from pipelines.features.report.study import Study
from pipelines.features.sweep.sweep import Varied, play_sweep
from pipelines.features.tune.classroom import Lesson, plan_lesson
from pipelines.features.tune.question import Question
from pipelines.features.tune.tuner import tune
from pipelines.stats.comparison import Comparison
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import PACES
from pipelines.store.store import Store
from tests.benchmarks.timing import best_of, seconds

CLASSIC, MODERN, MAD = map(Variant.preset, ("classic", "20xx", "mad"))
QUESTIONS = [
    Question(10),
    Question(10, pace=PACES["child"], favour=0.6),
    Question(5, pace=PACES["child"], simple=True, numbers_only=True),
    Question(20, players=3),
    Question(15, players=4, favour=0.4),
    Question(60),
    Question(15, MODERN, jokers=2),
    Question(10, MAD),
    Question(15, players=4, pace=PACES["child"], favour=(0.3, 0.25)),
    Question(12, Variant.preset("pyanitsa"), 3, favour=(0.45, 0.2), missing=("7", "A")),
    Question(20, players=8),
]
LESSONS = [
    Lesson(Question(20, pace=PACES["child"], maths="sum"), 28),
    Lesson(Question(40, maths="product"), 31, decks=7),
]
GRID = [Varied.read(Parameter("lowest"), "2..K"), Varied.read(Parameter("jokers"), "0..8:2")]
GAMES = 2_000_000


@contextmanager
def empty_store():
    with tempfile.TemporaryDirectory() as folder:
        yield Store(Path(folder))


def on_the_clock(work):
    with empty_store() as store:
        return seconds(lambda: work(store), time.perf_counter)


def storing_against_simulating(workers):
    stored, simulated = best_of(
        3,
        lambda: on_the_clock(lambda store: store.run(CLASSIC, GAMES, workers=workers)),
        lambda: on_the_clock(lambda store: simulate(Rules(), GAMES, workers=workers)),
    )
    return stored / simulated


def report(store):
    runs = [summarise(store.run(each, 20_000), each) for each in (CLASSIC, MODERN, MAD)]
    return write(report_on(Study(CompareResult(Comparison(runs)))).study, ".pdf")


def main():
    simulate(Rules(), 1)
    for workers in (1, 2):
        ratio = storing_against_simulating(workers)
        print(f"storing against simulating, {workers} thread(s): {ratio:.2f}×")
    tunings = [on_the_clock(lambda store, asked=asked: tune(asked, store)) for asked in QUESTIONS]
    tunings += [on_the_clock(lambda store, each=each: plan_lesson(each, store)) for each in LESSONS]
    print(f"house rules: median {statistics.median(tunings):.1f} s, worst {max(tunings):.1f} s")
    print(f"ranking: {on_the_clock(lambda store: play_tournament(MAD, store)):.1f} s")
    print(f"12 × 5 sweep: {on_the_clock(lambda store: play_sweep(CLASSIC, GRID, store)):.1f} s")
    print(f"PDF of three variants, runs included: {on_the_clock(report):.1f} s")
    print(f"six changes explained: {on_the_clock(lambda store: explain(CLASSIC, MODERN)):.1f} s")
    print(f"patch: {on_the_clock(lambda store: find_patch(MAD)):.0f} s")
    print(f"patch for four: {on_the_clock(lambda store: find_patch(MAD.change(players=4))):.0f} s")
    asked = question_for(MAD, [2, 3, 4], Goals())
    print(f"editions: {on_the_clock(lambda store: design_for(store.home, asked)):.0f} s")
