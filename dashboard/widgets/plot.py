"""A Plotly figure, redrawn in place. `st.plotly_chart` would build it anew on each change."""

import json
from collections.abc import Callable
from typing import Any

import streamlit as st

from dashboard.server import scripts
from dashboard.widgets.controls import guarded
from dashboard.widgets.downloads import offer_downloads
from pipelines.render.charts import screen, template
from pipelines.render.charts.model import Chart, without_its_past

Point = dict[str, Any]  # x, y, index and customdata
OnClick = Callable[[Point], None] | None

SCRIPT = f"const script = await {scripts.module('plot')};\nexport default script.plot;"
mount = st.components.v2.component("plot", js=SCRIPT, isolate_styles=False)


def plot_of(
    of: Chart, key: str, made: str, on_click: OnClick = None, figure: template.Figure | None = None
) -> None:
    """`made` says how, on its downloads. `figure` is its own, if that has been made already."""
    downloads = offer_downloads(key, of.title, lambda: without_its_past(of), made)
    plot(figure or screen.figure(of), key, f"{of.title}. {of.caption}", downloads, on_click)


def plot(
    figure: template.Figure, key: str, alt: str, downloads: dict[str, Any], on_click: OnClick = None
) -> None:
    def clicked() -> None:
        if on_click and (point := st.session_state[key].get("point")):
            guarded(on_click, point)()

    data = {
        "figure": screen.as_json(figure),
        "config": screen.CONFIG | {"responsive": False},  # the script watches its own width
        "alt": alt,
        "downloads": downloads,
        "height": figure["layout"]["height"],
        "least": figure["layout"].get("meta", {}).get("least_height", 0),
        "clickable": on_click is not None,
    }
    sent = json.dumps(data).encode()  # to look through anything but bytes, Streamlit loads pandas
    mount(key=key, data=sent, height=figure["layout"]["height"], on_point_change=clicked)
