"""What the page tells the visitor of an action, and what it asks before one."""

from collections.abc import Callable, Sequence

import streamlit as st

from dashboard.state.session import Confirmation, Notice, session
from dashboard.widgets import display
from dashboard.widgets.controls import action, guarded, literal
from pipelines.render import markup


def show(notices: Sequence[Notice], key: str) -> None:
    """Any action clears them, so OK's needs to do nothing."""
    for notice in notices:
        display.notice(notice.text, kind=notice.kind)
    if notices:
        with st.container(horizontal=True, horizontal_alignment="right"):
            for undo in [notice.undo for notice in notices if notice.undo][:1]:
                action("Undo", "undo", undo, key=f"undo-{key}", size="small")
            for label, does in {k: v for each in notices for k, v in each.actions.items()}.items():
                action(label, "arrow_forward", does, key=f"{label}-{key}", size="small")
            st.button("OK", key=f"dismiss-{key}", on_click=guarded(lambda: None), size="small")


def confirm(title: str, text: str, **actions: Callable[[], object]) -> None:
    session().confirmation = Confirmation(title, text, actions)


def dismiss() -> None:
    session().confirmation = None


def ask_for_confirmation() -> None:
    if asked := session().confirmation:
        st.dialog(asked.title, on_dismiss=dismiss)(choices)(asked)


def choices(asked: Confirmation) -> None:
    display.show(markup.tag("p", asked.text, "wl-question"))
    is_a_list = len(asked.actions) > 2  # of equals, none of which is the main one
    with st.container(horizontal=not is_a_list, gap="xsmall" if is_a_list else "small"):
        for place, (label, does) in enumerate({**asked.actions, "Cancel": dismiss}.items()):
            if st.button(
                literal(label),
                key=f"confirm-{place}",
                type="secondary" if place or is_a_list else "primary",
                width="stretch" if is_a_list and does is not dismiss else "content",
                wrap=True,
            ):
                dismiss()
                guarded(does)()
                st.rerun()
