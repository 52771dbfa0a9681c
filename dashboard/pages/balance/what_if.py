"""Editing the countries' constants, with before and after side by side."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from dashboard.pages.balance.shared import lab_of, made_in, show_the_change, take_away
from dashboard.state.session import Param
from dashboard.widgets import display
from dashboard.widgets.controls import action, literal
from dashboard.widgets.settings import number_control
from engine import InputError, Rules
from engine.reading.spelling import items
from engine.rules.kinds import Number
from engine.rules.parameters import Parameter
from engine.rules.powers import FOR_ANY_COUNTRY
from pipelines.features.balance import findings
from pipelines.features.balance.lab import Lab
from pipelines.search.loadouts import patched
from pipelines.search.space import lever_named, levers, patch_note


def read_changes(typed: str) -> Mapping[Parameter, int]:
    """`KEY:50,KEY:14`."""
    pairs = (item.replace("=", ":").partition(":") for item in items(typed))
    changes = {
        (parameter := Parameter.named(key)): parameter.read(value) for key, _, value in pairs
    }
    if not all(parameter.country for parameter in changes):
        raise InputError("only countries' powers can be changed here.")
    return changes


def write_changes(changes: Mapping[Parameter, int]) -> str:
    return ",".join(f"{parameter.key}:{value}" for parameter, value in changes.items())


CHANGES = Param[Mapping[Parameter, int]](
    "what_if", {}, read_changes, write_changes, names_countries=True
)


def section(lab: Lab, colour: int) -> None:
    rules = lab.variant.rules
    keep_levers_of(rules)
    own = [
        lever
        for lever in levers(rules)
        if lever.power not in FOR_ANY_COUNTRY or lever.value_in(rules)
    ]
    lever_controls(rules, own, "own")
    with st.expander("Extra cards and nukes for any country", type="compact"):
        lever_controls(rules, [lever for lever in levers(rules) if lever not in own], "extra")
    changes = {
        parameter: to for parameter, to in CHANGES.value.items() if to != parameter.value_in(rules)
    }
    if not changes:
        display.lead("Change a power above, and see the ranking before and after.")
        return
    notes = "; ".join(
        patch_note(parameter, to, parameter.value_in(rules)) for parameter, to in changes.items()
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        display.note(f"{notes}.")
        action("Undo", "undo", CHANGES.set, {}, type="tertiary")
    changed = lab.variant.with_rules(patched(rules, tuple(changes.items())), "what if")
    if after := lab_of(changed, "Playing the changed pairings"):
        display.lead(findings.headline(after.standings))
        display.notice(findings.on_lost_decisions(lab, after))
        show_the_change(lab.standings, after.standings, colour, made_in(lab, after))
        take_away(lab.variant, changed, lab.standings, after.standings)


def keep_levers_of(rules: Rules) -> None:
    """The changes may be from another variant, or from before a country was removed."""
    kept = {}
    for parameter, value in CHANGES.value.items():
        try:
            kept[lever_named(parameter.key, rules)] = value
        except InputError:
            display.notice(
                f"The change to “{parameter.label}” was dropped: there is no such country."
            )
    CHANGES.set(kept)


def lever_controls(rules: Rules, shown: list[Parameter], key: str) -> None:
    def turn(lever: Parameter, value: int) -> None:
        CHANGES.set({**CHANGES.value, lever: value})

    with st.container(key=f"tiles-{key}"):
        for lever in shown:
            assert isinstance(lever.kind, Number)
            value = CHANGES.value.get(lever, lever.value_in(rules))
            number_control(
                lever.labelled(literal), lever.key, lever.kind, value, partial(turn, lever)
            )
