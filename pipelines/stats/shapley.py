"""Shapley values: what a change adds to a figure, averaged over the orders of making the changes.

In any one order the steps add up to the whole difference, so their averages do too.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np

from engine.columns import Array
from engine.rules.changes import Subset
from pipelines.stats.intervals import UNKNOWN, Estimate, Z, student_t

MOST_EXACT = 6  # changes
# Of sampled orders. Each is paired with its reverse, which is exact unless three changes interact.
PAIRS = 12

Order = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Figure:
    """Of one set of rules. Subsets that play the same games share one, so their luck cancels."""

    estimate: Estimate
    by_block: Array | None = None  # on the same deals as every other figure's
    unshared: float = 0  # the share of its variance that blocks can't be trusted to show


def orders_of(changes: int, seed: int) -> list[Order]:
    if changes <= MOST_EXACT:
        return list(permutations(range(changes)))
    rng = np.random.default_rng(seed)
    drawn = (tuple(rng.permutation(changes).tolist()) for _ in range(PAIRS))
    return [way for order in drawn for way in (order, order[::-1])]


def stages(order: Order) -> list[Subset]:
    return [frozenset(order[:made]) for made in range(len(order) + 1)]


def subsets_of(changes: int, seed: int) -> list[Subset]:
    """Those that the orders pass through, and the new rules without each change."""
    passed = (subset for order in orders_of(changes, seed) for subset in stages(order))
    every = frozenset(range(changes))
    return list(dict.fromkeys([*passed, *(every - {place} for place in every)]))


def average_step(steps: Sequence[tuple[Figure, Figure]]) -> Estimate:
    """From the first of each pair to the second."""
    if not steps or not all(figure.estimate.is_finite for step in steps for figure in step):
        return UNKNOWN
    times = Counter(after for _, after in steps)
    times.subtract(before for before, _ in steps)
    weights = {figure: n / len(steps) for figure, n in times.items() if n}
    value = math.fsum(figure.estimate.value * weight for figure, weight in weights.items())
    margin = margin_of(weights) if weights else 0
    return Estimate(value, value - margin, value + margin)


def margin_of(weights: Mapping[Figure, float]) -> float:
    """Of a weighted sum: from each figure's own interval, and their correlations over blocks."""
    margins = np.array([figure.estimate.margin * weight for figure, weight in weights.items()])
    blocks = [figure.by_block for figure in weights if figure.by_block is not None]
    if len(blocks) < len(weights) or not np.isfinite([*np.ravel(blocks), *margins]).all():
        # The most that it can be, if shared deals never push two figures opposite ways.
        return math.hypot(margins[margins > 0].sum(), margins[margins < 0].sum())
    away = np.array(blocks) - np.mean(blocks, axis=1, keepdims=True)
    varies = np.ptp(blocks, axis=1) > 0
    shared = margins[varies] / np.linalg.norm(away[varies], axis=1) @ away[varies]
    unshared = np.where(varies, [figure.unshared for figure in weights], 1)
    return math.sqrt(shared @ shared + unshared @ margins**2) * student_t(away.shape[1] - 1) / Z


@dataclass(frozen=True, eq=False)
class Shapley:
    """Of one measure."""

    figures: Mapping[Subset, Figure]
    orders: Sequence[Order]

    @cached_property
    def usable(self) -> dict[int, Order]:
        """By place. The others pass through rules that have no figure, as when games don't end."""
        known = {subset for subset, figure in self.figures.items() if figure.estimate.is_finite}
        return {n: order for n, order in enumerate(self.orders) if known.issuperset(stages(order))}

    def part(self, change: int) -> Estimate:
        return self.average(change, self.usable)

    def given(self, change: int, other: int, is_made: bool) -> Estimate:
        """A change's part in just those orders that have made the other by then, or haven't."""
        usable = self.usable.items()
        return self.average(
            change, (n for n, at in usable if (at.index(other) < at.index(change)) == is_made)
        )

    def if_last(self, change: int) -> Estimate:
        """What the new rules would lose without it."""
        every = frozenset(self.orders[0])
        return average_step([(self.figures[every - {change}], self.figures[every])])

    def average(self, change: int, places: Iterable[int]) -> Estimate:
        steps = {place: self.step(self.orders[place], change) for place in places}
        found = average_step(list(steps.values()))
        if len(self.orders[0]) <= MOST_EXACT or not found.is_finite:
            return found
        by_pair: dict[int, float] = defaultdict(float)
        for place, (before, after) in steps.items():
            by_pair[place // 2] += after.estimate.value - before.estimate.value - found.value
        if (pairs := len(by_pair)) < 2:
            return Estimate(found.value, -math.inf, math.inf)
        error = math.hypot(*by_pair.values()) * math.sqrt(pairs / (pairs - 1)) / len(steps)
        margin = math.hypot(found.margin, student_t(pairs - 1) * error)
        return Estimate(found.value, found.value - margin, found.value + margin)

    def step(self, order: Order, change: int) -> tuple[Figure, Figure]:
        before = frozenset(order[: order.index(change)])
        return self.figures[before], self.figures[before | {change}]
