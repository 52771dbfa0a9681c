"""The designer's goals and locks."""

import streamlit as st

from dashboard.state import params
from dashboard.state.locks import lock_label, locks_in_use
from dashboard.state.params import FOCUS, LOCKS, PACE, SEED, THINK, current_pace
from dashboard.state.session import Param, session, undoable
from dashboard.widgets import assumptions
from dashboard.widgets.controls import bound, control, pick, pills, several
from engine import InputError, Rules, Variant
from engine.limits import MOST_MAD_SEATS, MOST_SEATS
from engine.reading.spelling import items
from engine.rules.countries import COUNTRY
from engine.rules.effects import EFFECTS
from pipelines.features.arguments import read_tables
from pipelines.features.editions.question import (
    LONGEST,
    SHORTEST,
    Goals,
    Question,
    question_for,
    read_range,
    write_range,
)
from pipelines.search.space import country_parameters, table_parameters
from pipelines.stats.decisions import has_decisions

USUAL = Goals()


def percent(key: str, least: float, most: float) -> Param[float]:
    def read(typed: str) -> float:
        if not typed.replace(".", "", 1).isdecimal() or not least <= float(typed) <= most:
            raise InputError(f"must be a number from {least:g} to {most:g}.")
        return float(typed)

    return Param(key, round(100 * float(getattr(USUAL, key)), 3), read, "{:g}".format)


MINUTES = Param("minutes", USUAL.minutes, read_range, write_range)
TABLES = Param[tuple[int, ...]]("tables", (), read_tables, lambda sizes: ",".join(map(str, sizes)))
SHARES = {
    percent("countries_within", 1, 25): "Countries within, at two",
    percent("countries_within_a_crowd", 1, 25): "At three or four",
    percent("seats_within", 1, 25): "Seats within",
    percent("expert_wins", 50, 95): "The expert wins, %",
    percent("powers_win", 50, 95): "A power wins, %",
}
MOST_CHANGES = params.number("most_changes", USUAL.most_changes, 1, 99)
KEEP = params.locks("keep")
QUICK = params.switch("quick")
CHOICES = (MINUTES, TABLES, *SHARES, MOST_CHANGES, KEEP, QUICK)


def tables_for(rules: Rules) -> tuple[int, ...]:
    """Unless a larger table has been chosen, an edition is for the usual three."""
    return TABLES.value or ((2, 3, 4) if rules.players == 2 else (rules.players,))


def asked(variant: Variant) -> Question:
    shares = {param.key: param.value / 100 for param in SHARES}
    goals = Goals(MINUTES.value, **shares, most_changes=MOST_CHANGES.value)
    locks, effort = locks_in_use(variant.rules), "quick" if QUICK.value else "full"
    tables = tables_for(variant.rules)
    return question_for(variant, tables, goals, locks, current_pace(), SEED.value, effort)


def ask_again(question: Question) -> None:
    with undoable() as said:
        FOCUS.set(session().variant_set.include(question.variant))
        locks = ",".join(map(COUNTRY.write, question.locks))
        if (current_pace(), SEED.value, LOCKS.value) != (question.pace, question.seed, locks):
            said.append("The pace, the seed and the locks are now that design's, on every page.")
        PACE.set(question.pace)
        THINK.set(None)
        SEED.set(question.seed)
        LOCKS.set(locks)
        MINUTES.set(question.goals.minutes)
        TABLES.set(question.tables)
        for param in SHARES:
            param.set(round(100 * getattr(question.goals, param.key), 3))
        MOST_CHANGES.set(question.goals.most_changes)
        QUICK.set(question.effort == "quick")


def goal_controls(rules: Rules) -> None:
    with st.container(key="halves-minutes"):
        minutes_control("A typical game, from", 0)
        minutes_control("To, in minutes", 1)
    most = MOST_MAD_SEATS if rules.mad else MOST_SEATS
    sizes = {n: str(n) for n in sorted({*range(2, most + 1), *tables_for(rules)})}
    pick(pills, "For tables of", TABLES.key, sizes, list(tables_for(rules)), set_tables)
    control(st.toggle, "A quick, rough search", QUICK)
    applies = {"seats_within": True, "expert_wins": has_decisions(rules)}
    with st.expander("The other goals", type="compact"):
        with st.container(key="halves-so-far"):
            for param, label in SHARES.items():
                if applies.get(param.key, rules.mad):
                    control(st.number_input, label, param, step=1.0, format="%g")
            control(st.number_input, "Most changes", MOST_CHANGES, min_value=1, max_value=99)
        assumptions.pace_control()
        assumptions.think_control(rules)
        assumptions.seed_control()


def set_tables(sizes: list[int]) -> None:
    if not sizes:
        raise InputError("An edition needs at least one size of table.")
    TABLES.set(tuple(sorted(sizes)))


def minutes_control(label: str, end: int) -> None:
    def set_end(typed: float) -> None:
        low, high = MINUTES.value
        MINUTES.set((low, typed) if end else (typed, high))

    value = float(min(max(MINUTES.value[end], SHORTEST), LONGEST))
    limits = {"min_value": float(SHORTEST), "max_value": float(LONGEST)}
    bound(st.number_input, label, f"minutes-{end}", value, set_end, step=1.0, format="%g", **limits)


def gather_the_locks() -> None:
    """A link may give them under either name."""
    if KEEP.value:
        LOCKS.set(",".join(dict.fromkeys([*items(LOCKS.value), *items(KEEP.value)])))
        KEEP.set("")


def lock_control(rules: Rules, *, is_for_a_patch: bool) -> None:
    """Locks that do nothing under the present rules stay until they are removed."""
    labels = {each.key: each.label for each in ([] if is_for_a_patch else table_parameters(rules))}
    for country, own in country_parameters(rules).items():
        labels[COUNTRY.write(country)] = f"{COUNTRY.say(country)}: everything"
        labels |= {each.key: each.label for each in own}
    if any(key.startswith(EFFECTS) for key in labels):
        labels[EFFECTS] = "Invented rules: everything"
    chosen, in_use = list(dict.fromkeys(items(LOCKS.value))), locks_in_use(rules)
    for key in chosen:
        label = labels.get(key) or lock_label(key)
        labels[key] = label if key in in_use else f"Not in use: {label}"

    def lock(keys: list[str]) -> None:
        LOCKS.set(",".join(key for key in labels if key in keys))

    pick(several, "What must stay", LOCKS.key, labels, chosen, lock, placeholder="No locks")
