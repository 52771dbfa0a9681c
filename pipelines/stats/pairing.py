"""Variants on one seed share their deals, so their figures err together.

How much is found by the method of batch means: each measure is taken on the same blocks of games
of both. Luck that they share is then left out of their difference.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from engine import Variant
from engine.batch import Batch
from engine.columns import Array
from pipelines.stats.course import games_followed
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import MEASURES, Measure
from pipelines.stats.measuring import (
    ChainRow,
    blocks_of,
    chains_in,
    counted,
    in_all,
    in_blocks,
    rows_in,
)
from pipelines.stats.pace import Pace
from pipelines.stats.summary import Sample, Summary
from pipelines.store.manifest import run_id
from pipelines.store.run import Run

BLOCKS = 40
FEWEST_GAMES, MOST_GAMES = 10 * BLOCKS, 20_000  # in all the blocks
UNSEEN = 4  # games taken to differ besides those that did, since seeing none doesn't prove none
OF_QUANTILES = 0.5  # at most: lengths come in steps, and two quantiles needn't take one together


@dataclass(frozen=True)
class PairedRuns:
    one: Summary
    other: Summary

    def correlation(self, key: str) -> float:
        """Of that figure, on the cautious side. 0 if they can't be paired, or seem unrelated."""
        one, other = self.one, self.other
        is_paired = (one.seed, one.games) == (other.seed, other.games)
        ours, theirs = (figure_by_block(run, key) for run in (one, other))
        if not is_paired or ours is None or theirs is None:
            return 0
        values = np.array([ours, theirs])
        if not np.isfinite(values).all() or not np.ptp(values, axis=1).all():
            return 0
        fishers_z = math.atanh(np.clip(np.corrcoef(values)[0, 1], -0.999_999, 0.999_999))
        error = 1 / math.sqrt(BLOCKS - 3)
        if abs(fishers_z) < 2 * error:
            return 0
        most = MOST_GAMES if key in one.by_block else games_followed(one.games)
        found = math.tanh(fishers_z - error) * (1 - UNSEEN / min(one.games, most))
        is_quantile = key in MEASURES and MEASURES[key].is_quantile
        return min(found, OF_QUANTILES) if is_quantile else found

    def difference(self, measure: Measure) -> Estimate:
        return measure.of(self.one).minus(measure.of(self.other), self.correlation(measure.key))

    def differ_in(self, measure: Measure) -> bool:
        """A seat's wins don't, if only the number of games without a winner has changed."""
        has_moved = self.differ(measure.of, measure.key)
        return has_moved and (not measure.seat or self.differ_in_share_of_wins(measure.seat))

    def differ_in_share_of_wins(self, seat: int) -> bool:
        return self.differ(partial(Sample.share_of_wins, seat=seat), share_key(seat))

    def differ(self, figure: Callable[[Sample], Estimate], key: str) -> bool:
        """The correlation is dear to find, and settles only what its extremes disagree on."""
        at = partial(figure(self.one).differs_from, figure(self.other))
        return at(-1) or (at(1) and at(self.correlation(key)))


def figure_by_block(run: Summary, key: str) -> Array | None:
    each_game = MEASURES[key].each_game if key in MEASURES else None
    if not (each_game and run.course and run.by_block):
        return run.by_block.get(key)
    values = each_game(run.course, run.pace)
    values = values[: len(values) // BLOCKS * BLOCKS].reshape(BLOCKS, -1)
    with np.errstate(invalid="ignore"):  # a block may have no game that counts
        return np.asarray(np.nansum(values, axis=1) / np.isfinite(values).sum(axis=1))


def share_key(seat: int) -> str:
    return f"share_of_wins_{seat}"


def paired(run: Run, summary: Summary) -> Summary:
    """Ready to be set against others. Its comeback threshold must be the one that will be shown."""
    if run.games < FEWEST_GAMES:
        return summary
    blocks = blocks_of(run, summary, min(run.games, MOST_GAMES), BLOCKS)
    return replace(summary, by_block=figures_of(blocks))


def paired_from(
    batches: Iterable[Batch], variant: Variant, seed: int, pace: Pace, threshold: float
) -> Summary:
    """The same as for a stored run of those games. Only one batch need be held at a time."""
    parts, chains, games = [], list[ChainRow](), 0
    for batch in batches:
        parts.append(rows_in(batch, pace))
        chains += chains_in(batch)
        games += len(batch.games)
    rows = {each: np.concatenate([part[each] for part in parts]) for each in parts[0]}
    of = {each: counted(values, games) for each, values in rows.items()}.__getitem__
    about = (variant, run_id(variant.rules, seed), seed, in_all(chains))
    summary = Summary(variant.rules, games, pace, of, *about, comeback_threshold=threshold)
    if games < FEWEST_GAMES:
        return summary
    blocks = in_blocks(rows, summary, min(games, MOST_GAMES), BLOCKS)
    return replace(summary, by_block=figures_of(blocks))


def figures_of(blocks: list[Sample]) -> Mapping[str, Array]:
    figures = {key: each.of for key, each in MEASURES.items() if not each.each_game}
    for seat in range(1, blocks[0].players + 1):
        figures[share_key(seat)] = partial(Sample.share_of_wins, seat=seat)
    return ByBlock(blocks, figures)


@dataclass(frozen=True, eq=False)
class ByBlock(Mapping[str, Array]):
    """A figure is worked out when it is first asked for, since a page shows only a few."""

    blocks: list[Sample]
    figures: Mapping[str, Callable[[Sample], Estimate]]
    known: dict[str, Array] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Array:
        if key not in self.known:
            self.known[key] = np.array([self.figures[key](block).value for block in self.blocks])
        return self.known[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.figures)

    def __len__(self) -> int:
        return len(self.figures)


def correlation_of(one: Array, other: Array) -> float:
    """Of two results, game by game on the same luck. 0 if either never varies."""
    both = np.array([one, other], float)
    return float(np.corrcoef(both)[0, 1]) if np.ptp(both, axis=1).all() else 0
