"""Lets in only those who have the key. It comes once in the address, and then as a cookie."""

from dataclasses import dataclass
from secrets import compare_digest

from starlette.datastructures import URL
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

KEY = "key"
LOCKED = "This Warlab needs its key. Scan the code that it printed when it last started."
A_MONTH = 30 * 24 * 60 * 60


@dataclass(frozen=True)
class Door:
    app: ASGIApp
    key: str
    port: int

    @property
    def cookie(self) -> str:
        """A browser sends a cookie to every port, so two dashboards need two names."""
        return f"warlab-key-{self.port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app if scope["type"] == "lifespan" else self.answer_to(HTTPConnection(scope))
        await answer(scope, receive, send)

    def answer_to(self, visit: HTTPConnection) -> ASGIApp:
        is_a_page = visit.scope["type"] == "http"
        if is_a_page and self.fits(visit.query_params.get(KEY, "")):
            return self.welcome(visit.url)
        if self.fits(visit.cookies.get(self.cookie, "")):
            return self.app
        return PlainTextResponse(LOCKED, 403) if is_a_page else WebSocketClose()

    def fits(self, offered: str) -> bool:
        return compare_digest(offered.encode(), self.key.encode())

    def welcome(self, address: URL) -> RedirectResponse:
        """To the same page without the key, which a copied link would otherwise give away."""
        response = RedirectResponse(address.remove_query_params(KEY), 303)
        response.set_cookie(self.cookie, self.key, A_MONTH, httponly=True, samesite="lax")
        return response
