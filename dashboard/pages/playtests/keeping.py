"""Saving logs, opening them again, and forgetting them."""

from pathlib import Path

import streamlit as st

from dashboard.pages.playtests.earlier_rules import remember
from dashboard.pages.playtests.state import LOG, NAME, answers, set_log
from dashboard.results import store
from dashboard.state.params import FOCUS
from dashboard.state.session import session, tell, undoable
from dashboard.widgets.controls import action, control
from dashboard.widgets.messages import confirm
from dashboard.widgets.saved_list import ask_to_forget, saved_list
from engine import InputError, Variant
from engine.rules.variant import LONGEST_NAME, clean_name
from engine.words import count, quoted
from pipelines.features.playtests import storage
from pipelines.features.playtests.storage import SavedLog

UNNAMED = "Our games"


def save_controls(variant: Variant) -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="bottom"):
        control(st.text_input, "Name of the log", NAME, placeholder=UNNAMED, max_chars=LONGEST_NAME)
        action("Save", "bookmark", offer_to_save, variant)


def described(log: SavedLog) -> str:
    return f"{count(len(log.text.strip().splitlines()), 'line')}, of {log.variant.name}"


def on_the_page(variant: Variant) -> SavedLog:
    return SavedLog(clean_name(NAME.value) or UNNAMED, variant, answers(), LOG.value)


def keep_the_log(variant: Variant) -> str:
    """Gives the name that it is saved under."""
    NAME.set(storage.keep(store().home, on_the_page(variant)).name)
    return NAME.value


def offer_to_save(variant: Variant) -> None:
    log = on_the_page(variant)
    path = storage.namesake(store().home, log)
    if path is None or not isinstance(old := storage.opened(path), SavedLog):
        save(log)
        return
    confirm(
        "Replace the saved log?",
        f"The one saved as “{log.name}” has {described(old)}. This one has {described(log)}.",
        Replace=lambda: save(log, path),
        **{"Keep both": lambda: save(log)},
    )


def save(log: SavedLog, replacing: Path | None = None) -> None:
    NAME.set(storage.save(store().home, log, replacing).name)
    tell(f"Saved as “{NAME.value}”. Find it under “Saved logs”.", "good")


def offer_to_forget_the_pace() -> None:
    if not (pace := storage.kept_pace(home := store().home)):
        return

    def forget() -> None:
        with undoable(lambda: storage.keep_pace(home, pace)) as said:
            storage.keep_pace(home, None)
            said.append("New visits start at the casual pace again.")

    label = f"Forget our pace of {pace.turn:g} s a turn"
    action(label, "timer_off", forget, key="forget-the-pace", type="tertiary")


def saved_logs() -> None:
    saved_list("Saved logs", storage.saved_files(store().home), {"Open": open_log}, offer_to_forget)


def open_log(log: SavedLog) -> None:
    with undoable() as said:
        is_lost = LOG.value.strip() and LOG.value != log.text
        said.append(f"{quoted(log.name)} {'replaced the log' if is_lost else 'is open'}.")
        FOCUS.set(session().variant_set.include(log.variant))
        set_log(log.text, log.name, log.answers)
        remember(log.variant, log.variant)


def offer_to_forget(path: Path, name: str, found: SavedLog | InputError) -> None:
    def has_changed() -> bool:
        return isinstance(found, SavedLog) and storage.opened(path) != found

    about = f"It has {described(found)}." if isinstance(found, SavedLog) else "It can't be opened."
    text = f"“{name}” will be gone for good. {about}"
    ask_to_forget("Forget this log?", text, path, name, has_changed)
