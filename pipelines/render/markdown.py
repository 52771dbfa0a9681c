"""A document as Markdown. It has no charts or pictures."""

import re
from collections.abc import Iterator

from pipelines.render.document import (
    Block,
    Bullets,
    Document,
    Steps,
    Terms,
    Text,
    as_lines,
    without_charts,
)
from pipelines.render.table import Entry, Table

# Markup anywhere; what makes a link or an emoji of plain words; and what starts a list.
SIGNS = re.compile(r"[\\`*_\[\]<>|#~&$@]|:(?=\S)|(?i:(?<=www))\.|^[-+=](?!\d)")
NUMBERED = re.compile(r"^(\d+)([.)])(?!\S)")
HEADINGS = {"section": "## ", "heading": "### "}


def write_markdown(document: Document) -> bytes:
    body = (each for block in without_charts(document.blocks) for each in paragraphs(block))
    parts = filter(None, [f"# {plain(document.title)}", plain(document.subtitle), *body])
    return ("\n\n".join(parts) + "\n").encode()


def plain(text: str) -> str:
    """All text goes through here, so that no name is ever read as markup."""
    return NUMBERED.sub(r"\1\\\2", SIGNS.sub(r"\\\g<0>", text))


def words(of: str | Text) -> str:
    if isinstance(of, str):
        return plain(of)
    return (f"*With {of.only}:* " if of.only else "") + plain(of.text)


def paragraphs(block: Block) -> Iterator[str]:
    match block:
        case Bullets():
            yield "\n".join(f"- {words(item)}" for item in block.items)
        case Terms():
            yield "\n".join(f"- **{plain(title)}.** {plain(text)}" for title, text in block.items)
        case Steps():
            yield from steps(block)
        case Table():
            yield from (table(block), plain(block.caption))
        case _:
            yield from (HEADINGS.get(line.style, "") + words(line) for line in as_lines(block))


def steps(of: Steps) -> Iterator[str]:
    """What holds at only some tables is an item by itself, so that it is clear where it ends."""
    for place, (title, texts) in enumerate(of.items, start=1):
        number = f"{place}. " if of.numbered else ""
        said = [f"- {words(each)}" if each.only else words(each) for each in texts]
        first = f" {said.pop(0)}" if texts and not texts[0].only else ""
        yield f"{number}**{plain(title)}.**{first}"
        yield from (" " * len(number) + each for each in said)


def table(of: Table) -> str:
    header, *rows = ([cell(each) for each in row] for row in (of.header, *of.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def cell(of: Entry) -> str:
    change = f"**{plain(of.change)}**" if of.strong and of.change else plain(of.change)
    return " ".join(filter(None, [plain(of.text), of.detail and f"({plain(of.detail)})", change]))
