"""A report as one HTML file, with interactive charts, that loads nothing."""

from markupsafe import Markup
from plotly.offline import get_plotlyjs

from pipelines.render import markup
from pipelines.render.charts import screen
from pipelines.render.document import Block, Bullets, Pair, Report, Terms, Text
from pipelines.render.table import Table

TEXT_STYLES = {
    "plain": ("p", ""),
    "lead": ("p", "lead"),
    "heading": ("h3", ""),
    "aside": ("p", "aside"),
    "note": ("p", "wl-note"),
    "code": ("pre", ""),
}
FIGURES = markup.macros(markup.TEMPLATES / "figures.html")


def write_html(report: Report) -> bytes:
    return markup.render(
        "report.html",
        report=report,
        block=block,
        stylesheet=markup.stylesheet(),
        plotly=get_plotlyjs(),
        config=screen.CONFIG,
    ).encode()


def block(of: Block) -> Markup:
    match of:
        case Text():
            name, style = TEXT_STYLES[of.style]
            return markup.tag(name, of.text, style)
        case Bullets():
            return markup.listing(of.items)
        case Terms():
            return markup.terms(of.items)
        case Pair():
            return Markup(FIGURES.pair(map(block, of.blocks)))
        case Table():
            return Markup(FIGURES.figure(markup.table(of)))
    return Markup(FIGURES.figure(markup.chart_heading(of), screen.as_json(screen.figure(of))))
