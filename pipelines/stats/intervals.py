"""Estimates with 95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

Z = 1.959964
# A table makes dozens of comparisons, so each must pass at 99.9% to be called a difference.
SURE_Z = 3.290527
NEVER = math.inf  # the length of a game that doesn't end
# The least Poisson mean that gives 1, 2 or 3 hits once in 40 times.
POISSON_FLOORS = {1: 0.0253, 2: 0.2422, 3: 0.6187}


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

    def minus(self, other: "Estimate", correlation: float = 0) -> "Estimate":
        """By Newcombe's method, which suits lopsided intervals too."""
        if not (self.is_finite and other.is_finite):
            return UNKNOWN
        gap = self.value - other.value
        below = joint_reach(self.value - self.low, other.high - other.value, correlation)
        above = joint_reach(self.high - self.value, other.value - other.low, correlation)
        return Estimate(gap, gap - below, gap + above)

    def differs_from(self, other: "Estimate", correlation: float = 0) -> bool:
        """Beyond noise."""
        if self.is_finite and other.is_finite:
            return self.minus(other, correlation).excludes(0)
        return self.low > other.high or other.low > self.high


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def joint_reach(one: float, other: float, correlation: float) -> float:
    """Of a difference, from one side of each interval."""
    if math.isinf(one + other):
        return math.inf
    return math.sqrt((one - other) ** 2 + 2 * (1 - correlation) * one * other)


def exact(value: float) -> Estimate:
    return Estimate(value, value, value)


def share(hits: float, total: float) -> Estimate:
    """Wilson's interval, which stays honest at none and at all."""
    if not total:
        return UNKNOWN
    return Estimate(hits / total, least_share(hits, total), 1 - least_share(total - hits, total))


def least_share(hits: float, total: float) -> float:
    """Wilson's bound is too bold for a few hits, so there it is Poisson's (modified Wilson)."""
    reach = Z * math.sqrt(hits * (total - hits) / total + Z**2 / 4)
    wilson = (hits + Z**2 / 2 - reach) / (total + Z**2) if hits else 0
    return min(wilson, POISSON_FLOORS.get(math.ceil(hits), math.inf) / total)


def spread(shares: Sequence[Estimate]) -> Estimate:
    """The greatest less the least. Noise alone makes some, so its interval is from Bonferroni's,
    which hold all the shares at once.
    """
    if not (known := [each for each in shares if each.is_finite]):
        return UNKNOWN
    wider = NormalDist().inv_cdf(1 - 0.025 / len(known)) / Z
    values = [each.value for each in known]
    lows = [max(0, each.value - wider * (each.value - each.low)) for each in known]
    highs = [min(1, each.value + wider * (each.high - each.value)) for each in known]
    return Estimate(
        max(values) - min(values), max(0, max(lows) - min(highs)), max(highs) - min(lows)
    )


def clustered_share(hits: int, total: int, design_effect: float) -> Estimate:
    """Of trials that aren't independent: Wilson's, on the effective sample size."""
    effective = share(hits / design_effect, total / design_effect)
    return Estimate(hits / total, effective.low, effective.high) if total else UNKNOWN


def mean(average: float, variance: float, count: int, third_moment: float = 0) -> Estimate:
    """Of values that are never negative: Student's interval, stretched towards a long tail.

    A sample that misses the tail has too small a variance as well as too small a mean. So, as in
    a score interval, the variance grows with the mean: by κ₃/κ₂, and upwards by at least as much
    as a gamma distribution's does, since a small sample understates its skewness too.
    """
    if count < 2:
        return Estimate(average, 0, math.inf)
    weight = student_t(count - 1) ** 2 / (count - 1)
    growth = third_moment / variance if variance else 0
    gamma_growth = 2 * variance / average if average else 0

    def reach(slope: float) -> float:
        shift = weight * max(0, slope) / 2
        return max(shift + math.sqrt(shift**2 + weight * variance), unseen(average, count))

    low, high = average - reach(-growth), average + reach(max(growth, gamma_growth))
    return Estimate(average, max(0, low), high)


def ratio(top: float, bottom: float, residual_variance: float, count: int) -> Estimate:
    """Of two means, by the delta method. The variance is that of `top − ratio × bottom`."""
    if not bottom:
        return UNKNOWN
    scaled = mean(top, residual_variance, count)
    return scaled.times(1 / bottom)


def unseen(average: float, count: int) -> float:
    """How far a mean could be moved by games too rare to have come up, if all so far were alike.

    Each is taken to differ by the mean itself, or by 1 if that is more.
    """
    return max(1, average) * Z**2 / (count + Z**2)


@cache
def student_t(freedom: int) -> float:
    """What takes the place of Z: exact for 1 and 2, then by the Cornish–Fisher expansion."""
    if freedom <= 2:
        return (12.7062, 4.3027)[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / float(freedom) ** power for power, term in enumerate(terms, start=1))
