"""Typing, pasting or uploading a log."""

from functools import partial
from pathlib import Path

import streamlit as st

from dashboard.pages.playtests.reading import layout_of
from dashboard.pages.playtests.state import ANSWERS, LOG, are_one_log, set_log, set_text
from dashboard.state.session import undoable
from dashboard.widgets.controls import bound, guarded, literal
from dashboard.widgets.messages import confirm
from engine import InputError
from engine.words import quoted
from pipelines.features.playtests.columns import ROLES
from pipelines.features.playtests.files import chosen_sheet, sheets_in
from pipelines.features.playtests.grid import refuse_if_long
from pipelines.features.playtests.questions import Ambiguity, AmbiguityError

LABEL = "Your games, a row for each"
PLACEHOLDER = "Time, Winner, Turns\n12:30, Ann, 204\n8 min, Bo\n21:05"
HINT = "Only the time is needed. Columns of winners, turns, countries and variants tell it more."


def log_controls() -> None:
    options = {"placeholder": PLACEHOLDER, "help": HINT, "height": 190}
    bound(st.text_area, LABEL, LOG.key, LOG.value, retype, **options)
    # Any press sends the text, and a phone has no Ctrl+Enter.
    st.button("Check these games", width="stretch")


def file_control() -> None:
    with st.expander("Or load a CSV or xlsx file", type="compact"):
        st.file_uploader(
            "Log file", key="log-file", on_change=guarded(load_file), label_visibility="collapsed"
        )


def retype(text: str) -> None:
    """An emptied box is the start of another log. Other rows or columns need other answers."""
    was = LOG.value
    set_text(text) if text.strip() else set_log("", "", {})
    is_another = was.strip() and not are_one_log(was, text)
    is_recut = any(ANSWERS[role].value for role in ROLES) and layout_of(text) != layout_of(was)
    for key in ANSWERS if is_another else ROLES if is_recut else ():
        ANSWERS[key].set("")


def load_file() -> None:
    if not (file := st.session_state["log-file"]):
        return
    try:
        sheets = sheets_in(file, file.name)
        load(file.name, chosen_sheet(sheets))
    except AmbiguityError as error:
        titles = error.question.options
        loads = {f"Load {t}": partial(load, file.name, sheets[t]) for t in titles}
        confirm(error.question.text, f"{quoted(file.name)} has times on several.", **loads)
    except InputError as error:
        raise InputError(f"{quoted(file.name)} wasn't loaded. {error}") from None


def load(file_name: str, text: str) -> None:
    refuse_if_long(text)
    if not text.strip():
        raise InputError("It is empty.")
    with undoable() as said:
        if LOG.value.strip():
            said.append(f"{quoted(file_name)} replaced the log.")
        set_log(text, Path(file_name).stem, {})


def answer_buttons(question: Ambiguity) -> None:
    with st.container(horizontal=True):
        for place, (answer, label) in enumerate(question.options.items()):
            answering = ANSWERS[question.key].set
            st.button(literal(label), f"answer-{place}", on_click=guarded(answering, answer))
