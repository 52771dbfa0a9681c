"""Who may reach the dashboard. Every request comes here first, whatever Streamlit's settings say.

Another site's page can ask a browser for any address, so the Origin must be ours. It can point a
name of its own at this computer, so the Host must be too. Beyond this computer, a visitor also
needs the key, which comes once in the address and then as a cookie.
"""

from collections.abc import Collection
from dataclasses import dataclass
from ipaddress import ip_address
from secrets import compare_digest
from urllib.parse import urlsplit

from starlette.datastructures import URL
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

KEY = "key"
LOCKED = "This Warlab needs its key. Open the link that it printed when it last started."
FOREIGN_HOST = "This Warlab doesn't answer to that name. Open the link that it printed."
FOREIGN_ORIGIN = "This Warlab answers only its own pages."
A_MONTH = 30 * 24 * 60 * 60


@dataclass(frozen=True)
class AuthMiddleware:
    app: ASGIApp
    names: Collection[str]  # of this computer, in lower case
    port: int
    key: str = ""  # without one, it is for this computer alone

    @property
    def cookie(self) -> str:
        """A browser sends a cookie to every port, so two dashboards need two names."""
        return f"warlab-key-{self.port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self.app if scope["type"] == "lifespan" else self.answer_to(HTTPConnection(scope))
        await answer(scope, receive, send)

    def answer_to(self, visit: HTTPConnection) -> ASGIApp:
        host = visit.headers.get("host", "")
        if not self.is_ours(host):
            return refusal(visit, FOREIGN_HOST)
        if visit.headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            return refusal(visit, FOREIGN_ORIGIN)
        if not self.key:
            return self.app
        if visit.scope["type"] == "http" and self.fits(visit.query_params.get(KEY, "")):
            return self.welcome(visit.url)
        return self.app if self.fits(visit.cookies.get(self.cookie, "")) else refusal(visit, LOCKED)

    def is_ours(self, host: str) -> bool:
        """On any port, and with a key at any numeric address: a tunnel or a router changes them."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or ip_address(name).is_loopback or bool(self.key)
        except ValueError:  # another name, or none
            return False

    def fits(self, offered: str) -> bool:
        return compare_digest(offered.encode(), self.key.encode())

    def welcome(self, address: URL) -> RedirectResponse:
        """To the same page without the key, which a copied link would otherwise give away."""
        response = RedirectResponse(address.remove_query_params(KEY), 303)
        response.set_cookie(self.cookie, self.key, A_MONTH, httponly=True, samesite="lax")
        return response


def refusal(visit: HTTPConnection, reason: str) -> ASGIApp:
    return PlainTextResponse(reason, 403) if visit.scope["type"] == "http" else WebSocketClose()
