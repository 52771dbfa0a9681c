"""Blocks as HTML: one by one, in a notebook's output, or in a file that loads nothing."""

from collections.abc import Sequence

from markupsafe import Markup

from pipelines.render import markup
from pipelines.render.charts import screen
from pipelines.render.document import (
    Block,
    Bullets,
    CutOut,
    Deck,
    Document,
    Finding,
    PageBreak,
    Pair,
    Scene,
    Steps,
    Terms,
    Text,
    Ticks,
    flattened,
    with_charts,
    with_headings,
    without_charts,
)
from pipelines.render.table import Table

BLOCKS = markup.macros(markup.TEMPLATES / "blocks.html")
TEXT_STYLES = {
    "plain": ("p", ""),
    "lead": ("p", "lead"),
    "strong": ("p", "wl-strong"),
    "section": ("h2", ""),
    "heading": ("h3", ""),
    "aside": ("p", "aside"),
    "note": ("p", "wl-note"),
    "footnote": ("p", "wl-note"),
    "code": ("pre", ""),
}
MOST_CHARTS_NAMED = 8


def block(of: Block) -> Markup:
    match of:
        case Text():
            name, style = TEXT_STYLES[of.style]
            return markup.tag(name, str(of), style)
        case Bullets():
            return markup.listing(map(str, of.items))
        case Terms():
            return markup.terms(of.items)
        case Steps():
            return block(of.as_terms)
        case Ticks() | Deck() | Scene() | Finding():
            return Markup(getattr(BLOCKS, type(of).__name__.lower())(of))
        case CutOut():
            return Markup(BLOCKS.figure(Markup().join(map(block, flattened([of])))))
        case Pair():
            return Markup(BLOCKS.pair(map(block, of.blocks)))
        case PageBreak():
            return Markup()
        case Table():
            return Markup(BLOCKS.figure(markup.table(of)))
    return Markup(BLOCKS.figure(markup.chart_heading(of), screen.as_json(screen.figure(of))))


def write_html(document: Document) -> bytes:
    from plotly.offline import get_plotlyjs  # Plotly is slow to import

    return markup.render(
        "document.html",
        document=document,
        blocks=map(block, with_charts(document.blocks)),
        stylesheet=markup.stylesheet(),
        plotly=get_plotlyjs(),
        config=screen.CONFIG,
    ).encode()


def result_html(blocks: Sequence[Block], charts: Sequence[str]) -> str:
    """For a notebook. Each output has its own styles, since any other may be cleared."""
    styles = markup.stylesheet(markup.TEMPLATES / "notebook.css")
    named, more = charts[:MOST_CHARTS_NAMED], len(charts[MOST_CHARTS_NAMED:])
    shown = map(block, with_headings(without_charts(blocks)))
    return str(BLOCKS.result(styles, shown, named, more))


def progress_html(doing: str, share: float, left: str) -> str:
    return str(BLOCKS.progress(doing, share, left))
