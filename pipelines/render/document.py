"""What an answer, a report, a rule sheet or a card says, apart from its medium.

Each is a flat list of blocks. `pdf`, `web`, `markdown`, `terminal` and `workbook` each take any.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pipelines.render.charts.model import Chart
from pipelines.render.table import Table

Style = Literal[
    "plain", "lead", "strong", "section", "heading", "aside", "note", "footnote", "code"
]


@dataclass(frozen=True)
class Text:
    """A paragraph. A `section` is the title of all up to the next, and a `heading` is below it."""

    text: str
    style: Style = "plain"
    only: str = ""  # `3 or 4 players`, unless it holds at every table

    def __str__(self) -> str:
        return f"With {self.only}: {self.text}" if self.only else self.text


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str | Text]


@dataclass(frozen=True)
class Terms:
    """Paragraphs that each begin with a few words in bold."""

    items: Sequence[tuple[str, str]]
    small_print: bool = False


@dataclass(frozen=True)
class Steps:
    """Rules to play from. On paper, their titles have a column of their own."""

    items: Sequence[tuple[str, Sequence[Text]]]
    numbered: bool = False

    @property
    def as_terms(self) -> Terms:
        return Terms([(title, " ".join(map(str, texts))) for title, texts in self.items])


@dataclass(frozen=True)
class Ticks:
    """A row of boxes to tick for each of `rows`."""

    title: str
    rows: Sequence[str]
    boxes: int
    only: str = ""  # as for a text


@dataclass(frozen=True)
class Card:
    label: str
    kind: Literal["up", "staked", "down", "out"] = "up"  # a staked card is seen, but doesn't count


@dataclass(frozen=True)
class Deck:
    """A picture of one card of each rank."""

    cards: Sequence[Card]
    caption: str


@dataclass(frozen=True)
class Stack:
    player: str
    cards: Sequence[Card]
    remark: str


@dataclass(frozen=True)
class Scene:
    """A picture of the cards that each player has laid."""

    title: str
    stacks: Sequence[Stack]


@dataclass(frozen=True)
class CutOut:
    """On paper, it has a dashed line round it."""

    title: str
    remark: str
    blocks: Sequence[Text | Ticks]


@dataclass(frozen=True)
class Pair:
    """Set two to a row."""

    blocks: Sequence[Table | Chart | Scene | CutOut]


@dataclass(frozen=True)
class Bar:
    label: str
    length: float  # from 0 to 1
    text: str
    is_good: bool


@dataclass(frozen=True)
class Finding:
    """Paragraphs under a title, with bars beside them that show one figure against its limit."""

    title: str
    remark: str
    texts: Sequence[Text]
    measure: str
    bars: Sequence[Bar]
    limit: float  # on the scale of the bars


@dataclass(frozen=True)
class PageBreak:
    pass


Block = (
    Text
    | Bullets
    | Terms
    | Steps
    | Ticks
    | Table
    | Chart
    | Deck
    | Scene
    | CutOut
    | Finding
    | Pair
    | PageBreak
)


@dataclass(frozen=True)
class Document:
    """On paper, each page has the largest type that fits it, but a report's last one flows on."""

    title: str
    subtitle: str
    blocks: Sequence[Block]
    layout: Literal["report", "sheet", "card"] = "report"


def lead(headline: str, *more: str) -> list[Block]:
    return [Text(headline, "lead"), *map(Text, more)]


def notes(*texts: str) -> list[Block]:
    return [Text(text, "note") for text in texts]


def listed(title: str, items: Iterable[str]) -> list[Block]:
    """Nothing, if there are no items."""
    return [Text(title, "heading"), Bullets(found)] if (found := list(items)) else []


def with_headings(blocks: Iterable[Block]) -> Iterator[Block]:
    """Each table under its title, which a writer otherwise leaves to the text round it."""
    for block in blocks:
        if isinstance(block, Table):
            yield Text(block.title, "heading")
        yield block


def flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, CutOut):
            yield Text(block.title, "heading")
            yield from notes(block.remark) if block.remark else ()
        yield from flattened(block.blocks) if isinstance(block, Pair | CutOut) else [block]


def with_charts(blocks: Iterable[Block]) -> Iterator[Block]:
    """For a medium that draws them."""
    return (block for block in blocks if not (isinstance(block, Table) and block.stands_in))


def without_charts(blocks: Iterable[Block]) -> Iterator[Block]:
    return (block for block in flattened(blocks) if not isinstance(block, Chart))


def as_lines(block: Block) -> list[Text]:
    """For a medium that has only lines of text. Tables and pictures have none."""
    match block:
        case Text():
            return [block]
        case Bullets():
            return [Text(f"  • {item}") for item in block.items]
        case Terms():
            return [Text(f"{title}. {text}") for title, text in block.items]
        case Steps():
            return as_lines(Bullets([": ".join(each) for each in block.as_terms.items]))
        case Finding():
            bars = ", ".join(f"{bar.label.lower()} {bar.text}" for bar in block.bars)
            title = [Text(block.title, "heading"), Text(block.remark, "note")]
            return [*title, *block.texts, Text(f"{block.measure}: {bars}.", "note")]
        case Ticks():
            rows = [Text(f"{row}:{' ☐' * block.boxes}", only=block.only) for row in block.rows]
            return [Text(block.title), *rows] if block.title else rows
    return []
