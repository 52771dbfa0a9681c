"""Streamlit's own scripts: those that our pages need, and how they reach the browser sooner."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

FOLDER = Path(st.__file__).parent / "static" / "static" / "js"
PLOTLY = "PlotlyChart"
TRACES = ("heatmap",)  # the kinds that our charts use besides scatter, which Plotly always has
CONTROLS = ("Html", "BidiComponent", "ButtonGroup", "Slider", "NumberInput", "Selectbox")
PRELOAD = "<{}>; rel=modulepreload"  # the value of an HTTP Link header
FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}


@cache
def script_of(element: str) -> Path:
    [script] = FOLDER.glob(f"{element}.*.js")
    return script


def address_of(element: str) -> str:
    """The query keeps a browser from using a Plotly that was set up for other kinds of trace."""
    return f"./static/js/{script_of(element).name}" + (
        f"?{'+'.join(TRACES)}" if element == PLOTLY else ""
    )


@cache
def lean_plotly() -> bytes:
    """It sets up only our kinds of trace. The others, such as maps, take two thirds of its time."""
    modules, entry, rest = script_of(PLOTLY).read_bytes().rpartition(b'"lib/index.js"')
    ours = b",".join(name_of_module(modules, f"lib/{kind}.js") + b"()" for kind in TRACES)
    return modules + entry + re.sub(rb"(?<=register\(\[)[^\]]*", ours, rest, count=1)


def name_of_module(modules: bytes, path: str) -> bytes:
    """Each is defined as `name=wrapper({"path"…`."""
    start = modules.index(f'({{"{path}"'.encode())
    return bytes(re.findall(rb"[\w$]+", modules[start - 40 : start])[-2])


@dataclass(frozen=True)
class QuickerScripts:
    """Serves the lean Plotly, and has a page's scripts fetched while Streamlit is starting."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                add_links(MutableHeaders(scope=message))
            await send(message)

        if scope.get("path") == f"/static/js/{script_of(PLOTLY).name}":
            await Response(lean_plotly(), 200, FOR_GOOD, "text/javascript")(scope, receive, send)
        else:
            await self.app(scope, receive, with_links)


def add_links(headers: MutableHeaders) -> None:
    if headers.get("content-type", "").startswith("text/html"):
        for element in (PLOTLY, *CONTROLS):
            headers.append("Link", PRELOAD.format(address_of(element)))
