"""What a chart shows, apart from how it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pipelines.analysis.intervals import Estimate
from pipelines.analysis.units import Unit


@dataclass(frozen=True)
class Axis:
    title: str
    unit: Unit
    limits: tuple[float, float] | None = None
    log: bool = False
    whole: bool = False  # only whole numbers make sense on it


@dataclass(frozen=True)
class Series:
    name: str
    colour: int
    x: Sequence[float | str]
    y: Sequence[Estimate]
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
    filled: bool = False


@dataclass(frozen=True)
class Ranking:
    """A dot with its interval for each label, and for each series. The labels are their `x`."""

    title: str
    caption: str
    x: Axis
    series: Sequence[Series]
    mark: float | None = None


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

    @property
    def limits(self) -> tuple[float, float]:
        values = [tile.value for row in self.tiles for tile in row if tile.value is not None] or [0]
        if self.centre is None:
            return min(values), max(*values, min(values) + 1e-9)
        reach = max(self.least_reach, *(abs(value - self.centre) for value in values))
        return self.centre - reach, self.centre + reach


Chart = Lines | Ranking | Heatmap
