"""A control for any setting of a draft, made from what `Rules` says of it."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any

import streamlit as st

from dashboard.state.bench import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import bound, dropdown, pick
from engine.rules.dials import Dial, dials_of
from engine.rules.kinds import Choice, Number
from engine.rules.settings import SETTINGS
from engine.rules.variant import in_words


def setting_control(draft: Draft, key: str, **options: Any) -> None:
    """Or one for each seat, or for each country at the table."""
    dials = dials_of(key, draft.values["players"])
    with st.container(key=f"halves-v{draft.slot}-{key}") if dials[0].seat else nullcontext():
        for dial in dials:
            if not dial.part:
                dial_control(draft, dial, **{"help": SETTINGS[key].help} | options)
            elif dial.seat or dial.country in draft.values["countries"]:
                dial_control(draft, dial)


def dial_control(draft: Draft, dial: Dial, **options: Any) -> None:
    key, value = f"v{draft.slot}-{dial.key.replace('.', '-')}", dial.value_in(draft.values)

    def change(new: object) -> None:
        draft.change(**dial.turned(draft.values, new))

    if isinstance(dial.kind, Number):
        number_control(dial.label, key, dial.kind, value, change, **options)
    elif isinstance(dial.kind, Choice):
        pick(dropdown, dial.label, key, dial.kind.labels, value, change, **options)
    else:
        bound(st.toggle, dial.label, key, value, change, **options)


def number_control(
    label: str, key: str, kind: Number, value: int, change: Callable[[int], object], **options: Any
) -> None:
    options |= {"min_value": kind.least, "max_value": kind.most}
    bound(st.number_input, label, key, value, change, **options)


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
