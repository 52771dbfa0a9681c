"""The `measures` view: Compare's figures for each run, worked out only as far as a query needs."""

import hashlib
import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from functools import cache
from importlib.resources import files
from pathlib import Path

import duckdb
import numpy as np

from engine import InputError, learnt, progress
from pipelines.files import reason
from pipelines.stats.distribution import Distribution
from pipelines.stats.firings import firings
from pipelines.stats.intervals import UNKNOWN
from pipelines.stats.measures import COMPARED, EXPERTS_EDGE, Measure
from pipelines.stats.measuring import as_sql, distributions, every_quantity
from pipelines.stats.pace import CASUAL
from pipelines.stats.quantities import Quantity
from pipelines.stats.side_games import with_side_games
from pipelines.stats.summary import Summary
from pipelines.store import memos
from pipelines.store.columns import may_read
from pipelines.store.run import Run
from pipelines.store.scans import literal
from pipelines.store.views import views_of_several

MEASURE_COLUMNS = {
    "measure": "its key, such as typical_turns, comebacks, wins_1 or fired_1",
    "value": "Compare's figure, at the casual pace; infinite for a length that never comes",
    "low": "the lower end of its 95% interval",
    "high": "the upper end",
}
ROW_TYPES = {"run": "VARCHAR", "measure": "VARCHAR"} | dict.fromkeys(
    ("value", "low", "high"), "DOUBLE"
)
ON_THE_SIDE = [key for key, each in COMPARED.items() if each.each_game or each is EXPERTS_EDGE]
NOT_MEASURED = "These measures have not been worked out"


class UnknownColumnError(Exception):
    """The run is older than a column that a quantity reads."""


def measures_views(runs: Sequence[Run], query: str) -> Iterator[str]:
    """First a view that is quick to make, and then the whole, if that failed with `NOT_MEASURED`.

    DuckDB drops the parts that a query's filters rule out, so only one that needs them meets that.
    """
    if "measures" in query.lower():
        yield view(rows_of(runs, in_full=False), ON_THE_SIDE)
    else:
        yield view([], list(COMPARED))
    yield view(rows_of(runs, in_full=True), [])


def view(rows: Sequence[dict[str, object]], lacking: Sequence[str]) -> str:
    shape = literal(json.dumps([ROW_TYPES]))
    known = f"SELECT unnest(from_json({literal(json.dumps(rows))}, {shape}), recursive := true)"
    # Only a row's key is known. To ask anything else of it, or whether it exists, is the error.
    fails = f"error({literal(NOT_MEASURED)} || range)"
    unknown = f"{fails}::DOUBLE, {fails}::DOUBLE, {fails}::DOUBLE FROM range(1) WHERE {fails}"
    others = (f"SELECT {fails}::VARCHAR, {literal(key)}, {unknown}" for key in lacking)
    return f"CREATE VIEW measures AS {' UNION ALL '.join([known, *others])}"


def rows_of(runs: Sequence[Run], *, in_full: bool) -> list[dict[str, object]]:
    rows = []
    for run in progress.steps(runs):
        progress.report(0)
        plays = in_full and run.can_be_replayed  # or they wouldn't be its own games
        for key, figure in remembered(run, plays).items():
            ends = (None if math.isnan(each) else each for each in figure.tolist())
            rows.append(dict(zip(ROW_TYPES, (run.id, key, *ends), strict=True)))
    return rows


def remembered(run: Run, in_full: bool) -> memos.Floats:
    question = f"measures {definitions()} {in_full} {sorted(run.unknown_columns())}"
    try:
        return memos.remembered(run, question, lambda: figures_of(run, in_full))
    except duckdb.IOException as error:
        if run.is_whole():
            raise InputError(f"Run {run.id} can't be measured: {reason(error)}.") from None
        return {}  # removed meanwhile


@cache
def definitions() -> str:
    """A hash of the code that defines the figures, so that a memo never outlives it."""
    sources = sorted(Path(str(files("pipelines.stats"))).rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def figures_of(run: Run, in_full: bool) -> memos.Floats:
    summary = summary_of(run)
    if in_full:
        learnt.remember(summary.rules, run.manifest.expert)
        summary = with_side_games(summary)
    found = {key: figure(each, summary) for key, each in COMPARED.items() if each.matters(summary)}
    for each in firings(summary):
        found |= {key: np.array(astuple(estimate)) for key, estimate in each.figures.items()}
    return found


def summary_of(run: Run) -> Summary:
    """Without its chains, which no measure reads."""
    rules, unknown = run.variant.rules, run.unknown_columns()
    wanted = {each: as_sql(each, rules, CASUAL) for each in every_quantity(rules)}
    known = {q: sql for q, sql in wanted.items() if not any(may_read(sql, c) for c in unknown)}
    with views_of_several([run]) as db:
        found = dict(zip(known, distributions(db, run, list(known.values())), strict=True))

    def of(quantity: Quantity) -> Distribution:
        if quantity not in found:
            raise UnknownColumnError
        return found[quantity]

    return Summary(rules, run.games, CASUAL, of, run.variant, run.id, run.seed, [])


def figure(measure: Measure, summary: Summary) -> np.ndarray:
    try:
        estimate = measure.of(summary)
    except UnknownColumnError:
        estimate = UNKNOWN
    return np.array([estimate.value, estimate.low, estimate.high], np.float64)
