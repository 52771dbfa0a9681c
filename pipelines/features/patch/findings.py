"""What a patch does, in sentences and a table."""

import math

from engine.words import count
from pipelines.features.patch.steps import Patch
from pipelines.render.table import Entry, Table, labels
from pipelines.search.space import LIMITS
from pipelines.stats.standings import (
    AVERAGE_WITHIN,
    AVERAGE_WITHIN_A_CROWD,
    PAIRING_WITHIN,
    Standings,
)
from pipelines.stats.units import SHARE


def target(players: int) -> str:
    if players > 2:
        within = f"{100 * AVERAGE_WITHIN_A_CROWD:.0f}"
        return f"every country within {within} points of even at a table of {players}"
    return (
        f"every country within {100 * AVERAGE_WITHIN:.0f} points of even, and no pairing beyond "
        f"{0.5 + PAIRING_WITHIN:.0%}"
    )


def patch_headline(patch: Patch) -> str:
    """Of the chosen step."""
    step = patch.chosen
    changes, spread = count(len(step.notes), "change"), spread_of(step.standings)
    if step.standings.is_balanced:
        if not step.notes:
            return f"No patch is needed: these rules have {spread}."
        return f"With {changes}, the countries are balanced: {spread}."
    if step is patch.best:
        return f"The target wasn't reached. The best found, with {changes}, has {spread}."
    return f"With {changes}, the countries fall short of the target: {spread}."


def averages_of(standings: Standings) -> str:
    rates = [rate.value for rate in standings.win_rates.values() if rate.is_finite] or [math.nan]
    return f"{SHARE.number(min(rates))}–{SHARE.say(max(rates))}"


def spread_of(standings: Standings) -> str:
    if not standings.pairings:
        return "no game that anyone wins"
    if (players := standings.players) > 2:
        even = SHARE.say(1 / players)
        return f"averages of {averages_of(standings)} at a table of {players}, where {even} is even"
    worst = standings.matchup(*standings.worst_pairing)
    return f"averages of {averages_of(standings)} and a worst pairing of {SHARE.say(worst.value)}"


def frontier_table(patch: Patch) -> Table:
    rows = [
        [
            Entry(str(len(step.notes))),
            Entry(averages_of(step.standings), strong=True),
            Entry.of(step.standings.matchup(*step.standings.worst_pairing), SHARE, strong=True),
            Entry("; ".join(step.notes) or "The rules as they are"),
        ]
        for step in patch.steps
    ]
    caption = (
        f"The target is {target(patch.best.standings.players)}. A change must be easy to play: "
        f"{LIMITS}. Each row was measured on {patch.games:,} or more fresh games for each pairing."
    )
    header = labels("Changes", "Averages", "Worst pairing", "Patch notes")
    return Table("The best patches, by length", caption, header, rows, prose=True)
