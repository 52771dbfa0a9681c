"""The pages. Each is imported when it is first visited."""

from importlib import import_module
from types import ModuleType

import streamlit as st

# The path of each page is part of every link to it, so none may change.
PAGES = {
    "compare": "Compare",
    "tune": "House rules",
    "balance": "Balance",
    "design": "Design",
    "sweep": "Sweeps",
    "combos": "Combos",
    "tactics": "Tactics",
    "replay": "Replay",
    "table": "My table",
    "report": "Report",
    "data": "Data",
}


def view(path: str) -> ModuleType:
    return import_module(f"dashboard.views.{path}")


def page(path: str) -> st.Page:
    return st.Page(
        lambda: view(path).render(), title=PAGES[path], url_path=path, default=path == "compare"
    )
