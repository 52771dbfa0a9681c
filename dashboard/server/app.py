"""The Streamlit app: its routes and headers, and getting ready while the browser loads."""

import gc
import signal
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from dashboard.server import prefetch, scripts
from dashboard.server.interruption import begin_stopping
from dashboard.streamlit_internals import lose_no_action, running_pages

PAGE_HEADERS = [
    ("Content-Security-Policy", "frame-ancestors 'self'"),
    *(("Link", f"<.{scripts.FOLDER}/{name}>; rel=modulepreload") for name in scripts.FILES),
]
imported = threading.Event()


def run(config: dict[str, Any], auth: Middleware) -> None:
    """Returns when the server and its pages have stopped."""
    routes = [
        Route(scripts.FOLDER + "/{name}", scripts.serve),
        Route(prefetch.ROUTE, prefetch.serve),
    ]
    app = st.App(main, routes=routes, middleware=[auth, Middleware(PageHeaders)], lifespan=lifespan)
    lose_no_action()
    sys.setswitchinterval(0.0005)  # or the server would wait 5 ms on a busy page for every message
    try:
        app.run(config=config)
    finally:
        for page in running_pages():
            page.join()  # told to stop, it may have a draft to remove or a query to end


def main() -> None:
    """For every visit, and after every move of a control."""
    scripts.preload()
    warm_up()
    imported.wait()  # two threads that import the same libraries can trip over each other
    from dashboard.shell import show_page

    show_page()


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    """The server takes over Ctrl-C, and by itself would wait for any request however long."""
    stop_the_server: Any = signal.getsignal(signal.SIGINT)

    def stop(*arguments: object) -> None:
        begin_stopping()
        stop_the_server(*arguments)

    signal.signal(signal.SIGINT, stop)
    yield


@dataclass(frozen=True)
class PageHeaders:
    """No other site may frame a page, and its scripts are fetched while Streamlit is starting."""

    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    for name, value in PAGE_HEADERS:
                        headers.append(name, value)
            await send(message)

        await self.app(scope, receive, with_headers)


@cache
def warm_up() -> None:
    threading.Thread(target=prepare, name="warm-up", daemon=True).start()


def prepare() -> None:
    """Whatever fails here fails again on the page, where it can be read."""
    try:
        from dashboard import comparisons, results, shell  # noqa: F401
    finally:
        imported.set()
    results.load_the_engine()
    # What is loaded stays, so the collector needn't walk it. `serving` had turned it off.
    gc.freeze()
    gc.enable()
    comparisons.prepare_the_presets()
