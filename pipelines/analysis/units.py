"""How figures are written. Every page, command and report rounds through here."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from pipelines.analysis.intervals import Estimate

NOT_KNOWN = "–"
MOST_DECIMALS = 9
FINEST_INTERVAL = 3  # decimals


@dataclass(frozen=True)
class Unit:
    name: str
    suffix: str = ""
    gap_suffix: str = ""
    decimals: int = 1
    scale: float = 1
    figures: int = 3  # beyond which decimals are dropped

    def number(self, value: float) -> str:
        """With enough decimals that something never reads as nothing, nor nearly all as all."""
        if not math.isfinite(value):
            return NOT_KNOWN if math.isnan(value) else "∞" if value > 0 else "−∞"
        scaled = value * self.scale
        ends = (0, 100) if self.scale == 100 else (0,)
        if scaled in ends:
            return f"{scaled:.0f}"
        decimals = min(self.decimals, max(0, self.figures - len(str(int(abs(scaled))))))
        while round(scaled, decimals) in ends and decimals < MOST_DECIMALS:
            decimals += 1
        return f"{scaled:,.{decimals}f}".replace("-", "−")

    def say(self, value: float) -> str:
        if math.isfinite(value):
            return self.number(value) + self.suffix
        return NOT_KNOWN if math.isnan(value) else "no end"

    def interval(self, estimate: Estimate) -> str:
        if math.isnan(estimate.value) or math.isinf(estimate.low) or not estimate.high:
            return ""
        low, high = self.number(max(0, estimate.low)), self.number(estimate.high)
        if low == high and estimate.low < estimate.high and self.decimals < FINEST_INTERVAL:
            return replace(self, decimals=self.decimals + 1, figures=self.figures + 1).interval(
                estimate
            )
        return f"{low}–{high}"

    def with_interval(self, estimate: Estimate) -> str:
        interval = self.interval(estimate)
        return self.say(estimate.value) + (f" ({interval})" if interval else "")

    def gap(self, value: float) -> str:
        return ("+" if value > 0 else "") + self.number(value) + self.gap_suffix


MINUTES = Unit("minutes", " min", " min")
TURNS = Unit("turns", " turns", " turns", decimals=0)
MEAN_TURNS = Unit("turns", " turns", " turns")
SHARE = Unit("share of games", "%", " pts", scale=100)
ROUGH_SHARE = Unit("share of games", "%", " pts", decimals=0, scale=100)
PER_GAME = Unit("per game", decimals=2)
COUNT = Unit("count", decimals=0)


def duration(minutes: float) -> str:
    """As someone would say it: `40 seconds`, `2½ minutes`, `11 minutes`, `3 hours`."""
    if minutes < 0.99:
        seconds = round(60 * minutes)
        return f"{seconds} second{'' if seconds == 1 else 's'}"
    number, noun = (minutes / 60, "hour") if minutes >= 120 else (minutes, "minute")
    halves = round(2 * number) if number < 5 else 2 * round(number)
    return f"{halves // 2:,}{'½' * (halves % 2)} {noun}{'' if halves == 2 else 's'}"


def once_in(share: float) -> str:
    """The N of "once in N games", to three figures."""
    games = 1 / share
    return f"{games:.1f}" if games < 10 else f"{float(f'{games:.3g}'):,.0f}"


def span(say: Callable[[float], str], values: Iterable[float]) -> str:
    """`29%`, or `27% to 29%` where they don't all read the same."""
    ordered = sorted(values)
    return " to ".join(dict.fromkeys((say(ordered[0]), say(ordered[-1]))))
