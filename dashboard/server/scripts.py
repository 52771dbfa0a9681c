"""Serving the browser's scripts, and calling them from a page."""

from importlib.metadata import distribution
from pathlib import Path
from zlib import crc32

import streamlit as st
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import FileResponse, Response

PLOTLY = distribution("plotly")
FILES = {path.name: path for path in sorted(Path(__file__).parents[1].glob("scripts/*.js"))}
# The folder's name changes with its contents, so a browser may keep them for good.
STAMP = crc32(b"".join([PLOTLY.version.encode(), *map(Path.read_bytes, FILES.values())]))
FOLDER = f"/scripts/{STAMP:x}"
FILES["plotly.js"] = Path(str(PLOTLY.locate_file("plotly/package_data/plotly.min.js")))
# Compressing would take longer than sending.
HEADERS = {"Cache-Control": "max-age=31536000, immutable", "Content-Encoding": "identity"}


def serve(request: Request) -> Response:
    path = FILES.get(request.path_params["name"])
    return FileResponse(path, 200, HEADERS, "text/javascript") if path else Response(None, 404)


def module(name: str) -> str:
    """JavaScript for a promise of it."""
    return f"import(new URL('.{FOLDER}/{name}.js', location))"


def call(function: str, *arguments: object) -> None:
    """One of `page.js`. The browser passes over a call that is the same as in the last run."""
    code = f"{module('page')}.then((page) => page.{function}(...{htmlsafe_json_dumps(arguments)}))"
    st.html(Markup("<script>%s</script>") % Markup(code), unsafe_allow_javascript=True)


def preload() -> None:
    """Through a component, so that Streamlit's own code for a chart is fetched early too."""
    code = f"{module('page')};\n{module('plot')};\nexport default () => {{}};"
    st.components.v2.component("preload", js=code)(key="preload", data=b"")
