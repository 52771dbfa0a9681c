"""Things that a visitor saved, each with buttons that open it and one that forgets it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol, TypeVar

import streamlit as st

from dashboard.state.session import tell
from dashboard.widgets import display
from dashboard.widgets.controls import guarded
from dashboard.widgets.messages import confirm
from engine import InputError
from pipelines.render import markup
from pipelines.store import saved


class Named(Protocol):
    @property
    def name(self) -> str: ...


Saved = TypeVar("Saved", bound=Named)


def saved_list(
    title: str,
    found: Mapping[Path, Saved | InputError],
    buttons: Mapping[str, Callable[[Saved], object]],  # by label
    offer_to_forget: Callable[[Path, str, Saved | InputError], None],
) -> None:
    display.show(markup.tag("h3", title, "wl-eyebrow") if found else "")
    for path, each in found.items():
        name = path.name if isinstance(each, InputError) else each.name
        with display.row(f"saved-{path.name}"):
            display.show(markup.tag("p", name, "wl-saved"))
            for label, does in () if isinstance(each, InputError) else buttons.items():
                st.button(label, f"{label}-{path.name}", on_click=guarded(does, each), size="small")
            forget = guarded(offer_to_forget, path, name, each)
            st.button(
                "Forget", f"forget-{path.name}", on_click=forget, type="tertiary", size="small"
            )
        if isinstance(each, InputError):
            display.notice(f"It can't be opened. {each}")


def ask_to_forget(
    question: str, text: str, path: Path, name: str, has_changed: Callable[[], bool]
) -> None:
    def forget() -> None:
        with saved.saving_in(path.parent):
            if has_changed():
                raise InputError(f"“{name}” has changed since it was shown, so it was left alone.")
            saved.forget(path)
        tell(f"Forgot “{name}”.", "good")

    confirm(question, text, Forget=forget)
