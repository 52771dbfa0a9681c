"""A report as a typeset PDF."""

from pathlib import Path
from typing import Any

from pipelines.render.charts.model import Chart, Ridges, legend_of
from pipelines.render.charts.palette import DASHES, colour
from pipelines.render.document import Block, Bullets, Pair, Report, Terms, Text
from pipelines.render.table import Entry, Table
from pipelines.render.typeset import typeset


def write_pdf(report: Report) -> bytes:
    sections = [{"title": s.title, "blocks": list(map(block, s.blocks))} for s in report.sections]
    document = {"title": report.title, "subtitle": report.subtitle, "sections": sections}
    return typeset(Path(__file__).with_name("report.typ"), document)


def block(of: Block) -> dict[str, Any]:
    match of:
        case Text():
            return {"kind": of.style, "text": of.text}
        case Bullets():
            return {"kind": "bullets", "items": of.items}
        case Terms():
            return {"kind": "terms", "items": of.items}
        case Pair():
            return {"kind": "pair", "blocks": list(map(block, of.blocks))}
        case Table():
            header, *rows = ([entry(each) for each in row] for row in (of.header, *of.rows))
            return {
                "kind": "table",
                "header": header,
                "rows": rows,
                "caption": of.caption,
                "prose": of.prose,
            }
    return chart(of)


def entry(of: Entry) -> dict[str, Any]:
    shade = None if of.colour is None else colour(of.colour)
    return {
        "text": of.text,
        "detail": of.detail,
        "change": of.change,
        "strong": of.strong,
        "colour": shade,
    }


def chart(of: Chart) -> dict[str, Any]:
    from pipelines.render.charts.paper import svg  # Matplotlib is slow to import

    legend = [
        {
            "name": each.name,
            "colour": colour(each.colour),
            "dash": DASHES[each.colour % len(DASHES)],
        }
        for each in (of.series if isinstance(of, Ridges) else legend_of(of))
    ]
    return {
        "kind": "chart",
        "title": of.title,
        "caption": of.caption,
        "legend": legend,
        "svg": svg(of),
    }
