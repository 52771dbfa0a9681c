"""Reading quantities off games: through DuckDB for a stored run, and NumPy for a fresh batch."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from duckdb import SQLExpression

from engine import Rules, Variant
from engine.batch import Batch
from engine.columns import ENDINGS, OUTCOMES, Array
from engine.rules.effects import in_force
from pipelines.stats.distribution import Distribution
from pipelines.stats.measures import MEASURES
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.quantities import ENDING, STANDARD, Among, GameColumns, Quantity, fired
from pipelines.stats.summary import ChainCount, Sample, Summary
from pipelines.store import memos
from pipelines.store.run import Run
from pipelines.store.scans import warn_of_unknown
from pipelines.store.views import Connection, database, select_chains, select_played, views_of

ChainRow = tuple[str, int, int, int]  # the fields of a `ChainCount`

FEW_GAMES = 50_000  # NumPy counts so many in half the time that DuckDB takes to group them
ENDED = "outcome IN ('won', 'draw')"
CONDITIONS = {Among.ALL: "true", Among.ENDED: ENDED, Among.WON: "winner IS NOT NULL"}
AS_NUMBERS = {
    "outcome": f"list_position({OUTCOMES}, outcome) - 1",
    "ending": f"list_position({ENDINGS}, ending) - 1",
    "longest_chain": "strlen(longest_chain)",
}


def summarise(run: Run, variant: Variant, pace: Pace = CASUAL) -> Summary:
    wanted = every_quantity(variant.rules)
    if run.games <= FEW_GAMES:
        found = [counted(each, run.games) for each in rows_of(run, variant.rules, pace).values()]
    else:
        with views_of(run) as db:
            found = distributions(db, run, [as_sql(each, variant.rules, pace) for each in wanted])
    of, chains = dict(zip(wanted, found, strict=True)).__getitem__, chain_counts(run)
    return Summary(variant.rules, run.games, pace, of, variant, run.id, run.seed, chains)


def every_quantity(rules: Rules) -> list[Quantity]:
    own = (measure.quantity for measure in MEASURES.values() if measure.quantity)
    firings = (
        fired(n, among) for n in in_force(rules.effects) for among in (Among.ALL, Among.ENDED)
    )
    endings = [ENDING] if rules.points_to_win or rules.cards_to_win else []
    return list(dict.fromkeys([*STANDARD, *own, *firings, *endings]))


def blocks_of(run: Run, whole: Sample, games: int, blocks: int) -> list[Sample]:
    """The run's first games, in that many blocks, measured as the whole is."""
    first = run if run.games <= FEW_GAMES else replace(run, games=games)
    return in_blocks(rows_of(first, whole.rules, whole.pace), whole, games, blocks)


def in_blocks(rows: dict[Quantity, Array], whole: Sample, games: int, blocks: int) -> list[Sample]:
    rules, pace = whole.rules, whole.pace

    def block(numbers: Array) -> Sample:
        @cache
        def of(quantity: Quantity) -> Distribution:
            values = rows[quantity][numbers]
            return Distribution.of(values[~np.isnan(values)], len(numbers))

        return Sample(rules, len(numbers), pace, of, comeback_threshold=whole.comeback_threshold)

    return list(map(block, np.array_split(np.arange(games), blocks)))


def rows_of(run: Run, rules: Rules, pace: Pace) -> dict[Quantity, Array]:
    """Of each game in order, with NaN for those that a quantity isn't counted among."""
    wanted = every_quantity(rules)
    selected = ", ".join(f"{as_sql(each, rules, pace)} AS q{n}" for n, each in enumerate(wanted))
    warn_of_unknown([run], f"SELECT {selected} FROM games")
    found = fetched(f"SELECT {selected} FROM ({select_played([run])})")
    return dict(zip(wanted, found.values(), strict=True))


@lru_cache(maxsize=1)  # a run's blocks are asked for just after its summary
def fetched(query: str) -> memos.Floats:
    with database().cursor() as db:
        return memos.fetch(db, query)


def counted(values: Array, games: int) -> Distribution:
    return Distribution(*np.unique(values[~np.isnan(values)], return_counts=True), games)


def as_sql(quantity: Quantity, rules: Rules, pace: Pace) -> str:
    """Null for the games that it isn't counted among."""
    games = GameColumns(lambda name: SQLExpression(AS_NUMBERS.get(name, name)), rules, pace)
    return f"if({CONDITIONS[quantity.among]}, {quantity.value(games)}, NULL)"


def distributions(db: Connection, run: Run, values: Sequence[str]) -> list[Distribution]:
    """Of each SQL expression, in one pass over the games."""
    named = {f"q{place}": value for place, value in enumerate(values)}
    measured, names = ", ".join(f"{value} AS {n}" for n, value in named.items()), ", ".join(named)
    # A row for each value of each quantity, in which the others are null.
    query = f"""
        SELECT {names}, count(*) AS games FROM (SELECT {measured} FROM games)
        GROUP BY GROUPING SETS ({names})
    """
    found = memos.answer(db, run, query)
    return [distribution(found[name], found["games"], run.games) for name in named]


def distribution(values: Any, counts: Any, games: int) -> Distribution:
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    return Distribution(values[order], counts[order].astype(np.int64), games)


def chain_counts(run: Run) -> list[ChainCount]:
    with database().cursor() as db:
        query = f"""
            SELECT chain, sum(times), sum(games), min(first_game)
            FROM ({select_chains(db, run)}) GROUP BY chain
        """
        return in_all(db.execute(query).fetchall())


def chains_in(batch: Batch) -> Iterator[ChainRow]:
    counts = (batch.chain_counts(name).tolist() for name in ("times", "games", "first_game"))
    return (row for row in zip(batch.chains, *counts, strict=True) if row[1])


def in_all(rows: Iterable[ChainRow]) -> list[ChainCount]:
    """The commonest first."""
    counts = []
    for chain, alike in groupby(sorted(rows), itemgetter(0)):
        _, times, games, firsts = zip(*alike, strict=True)
        counts.append(ChainCount(chain, sum(times), sum(games), min(firsts)))
    return sorted(counts, key=lambda each: (-each.times, len(each.chain)))


def sample_of(batches: Sequence[Batch], pace: Pace) -> Sample:
    """Without storing them. Each quantity is read when it is first asked for."""
    games = sum(len(batch.games) for batch in batches)

    @cache
    def of(quantity: Quantity) -> Distribution:
        return Distribution.of(np.concatenate([values(quantity, b, pace) for b in batches]), games)

    return Sample(batches[0].rules, games, pace, of)


def values(quantity: Quantity, batch: Batch, pace: Pace) -> Array:
    """Of the games that it is counted among."""
    found = of_each_game(quantity, batch, pace)
    return found if quantity.among == Among.ALL else found[is_counted(quantity, batch)]


def rows_in(batch: Batch, pace: Pace) -> dict[Quantity, Array]:
    """As `rows_of` has them for a stored run."""
    return {
        each: np.where(is_counted(each, batch), of_each_game(each, batch, pace), np.nan)
        for each in every_quantity(batch.rules)
    }


def of_each_game(quantity: Quantity, batch: Batch, pace: Pace) -> Array:
    columns = batch.columns

    def column(name: str) -> Array:
        is_a_chain = name == "longest_chain"
        return (
            np.array(list(map(len, batch.chains)))[columns[name]] if is_a_chain else columns[name]
        )

    return np.asarray(quantity.value(GameColumns(column, batch.rules, pace)))


def is_counted(quantity: Quantity, batch: Batch) -> Array:
    last = {Among.WON: "won", Among.ENDED: "draw", Among.ALL: OUTCOMES[-1]}[quantity.among]
    return np.asarray(batch.columns["outcome"] <= OUTCOMES.index(last))
