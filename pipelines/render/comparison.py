"""A comparison's tables, and its charts of length, shape, comebacks and chains."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from pipelines.render.charts.model import Axis, Chart, Lines, Ranking, Ridges, Series
from pipelines.render.table import Entry, Table, labels
from pipelines.stats import intervals
from pipelines.stats.combos import Combo, commonest_and_rarest, games_with_a_chain, how_often
from pipelines.stats.comparison import Cell, Comparison
from pipelines.stats.course import STAGES, games_followed
from pipelines.stats.distribution import Distribution
from pipelines.stats.figures import number
from pipelines.stats.goals import goes_by_cards_held
from pipelines.stats.intervals import UNKNOWN, Estimate
from pipelines.stats.measures import TYPICAL, war_rate_in
from pipelines.stats.summary import Summary
from pipelines.stats.units import COUNT, MINUTES, ROUGH_SHARE, SHARE, TURNS

# In each power of ten. The bars are close to the R10 preferred numbers.
BARS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
TICKS, FEW_TICKS = (1, 2, 5), (1,)
MOST_TICKS = 9


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10… (or their tenths) that is at least that."""
    return multiplying(least, least, TICKS)[-1]


def multiplying(low: float, high: float, steps: Sequence[float]) -> list[float]:
    """From the last of those round numbers below `low` to the first that reaches `high`."""
    found: list[float] = []
    for power in count(math.floor(math.log10(low)) - 1):
        for each in (round(step * 10.0**power, 9) for step in steps):
            found = [each] if each < low else [*found, each]
            if each >= high:
                return found
    raise AssertionError


def log_ticks(low: float, high: float) -> list[float]:
    ticks = multiplying(low, high, TICKS)
    ticks = ticks if len(ticks) <= MOST_TICKS + 1 else multiplying(low, high, FEW_TICKS)
    return [tick for tick in ticks if low <= tick <= high]


SHOWN = 0.97  # of the games that ended; the tail beyond would squash the rest
LEFT_OFF = 0.002  # of them, at either end of a histogram
WIDE = 8  # times the shortest, from which the longest game needs a logarithmic axis
BINS = 30
POINTS = 80
BASELINE = "baseline"
OF_GAMES = Axis("Share of games", SHARE)


def charts_of(comparison: Comparison, topic: str, unit: str) -> list[Callable[[], Chart]]:
    """Its main chart first. Each is worked out only when it is called for."""
    by_topic: dict[str, list[Callable[[], Chart]]] = {
        "length": [
            lambda: length_distribution(comparison, unit),
            lambda: over_within(comparison, unit),
        ],
        "fun": [lambda: shape(comparison), lambda: war_rates(comparison, unit)],
        "comebacks": [lambda: comeback_depth(comparison), lambda: lead_changes(comparison)],
        "chains": [lambda: chain_lengths(comparison)],
    }
    return by_topic[topic]


def drawn(comparison: Comparison) -> list[Summary]:
    return [*comparison.summaries, *comparison.before.values()]


def each_variant(
    comparison: Comparison,
    x: Sequence[float] | Callable[[Summary], Sequence[float]],
    y: Callable[[Summary], Sequence[Estimate]],
) -> list[Series]:
    """In the order of `drawn`."""
    runs = comparison.coloured
    lines = [(run.name, colour, run, False) for colour, run in runs]
    lines += [
        (f"Before: {run.name}", runs[n][0], run, True) for n, run in comparison.before.items()
    ]
    return [
        Series(name, colour, x(run) if callable(x) else x, y(run), is_past)
        for name, colour, run, is_past in lines
    ]


def lengths(run: Summary, unit: str) -> Distribution:
    return run.minutes if unit == "minutes" else run.turns


def reach(distributions: Sequence[Distribution], share: float = SHOWN) -> float:
    """How far an axis must go to show nearly all of each."""
    return max((each.at(share * each.counted) for each in distributions), default=0) or 1


def even_edges(start: float, end: float, unit: str, most: int) -> list[float]:
    step = max(round_step(end / most), 1 if unit == "turns" else 0.01)
    steps = range(math.ceil(start / step) - 1, math.ceil(end / step) + 2)
    return [round(step * index, 6) for index in steps]


def length_axis(unit: str, edges: Sequence[float] = (), log: bool = False) -> Axis:
    limits = (edges[0], edges[-1]) if edges else None
    ticks = log_ticks(*limits) if log and limits else ()
    in_turns = unit == "turns"
    title = unit.capitalize() + (", on a scale that multiplies" if log else "")
    return Axis(title, TURNS if in_turns else MINUTES, limits, log, in_turns, ticks)


def shares_between(distribution: Distribution, limits: Sequence[float]) -> list[Estimate]:
    counts = np.diff(distribution.count_up_to(limits)).tolist()
    return [intervals.share(count, distribution.total) for count in counts]


def length_distribution(comparison: Comparison, unit: str = "minutes") -> Ridges:
    """The axis ends on round numbers, so that a small change moves the bars and not the axis."""
    every = [lengths(run, unit) for run in drawn(comparison)]
    ended = [each for each in every if each.counted]
    shortest = min((each.at(max(1, LEFT_OFF * each.counted)) for each in ended), default=0)
    longest = reach(ended, 1 - LEFT_OFF)
    if log := longest > WIDE * shortest > 0:
        first, *_, last = multiplying(shortest, longest, TICKS)
        edges = multiplying(first, last, BARS)[1:]
        # A bar must hold a whole number of turns.
        edges = [edge for edge in edges if unit != "turns" or edge.is_integer() or edge == first]
    else:
        edges = even_edges(shortest, longest, unit, BINS)
    return Ridges(
        "How long games last",
        "Taller bars hold more games. Each row has its own scale.",
        length_axis(unit, edges, log),
        OF_GAMES,
        edges,
        each_variant(comparison, edges[1:], lambda run: shares_between(lengths(run, unit), edges)),
        [each.quantile(TYPICAL) for each in every],
        [1 - each.counted / each.total for each in every],
        [each.at(each.counted) for each in every],
    )


def over_within(comparison: Comparison, unit: str = "minutes", mark: float | None = None) -> Lines:
    end = reach([lengths(run, unit) for run in drawn(comparison)])
    limits = even_edges(0, end, unit, POINTS * 3 // 2)[1:]
    has_no_end = any(run.minutes.counted < run.games for run in comparison.summaries)
    return Lines(
        "Chance that it is over in time",
        "Games that don't end keep their line below 100%." if has_no_end else "",
        length_axis(unit),
        Axis("Games over", SHARE, (0, 1.02)),
        each_variant(
            comparison, limits, lambda run: [lengths(run, unit).share_up_to(x) for x in limits]
        ),
        mark if mark is not None and mark <= limits[-1] else None,
    )


def shape(comparison: Comparison) -> Lines:
    series = each_variant(comparison, STAGES.tolist(), winners_quartiles)
    least = min((y.low for each in series for y in each.y if y.is_finite), default=0)
    held = "standing" if has_another_goal(comparison) else "cards"
    return Lines(
        "The shape of a game",
        "The later a line rises, the longer the game is open. A band holds half of the games.",
        Axis("How far into the game", ROUGH_SHARE, (0, 1), ticks=(0, 0.25, 0.5, 0.75, 1)),
        Axis(f"Winner's {held} (median)", ROUGH_SHARE, (math.floor(10 * least) / 10, 1.02)),
        series,
        band="Middle half",
        games=games_followed(comparison.summaries[0].games),
    )


def war_rates(comparison: Comparison, unit: str) -> Ranking:
    rate = war_rate_in(unit)
    series = [Series(run.name, c, [run.name], [rate.of(run)]) for c, run in comparison.coloured]
    most = max((each.y[0].high for each in series if math.isfinite(each.y[0].high)), default=0)
    axis = Axis(rate.label, rate.unit, (0, 1.1 * most or 1))
    return Ranking("How often wars come", rate.meaning, axis, series)


def winners_quartiles(run: Summary) -> list[Estimate]:
    if run.course is None or not len(shares := run.course.winners_shares):
        return [UNKNOWN] * len(STAGES)
    quartiles = np.quantile(shares, [0.5, 0.25, 0.75], axis=0).astype(float).round(6)
    return [Estimate(*each) for each in quartiles.T.tolist()]


def has_another_goal(comparison: Comparison) -> bool:
    return not all(goes_by_cards_held(run.rules) for run in drawn(comparison))


def depth_by_the_goal(comparison: Comparison) -> Lines:
    """Cards and points share an axis, on which each one's comeback is at the same place."""
    depths = [step / 10 for step in range(1, 21)]
    return Lines(
        "How far behind winners fall",
        "Games whose winner was once at least this far behind, by each variant's own goal.",
        Axis("How far behind, where 100% is a comeback", ROUGH_SHARE),
        OF_GAMES,
        each_variant(comparison, depths, lambda run: list(map(run.wins_from_behind, depths))),
        1,
    )


def comeback_depth(comparison: Comparison) -> Lines:
    if has_another_goal(comparison):
        return depth_by_the_goal(comparison)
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
    end = int(reach([run.lead_changes for run in drawn(comparison)])) + 1
    counts = list(range(0, end + 1, math.ceil(end / POINTS)))
    return Lines(
        "How often the lead changes hands",
        "Games that ended after at least this many changes of lead.",
        Axis("Lead changes", COUNT, whole=True),
        Axis("Share of games", SHARE, (0, 1.02)),
        each_variant(comparison, counts, lambda run: [*map(run.lead_changes.share_from, counts)]),
    )


def chain_lengths(comparison: Comparison) -> Lines:
    shares = {run: games_with_a_chain(run) for run in drawn(comparison)}
    return Lines(
        "How long chains get",
        "Games with a chain of at least this many wars, on a scale of tens.",
        Axis("Wars in a row, at least", COUNT, whole=True),
        Axis("Share of games", SHARE, log=True),
        each_variant(comparison, lambda run: [*shares[run]], lambda run: [*shares[run].values()]),
        dots=True,
    )


def comparison_table(comparison: Comparison, unit: str = "minutes", topic: str = "") -> Table:
    """Of every measure, or of a topic's few."""
    several = len(comparison.summaries) > 1
    header = [
        Entry(run.name, BASELINE if several and place == comparison.baseline else "", colour=c)
        for place, (c, run) in enumerate(comparison.coloured)
    ]
    rows = [
        [Entry(row.label, hint=row.measure.meaning), *map(entry, row.cells)]
        for row in comparison.rows(unit, topic)
    ]
    caption = "Beside each figure is its 95% interval."
    if several:
        caption += " A difference from the baseline is shown only when it is beyond noise."
    return Table(topic.capitalize() or "Side by side", caption, [Entry("Measure"), *header], rows)


def entry(cell: Cell) -> Entry:
    plain, gap = Entry.rounded(cell.estimate, cell.rounding), cell.difference
    hint = ""
    if cell.baseline and gap.is_finite:
        interval = cell.rounding.gap_interval(cell.estimate, cell.baseline, cell.correlation)
        hint = f"Difference: {interval}"
    text = f"{cell.note} {plain.text}".strip()
    return replace(
        plain, text=text, change=cell.change, strong=cell.differs, hint=hint, gap=number(gap.value)
    )


def combo_table(run: Summary, colour: int) -> Table:
    commonest, rarest = commonest_and_rarest(run)
    rows = [combo_row(combo) for combo in commonest]
    rows += [labels("Rarest seen"), *map(combo_row, reversed(rarest))] if rarest else []
    header = [Entry(run.name, colour=colour), *labels("Turns up in")]
    rows = rows or [labels("No two wars came in a row.", "")]
    return Table(f"Combos of {run.name}", "", header, rows, short_title="Combos")


def combo_row(combo: Combo) -> list[Entry]:
    return [Entry(combo.name), Entry(*how_often(combo.per_game), figure=(combo.per_game, SHARE))]
