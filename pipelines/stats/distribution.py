"""How often each value of a measure occurred."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipelines.stats import intervals
from pipelines.stats.intervals import NEVER, UNKNOWN, Estimate, Z


@dataclass(frozen=True, eq=False)
class Distribution:
    """`total` counts every game, also those that have no value, such as games that never ended."""

    values: NDArray[np.float64]  # ascending
    counts: NDArray[np.int64]
    total: int

    @classmethod
    def of(cls, values: NDArray[Any], total: int) -> "Distribution":
        """Equal values aren't merged, since a search makes thousands of small ones."""
        return cls(np.sort(values).astype(np.float64), np.ones(len(values), np.int64), total)

    @cached_property
    def running_counts(self) -> NDArray[np.int64]:
        return np.concatenate([[0], np.cumsum(self.counts)])

    @property
    def counted(self) -> int:
        return int(self.running_counts[-1])

    def count_up_to(self, limits: Any) -> Any:
        """Of a limit, or of each of several. The limit itself is included."""
        return self.running_counts[np.searchsorted(self.values, limits, side="right")]

    def share_up_to(self, limit: float) -> Estimate:
        return intervals.share(int(self.count_up_to(limit)), self.total)

    def share_from(self, least: int) -> Estimate:
        """Of a measure in whole numbers: the games with at least that many."""
        return intervals.share(self.counted - int(self.count_up_to(least - 1)), self.total)

    def count_of(self, value: float) -> int:
        return int(self.counts[self.values == value].sum())

    def share_of(self, value: float) -> Estimate:
        return intervals.share(self.count_of(value), self.total)

    @property
    def sum(self) -> float:
        return float(self.values @ self.counts)

    @cached_property
    def average(self) -> float:
        """Of the games that have a value, or 0."""
        return self.sum / max(self.counted, 1)

    @cached_property
    def variance(self) -> float:
        return self.moment(2)

    def moment(self, power: int) -> float:
        """About the average."""
        away = self.values - self.average
        powers = math.prod([away] * power)  # `**` is ten times as slow for a cube
        return float(powers @ self.counts / max(self.counted, 1))

    def mean(self) -> Estimate:
        """Of the games that have a value."""
        if not self.counted:
            return UNKNOWN
        return intervals.mean(self.average, self.variance, self.counted, self.moment(3))

    def rate_per(self, other: "Distribution", both: "Distribution") -> Estimate:
        """Its total over the other's. `both` is of each game's sum of the two."""
        rate = self.average / other.average if other.average else 0
        covariance = (both.variance - self.variance - other.variance) / 2
        residual = self.variance - 2 * rate * covariance + rate**2 * other.variance
        return intervals.ratio(self.average, other.average, max(residual, 0), self.counted)

    def quantile(self, fraction: float) -> Estimate:
        """Of all games, those without a value last. The interval is between order statistics."""
        rank = round(fraction * self.total, 6)
        reach = Z * math.sqrt(rank * (1 - fraction))
        return Estimate(self.at(rank), self.at(rank - reach - 1), self.at(rank + reach + 1))

    def at(self, rank: float) -> float:
        """The value of the game with that rank, from 1."""
        if rank <= 0:
            return 0
        index = int(np.searchsorted(self.running_counts[1:], math.ceil(rank)))
        return float(self.values[index]) if index < len(self.values) else NEVER
