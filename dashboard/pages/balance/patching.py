"""Searching for a patch, and reading it."""

from collections.abc import Callable

from dashboard.balancing import patch_key, patch_of, usable_locks
from dashboard.pages.balance.shared import show_the_change, take_away
from dashboard.state.params import LOCKS, PATCHES
from dashboard.widgets import display
from dashboard.widgets.controls import action, dropdown, pick
from dashboard.widgets.downloads import made_from
from dashboard.widgets.jobs import working
from dashboard.widgets.locks import locks_control
from engine import Rules
from engine.reading.spelling import items
from engine.words import count
from pipelines.features.balance.lab import Lab
from pipelines.features.patch.findings import frontier_table, patch_headline, target
from pipelines.features.patch.steps import Patch
from pipelines.render import markup
from pipelines.search.space import LIMITS, levers, locked_by


def section(lab: Lab, colour: int) -> None:
    """A patch is asked for by its key, so that changing the rules doesn't start a new search."""
    lock_control(lab.variant.rules)
    key = patch_key(lab.variant)

    def choose_length(length: int | None) -> None:
        PATCHES.set({**PATCHES.value, key: length})

    def stop() -> None:
        PATCHES.set({other: length for other, length in PATCHES.value.items() if other != key})

    with working("Searching for a patch", stop):
        patch = patch_of(lab.variant)
    if patch:
        show_patch(patch, choose_length, colour)
        return
    aim = target(lab.standings.players)
    display.lead(f"Warlab can search for a few small changes that put {aim}.")
    action("Find a patch", "healing", choose_length, None, type="primary")
    display.note(
        f"It takes a minute or two, never takes a power away, and is easy to play: {LIMITS}."
    )


def lock_control(rules: Rules) -> None:
    usable = usable_locks(rules)
    locked, idle = (
        locked_by(usable, rules),
        [key for key in items(LOCKS.value) if key not in usable],
    )
    labels = {lever.key: lever.label for lever in levers(rules)}
    chosen = [lever.key for lever in levers(rules) if lever in locked] + idle
    label = "Settings that the patch must leave"
    locks_control(label, LOCKS, labels, chosen, idle, "Nothing is locked")


def show_patch(patch: Patch, choose_length: Callable[[int], None], colour: int) -> None:
    start, step = patch.steps[0], patch.chosen
    display.lead(patch_headline(patch))
    if step.notes:
        lengths = {
            n: count(n, "change") + (" (recommended)" if each is patch.best else "")
            for n, each in reversed(patch.by_length.items())
            if n
        }
        pick(dropdown, "Patch", PATCHES.key, lengths, len(step.notes), choose_length, width=280)
        display.show(markup.heading("Patch notes") + markup.listing(step.notes))
        before, after = start.standings, step.standings
        take_away(start.variant, step.variant, before, after)
        made = made_from("the games that confirmed the patch", start.variant, step.variant)
        show_the_change(before, after, colour, made)
    display.table(frontier_table(patch), titled=True)
