"""What a chart shows and in which colours, apart from how it is drawn."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from engine.words import abridged
from pipelines.stats.intervals import Estimate
from pipelines.stats.units import ROUGH_SHARE, Rounding, Unit

RIDGE = 0.62  # of a row's height
LONGEST_LABEL, LONGEST_LINE = 32, 42  # characters: beside a chart, and across one on a phone
INTERVAL = "95%"

# Colours that colour-blind readers can tell apart, on white and on near-black.
PALETTE = ("#2f7fd1", "#e08a00", "#00a087", "#785888", "#b83818", "#a8a868")
# Eight seats need colours of their own, further apart. They follow the variants' in `colour`.
SEATS = (*PALETTE[:2], "#88a888", "#a83818", "#b898c8", "#585888", "#c89858", "#884858")
# For print, in line widths: dash, gap, dash…
DASHES = ((), (4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2), (8, 2), (2.5, 2.5))
NEUTRAL = "#8a8f98"
RISE, FALL = "#88a888", "#b898c8"  # a waterfall's steps, apart from any variant's colour
# For heatmaps. Both are pale enough throughout to carry dark figures, whatever the theme.
DIVERGING = ("#e8a04a", "#f3f1ec", "#6aa8e6")
SEQUENTIAL = ("#f3f1ec", "#b1cdea", "#5b9ddf")
INK = "#1c2128"


def colour(place: int) -> str:
    every = PALETTE + SEATS
    return every[place % len(every)]


def place_of_seat(number: int) -> int:
    return len(PALETTE) + number - 1


def translucent(hex_colour: str, alpha: float) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},{alpha})"


@dataclass(frozen=True)
class Axis:
    title: str
    unit: Unit
    limits: tuple[float, float] | None = None
    log: bool = False
    whole: bool = False  # only whole numbers make sense on it
    ticks: Sequence[float] = ()  # if not the usual ones


@dataclass(frozen=True)
class Series:
    name: str
    colour: int
    x: Sequence[float | str]
    y: Sequence[Estimate]
    is_past: bool = False  # how the series of its colour was, drawn as a dotted outline
    dots: bool = False  # alone, with no line through them


@dataclass(frozen=True)
class Lines:
    """Each line has its interval as a band."""

    title: str
    caption: str
    x: Axis
    y: Axis
    series: Sequence[Series]
    mark: float | None = None  # a place on the x axis to point out
    dots: bool = False
    band: str = INTERVAL  # or what else a band holds
    games: int | None = None  # of each run, if it isn't drawn from them all

    @property
    def shading(self) -> float:
        """Wide bands overlap, so they are paler."""
        return 0.18 if self.band == INTERVAL else 0.08


@dataclass(frozen=True)
class Ridges:
    """A histogram for each series, in a row of its own and scaled to its own peak."""

    title: str
    caption: str
    x: Axis
    y: Axis
    edges: Sequence[float]  # of the bars. A series' `x` are where they end.
    series: Sequence[Series]
    medians: Sequence[Estimate]  # these three have one for each series
    unended: Sequence[float]  # the share of games that have no bar, since they don't end
    longest: Sequence[float]  # where the last bar stops, so that a limit is seen to hold

    @property
    def rows(self) -> list[int]:
        """Their colours."""
        return [each.colour for each in self.series if not each.is_past]

    def outline(self, series: Series) -> tuple[list[float], list[float]]:
        """Its corners. A row is 1 high and stands on minus its place, with room for its label."""
        peak, floor = self.peak(series), self.floor(series)
        tops = [floor + RIDGE * each / peak for each in self.densities(series) for _ in range(2)]
        longest = self.longest[self.series.index(series)] or math.inf
        last = next((edge for edge in self.edges if edge >= longest), None)
        sides = [longest if edge == last else edge for edge in self.edges for _ in range(2)]
        return sides, [floor, *tops, floor]

    def densities(self, series: Series) -> list[float]:
        sides = [math.log(edge) if self.x.log else edge for edge in self.edges]
        return [y.value / (b - a) for y, (a, b) in zip(series.y, pairwise(sides), strict=True)]

    def peak(self, series: Series) -> float:
        """A row's past shares its scale, unless one of the two would flatten the other."""
        own = max(self.densities(series))
        greatest = max(max(self.densities(s)) for s in self.series if s.colour == series.colour)
        return (greatest if greatest <= 3 * own else own) or 1

    def floor(self, series: Series) -> int:
        return -self.rows.index(series.colour)

    def typically(self, series: Series) -> str:
        place = self.series.index(series)
        median, unended = self.medians[place], self.unended[place]
        said = [f"typically {self.x.unit.say(median.value)}"] if median.is_finite else []
        return ", ".join(said + ([f"{ROUGH_SHARE.say(unended)} don't end"] if unended else []))


@dataclass(frozen=True)
class Ranking:
    """A dot with its interval for each label, and for each series. The labels are their `x`."""

    title: str
    caption: str
    x: Axis
    series: Sequence[Series]
    mark: float | None = None

    @property
    def names_its_series(self) -> bool:
        """If each has one dot, on a row of its own."""
        return all(list(each.x) == [each.name] for each in self.series)

    @property
    def has_a_dot_a_row(self) -> bool:
        """So that there is room for its figure."""
        return len(self.series) == 1 or self.names_its_series

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(str(label) for series in self.series for label in series.x))

    @property
    def rounding(self) -> Rounding:
        return self.x.unit.fit(*(y for series in self.series for y in series.y))


@dataclass(frozen=True)
class Bar:
    label: str
    figure: str  # as it is printed
    start: float
    end: float
    low: float  # the interval of its end
    high: float
    colour: str

    @property
    def lines(self) -> list[str]:
        """Its label, in up to two lines across a phone."""
        return textwrap.wrap(self.label, LONGEST_LINE, max_lines=2, placeholder="…")


@dataclass(frozen=True)
class Waterfall(Ranking):
    """Its one series is an old figure, the steps from there, and the new figure."""

    colours: tuple[int, int] = (0, 1)  # the old variant's and the new one's

    @property
    def rounding(self) -> Rounding:
        old, *_, new = self.series[0].y
        return self.x.unit.fit(old, new, baseline=old)

    @property
    def bars(self) -> list[Bar]:
        (series,), rounding = self.series, self.rounding
        old, *steps, new = series.y
        printed = rounding.parts([step.value for step in steps], rounding.printed_gap(new, old))
        figures = [rounding.say(old.value), *map(rounding.signed, printed), rounding.say(new.value)]
        starts = [0, *accumulate(each.value for each in series.y[:-2]), 0]
        first, last = map(colour, self.colours)
        shades = [first, *(RISE if step.value > 0 else FALL for step in steps), last]
        rows = zip(series.x, figures, starts, series.y, shades, strict=True)
        return [
            Bar(str(label), figure, start, start + y.value, start + y.low, start + y.high, shade)
            for label, figure, start, y, shade in rows
        ]

    @property
    def limits(self) -> tuple[float, float]:
        ends = [x for bar in self.bars for x in (0, bar.end, bar.low, bar.high) if math.isfinite(x)]
        return min(ends), 1.02 * max(ends) or 1


@dataclass(frozen=True)
class Tile:
    value: float | None
    text: str
    detail: str


@dataclass(frozen=True)
class Heatmap:
    title: str
    caption: str
    across: str
    down: str
    columns: Sequence[str]
    rows: Sequence[str]
    tiles: Sequence[Sequence[Tile]] = field(repr=False)
    centre: float | None = None  # for colours that diverge from an even value
    least_reach: float = 0.15  # of those colours, so that a well-balanced table looks pale
    value: str = "Value"  # what a tile's colour stands for

    @property
    def limits(self) -> tuple[float, float]:
        values = [tile.value for row in self.tiles for tile in row if tile.value is not None] or [0]
        if self.centre is None:
            return min(values), max(*values, min(values) + 1e-9)
        reach = max(self.least_reach, *(abs(value - self.centre) for value in values))
        return self.centre - reach, self.centre + reach


Chart = Lines | Ridges | Ranking | Heatmap


def without_its_past(chart: Chart) -> Chart:
    """For a reader who didn't make the last move."""
    if isinstance(chart, Heatmap):
        return chart
    return replace(chart, series=[each for each in chart.series if not each.is_past])


def legend_of(chart: Chart) -> list[Series]:
    """Nothing where a chart has one series, or names them itself."""
    if isinstance(chart, Heatmap | Ridges) or (
        isinstance(chart, Ranking) and chart.names_its_series
    ):
        return []
    present = [each for each in chart.series if not each.is_past]
    return present if len(present) > 1 else []


def shortened(name: str) -> str:
    return abridged(name, LONGEST_LABEL)
