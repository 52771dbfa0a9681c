"""Searching for a patch, and reading it."""

import streamlit as st

from dashboard.results import patch_key, patches_made, remembered
from dashboard.state import params
from dashboard.state.params import LOCKS, SEED
from dashboard.views.balance.shared import before_and_after, take_away
from dashboard.widgets import display
from dashboard.widgets.controls import action, bound, several
from dashboard.widgets.jobs import working
from engine import InputError, Rules
from engine.dials import Dial
from engine.spelling import items
from engine.words import count
from pipelines.balance.lab import Lab
from pipelines.charts import balance as charts
from pipelines.reports import markup
from pipelines.search.levers import levers, locked_by
from pipelines.search.patch import Patch, find_patch

# The key of the patch that was asked for, so that changing the rules doesn't start a new search.
WANTED = params.text("patch")


def section(lab: Lab, colour: int) -> None:
    variant, locked = lab.variant, lock_control(lab.variant.rules)
    key, made = patch_key(variant), patches_made()
    if key not in made and WANTED.value != key:
        display.lead(f"Warlab can search for a few small changes that put {charts.TARGET}.")
        action("Find a patch", "healing", WANTED.set, key, type="primary")
        display.note("It takes a minute or two, and never takes a country's power away.")
        return
    with working("Searching for a patch", lambda: WANTED.set("")) as progress:
        made[key] = made.get(key) or remembered(
            ("patch", key, variant),
            lambda: find_patch(variant, locked, SEED.value, progress=progress),
        )
    WANTED.set(key)
    show_patch(made[key], key, colour)


def lock_control(rules: Rules) -> frozenset[Dial]:
    try:
        locked = locked_by(items(LOCKS.value), rules)
    except InputError as error:
        display.notice(f"The link's locks were dropped. {error}")
        LOCKS.set("")
        locked = frozenset()
    labels = {lever.key: lever.label for lever in levers(rules)}
    chosen = [lever.key for lever in levers(rules) if lever in locked]

    def lock(keys: list[str]) -> None:
        LOCKS.set(",".join(key for key in labels if key in keys))

    options = {
        "options": list(labels),
        "format_func": labels.get,
        "placeholder": "Nothing is locked",
    }
    bound(several, "Settings that the patch must leave", LOCKS.key, chosen, lock, **options)
    return locked


def show_patch(patch: Patch, key: str, colour: int) -> None:
    display.lead(charts.patch_headline(patch))
    steps = {len(step.notes): step for step in reversed(patch.steps[1:])}
    length = st.selectbox(
        "Patch", steps, key=f"length-{key}", format_func=lambda n: count(n, "change"), width=200
    )
    if length:
        step = steps[length]
        display.show(markup.heading("Patch notes") + markup.listing(step.notes))
        take_away(step.variant)
        before_and_after(patch.steps[0].standings, step.standings, colour)
    display.table(charts.frontier_table(patch), titled=True)
