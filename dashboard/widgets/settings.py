"""A control for any setting of a draft, made from what `Rules` says of it."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from dashboard.state.session import session
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.cards import missing_control, upsets_control, war_cards_control
from dashboard.widgets.controls import action, bound, dropdown, literal, pick
from dashboard.widgets.invented_rules import offer_ways_to_score
from dashboard.widgets.new_countries import new_countries_control
from dashboard.widgets.next_moves import may_move_to, may_type
from engine.rules.countries import Countries
from engine.rules.kinds import Choice, Name, Number, OneOrPerSeat, PerSeat
from engine.rules.parameters import Parameter, parameters_of
from engine.rules.settings import SETTINGS
from engine.rules.variant import in_words
from pipelines.stats.summary import with_names

OWN_CONTROLS = {
    "missing": missing_control,
    "upsets": upsets_control,
    "war_cards": war_cards_control,
    "new_countries": new_countries_control,
}
EACH_THEIR_OWN = "own"
STEPS_AHEAD = 3  # of a number, either way


def setting_control(draft: Draft, key: str, **options: Any) -> None:
    """Or one for each seat, or for each country at the table."""
    kind = SETTINGS[key].kind
    if key in OWN_CONTROLS:
        OWN_CONTROLS[key](draft)
    elif isinstance(kind, OneOrPerSeat) and isinstance(kind.each, Choice):
        shared_or_own(draft, key, kind.each)
    elif isinstance(kind, PerSeat):
        with st.container(key=f"halves-v{draft.slot}-{key}"):
            seat_controls(draft, key)
    else:
        for parameter in parameters_of(key, draft.values["players"]):
            if not parameter.part:
                parameter_control(draft, parameter, **{"help": SETTINGS[key].help} | options)
            elif parameter.country in draft.values["countries"]:
                parameter_control(draft, parameter)


def seat_controls(draft: Draft, key: str) -> None:
    for parameter in parameters_of(key, draft.values["players"]):
        if parameter.seat:
            is_explained = parameter.seat == 1 and isinstance(parameter.kind, Number)
            parameter_control(draft, parameter, help=SETTINGS[key].help if is_explained else None)


def shared_or_own(draft: Draft, key: str, choice: Choice) -> None:
    """One choice for the table, which can open into one for each seat."""
    setting, opened = SETTINGS[key], session().results.setdefault("by seat", {})
    is_own = isinstance(draft.values[key], tuple) or opened.get((draft.slot, key))

    def change(value: str) -> None:
        opened[draft.slot, key] = value == EACH_THEIR_OWN
        if value != EACH_THEIR_OWN:
            draft.change(**{key: value})

    shared = named_options(draft, choice)
    labels = shared | {EACH_THEIR_OWN: "Each player has their own"}
    value, name = EACH_THEIR_OWN if is_own else draft.values[key], f"v{draft.slot}-{key}"
    drawn = pick(dropdown, setting.label, name, labels, value, change, help=setting.help)
    if is_own:
        seat_controls(draft, key)
    else:
        may_move_to(drawn, list(shared), value, lambda new: {key: new}, shared.__getitem__)


def named_options(draft: Draft, choice: Choice) -> dict[str, str]:
    """A dropdown's options are plain text, unlike its label."""
    settings = draft.settings
    if isinstance(choice, Countries):
        return dict(choice.with_new(settings.new_countries).labels)
    return {value: with_names(settings, label) for value, label in choice.labels.items()}


def parameter_control(draft: Draft, parameter: Parameter, **options: Any) -> None:
    key, value = (
        f"v{draft.slot}-{parameter.key.replace('.', '-')}",
        parameter.value_in(draft.values),
    )
    kind, label = parameter.kind, with_names(draft.settings, parameter.label, literal)

    turned = partial(parameter.turned, draft.values)

    def change(new: object) -> None:
        draft.change(**parameter.turned(draft.values, new))

    if isinstance(kind, Number):
        key = number_control(label, key, kind, value, change, **options)
        may_move_to(key, numbers_near(value, kind, options.get("step", 1)), value, turned)
        may_type(key, lambda typed: turned(kind.read(typed)))
    elif isinstance(kind, Choice):
        labels = named_options(draft, kind)
        key = pick(dropdown, label, key, labels, value, change, **options)
        may_move_to(key, list(labels), value, turned, labels.__getitem__)
    elif isinstance(kind, Name):
        bound(st.text_input, parameter.label, key, value, change, max_chars=kind.longest, **options)
    else:
        key = bound(st.toggle, label, key, value, change, **options)
        may_move_to(key, [False, True], value, turned, json.dumps)


def numbers_near(value: int, kind: Number, step: int) -> list[int]:
    near = (value + steps * step for steps in range(-STEPS_AHEAD, STEPS_AHEAD + 1))
    return [each for each in near if each == value or kind.least <= each <= kind.most]


def number_control(
    label: str, key: str, kind: Number, value: int, change: Callable[[int], object], **options: Any
) -> str:
    options |= {"min_value": kind.least, "max_value": kind.most}
    return bound(st.number_input, label, key, value, change, **options)


def draft_problem(draft: Draft) -> None:
    """With a button that mends it, where one change would, and one that takes it back."""
    if not (problem := draft.problem):
        return
    said = with_names(draft.settings, problem.problem)
    display.notice(said, "The results are for the last rules that worked.", kind="error")
    offer_ways_to_score(draft)
    if problem.remedy:
        label, mend = "; ".join(in_words(problem.remedy)), partial(draft.change, **problem.remedy)
        action(label, "build", mend, key=f"v{draft.slot}-mend")
    key = f"v{draft.slot}-revert"
    action("Back to the rules that worked", "undo", draft.revert, key=key, type="tertiary")
