"""The kernel's tallies as tables: a row for each game, and a row for each chain of a batch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from engine.batch import Batch
from engine.game import EVERY_SEAT, MAD_SEATS, MEANINGS
from engine.kernel.codes import NOBODY, Ending, Outcome
from engine.limits import MOST_SEATS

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


SINGLE_COUNTS = [
    *(name for name in SINGLE if name != "lowest_share"),
    "lowest_cards",
    "lowest_total",
]
OUTCOMES, ENDINGS = (pl.Series([code.name.lower() for code in each]) for each in (Outcome, Ending))


def games_frame(batches: Sequence[Batch]) -> pl.DataFrame:
    """Of consecutive batches."""
    counted, first = counts(batches), batches[0].first
    games = len(counted["turns"])
    chains = pl.Series([chain for batch in batches for chain in batch.chains])
    labels = dict(zip(TEXT, (OUTCOMES, ENDINGS, chains, chains), strict=True))
    columns = counted | winners_columns(counted) | {"game": np.arange(first, first + games)}
    columns |= {name: labels[name].gather(counted[name].astype(np.uint32)) for name in TEXT}
    absent = pl.Series([None], dtype=pl.Int64).new_from_index(0, games)
    return pl.DataFrame([named(name, columns.get(name, absent)) for name in GAME_COLUMNS])


def named(name: str, values: Any) -> pl.Series:
    return values.alias(name) if isinstance(values, pl.Series) else pl.Series(name, values)


def counts(batches: Sequence[Batch]) -> dict[str, Any]:
    """Every tally as a column. Chains are numbered through all the batches' trees."""
    names = list(tally_columns(batches[0]))
    # One large block is much quicker to get from the operating system than many small ones.
    block = np.empty((len(names), sum(len(batch.tallies) for batch in batches)), np.int64)
    columns, start, nodes = dict(zip(names, block, strict=True)), 0, 0
    for batch in batches:
        games = slice(start, start + len(batch.tallies))
        for name, values in tally_columns(batch).items():
            columns[name][games] = values
        columns["longest_chain"][games] += nodes
        columns["last_chain"][games] += nodes
        start, nodes = games.stop, nodes + len(batch.tree)
    return columns


def tally_columns(batch: Batch) -> dict[str, Any]:
    rules, seats = batch.rules, batch.tallies["seats"]
    return {name: batch.tallies[name] for name in SINGLE_COUNTS} | {
        f"{name}_{seat + 1}": seats[name][:, seat]
        for name in (PER_SEAT if rules.mad else EVERY_SEAT)
        for seat in range(rules.players)
    }


def winners_columns(counted: dict[str, Any]) -> dict[str, Any]:
    without_winner = np.flatnonzero(counted["winner"] == NOBODY)
    values = {
        "winner": counted["winner"] + 1,
        "lowest_share": counted["lowest_cards"] / np.maximum(counted["lowest_total"], 1),
        "race_deficit": counted["race_deficit"],
    }
    if len(without_winner) == 0:
        return values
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
