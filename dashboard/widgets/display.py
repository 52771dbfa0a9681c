"""Text, tables and charts. Streamlit's own text elements render Markdown, so names avoid them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import streamlit as st
from markupsafe import Markup, escape

from dashboard.streamlit_internals import Container
from dashboard.widgets.controls import literal
from dashboard.widgets.plot import OnClick, plot_of
from engine import InputError
from pipelines.features.result import Answer
from pipelines.render import markup, web
from pipelines.render.charts.model import Chart
from pipelines.render.document import Block, Pair, Text, with_charts
from pipelines.render.table import Table
from pipelines.store.saved import file_stem
from pipelines.store.store import StoreError

WIDGETS = markup.macros(Path(__file__).parents[1] / "assets" / "widgets.html")
COLUMNS_ON_A_PHONE = 3
TEXT_STYLES = {"lead": "wl-lead", "plain": "wl-more", "aside": "wl-note"}


def show(html: str) -> None:
    """Only `Markup` is taken for HTML. Any other string is shown as the text that it is."""
    if html:
        st.html(escape(html))


def answer(eyebrow: str, sentence: str, *more: str) -> None:
    """What a page has found, before anything else."""
    show(WIDGETS.answer(eyebrow, sentence, more))


def section(title: str, note: str = "") -> None:
    show(markup.tag("h2", title, "wl-section") + markup.tag("p", note, "wl-more"))


def lead(text: str) -> None:
    show(markup.tag("p", text, "wl-lead"))


def note(text: str) -> None:
    show(markup.tag("p", text, "wl-note"))


def bullets(items: Iterable[str]) -> None:
    show(markup.listing(items))


def notice(*texts: str, kind: str = "warning") -> None:
    if any(texts):
        show(WIDGETS.notice(texts, kind))


def problem(error: Exception) -> None:
    notice(getattr(error, "problem", str(error)), kind="error")


@contextmanager
def explaining() -> Iterator[None]:
    """Bad input ends this part of the page with a message, and the rest stays."""
    try:
        yield
    except (InputError, StoreError) as error:
        problem(error)


def table(of: Table, *, titled: bool = False) -> None:
    show((markup.heading(of.title) if titled else "") + markup.table(of))


def across_variants(of: Table) -> Markup:
    """A table with a column for each. Where a phone hasn't room for them all, it gets two."""
    variants = len(of.header) - 1
    if variants <= COLUMNS_ON_A_PHONE:
        return markup.table(of)
    middle = 1 + (variants + 1) // 2
    first, second = columns(of, slice(1, middle)), columns(of, slice(middle, None))
    halves = markup.table(replace(first, caption="")) + markup.table(second)
    return Markup(WIDGETS.by_width(markup.table(of), halves))


def columns(of: Table, wanted: slice) -> Table:
    header, *rows = ([row[0], *row[wanted]] for row in (of.header, *of.rows))
    return replace(of, header=header, rows=rows)


def chart(of: Chart, key: str, made: str, on_click: OnClick = None) -> None:
    """`made` says how, on its downloads."""
    with st.container(gap="xxsmall"):
        show(markup.chart_heading(of))
        plot_of(of, key, made, on_click)


def result(eyebrow: str, found: Answer, detail: Container, made: str) -> None:
    """Its answer here, and the rest in `detail`."""
    answer(eyebrow, *found.answer())
    with detail:
        blocks(found.details(), made)


def blocks(shown: Iterable[Block], made: str = "", on_click: OnClick = None) -> None:
    """A chart's key is its title, as in `habit-against-habit`."""
    for block in with_charts(shown):
        match block:
            case Text(style="section"):
                section(block.text)
            case Text(style="heading"):
                show(markup.heading(block.text))
            case Text(style="lead" | "plain" | "aside"):
                show(markup.tag("p", str(block), TEXT_STYLES[block.style]))
            case Pair():
                with side_by_side(file_stem(block.blocks[0].title)):
                    blocks(block.blocks, made, on_click)
            case Table(folded=True):
                with st.expander(literal(block.title), type="compact"):
                    table(block)
            case Table():
                table(block, titled=True)
            case _ if isinstance(block, Chart):
                chart(block, file_stem(block.title), made, on_click)
            case _:
                show(web.block(block))


def page_frame() -> tuple[Container, Container, Container]:
    """The answer, the controls and the detail: in that order on a phone, controls aside if wide."""
    frame = st.container(key="frame")
    answer, controls, detail = (
        frame.container(key=key) for key in ("answer", "controls", "detail")
    )
    return answer, controls, detail


def side_by_side(key: str) -> Container:
    """Its children share a row where there is room."""
    return st.container(key=f"pair-{key}")


def row(key: str) -> Container:
    return st.container(key=key, horizontal=True, wrap=False, vertical_alignment="center")
