"""Estimates with 95% intervals."""

import math
from dataclasses import dataclass

Z = 1.959964
# A table makes dozens of comparisons, so each must pass at 99.9% to be called a difference.
SURE_Z = 3.290527
NEVER = math.inf  # the length of a game that doesn't end


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    @property
    def is_finite(self) -> bool:
        return math.isfinite(self.value)

    @property
    def margin(self) -> float:
        """The wider side of the interval."""
        return max(self.high - self.value, self.value - self.low)

    def excludes(self, value: float) -> bool:
        """Beyond reasonable doubt, which asks more than being outside the interval."""
        reach = self.high - self.value if value > self.value else self.value - self.low
        return abs(value - self.value) > reach * SURE_Z / Z

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    def minus(self, other: "Estimate") -> "Estimate":
        """By Newcombe's method, which suits lopsided intervals too."""
        if not (self.is_finite and other.is_finite):
            return UNKNOWN
        gap = self.value - other.value
        below = math.hypot(self.value - self.low, other.high - other.value)
        above = math.hypot(self.high - self.value, other.value - other.low)
        return Estimate(gap, gap - below, gap + above)

    def differs_from(self, other: "Estimate") -> bool:
        """Beyond noise."""
        if self.is_finite and other.is_finite:
            return self.minus(other).excludes(0)
        return self.low > other.high or other.low > self.high


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def share(hits: float, total: float, z: float = Z) -> Estimate:
    """Wilson's interval, which stays honest at none and at all."""
    if not total:
        return UNKNOWN
    centre = (hits + z**2 / 2) / (total + z**2)
    reach = z * math.sqrt(hits * (total - hits) / total + z**2 / 4) / (total + z**2)
    return Estimate(
        hits / total, centre - reach if hits else 0, centre + reach if hits < total else 1
    )


def mean(average: float, variance: float, count: int) -> Estimate:
    reach = Z * math.sqrt(variance / (count - 1)) if count > 1 else math.inf
    return Estimate(average, average - reach, average + reach)


def rate(times: int, games: int) -> Estimate:
    """Times a game, by the score interval for a Poisson count."""
    centre, reach = times + Z**2 / 2, Z * math.sqrt(times + Z**2 / 4)
    return Estimate(times, centre - reach, centre + reach).times(1 / games)
