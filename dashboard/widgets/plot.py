"""A Plotly figure, redrawn in place. `st.plotly_chart` would build it anew on each change."""

import json
from collections.abc import Callable
from importlib.resources import files
from typing import Any
from zlib import crc32

import streamlit as st

from dashboard.state.session import session
from pipelines.render.charts import screen, template

Point = dict[str, Any]  # x, y, index and customdata
OnClick = Callable[[Point], None] | None

SCRIPT = "".join(
    files("dashboard").joinpath(f"assets/{name}.js").read_text("utf-8")
    for name in ("plot", "downloads")
)
mount = st.components.v2.component("plot", js=SCRIPT, isolate_styles=False)


def stamps() -> dict[str, int]:
    """By its key: a number that tells a plot's latest figure from its earlier ones."""
    found: dict[str, int] = session().results.setdefault("stamps", {})
    return found


def plot(
    figure: template.Figure, key: str, alt: str, downloads: dict[str, Any], on_click: OnClick = None
) -> None:
    def clicked() -> None:
        if on_click and (point := st.session_state[key].get("point")):
            on_click(point)

    stamps()[key] = crc32((drawn := screen.as_json(figure)).encode())
    data = {
        "figure": drawn,
        "stamp": stamps()[key],
        "config": screen.CONFIG | {"responsive": False},  # the script watches its own width
        "alt": alt,
        "downloads": downloads,
        "height": figure["layout"]["height"],
        "least": figure["layout"].get("meta", {}).get("least_height", 0),
        "clickable": on_click is not None,
    }
    sent = json.dumps(data).encode()  # to look through anything but bytes, Streamlit loads pandas
    mount(key=key, data=sent, height=figure["layout"]["height"], on_point_change=clicked)
