"""The designer's goals, and the brief that they add up to."""

from collections.abc import Callable

import streamlit as st

from dashboard.state import params
from dashboard.state.locks import country_of, usable
from dashboard.state.params import FOCUS, PACE, SEED, THINK, current_pace
from dashboard.state.session import Param, session, undoable
from dashboard.widgets import assumptions
from dashboard.widgets.controls import bound, control, pick, pills
from dashboard.widgets.locks import locks_control
from engine import InputError, Variant
from engine.limits import MOST_MAD_SEATS, MOST_SEATS
from engine.reading.spelling import items
from engine.rules.countries import COUNTRY
from engine.rules.parameters import Parameter
from engine.rules.seats import countries_of
from pipelines.features.arguments import read_tables
from pipelines.features.editions.brief import (
    LONGEST,
    SHORTEST,
    Brief,
    Goals,
    brief_for,
    read_range,
    write_range,
)
from pipelines.features.editions.frames import NUCLEAR, PLAIN
from pipelines.features.editions.powers import levers_by_country

USUAL = Goals()


def percent(key: str, least: float, most: float) -> Param[float]:
    def read(typed: str) -> float:
        if not typed.replace(".", "", 1).isdecimal() or not least <= float(typed) <= most:
            raise InputError(f"must be a number from {least:g} to {most:g}.")
        return float(typed)

    return Param(key, round(100 * float(getattr(USUAL, key)), 3), read, "{:g}".format)


MINUTES = Param("minutes", USUAL.minutes, read_range, write_range)
TABLES = Param[tuple[int, ...]](
    "tables", (2, 3, 4), read_tables, lambda sizes: ",".join(map(str, sizes))
)
SHARES = {
    percent("countries_within", 1, 25): "Countries within, at two",
    percent("countries_within_a_crowd", 1, 25): "At three or four",
    percent("seats_within", 1, 25): "Seats within",
    percent("expert_wins", 50, 95): "The expert wins, %",
    percent("powers_win", 50, 95): "A power wins, %",
}
MOST_CHANGES = params.number("most_changes", USUAL.most_changes, 1, 99)
KEPT = params.locks("keep")
QUICK = params.switch("quick")
CHOICES = (MINUTES, TABLES, *SHARES, MOST_CHANGES, KEPT, QUICK)


def asked(variant: Variant) -> Brief:
    shares = {param.key: param.value / 100 for param in SHARES}
    goals = Goals(MINUTES.value, **shares, most_changes=MOST_CHANGES.value)
    effort = "quick" if QUICK.value else "full"
    locks = usable_locks(variant).values()
    return brief_for(variant, TABLES.value, goals, locks, current_pace(), SEED.value, effort)


def usable_locks(variant: Variant) -> dict[str, str]:
    """By their keys in a link, where a comma in a country's name is escaped."""
    countries = {COUNTRY.write(country): country for country in countries_of(variant.rules)}
    locks = {key: countries.get(key, key) for key in items(KEPT.value)}
    brief = Brief(variant.to_toml(), TABLES.value)
    return {key: locks[key] for key in usable(locks, lambda key: brief.named(locks[key]))}


def ask_again(brief: Brief) -> None:
    with undoable() as said:
        FOCUS.set(session().variant_set.include(brief.variant))
        if (current_pace(), SEED.value) != (brief.pace, brief.seed):
            said.append("The pace and the seed are now that design's, on every page.")
        PACE.set(brief.pace)
        THINK.set(None)
        SEED.set(brief.seed)
        MINUTES.set(brief.goals.minutes)
        TABLES.set(brief.tables)
        for param in SHARES:
            param.set(round(100 * getattr(brief.goals, param.key), 3))
        MOST_CHANGES.set(brief.goals.most_changes)
        KEPT.set(",".join(map(COUNTRY.write, brief.locks)))
        QUICK.set(brief.effort == "quick")


def goal_controls(variant: Variant) -> None:
    low, high = MINUTES.value
    with st.container(key="halves-minutes"):
        minutes_control("A typical game, from", low, lambda n: (n, MINUTES.value[1]))
        minutes_control("To, in minutes", high, lambda n: (MINUTES.value[0], n))
    most = MOST_MAD_SEATS if variant.rules.mad else MOST_SEATS
    sizes = {n: str(n) for n in sorted({*range(2, most + 1), *TABLES.value})}
    pick(pills, "For tables of", TABLES.key, sizes, list(TABLES.value), set_tables)
    lock_control(variant)
    control(st.toggle, "A quick, rough search", QUICK)
    with st.expander("The other goals", type="compact"):
        with st.container(key="halves-so-far"):
            for param, label in SHARES.items():
                if variant.rules.mad or param.key == "seats_within":
                    control(st.number_input, label, param, step=1.0, format="%g")
            control(st.number_input, "Most changes", MOST_CHANGES, min_value=1, max_value=99)
        assumptions.pace_control()
        assumptions.think_control(variant.rules)
        assumptions.seed_control()


def set_tables(sizes: list[int]) -> None:
    if not sizes:
        raise InputError("An edition needs at least one size of table.")
    TABLES.set(tuple(sorted(sizes)))


def minutes_control(
    label: str, value: float, ranged: Callable[[float], tuple[float, float]]
) -> None:
    bound(
        st.number_input,
        label,
        f"minutes-{label}",
        float(min(max(value, SHORTEST), LONGEST)),
        lambda typed: MINUTES.set(ranged(typed)),
        min_value=float(SHORTEST),
        max_value=float(LONGEST),
        step=1.0,
        format="%g",
    )


def lock_control(variant: Variant) -> None:
    frame = map(Parameter, NUCLEAR if variant.rules.mad else PLAIN)
    labels = {parameter.key: parameter.label for parameter in frame}
    for country, levers in levers_by_country(variant.rules).items():
        labels[COUNTRY.write(country)] = f"{COUNTRY.say(country)}: everything"
        labels |= {parameter.key: parameter.label for parameter in levers}
    chosen, known = list(dict.fromkeys(items(KEPT.value))), usable_locks(variant)
    in_use = [key for key in known if variant.rules.mad or not country_of(key)]
    idle = [key for key in chosen if key not in in_use]
    locks_control("What must stay", KEPT, labels, chosen, idle, "Anything may change")
