"""Starting Streamlit so that it keeps to this machine, or to those who have its key."""

import errno
import gc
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
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any

import typer

HERE = Path(__file__).parent
LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(8501, 8551)


def dashboard(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free one from 8501.")
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(help="The address to listen on. Beyond this computer, it needs a key."),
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
    address, port = free_place(host, [port] if port else list(USUAL_PORTS))
    key = secrets.token_urlsafe(16) if phone or not ip_address(address).is_loopback else ""
    load_streamlit()
    # These are slow, and no other command needs them.
    from starlette.middleware import Middleware

    from dashboard.server import app
    from dashboard.server.auth import KEY, AuthMiddleware

    auth = Middleware(AuthMiddleware, names_for(host, is_shared=bool(key)), port, key)
    config = dict(dotted(configuration())) | {"server.port": port, "server.address": address}
    config["server.allowedHosts"] = ["*"]  # `AuthMiddleware` sees to that
    config["logger.hideWelcomeMessage"] = True  # it would look up this machine's public address
    query = f"/?{KEY}={key}" if key else ""
    invite = invitation(address, port, query, phone) if key else lambda: None
    threading.Thread(
        target=announce, args=(address, port, browser, query, invite), daemon=True
    ).start()
    app.run(config, auth)


def load_streamlit() -> None:
    gc.disable()  # until the warm-up has loaded the rest
    # NumPy's threads would spin on a core that the browser needs, for sums too small to share.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # If it found Plotly's Python package, it would build a theme for charts that we don't use.
    modules: dict[str, Any] = sys.modules
    modules["plotly"] = None
    import streamlit  # noqa: F401

    del modules["plotly"]


def names_for(host: str, is_shared: bool) -> set[str]:
    """Those that a browser may know this computer by."""
    computer = socket.gethostname()
    on_the_network = (computer, f"{computer.partition('.')[0]}.local") if is_shared else ()
    return {name.lower() for name in ("localhost", host, *on_the_network) if name}


def invitation(address: str, port: int, query: str, phone: bool) -> Callable[[], None]:
    """What tells other devices how to get in."""
    from dashboard.server.phone import addresses_on_the_network, show_code, show_links

    links = [url_of(each, port) + query for each in addresses_on_the_network(address)]
    if phone and not links:
        raise typer.BadParameter("This computer is on no network. Join the phone's Wi-Fi first.")
    return partial(show_code if phone else show_links, links)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def configuration() -> dict[str, Any]:
    """A wheel carries it inside this package, and a checkout at its top."""
    paths = (folder / ".streamlit" / "config.toml" for folder in HERE.parents[:2])
    return tomllib.loads(next(filter(Path.exists, paths)).read_text(encoding="utf-8"))


def dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from dotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def free_place(host: str, ports: list[int]) -> tuple[str, int]:
    """With the address that the host turns out to mean: `0` is every address, for one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            with socket.create_server((host, port), family=family) as probe:
                return probe.getsockname()[0], port
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise typer.BadParameter(
                    f"Can't listen on {host}, port {port}: {error.strerror}."
                ) from None
    raise typer.BadParameter(f"Port {ports[0]} is in use. Choose another with --port.")


def announce(host: str, port: int, browser: bool, query: str, invite: Callable[[], None]) -> None:
    """Once the server answers."""
    from dashboard.server.app import warm_up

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
