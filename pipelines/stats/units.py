"""How figures are written. Every page, command and report rounds through here."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from engine.words import count
from pipelines.stats.intervals import Estimate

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
    length: str = ""  # minutes or turns, if it goes with only that way of telling a length

    @property
    def ends(self) -> tuple[int, ...]:
        """Nothing and all, which are written without decimals."""
        return (0, 100) if self.scale == 100 else (0,)

    def decimals_of(self, value: float) -> int:
        """Enough that something never reads as nothing, nor nearly all as all."""
        scaled = value * self.scale
        if not math.isfinite(scaled) or scaled in self.ends:
            return 0
        decimals = min(self.decimals, max(0, self.figures - len(str(int(abs(scaled))))))
        while round(scaled, decimals) in self.ends and decimals < MOST_DECIMALS:
            decimals += 1
        return decimals

    def number(self, value: float) -> str:
        """Of a figure that stands alone. Those read together go through `fit`."""
        return Rounding(self, self.decimals_of(value)).number(value)

    def say(self, value: float) -> str:
        return Rounding(self, self.decimals_of(value)).say(value)

    def with_interval(self, estimate: Estimate) -> str:
        return self.fit(estimate).with_interval(estimate)

    def fit(
        self, *estimates: Estimate, baseline: Estimate | None = None, real: Sequence[Estimate] = ()
    ) -> "Rounding":
        """The fewest decimals that suit them all, and show each real difference from `baseline`.

        `real` are those that are known to differ from it though their intervals don't say so.
        """
        known = [each for each in (*estimates, baseline) if each and each.is_finite]
        least = max((self.decimals_of(each.value) for each in known), default=self.decimals)
        real = [e for e in known if baseline in known and (e in real or e.differs_from(baseline))]
        for decimals in range(least, MOST_DECIMALS + 1):
            rounding = Rounding(self, decimals)
            if (decimals >= FINEST_INTERVAL or rounding.shows_a_width(known)) and all(
                baseline and rounding.tells_apart(each.value, baseline.value) for each in real
            ):
                break
        return rounding


@dataclass(frozen=True)
class Rounding:
    """One number of decimals for figures that are read together, so that they agree as printed."""

    unit: Unit
    decimals: int

    def rounded(self, value: float) -> Decimal:
        return Decimal(f"{value * self.unit.scale:.{self.decimals}f}")

    def shows_a_width(self, estimates: Sequence[Estimate]) -> bool:
        """Of the widest interval at least. One at nothing or all finds its own decimals."""
        inside = [each for each in estimates if each.value * self.unit.scale not in self.unit.ends]
        wide = [each for each in inside if each.low < each.high]
        return not wide or any(self.rounded(e.low) != self.rounded(e.high) for e in wide)

    def tells_apart(self, one: float, other: float) -> bool:
        """By more than the luck of falling either side of a half."""
        is_a_step = abs(one - other) * self.unit.scale >= 10**-self.decimals
        return is_a_step and self.rounded(one) != self.rounded(other)

    def number(self, value: float) -> str:
        if not math.isfinite(value):
            return NOT_KNOWN if math.isnan(value) else "∞" if value > 0 else "−∞"
        scaled = value * self.unit.scale
        return f"{scaled:.0f}" if scaled in self.unit.ends else written(self.rounded(value))

    def say(self, value: float) -> str:
        if math.isfinite(value):
            return with_suffix(self.number(value), self.unit.suffix)
        return NOT_KNOWN if math.isnan(value) else "no end"

    def interval(self, estimate: Estimate) -> str:
        if math.isnan(estimate.value) or math.isinf(estimate.low) or not estimate.high:
            return ""
        ends, decimals = (estimate.low, estimate.high), self.decimals
        if not estimate.is_finite or estimate.value * self.unit.scale in self.unit.ends:
            # The value shows no decimals, so it has none to share.
            decimals = max(decimals, *map(self.unit.decimals_of, ends))
        return "–".join(map(Rounding(self.unit, decimals).number, ends))

    def with_interval(self, estimate: Estimate) -> str:
        interval = self.interval(estimate)
        return self.say(estimate.value) + (f" ({interval})" if interval else "")

    def printed_gap(self, estimate: Estimate, baseline: Estimate) -> Decimal:
        return self.rounded(estimate.value) - self.rounded(baseline.value)

    def gap(self, estimate: Estimate, baseline: Estimate) -> str:
        """The difference of the two figures as they are printed."""
        return self.signed(self.printed_gap(estimate, baseline))

    def gap_interval(self, estimate: Estimate, baseline: Estimate, correlation: float = 0) -> str:
        """It always holds the printed difference, which rounding may have moved by a step."""
        gap, printed = estimate.minus(baseline, correlation), self.printed_gap(estimate, baseline)
        low, high = min(self.rounded(gap.low), printed), max(self.rounded(gap.high), printed)
        return f"{self.signed(low)} to {self.signed(high)}"

    def parts(self, values: Sequence[float], whole: Decimal) -> list[Decimal]:
        """Rounded to add up to the whole as printed, by moving those that lose most in rounding."""
        printed = [self.rounded(value) for value in values]
        left, step = whole - sum(printed), Decimal(10) ** -self.decimals
        losses = {
            n: value * self.unit.scale - float(printed[n])
            for n, value in enumerate(values)
            if value
        }
        for place in sorted(losses, key=losses.__getitem__, reverse=left > 0)[
            : int(abs(left) / step)
        ]:
            printed[place] += step.copy_sign(left)
        return printed

    def signed(self, gap: Decimal) -> str:
        return with_suffix(("+" if gap > 0 else "") + written(gap), self.unit.gap_suffix)


def with_suffix(number: str, suffix: str) -> str:
    return number + (suffix.removesuffix("s") if number.lstrip("+−") == "1" else suffix)


def written(number: Decimal) -> str:
    return ("−" if number < 0 else "") + ("∞" if number.is_infinite() else f"{abs(number):,f}")


MINUTES = Unit("minutes", " min", " min", length="minutes")
TURNS = Unit("turns", " turns", " turns", decimals=0, length="turns")
MEAN_TURNS = Unit("turns", " turns", " turns", length="turns")
A_MINUTE = Unit("a minute", decimals=2, length="minutes")
IN_100_TURNS = Unit("in 100 turns", length="turns")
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
    return f"{halves // 2:,}{'½' if halves % 2 else ''} {noun}{'' if halves == 2 else 's'}"


def length_in_words(length: float, unit: str) -> str:
    return duration(length) if unit == "minutes" else count(round(length), "turn")


def exact_duration(minutes: float) -> str:
    """For a limit that games are counted against, which rounding would move."""
    whole, seconds = divmod(round(60 * minutes), 60)
    parts = [count(n, noun) for n, noun in ((whole, "minute"), (seconds, "second")) if n]
    return " ".join(parts) or "0 seconds"


def games_for_one(share: float) -> float:
    """The N of "once in N games". A large one is cut to three figures."""
    games = 1 / share if share else math.inf
    return games if games < 100 else float(f"{games:.3g}")


def once_in(share: float) -> str:
    games = games_for_one(share)
    return f"{games:.1f}" if games < 10 else f"{games:,.0f}"


def once_in_with_interval(chance: Estimate) -> tuple[str, str]:
    games = Estimate(*map(games_for_one, (chance.value, chance.high, chance.low)))
    rounding = COUNT.fit(games)
    return rounding.number(games.value), rounding.interval(games)


def span(say: Callable[[float], str], values: Iterable[float]) -> str:
    """`29%`, or `27% to 29%` where they don't all read the same."""
    ordered = sorted(values)
    least, most = say(ordered[0]), say(ordered[-1])
    if least == most:
        return least
    figure, _, unit = least.partition(" ")
    return f"{figure if unit and unit == most.partition(' ')[2] else least} to {most}"
