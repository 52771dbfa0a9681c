"""What every page has round it: navigation, styles, the link and notices."""

from functools import cache
from pathlib import Path

import streamlit as st

from dashboard.navigation import PAGES, page, view
from dashboard.results import store_warnings
from dashboard.state.session import follow_address, session, show_address
from dashboard.widgets import display
from dashboard.widgets.jobs import wait_for_the_engine
from pipelines.reports import markup

ASSETS = Path(__file__).parent / "assets"


@cache
def styles() -> str:
    return f"<style>{markup.stylesheet()}{(ASSETS / 'style.css').read_text('utf-8')}</style>"


def show_page() -> None:
    current = st.navigation([page(path) for path in PAGES], position="top")
    path = current.url_path or "compare"
    st.set_page_config(f"{PAGES[path]} · Warlab", ASSETS / "icon.svg", layout="wide")
    if destination := st.session_state.pop("destination", None):
        st.switch_page(page(destination))
    st.logo(str(ASSETS / "logo.svg"), icon_image=str(ASSETS / "logo.svg"))
    st.html(styles())
    follow_address(current.url_path, view(path).PARAMS)
    with (notices := st.container(key="notices")):
        display.notice(*session().notices)
        wait_for_the_engine()
    with store_warnings() as warnings, display.explaining():
        current.run()
    with notices:
        display.notice(*dict.fromkeys(warnings))
    session().notices.clear()
    show_address(view(path).PARAMS)
