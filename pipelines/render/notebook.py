"""Results as a notebook's outputs. Every style is held to Warlab's own classes."""

from collections.abc import Sequence

from markupsafe import Markup

from pipelines.render import markup, web
from pipelines.render.document import Block, without_charts
from pipelines.render.table import Table

NOTEBOOK = markup.macros(markup.TEMPLATES / "notebook.html")
MOST_CHARTS_NAMED = 8


def result_html(blocks: Sequence[Block], charts: Sequence[str]) -> str:
    """Each output has its own styles, since any other may be cleared."""
    styles = markup.stylesheet(markup.TEMPLATES / "notebook.css")
    named, more = charts[:MOST_CHARTS_NAMED], len(charts[MOST_CHARTS_NAMED:])
    return str(NOTEBOOK.result(styles, map(titled, without_charts(blocks)), named, more))


def titled(block: Block) -> Markup:
    return markup.heading(block.title if isinstance(block, Table) else "") + web.block(block)


def progress_html(doing: str, share: float, left: str) -> str:
    return str(NOTEBOOK.progress(doing, share, left))
