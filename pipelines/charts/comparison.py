"""The charts of a comparison: length, comebacks and chains."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from pipelines.analysis import intervals
from pipelines.analysis.combos import games_with_a_chain
from pipelines.analysis.comparison import Comparison
from pipelines.analysis.distribution import Distribution
from pipelines.analysis.intervals import Estimate
from pipelines.analysis.summary import Summary
from pipelines.analysis.units import COUNT, MINUTES, ROUGH_SHARE, SHARE, TURNS
from pipelines.charts.model import Axis, Lines, Series

SHOWN = 0.97  # of the games that ended; the tail beyond would squash the rest
BINS = 40
POINTS = 80
OF_GAMES = Axis("Share of games", SHARE)


def lengths(run: Summary, unit: str) -> Distribution:
    return run.minutes if unit == "minutes" else run.turns


def reach(distributions: Sequence[Distribution]) -> float:
    """How far an axis must go to show nearly all of each."""
    return max((each.at(SHOWN * each.counted) for each in distributions), default=0) or 1


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10… (or their tenths) that is at least that."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def edges(comparison: Comparison, unit: str, most: int) -> list[float]:
    end = reach([lengths(run, unit) for run in comparison.summaries])
    step = max(round_step(end / most), 1 if unit == "turns" else 0.1)
    return [round(step * index, 6) for index in range(math.ceil(end / step) + 2)]


def length_axis(unit: str) -> Axis:
    return Axis(unit.capitalize(), MINUTES if unit == "minutes" else TURNS, whole=unit == "turns")


def each_variant(
    comparison: Comparison, x: Sequence[float], y: Callable[[Summary], Sequence[Estimate]]
) -> list[Series]:
    return [Series(run.name, colour, x, y(run)) for colour, run in comparison.coloured]


def shares_between(distribution: Distribution, limits: Sequence[float]) -> list[Estimate]:
    counts = np.diff(distribution.count_up_to(limits)).tolist()
    return [intervals.share(count, distribution.total) for count in counts]


def length_distribution(comparison: Comparison, unit: str = "minutes") -> Lines:
    limits = edges(comparison, unit, BINS * 3 // 2)
    step = limits[1]
    middles = (
        limits[1:] if unit == "turns" and step == 1 else [sum(p) / 2 for p in pairwise(limits)]
    )
    width = f"{step:g} {unit if step != 1 else unit[:-1]}"
    return Lines(
        "How long games last",
        f"The share of games that end in each stretch of {width}.",
        length_axis(unit),
        OF_GAMES,
        each_variant(comparison, middles, lambda run: shares_between(lengths(run, unit), limits)),
        filled=True,
    )


def over_within(comparison: Comparison, unit: str = "minutes", mark: float | None = None) -> Lines:
    limits = edges(comparison, unit, POINTS * 3 // 2)
    return Lines(
        "Chance that it is over in time",
        "A line that levels off below 100% has games that never end.",
        length_axis(unit),
        Axis("Games over", SHARE, (0, 1.02)),
        each_variant(
            comparison, limits, lambda run: [lengths(run, unit).share_up_to(x) for x in limits]
        ),
        mark if mark is not None and mark <= limits[-1] else None,
    )


def comeback_depth(comparison: Comparison) -> Lines:
    thresholds = [step / 20 for step in range(20)]
    return Lines(
        "How far behind winners fall",
        "Games whose winner was once down to this much of an even share.",
        Axis("Winner's low point, of an even share", ROUGH_SHARE),
        OF_GAMES,
        each_variant(comparison, thresholds, lambda run: list(map(run.comebacks, thresholds))),
        comparison.summaries[0].comeback_threshold,
    )


def lead_changes(comparison: Comparison) -> Lines:
    end = int(reach([run.lead_changes for run in comparison.summaries])) + 1
    counts = list(range(0, end + 1, math.ceil(end / POINTS)))
    return Lines(
        "How often the lead changes hands",
        "Games that ended after at least this many changes of lead.",
        Axis("Lead changes", COUNT, whole=True),
        Axis("Share of games", SHARE, (0, 1.02)),
        each_variant(comparison, counts, lambda run: [*map(run.lead_changes.share_from, counts)]),
    )


def chain_lengths(comparison: Comparison) -> Lines:
    shares = [(colour, run.name, games_with_a_chain(run)) for colour, run in comparison.coloured]
    return Lines(
        "How long chains get",
        "Games with a chain of at least this many wars, on a scale of tens.",
        Axis("Wars in a row, at least", COUNT, whole=True),
        Axis("Share of games", SHARE, log=True),
        [Series(name, colour, list(each), list(each.values())) for colour, name, each in shares],
        dots=True,
    )
