"""A report as one HTML file, with interactive charts, that loads nothing."""

import json
from html import escape
from importlib.resources import files
from string import Template

from plotly.offline import get_plotlyjs

from pipelines.charts import screen
from pipelines.charts.model import Chart
from pipelines.reports import markup
from pipelines.reports.model import Block, Bullets, Pair, Report, Terms, Text
from pipelines.tables.model import Table

TEXT_STYLES = {
    "plain": ("p", ""),
    "lead": ("p", "lead"),
    "heading": ("h3", ""),
    "aside": ("p", "aside"),
    "note": ("p", "wl-note"),
    "code": ("pre", ""),
}


def write_html(report: Report) -> bytes:
    sections = (
        f"<section>{markup.tag('h2', each.title)}{''.join(map(block, each.blocks))}</section>"
        for each in report.sections
    )
    parts = {
        "title": escape(report.title),
        "subtitle": escape(report.subtitle),
        "style": markup.stylesheet(),
        "sections": "\n".join(sections),
        "plotly": get_plotlyjs(),
        "config": json.dumps(screen.CONFIG),
    }
    page = Template(files(__package__).joinpath("report.html").read_text(encoding="utf-8"))
    return page.substitute(parts).encode()


def block(of: Block) -> str:
    match of:
        case Text():
            name, style = TEXT_STYLES[of.style]
            return markup.tag(name, of.text, style)
        case Bullets():
            return markup.listing(of.items)
        case Terms():
            return markup.terms(of.items)
        case Pair():
            return f'<div class="pair">{"".join(map(block, of.blocks))}</div>'
        case Table():
            return f"<figure>{markup.table(of)}</figure>"
    return chart(of)


def chart(of: Chart) -> str:
    figure = escape(screen.as_json(screen.figure(of)))
    return f'<figure>{markup.chart_heading(of)}<div data-figure="{figure}"></div></figure>'
