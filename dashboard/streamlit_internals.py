"""All that relies on what Streamlit doesn't promise. Each piece has a test of its own.

The scripts and styles that know its pages' markup are in `streamlit_assets`, what knows its own
scripts is in `streamlit_bundle`, and what knows its requests is in `streamlit_changes`. This is
loaded before the server starts, so it imports nothing of the pipelines, which take longer.
"""

import json
import re
import signal
import threading
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import streamlit as st
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from starlette.types import ASGIApp
from streamlit import delta_generator, net_util
from streamlit.web import bootstrap
from streamlit.web.server.starlette import starlette_server

from dashboard.streamlit_bundle import CONTROLS, PLOTLY, address_of
from dashboard.streamlit_changes import act_once_on_each_change

Container: TypeAlias = delta_generator.DeltaGenerator

ASSETS = Path(__file__).with_name("streamlit_assets")
STYLESHEET = ASSETS / "overrides.css"


def run_server(app: Path, options: dict[str, Any], on_ctrl_c: Callable[[], None]) -> None:
    """Returns when the server and its pages have stopped."""
    forgo_address_lookups()
    forgo_the_usage_check()
    act_once_on_each_change()
    share_ctrl_c(on_ctrl_c)
    bootstrap.load_config_options(options)
    bootstrap.run(str(app), False, [], options)
    for page in running_pages():
        page.join()  # it has been told to stop, and may have a draft to remove or a query to end


def wrap_the_server(wrap: Callable[[ASGIApp], ASGIApp]) -> None:
    """Every request goes through the wrapper first: pages, files, uploads and the socket."""
    module: Any = starlette_server
    create = module.create_starlette_app
    module.create_starlette_app = lambda runtime: wrap(create(runtime))


def forgo_address_lookups() -> None:
    """To refuse a foreign page, Streamlit would ask the internet for this machine's address."""
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]


def forgo_the_usage_check() -> None:
    """To see whether it is in a REPL, the first element would look through every loaded module."""
    delta_generator._use_warning_has_been_displayed = True


def share_ctrl_c(on_ctrl_c: Callable[[], None]) -> None:
    """Streamlit would keep the signal to itself, and the command wouldn't end as others do."""
    take_over = bootstrap._set_up_signal_handler

    def share(server: Any) -> None:
        take_over(server)
        stop_server: Any = signal.getsignal(signal.SIGINT)

        def stop(*arguments: object) -> None:
            on_ctrl_c()
            stop_server(*arguments)

        signal.signal(signal.SIGINT, stop)

    bootstrap._set_up_signal_handler = share


def running_pages() -> list[threading.Thread]:
    return [thread for thread in threading.enumerate() if thread.name.startswith("ScriptRunner")]


def stop_if_out_of_date() -> None:
    """Streamlit ends a run that another has replaced when the run next touches its session."""
    st.session_state.get("anything")


def preload_scripts() -> None:
    """Streamlit's own Plotly, for `plot.js`, and its controls. They load while games are played."""
    plotly, *controls = (f'import("{address_of(each)}")' for each in (PLOTLY, *CONTROLS))
    run_script(f"window.warlabPlotly ??= {plotly}.then(() => {{ {'; '.join(controls)} }});")


def mend_the_controls() -> None:
    mends = ("typed_first", "drawer", "gestures", "changes", "unsent", "keep_focus")
    run_script("".join(asset(f"{name}.js") for name in mends))


def replace_address(path: str | None, query: str) -> None:
    """`query` is URL-encoded. The time makes it a new script, since each is run only once."""
    place = json.dumps({"path": path, "query": query, "at": time.time()})
    run_script(f"{asset('address.js')}({place})")


class Previewed(NamedTuple):
    """A control, as `preview.js` knows it."""

    reads: str
    moves: list[tuple[str, str]]  # what it may read next, with a preview's address
    if_typed: str = ""  # the address to which a typed number is added


def preview_moves(controls: dict[str, Previewed], chart_stamp: int) -> None:
    """Streamlit makes a class of a key, and tells keys apart by only these of their characters."""
    plain = {key: each for key, each in controls.items() if re.fullmatch(r"[\w-]+", key, re.ASCII)}
    run_script(f"{asset('preview.js')}({htmlsafe_json_dumps(plain)}, {chart_stamp})")


@cache
def asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def run_script(code: str) -> None:
    st.html(Markup("<script>%s</script>") % Markup(code), unsafe_allow_javascript=True)
