"""Results, on stdout."""

import json
import sys
from collections.abc import Iterable
from typing import Any

import rich.box
import rich.table
from rich.console import Console
from rich.text import Text

from pipelines.render.document import Block, as_lines, without_charts
from pipelines.render.table import Entry, Table

PIPED_WIDTH = 160


def console() -> Console:
    width = None if sys.stdout.isatty() else PIPED_WIDTH
    return Console(markup=False, highlight=False, emoji=False, width=width)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def say(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        console().print(paragraph)


def print_blocks(blocks: Iterable[Block]) -> None:
    for block in without_charts(blocks):
        if isinstance(block, Table):
            print_table(block)
        for line in as_lines(block):
            said, is_a_title = printable(str(line)), line.style in ("section", "heading")
            console().print(Text(f"\n{said}", "bold") if is_a_title else said)


def print_table(table: Table) -> None:
    drawn = rich.table.Table(box=rich.box.SIMPLE_HEAD, pad_edge=False)
    for entry in table.header:
        drawn.add_column(text_of(entry), overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(text_of, row))
    console().print(drawn)
    if table.caption:
        console().print(Text(table.caption, "dim"))


def text_of(entry: Entry) -> Text:
    text = Text(printable(entry.text))
    if entry.detail:
        text.append(f" ({entry.detail})", "dim")
    if entry.change:
        text.append(f" {entry.change}", "bold" if entry.strong else "dim")
    return text


def printable(text: str) -> str:
    """A terminal would obey control characters."""
    return "".join(" " if letter < " " or "\x7f" <= letter <= "\x9f" else letter for letter in text)
