"""An answer or a report, apart from its format."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pipelines.render.charts.model import Chart
from pipelines.render.table import Table


@dataclass(frozen=True)
class Text:
    text: str
    style: str = "plain"  # or lead, heading, aside, note, code


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Terms:
    """Paragraphs that each begin with a few words in bold."""

    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Pair:
    """Set two to a row."""

    blocks: Sequence[Table | Chart]


Block = Text | Bullets | Terms | Table | Chart | Pair


@dataclass(frozen=True)
class Chapter:
    title: str
    blocks: Sequence[Block]

    def flattened(self) -> Iterator[Block]:
        return flattened(self.blocks)


@dataclass(frozen=True)
class Report:
    title: str
    subtitle: str
    sections: Sequence[Chapter]
    data: dict[str, Any]  # the same findings, unrounded


def flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield from block.blocks if isinstance(block, Pair) else [block]


def with_charts(blocks: Iterable[Block]) -> Iterator[Block]:
    """For a medium that draws them."""
    return (block for block in blocks if not (isinstance(block, Table) and block.stands_in))


def without_charts(blocks: Iterable[Block]) -> Iterator[Block]:
    return (block for block in flattened(blocks) if not isinstance(block, Chart))


def lead(headline: str, *more: str) -> list[Block]:
    return [Text(headline, "lead"), *map(Text, more)]


def notes(*texts: str) -> list[Block]:
    return [Text(text, "note") for text in texts]


def listed(title: str, items: Iterable[str]) -> list[Block]:
    """Nothing, if there are no items."""
    return [Text(title, "heading"), Bullets(found)] if (found := list(items)) else []
