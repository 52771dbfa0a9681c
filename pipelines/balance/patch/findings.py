"""What a patch does, in sentences."""

import math

from engine.words import count
from pipelines.analysis.units import SHARE
from pipelines.balance.patch.steps import Patch
from pipelines.balance.standings import AVERAGE_WITHIN, PAIRING_WITHIN, Standings

TARGET = (
    f"every country within {100 * AVERAGE_WITHIN:.0f} points of even, and no pairing beyond "
    f"{0.5 + PAIRING_WITHIN:.0%}"
)


def patch_headline(patch: Patch) -> str:
    """Of the chosen step."""
    step, players = patch.chosen, patch.chosen.variant.rules.players
    if players == 2:
        return on_two_players(patch)
    if step.at_its_table is None:
        larger = "its extra cards can't always be dealt"
    else:
        verdict = "balanced" if step.at_its_table.is_balanced else "not balanced"
        larger = (
            f"the countries are {verdict}, with {spread_of(step.at_its_table)}, where "
            f"{SHARE.say(1 / players)} is an even average"
        )
    return (
        f"At your table of {players}, {larger}. The patch is sought and judged in two-player "
        f"games. There: {on_two_players(patch)}"
    )


def on_two_players(patch: Patch) -> str:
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
    worst = standings.matchup(*standings.worst_pairing)
    return f"averages of {averages_of(standings)} and a worst pairing of {SHARE.say(worst.value)}"
