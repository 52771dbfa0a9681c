"""Starting Streamlit so that it keeps to this machine, or to those who have its key."""

import errno
import os
import secrets
import socket
import sys
import threading
import time
import tomllib
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from dashboard.interruption import begin_stopping
from dashboard.warm_up import load_streamlit, warm_up

HERE = Path(__file__).parent
LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8501, 8551)


def dashboard(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free one from 8501.")
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(help="The address to listen on. Without --phone, it asks for no key."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open it in a browser.")] = True,
    phone: Annotated[
        bool, typer.Option("--phone", help="Print a QR code that lets phones on your network in.")
    ] = False,
) -> None:
    """Open the dashboard.

    Example: warlab dashboard --phone
    """
    if host is None:
        host = "0.0.0.0" if phone else LOOPBACK
    serve(LOOPBACK if host == "localhost" else host, port, browser, phone)


def run_alone(arguments: list[str]) -> None:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command()(dashboard)
    app(arguments, prog_name="warlab dashboard")


def serve(host: str, port: int | None, browser: bool, phone: bool = False) -> None:
    port = free_port(host, [port] if port else list(USUAL_PORTS))
    load_streamlit()
    # These are slow, and no other command needs them.
    from dashboard.errands import Errands
    from dashboard.streamlit_bundle import QuickerScripts
    from dashboard.streamlit_internals import run_server, wrap_the_server

    for wrapper in (Errands, QuickerScripts):  # first, so that they are behind any door
        wrap_the_server(wrapper)
    options = dict(flags(configuration())) | {"server_port": port, "server_address": host}
    options["logger_hideWelcomeMessage"] = True  # it would look up this machine's public address
    if host != LOOPBACK:
        options["server_allowedHosts"] = ["*"]
    query, invite = locked(host, port) if phone else ("", lambda: None)
    threading.Thread(
        target=announce, args=(host, port, browser, query, invite), daemon=True
    ).start()
    run_server(HERE / "app.py", options, on_ctrl_c=begin_stopping)


def locked(host: str, port: int) -> tuple[str, Callable[[], None]]:
    """Puts the dashboard behind a new key. Gives the query that has it, and what shows it."""
    from dashboard.door import KEY, Door
    from dashboard.phone import addresses_for_a_phone, show_code
    from dashboard.streamlit_internals import wrap_the_server

    key = secrets.token_urlsafe(16)
    wrap_the_server(partial(Door, key=key, port=port))
    query = f"/?{KEY}={key}"
    links = [url_of(address, port) + query for address in addresses_for_a_phone(host)]
    return query, partial(show_code, links)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def configuration() -> dict[str, Any]:
    """A wheel carries it inside this package, and a checkout at its top."""
    paths = (folder / ".streamlit" / "config.toml" for folder in (HERE, HERE.parent))
    return tomllib.loads(next(filter(Path.exists, paths)).read_text(encoding="utf-8"))


def flags(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flags(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value


def free_port(host: str, ports: list[int]) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            socket.create_server((host, port), family=family).close()
            return port
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise typer.BadParameter(
                    f"Can't listen on {host}, port {port}: {error.strerror}."
                ) from None
    raise typer.BadParameter(f"Port {ports[0]} is in use. Choose another with --port.")


def announce(host: str, port: int, browser: bool, query: str, invite: Callable[[], None]) -> None:
    """Once the server answers."""
    host = LOOPBACK if host in ("0.0.0.0", "::") else host
    while True:
        with suppress(OSError), socket.create_connection((host, port)):
            break
        time.sleep(0.05)
    # Not `localhost`, which may lead to another program that has the same port on ::1.
    url = url_of(host, port) + query
    warm_up()
    print(f"Warlab is at {url} (Ctrl-C stops it)", flush=True)
    invite()
    has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if browser and has_screen:
        webbrowser.open(url)
