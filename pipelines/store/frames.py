"""Batches as tables: a row for each game, and a row for each chain of a batch."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import polars as pl

from engine.batch import Batch
from engine.columns import CHAINS, FIRED, OF_THE_WINNER, PER_SEAT, TEXT
from engine.game import MEANINGS
from engine.limits import MOST_EFFECTS, MOST_SEATS
from pipelines.store.columns import FIRST_COLUMNS, formulas

SEATS = range(1, MOST_SEATS + 1)
SINGLE = [name for name in MEANINGS if name not in (*PER_SEAT, FIRED, "chains")]

EVERY_COLUMN = (
    {"game": "the game's number in its run, from 0"}
    | {name: MEANINGS[name] for name in SINGLE}
    | {f"{name}_{seat}": f"seat {seat}: {MEANINGS[name]}" for name in PER_SEAT for seat in SEATS}
    | {f"{FIRED}_{n}": f"invented rule {n}: {MEANINGS[FIRED]}" for n in range(1, MOST_EFFECTS + 1)}
)
# Later columns come last, so that no program finds a column moved.
GAME_COLUMNS = {name: EVERY_COLUMN[name] for name in FIRST_COLUMNS} | EVERY_COLUMN
CHAIN_COLUMNS = {
    "start": "the first game of a batch",
    "stop": "the game after its last",
    "chain": "the wars of one turn, in order: S (Small), B (Big), K (Kamikaze)",
    "times": "turns in the batch with exactly this chain",
    "games": "games in the batch with at least one such turn",
    "first_game": "the first of those games",
}


def type_of(column: str) -> pl.DataType:
    # Narrower integers would save little on disk, and wrap round in users' sums.
    is_text = column in (*TEXT, "chain", "run")
    return pl.String() if is_text else pl.Float64() if column == "lowest_share" else pl.Int64()


CHAIN_SCHEMA = pl.Schema({column: type_of(column) for column in CHAIN_COLUMNS})


def games_frame(batches: Sequence[Batch], names: Collection[str] = GAME_COLUMNS) -> pl.DataFrame:
    """Of consecutive batches."""
    columns, first = joined(batches, names), batches[0].first
    games, chains = len(columns["turns"]), [chain for each in batches for chain in each.chains]
    columns["game"] = np.arange(first, first + games)
    for name in TEXT:
        labels = pl.Series(chains if name in CHAINS else batches[0].columns.labels(name))
        columns[name] = labels.gather(columns[name].astype(np.uint32))
    if len(without_winner := np.flatnonzero(columns["winner"] == 0)):
        columns |= {
            name: pl.Series(columns[name]).scatter(without_winner, None)
            for name in OF_THE_WINNER
            if name in columns
        }
    absent = pl.Series([None], dtype=pl.Int64).new_from_index(0, games)
    return pl.DataFrame([named(name, columns.get(name, absent)) for name in names])


def named(name: str, values: Any) -> pl.Series:
    return values.alias(name) if isinstance(values, pl.Series) else pl.Series(name, values)


def joined(batches: Sequence[Batch], wanted: Collection[str]) -> dict[str, Any]:
    """Chains are numbered through all the batches."""
    valued = {*FIRST_COLUMNS, *formulas(batches[0].rules)}
    names = [name for name in batches[0].columns if name in valued and name in wanted]
    # One large block is much quicker to get from the operating system than many small ones.
    block = np.empty((len(names), sum(len(batch.games) for batch in batches)), np.int64)
    columns, start, chains = dict(zip(names, block, strict=True)), 0, 0
    columns["lowest_share"] = columns["lowest_share"].view(np.float64)
    for batch in batches:
        games = slice(start, start + len(batch.games))
        for name in names:
            columns[name][games] = batch.columns[name]
        for name in CHAINS:
            columns[name][games] += chains
        start, chains = games.stop, chains + len(batch.chains)
    return columns


def chains_frame(batches: Sequence[Batch]) -> pl.DataFrame:
    sizes = [len(batch.chains) for batch in batches]
    columns = {
        "start": np.repeat([batch.games.start for batch in batches], sizes),
        "stop": np.repeat([batch.games.stop for batch in batches], sizes),
        "chain": [chain for batch in batches for chain in batch.chains],
        **{
            name: np.concatenate([batch.chain_counts(name) for batch in batches])
            for name in ("times", "games", "first_game")
        },
    }
    return pl.DataFrame(columns, CHAIN_SCHEMA).filter(pl.col("times") > 0)
