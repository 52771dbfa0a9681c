"""The pages, arranged by job. Each is imported when it is first visited."""

from importlib import import_module
from types import ModuleType

import streamlit as st

from dashboard.widgets import display

PURPOSE = "Warlab shows what new rules do to the card game War."
HOME = "compare"
# The path of each page is part of every link to it, so none may change.
JOBS = {
    "Compare": {HOME: "Compare"},
    "House rules": {"tune": "House rules"},
    "At the table": {
        "table": "My table",
        "card": "Rule card",
        "play": "Play",
        "tactics": "Tactics",
        "playtests": "Playtests",
    },
    "Design": {"balance": "Design", "design": "Design"},
    "Explore": {"sweep": "Sweeps", "combos": "Combos", "replay": "Replay", "history": "History"},
    "Export": {"report": "Report", "data": "Data"},
}
PAGES = {path: title for pages in JOBS.values() for path, title in pages.items()}
JOB_OF = {path: job for job, pages in JOBS.items() for path in pages}


def view(path: str) -> ModuleType:
    return import_module(f"dashboard.pages.{path}")


def page(path: str, *, is_listed: bool = False) -> st.Page:
    return st.Page(
        lambda: view(path).render(),
        title=JOB_OF[path],
        url_path=path,
        default=path == HOME,
        visibility="visible" if is_listed else "hidden",
    )


def menu() -> st.Page:
    """Gives the open page. A job's entry leads to its page last opened, and so is marked there."""
    entries = st.session_state.setdefault("menu", {job: next(iter(JOBS[job])) for job in JOBS})
    pages = [page(path, is_listed=path in entries.values()) for path in PAGES]
    current = st.navigation(pages, position="top")
    if (path := current.url_path or HOME) not in entries.values():
        entries[JOB_OF[path]] = path
        st.rerun()
    return current


def lead_in(path: str) -> None:
    """Above a page: the others of its job, or on the first, what Warlab is for."""
    pages = JOBS[JOB_OF[path]]
    with display.row("lead-in"):
        if path == HOME:
            display.note(PURPOSE)
        elif len(set(pages.values())) > 1:
            for each, title in pages.items():
                st.page_link(page(each), label=title)
