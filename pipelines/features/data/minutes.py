"""Rows with their `minutes` at a pace, in Polars and in SQL. They are never stored.

A game that didn't end has none, since it was stopped at an arbitrary turn.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from engine import InputError, Rules
from pipelines.stats.measuring import ENDED, as_sql
from pipelines.stats.pace import Pace
from pipelines.stats.quantities import MINUTES_TAKEN
from pipelines.store.run import Run
from pipelines.store.scans import literal

GAMES_AT = "games_at"
CALL = re.compile(rf"""{GAMES_AT}"?\s*\(\s*('[^']*'|[0-9]*\.?[0-9]+)\s*\)""", re.IGNORECASE)
NOT_WRITTEN_OUT = (
    f"{GAMES_AT} takes a pace written out, as in {GAMES_AT}('child') or {GAMES_AT}(3)."
)


def with_minutes(games: pl.DataFrame, rules: Rules, pace: Pace) -> pl.DataFrame:
    # In NumPy: Polars divides by multiplying, so exactly five minutes might not be five.
    minutes = pl.Series(pace.minutes(rules, lambda name: games[name].to_numpy()))
    return games.with_columns(minutes=pl.when(pl.sql_expr(ENDED)).then(minutes))


def games_at(runs: Sequence[Run], query: str) -> list[str]:
    """The statement that makes the macro, if the query mentions it.

    It knows just the paces that the query writes, so that SQL needs no reader of paces of its own.
    """
    if GAMES_AT not in query.lower():
        return []
    cases = [
        f"WHEN pace::VARCHAR = {written}::VARCHAR THEN {minutes_at(written, runs)}"
        for written in dict.fromkeys(CALL.findall(query))
    ]
    minutes = first_of(cases, otherwise=refusal(NOT_WRITTEN_OUT))
    return [f"CREATE MACRO {GAMES_AT}(pace) AS TABLE SELECT *, {minutes} AS minutes FROM games"]


def minutes_at(written: str, runs: Sequence[Run]) -> str:
    """A bad pace fails only if it is used, since it may have been found in a comment."""
    try:
        pace = Pace.read(written)
    except InputError as error:
        return refusal(str(error))
    by_formula = defaultdict(list)
    for run in runs:
        by_formula[as_sql(MINUTES_TAKEN, run.manifest.played_rules, pace)].append(literal(run.id))
    cases = [f"WHEN run IN ({', '.join(ids)}) THEN {sql}" for sql, ids in by_formula.items()]
    return first_of(cases, otherwise="NULL::DOUBLE")


def first_of(cases: Sequence[str], otherwise: str) -> str:
    return f"CASE {' '.join(cases)} ELSE {otherwise} END" if cases else otherwise


def refusal(message: str) -> str:
    return f"error({literal(message)})::DOUBLE"
