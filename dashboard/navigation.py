"""The pages. Each is imported when it is first visited."""

from importlib import import_module
from types import ModuleType

import streamlit as st

# By what people come to do. The path of each page is part of every link to it, so none may change.
SECTIONS = {
    "": {"compare": "Compare"},
    "Play tonight": {
        "tune": "House rules",
        "tactics": "Tactics",
        "table": "My table",
        "playtests": "Playtests",
    },
    "Design": {"balance": "Balance", "design": "Editions", "report": "Report"},
    "Dig deeper": {"sweep": "Sweeps", "combos": "Combos", "replay": "Replay", "data": "Data"},
}
PAGES = {path: title for pages in SECTIONS.values() for path, title in pages.items()}


def view(path: str) -> ModuleType:
    return import_module(f"dashboard.pages.{path}")


def page(path: str) -> st.Page:
    return st.Page(
        lambda: view(path).render(), title=PAGES[path], url_path=path, default=path == "compare"
    )
