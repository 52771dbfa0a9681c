"""Work that a browser may ask for between runs of its page, by plain HTTP.

A page offers tasks under an address that can't be guessed. They last until it offers others.
"""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from pipelines.progress import watched

PATH = "/prefetch/"
Task = Callable[[], str | None]  # gives JSON


class UnwantedError(Exception):
    """A page has begun to run, and it comes first."""


@dataclass(eq=False)
class Offer:
    """Whoever makes it must hold on to it."""

    is_urgent: bool = False  # someone is waiting, so it neither queues nor gives way
    tasks: dict[str, Callable[[str], Task]] = field(default_factory=dict)
    token: str = field(default_factory=secrets.token_urlsafe)

    def __post_init__(self) -> None:
        offers[self.token] = self

    def add(self, task: Task) -> str:
        """Gives its address."""
        return self.add_for_text(lambda text: task)

    def add_for_text(self, task_for: Callable[[str], Task]) -> str:
        """Gives its address, to which the browser adds the text."""
        self.tasks[place := str(len(self.tasks))] = task_for
        return f".{PATH}{self.token}/{place}/"


offers: WeakValueDictionary[str, Offer] = WeakValueDictionary()
one_at_a_time, called_off = threading.Lock(), threading.Event()


def call_off() -> None:
    """Ends the task that is being run, at its next report of progress."""
    called_off.set()


def stop_if_called_off(share: float) -> None:
    if called_off.is_set():
        raise UnwantedError


def run(path: str) -> str | None:
    token, _, rest = path.removeprefix(PATH).partition("/")
    place, _, text = rest.partition("/")
    offer = offers.get(token)
    if not offer or place not in offer.tasks:
        return None
    task = offer.tasks[place](text)
    if offer.is_urgent:
        return task()
    with one_at_a_time, suppress(UnwantedError), watched(stop_if_called_off):
        called_off.clear()
        return task()
    return None


@dataclass(frozen=True)
class PrefetchMiddleware:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].startswith(PATH):
            return await self.app(scope, receive, send)
        found = await run_in_threadpool(run, scope["path"])
        response = Response(found or "null", 200, {"Cache-Control": "no-store"}, "application/json")
        return await response(scope, receive, send)
