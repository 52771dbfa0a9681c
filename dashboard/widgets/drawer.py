"""A variant's house rules, under the questions that a family would ask.

Only the controls of an open question are drawn, so that a rerun stays quick.
"""

import streamlit as st

from dashboard.state.variant_set import Draft
from dashboard.widgets.settings import draft_problem, setting_control
from engine.rules.catalogue import Group
from engine.rules.idle import is_moot
from engine.rules.set_ups import changes_from_preset
from engine.rules.settings import SETTINGS

IN_SIGHT = ("jokers", "players", "countries")  # on the card itself
FIRST = ("missing",)  # of their question's settings, since most families come for them
LAST = ("new_countries",)


def house_rules(draft: Draft) -> None:
    panel = st.expander("More rules", key=drawer_key(draft), on_change="rerun", type="compact")
    if panel.open:
        with panel, st.container(key=f"questions-{draft.slot}", gap="xxsmall"):
            for group in Group:
                if keys := settings_under(draft, group):
                    question(draft, group, keys)


def question(draft: Draft, group: Group, keys: list[str]) -> None:
    panel = st.expander(
        group.value, key=question_key(draft, group), on_change="rerun", type="compact"
    )
    for key in keys if panel.open else ():
        with panel, st.container(gap="xsmall"):
            setting_control(draft, key)
            if key == draft.last_changed:
                draft_problem(draft)


def drawer_key(draft: Draft) -> str:
    return f"house-{draft.slot}"


def question_key(draft: Draft, group: Group) -> str:
    return f"question-{draft.slot}-{group.name.lower()}"


def settings_under(draft: Draft, group: Group) -> list[str]:
    """One that does nothing is left out, unless it was changed and may need changing back."""
    if group == Group.POWERS and not draft.rules.mad:
        return []
    changed = changes_from_preset(draft.base, draft.values)
    keys = [key for key, each in SETTINGS.items() if each.group == group and key not in IN_SIGHT]
    useful = (key for key in keys if key in changed or not is_moot(draft.rules, key))
    return sorted(useful, key=lambda key: (key not in FIRST, key in LAST))


def is_open(draft: Draft) -> bool:
    return bool(st.session_state.get(drawer_key(draft)))


def is_on_show(draft: Draft, key: str) -> bool:
    if key not in SETTINGS:
        return False
    group = SETTINGS[key].group
    is_asked = is_open(draft) and st.session_state.get(question_key(draft, group))
    return bool(is_asked) and key in settings_under(draft, group)
