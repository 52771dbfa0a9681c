"""Compare's places, and the first screen's parts in them."""

from typing import NamedTuple

import streamlit as st
from markupsafe import Markup

from dashboard.pages.compare.previews import Preview
from dashboard.streamlit_internals import Container
from dashboard.widgets import display
from dashboard.widgets.plot import OnClick, plot_of
from pipelines.render.charts import screen


class Places(NamedTuple):
    answer: Container
    stage: Container
    card: Container
    below: Container


def lay_out() -> Places:
    frame = st.container(key="instrument", gap="xsmall")
    answer = frame.container(key="answer", gap=None)
    loop = frame.container(key="loop", gap="xsmall")
    stage, card = (loop.container(key=key, gap="xsmall") for key in ("stage", "controls"))
    return Places(answer, stage, card, frame.container(key="detail"))


def show_parts(
    preview: Preview, parts: dict[str, Markup], places: Places, on_click: OnClick = None
) -> None:
    """With no work between them, the browser draws them all in one pass."""
    figure, made = screen.figure(preview.chart), preview.found.made(preview.chart)
    chart = places.stage.container(gap="xsmall")
    for place, part in ((places.answer, "answer"), (chart, "heading"), (places.below, "figures")):
        with place:
            display.show(parts[part])
    with chart:
        plot_of(preview.chart, "main-chart", made, on_click, figure)
