"""Changing the countries' powers by hand, with before and after side by side."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from dashboard.pages.balance.actions import take_away
from dashboard.pages.balance.ranking import made_in, ranked
from dashboard.state.session import Param
from dashboard.widgets import display
from dashboard.widgets.controls import action, literal
from dashboard.widgets.settings import number_control
from engine import InputError, Rules
from engine.reading.spelling import items
from engine.rules.effects import EFFECTS
from engine.rules.kinds import Number
from engine.rules.parameters import Parameter
from engine.rules.powers import FOR_ANY_COUNTRY
from pipelines.features.balance.result import BalanceResult
from pipelines.search.space import parameter_named, patch_notes, patch_parameters, patched
from pipelines.stats.standings import most_moved


def read_changes(typed: str) -> Mapping[Parameter, int]:
    """`KEY:50,KEY:14`."""
    pairs = (item.replace("=", ":").partition(":") for item in items(typed))
    changes = {
        (parameter := Parameter.named(key)): parameter.read(value) for key, _, value in pairs
    }
    if not all(parameter.country or parameter.setting == EFFECTS for parameter in changes):
        raise InputError("only countries' powers can be changed here.")
    return changes


def write_changes(changes: Mapping[Parameter, int]) -> str:
    return ",".join(f"{parameter.key}:{value}" for parameter, value in changes.items())


CHANGES = Param[Mapping[Parameter, int]](
    "what_if", {}, read_changes, write_changes, names_countries=True
)


def show(before: BalanceResult, colour: int) -> None:
    old, rules = before.played.variant, before.played.variant.rules
    drop_absent_countries(rules)
    every = patch_parameters(rules)
    own = [each for each in every if each.power not in FOR_ANY_COUNTRY or each.value_in(rules)]
    amount_controls(rules, own, "own")
    with st.expander("Extra cards and nukes for any country", type="compact"):
        amount_controls(rules, [each for each in every if each not in own], "extra")
    changes = tuple((each, n) for each, n in CHANGES.value.items() if n != each.value_in(rules))
    if not changes:
        display.lead("Change a power above, and see the ranking before and after.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        display.note(f"{'; '.join(patch_notes(rules, changes))}.")
        action("Undo", "undo", CHANGES.set, {}, type="tertiary")
    new = old.with_rules(patched(rules, changes), "what if")
    if after := ranked(new, "Playing the changed pairings"):
        take_away(old, new, (rules.players,), most_moved(before.standings, after.standings))
        display.blocks(after.against(before, colour), made_in(old, new))


def drop_absent_countries(rules: Rules) -> None:
    """The changes may be from another variant, or from before a country or a rule was removed."""
    kept = {}
    for each, value in CHANGES.value.items():
        try:
            parameter = parameter_named(each.key, rules)
            if each.setting == EFFECTS and parameter not in patch_parameters(rules):
                raise InputError("It isn't a country's.")
            kept[parameter] = parameter.read(value)
        except InputError:
            missing = "rule for a country" if each.setting == EFFECTS else "country"
            display.notice(f"The change to “{each.label}” was dropped: there is no such {missing}.")
    CHANGES.set(kept)


def amount_controls(rules: Rules, shown: list[Parameter], key: str) -> None:
    def change(parameter: Parameter, value: int) -> None:
        CHANGES.set({**CHANGES.value, parameter: value})

    with st.container(key=f"tiles-{key}"):
        for each in shown:
            assert isinstance(each.kind, Number)
            value = CHANGES.value.get(each, each.value_in(rules))
            number_control(
                each.labelled(literal), each.key, each.kind, value, partial(change, each)
            )
