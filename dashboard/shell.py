"""What every page has round it: navigation, styles, the link and notices."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

from dashboard.navigation import HOME, PAGES, lead_in, menu, page, view
from dashboard.results import putting_off, store, store_warnings
from dashboard.server import scripts
from dashboard.state.params import SHARED, with_shared
from dashboard.state.session import (
    Notice,
    Params,
    follow_address,
    session,
    show_address,
    showing_notices,
)
from dashboard.widgets import assumptions, display, messages
from dashboard.widgets.jobs import wait_for_the_engine
from pipelines.features.playtests.storage import kept_pace
from pipelines.render import markup

ASSETS = Path(__file__).parent / "assets"
A_DAY = 24 * 60 * 60


@cache
def styles() -> str:
    return markup.stylesheet(ASSETS / "style.css", ASSETS / "streamlit.css")


def open_the_address(path: str, params: Params) -> None:
    """A bare one starts at the pace of the playtests, if there is one."""
    session().may_have_a_bare_address = not kept_pace(store().home)
    follow_address(path, params, SHARED)
    if session().is_first_run and not st.query_params:
        assumptions.start_at_the_fitted_pace()


@st.fragment(run_every=A_DAY)
def resume_on_reconnecting() -> None:
    """Only a page with a fragment's timer is run again as soon as its browser reconnects.

    The session may be gone, after a restart or a phone's sleep. That run makes it anew from the
    link, before the visitor's next action has need of it.
    """


def show_page() -> None:
    putting_off.set()
    current = menu()
    path = current.url_path or HOME
    st.set_page_config(f"{PAGES[path]} · Warlab", ASSETS / "icon.svg", layout="wide")
    if destination := st.session_state.pop("destination", None):
        st.switch_page(page(destination))
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "logo.svg"))
    display.show(styles())
    scripts.call("shareTheTheme", ["", *PAGES])
    resume_on_reconnecting()
    lead_in(path)
    params, notices = with_shared(view(path).PARAMS), st.container(key="notices", gap="xsmall")
    open_the_address(current.url_path, params)
    with showing_notices() as told:
        with notices:
            messages.show(told, "of-the-visitor")
        warnings = show_the_view(current.run)
        with notices:
            messages.show(list(map(Notice, dict.fromkeys(warnings))), "of-the-store")
    show_address(params)


def show_the_view(run: Callable[[], None]) -> list[str]:
    """Gives the store's warnings."""
    with st.container():
        messages.ask_for_confirmation()
    wait_for_the_engine()
    with store_warnings() as warnings, display.explaining():
        run()
    return warnings
