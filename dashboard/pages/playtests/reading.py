"""How the log is read: its first rows, under the choices that decide what they mean."""

from contextlib import suppress
from functools import lru_cache

import streamlit as st

from dashboard.pages.playtests.state import ANSWERS, LOG, answers, variants_to_name
from dashboard.results import remembered
from dashboard.widgets import display
from dashboard.widgets.controls import action, choose, control, dropdown, pick
from engine import InputError, Variant
from pipelines.features.playtests.charts import first_rows
from pipelines.features.playtests.columns import ROLES, Column, column_options, columns_of
from pipelines.features.playtests.grid import grids_of
from pipelines.features.playtests.log import Log, read_log
from pipelines.features.playtests.times import UNITS, may_be_a_time

AUTOMATIC = {"": "Automatic"}


@lru_cache(maxsize=4)
def columns_in(text: str) -> list[Column]:
    """No columns, if it can't be read."""
    with suppress(InputError):
        return columns_of(grids_of(text)[-1])
    return []


def layout_of(text: str) -> list[tuple[str, bool]]:
    """While this stays the same, so does the meaning of an answer about its columns."""
    return [(column.name, column.is_mostly(may_be_a_time)) for column in columns_in(text)]


def reading_controls(variant: Variant) -> None:
    log, columns = None, columns_in(LOG.value)
    with suppress(InputError):  # the answer says what is wrong
        text, given, others = LOG.value, answers(), variants_to_name()
        question = ("log", text, variant, *given.items(), others)
        log = remembered(question, lambda: read_log(text, variant, given, others))
    with st.container(key="halves-time"):
        time_controls(log, columns)
    if log:
        display.table(first_rows(log))
    panel = st.expander("Change how it is read", key="reading", on_change="rerun", type="compact")
    if panel.open:
        with panel:
            other_controls(columns)


def time_controls(log: Log | None, columns: list[Column]) -> None:
    """Where the log is clear, each shows what was chosen for the visitor."""
    if log.columns if log else columns[1:]:
        found = log.columns["time"].name if log else ""
        chosen_for_them("Time column", "time", {c.name: c.name for c in columns}, found)
    units, hint = {unit: unit.capitalize() for unit in UNITS}, "Of 12, and of the 12 in 12:30."
    unit = (log.clock.unit or "minutes") if log else ""
    chosen_for_them("Times are in", "unit", units, unit, help=hint)


def chosen_for_them(label: str, key: str, labels: dict[str, str], found: str, **more: str) -> None:
    value = found if found in labels else ""
    offered = labels if value else {"": "Choose…"} | labels
    pick(dropdown, label, ANSWERS[key].key, offered, value, ANSWERS[key].set, **more)


def other_controls(columns: list[Column]) -> None:
    with st.container(key="halves-reading"):
        for role in (role for role in ROLES if role != "time"):
            labels = AUTOMATIC | column_options(role, columns)
            choose(dropdown, f"{role.capitalize()} column", ANSWERS[role], labels)
    control(st.text_input, "Names, from seat 1", ANSWERS["names"], placeholder="Ann, Bo")
    for key, about in (("only", "the versions"), ("notes", "the notes")):
        if ANSWERS[key].value:
            action(f"Ask me again about {about}", "undo", ANSWERS[key].set, "")
