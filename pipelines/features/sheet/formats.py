"""A rule sheet as Markdown or PDF."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from engine import InputError
from engine.rulebook.tables import Clause
from engine.words import quoted, series
from pipelines.features.sheet.contents import Changes, CountryCard, Part, RuleSheet
from pipelines.render.table import Entry, Table
from pipelines.render.typeset import typeset

# Markup anywhere; what makes a link or an emoji of plain words; and what starts a list.
SIGNS = re.compile(r"[\\`*_\[\]<>|#~&$@]|:(?=\S)|(?i:(?<=www))\.|^[-+=](?!\d)")
NUMBERED = re.compile(r"^(\d+)([.)])(?!\S)")


def write_markdown(sheet: RuleSheet) -> bytes:
    return ("\n\n".join(blocks(sheet)) + "\n").encode()


def plain(text: str) -> str:
    """All text goes through here, so that no name is ever read as markup."""
    return NUMBERED.sub(r"\1\\\2", SIGNS.sub(r"\\\g<0>", text))


def blocks(sheet: RuleSheet) -> Iterator[str]:
    yield from (f"# {plain(sheet.title)}", plain(sheet.subtitle))
    yield from (f"## {sheet.set_up.title}", table(sheet.set_up))
    yield from filter(None, [plain(sheet.set_up.caption)])
    for each in sheet.parts:
        yield from part(each)
    if sheet.cards:
        yield "## The countries"
    for card in sheet.cards:
        yield from filter(None, country(card))
    if sheet.changes:
        yield from changes(sheet.changes)


def clause(of: Clause) -> str:
    return (f"*With {of.only}:* " if of.only else "") + plain(of.text)


def paragraph(clauses: Iterable[Clause], indent: str = "") -> str:
    """A clause for some tables only has a line to itself, so that it is clear where it ends."""
    lines = (f"\n{indent}- {clause(c)}\n\n{indent}" if c.only else f"{clause(c)} " for c in clauses)
    return re.sub(r" +\n", "\n", "".join(lines)).replace("\n\n\n", "\n").strip()


def part(of: Part) -> Iterator[str]:
    yield f"## {of.title}"
    for number, step in enumerate(of.steps, start=1):
        lead = f"{number}. " if of.is_numbered else ""
        title = Clause(step.title)
        words = paragraph([title, *step.clauses], " " * len(lead)).removeprefix(step.title)
        yield f"{lead}**{step.title}.**{words}"


def country(card: CountryCard) -> Iterator[str]:
    yield f"### {plain(card.name)}"
    yield (f"Played by {plain(card.played_by)}." if card.played_by else "")
    yield from (paragraph(card.power), paragraph(card.fine_print))
    for each in card.ticks:
        yield clause(Clause(f"{each.label}:{' ☐' * each.boxes}", each.only))


def changes(of: Changes) -> Iterator[str]:
    yield from (f"## {plain(of.title)}", "\n".join(f"- {clause(each)}" for each in of.rules))
    for each in of.tables:
        yield from (f"### {each.title}", table(each))
    yield plain(of.method)
    yield "\n".join(f"- **{plain(term)}.** {plain(meaning)}" for term, meaning in of.meanings)


def table(of: Table) -> str:
    header, *rows = ([cell(each) for each in row] for row in (of.header, *of.rows))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def cell(of: Entry) -> str:
    change = f"**{plain(of.change)}**" if of.strong and of.change else plain(of.change)
    return " ".join(filter(None, [plain(of.text), of.detail and f"({plain(of.detail)})", change]))


Writer = Callable[[RuleSheet], bytes]


def write_pdf(sheet: RuleSheet) -> bytes:
    return typeset(Path(__file__).with_name("sheet.typ"), asdict(sheet))


WRITERS: dict[str, Writer] = {".pdf": write_pdf, ".md": write_markdown, ".markdown": write_markdown}


def writer_for(path: Path) -> Writer:
    if path.suffix.lower() not in WRITERS:
        raise InputError(
            f"{quoted(path.name)} doesn't end in a known format. Use {series(WRITERS, 'or')}."
        )
    return WRITERS[path.suffix.lower()]
