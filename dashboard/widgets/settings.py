"""A control for any setting of a draft, made from what `Rules` says of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from dashboard.state.bench import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import bound, dropdown, pick
from engine.kinds import Choice, Number, PerCountry, PerSeat
from engine.rules import SETTINGS
from engine.variant import in_words


def setting_control(draft: Draft, key: str, **options: Any) -> None:
    setting, value = SETTINGS[key], draft.values[key]
    kind, name = setting.kind, f"v{draft.slot}-{key}"
    options = {"help": setting.help} | options

    def change(new: object) -> None:
        draft.change(**{key: new})

    if isinstance(kind, PerSeat):
        seat_controls(setting.label, name, kind, value, change)
    elif isinstance(kind, PerCountry):
        for country in dict.fromkeys(draft.values["countries"]):
            if country in kind.country.labels:
                country_control(draft, key, country)
    elif isinstance(kind, Number):
        number_control(setting.label, name, kind, value, change, **options)
    elif isinstance(kind, Choice):
        pick(dropdown, setting.label, name, kind.labels, value, change, **options)
    else:
        bound(st.toggle, setting.label, name, value, change, **options)


def number_control(
    label: str, key: str, kind: Number, value: int, change: Callable[[int], object], **options: Any
) -> None:
    options |= {"min_value": kind.least, "max_value": kind.most}
    bound(st.number_input, label, key, value, change, **options)


def seat_controls(
    label: str, key: str, kind: PerSeat, values: tuple[str, ...], change: Callable[[Any], None]
) -> None:
    def change_seat(seat: int, value: str) -> None:
        change((*values[:seat], value, *values[seat + 1 :]))

    noun = "country" if label == SETTINGS["countries"].label else "style"
    with st.container(key=f"halves-{key}"):
        for seat, value in enumerate(values):
            title, on_change = f"Player {seat + 1}'s {noun}", partial(change_seat, seat)
            pick(dropdown, title, f"{key}-{seat}", kind.each.labels, value, on_change)


def country_control(draft: Draft, key: str, country: str) -> None:
    kind = SETTINGS[key].kind
    assert isinstance(kind, PerCountry)
    number_control(
        f"{kind.country.say(country)}: {SETTINGS[key].label.lower()}",
        f"v{draft.slot}-{key}-{country}",
        kind.each,
        draft.values[key].get(country, 0),
        lambda number: draft.change(**{key: {country: number}}),
    )


def draft_problem(draft: Draft) -> None:
    """With a button that mends it, where one change would."""
    if problem := draft.problem:
        display.notice(
            problem.problem, "The results are for the last rules that worked.", kind="error"
        )
        if problem.remedy:
            label = "; ".join(in_words(problem.remedy))
            mend = partial(draft.change, **problem.remedy)
            st.button(label, key=f"v{draft.slot}-mend", icon=":material/build:", on_click=mend)
