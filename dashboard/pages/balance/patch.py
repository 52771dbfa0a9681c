"""Searching for a patch, and reading it."""

import streamlit as st

from dashboard.balancing import patch_key, patch_of
from dashboard.pages.balance import ranking
from dashboard.pages.balance.actions import say_again, take_away
from dashboard.state.params import PATCHES
from dashboard.streamlit_internals import Container
from dashboard.widgets import display
from dashboard.widgets.controls import action, dropdown, pick
from dashboard.widgets.downloads import made_from
from dashboard.widgets.explanation import offer_to_explain
from dashboard.widgets.jobs import working
from engine import Variant
from engine.words import count
from pipelines.search.space import LIMITS
from pipelines.stats.standings import balanced_means, most_moved


def show(variant: Variant, colour: int, detail: Container) -> None:
    """A patch is asked for by its key, so that changing the rules doesn't start a new search."""
    key, players = patch_key(variant), variant.rules.players

    def ask(changes: int | None) -> None:
        PATCHES.set({**PATCHES.value, key: changes})

    def stop() -> None:
        PATCHES.set({other: changes for other, changes in PATCHES.value.items() if other != key})

    with detail, working("Searching for a patch", stop):
        found = patch_of(variant)
    if not found:
        with detail:
            action("Find a patch", "healing", ask, None, type="primary")
            display.note(
                f"The aim is {balanced_means(players)}. A patch never takes a power away, and is "
                f"easy to play: {LIMITS}."
            )
        if now := ranking.lead_with(variant):
            with detail:
                display.blocks(now.ranking(colour), ranking.made_in(variant))
        return
    display.answer("Patch", *found.answer())
    with detail:
        say_again(" ".join(found.answer()))
        if found.changes:
            lineup = most_moved(found.before, found.standings)
            take_away(variant, found.variant, (players,), lineup)
        if len(lengths := {n: count(n, "change") for n in sorted(found.patches)[::-1]}) > 1:
            lengths[max(lengths)] += (
                " (recommended)" if found.choose(None).is_balanced else " (nearest)"
            )
            pick(
                dropdown, "Length of the patch", PATCHES.key, lengths, found.changes, ask, width=280
            )
        made = made_from("the games that confirmed the patch", variant, found.variant)
        explanation = st.container()
        display.blocks(found.details(colour), made)
    if found.changes:
        with explanation:
            offer_to_explain((key, found.variant), found.explain)
