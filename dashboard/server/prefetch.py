"""Work that a browser may ask for between runs of its page, by plain HTTP.

A page offers tasks under an address that can't be guessed. They last until it offers others.
"""

import secrets
from collections.abc import Callable
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import Response

ROUTE = "/prefetch/{token}/{place:int}/{text:path}"
HEADERS = {"Cache-Control": "no-store", "Content-Encoding": "identity"}
Task = Callable[[str], str | None]  # from any text that the browser adds to its address, to JSON


class PutOffError(Exception):
    """Other work comes first. The browser may ask again."""


class Offer:
    """Whoever makes it must hold on to it."""

    def __init__(self) -> None:
        self.token, self.tasks = secrets.token_urlsafe(), list[Task]()
        offers[self.token] = self

    def add(self, task: Task) -> str:
        """Gives its address."""
        self.tasks.append(task)
        return f"./prefetch/{self.token}/{len(self.tasks) - 1}/"


offers: WeakValueDictionary[str, Offer] = WeakValueDictionary()


def serve(request: Request) -> Response:
    offer, place = offers.get(request.path_params["token"]), request.path_params["place"]
    found = None
    try:
        if offer and place < len(offer.tasks):
            found = offer.tasks[place](request.path_params["text"])
    except PutOffError:
        return Response(None, 204, HEADERS)
    return Response(found or "null", 200, HEADERS, "application/json")
