"""The kernel's tallies as tables: a row for each game, and a row for each chain of a batch."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np
import polars as pl

from engine.batch import Batch
from engine.game import EVERY_SEAT, MAD_SEATS, MEANINGS
from engine.kernel.codes import NOBODY, Ending, Outcome
from engine.kernel.state import MOST_SEATS

SEATS = range(1, MOST_SEATS + 1)
PER_SEAT = (*EVERY_SEAT, *MAD_SEATS)
SINGLE = [name for name in MEANINGS if name not in (*PER_SEAT, "chains")]
TEXT = ("outcome", "ending", "longest_chain", "last_chain")

GAME_COLUMNS = (
    {"game": "the game's number in its run, from 0"}
    | {name: MEANINGS[name] for name in SINGLE}
    | {f"{name}_{seat}": f"seat {seat}: {MEANINGS[name]}" for name in PER_SEAT for seat in SEATS}
)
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
    is_text = column in (*TEXT, "chain")
    return pl.String() if is_text else pl.Float64() if column == "lowest_share" else pl.Int64()


GAME_SCHEMA = pl.Schema({column: type_of(column) for column in GAME_COLUMNS})
CHAIN_SCHEMA = pl.Schema({column: type_of(column) for column in CHAIN_COLUMNS})


def games_frame(batches: Sequence[Batch]) -> pl.DataFrame:
    """Of consecutive batches."""
    rules, first = batches[0].rules, batches[0].first
    columns: dict[str, Any] = {name: counts(batches, name) for name in SINGLE_COUNTS}
    games = len(columns["turns"])
    for name in (*EVERY_SEAT, *(MAD_SEATS if rules.mad else ())):
        columns |= {f"{name}_{s + 1}": counts(batches, name, s) for s in range(rules.players)}
    columns |= {
        "game": np.arange(first, first + games),
        "outcome": names_of(Outcome).gather(columns["outcome"]),
        "ending": names_of(Ending).gather(columns["ending"]),
        **chain_columns(batches),
        **winners_columns(columns),
    }
    absent = pl.repeat(None, games, dtype=pl.Int64, eager=True)
    return pl.DataFrame({name: columns.get(name, absent) for name in GAME_COLUMNS})


SINGLE_COUNTS = [
    *(name for name in SINGLE if name not in ("longest_chain", "last_chain", "lowest_share")),
    "lowest_cards",
    "lowest_total",
]


def counts(batches: Sequence[Batch], name: str, seat: int | None = None) -> Any:
    parts = [
        b.tallies[name] if seat is None else b.tallies["seats"][name][:, seat] for b in batches
    ]
    return np.concatenate(parts, dtype=np.int64)


def names_of(codes: type[IntEnum]) -> pl.Series:
    return pl.Series([code.name.lower() for code in codes])


def chain_columns(batches: Sequence[Batch]) -> dict[str, pl.Series]:
    chains = [pl.Series(batch.chains) for batch in batches]
    return {
        name: pl.concat(c.gather(b.tallies[name]) for c, b in zip(chains, batches, strict=True))
        for name in ("longest_chain", "last_chain")
    }


def winners_columns(counted: dict[str, Any]) -> dict[str, pl.Series]:
    without_winner = np.flatnonzero(counted["winner"] == NOBODY)
    values = {
        "winner": counted["winner"] + 1,
        "lowest_share": counted["lowest_cards"] / np.maximum(counted["lowest_total"], 1),
        "race_deficit": counted["race_deficit"],
    }
    return {name: pl.Series(each).scatter(without_winner, None) for name, each in values.items()}


def chains_frame(batches: Sequence[Batch]) -> pl.DataFrame:
    nodes = np.concatenate([batch.tree for batch in batches])
    sizes = [len(batch.tree) for batch in batches]
    columns = {
        "start": np.repeat([batch.first for batch in batches], sizes),
        "stop": np.repeat([batch.first + len(batch.tallies) for batch in batches], sizes),
        "chain": [chain for batch in batches for chain in batch.chains],
        **{name: nodes[name] for name in ("times", "games", "first_game")},
    }
    return pl.DataFrame(columns, CHAIN_SCHEMA).filter(pl.col("times") > 0)
