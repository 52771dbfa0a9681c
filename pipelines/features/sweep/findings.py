"""What sweeps found, in sentences."""

import math

from engine import Rules
from engine.rules.cards import card_name
from engine.words import capital
from pipelines.features.sweep.influence import Influence
from pipelines.features.sweep.sweep import GridPoint, Sweep
from pipelines.stats import comparison
from pipelines.stats.intervals import UNKNOWN, Estimate
from pipelines.stats.measures import Measure
from pipelines.stats.names import player_name
from pipelines.stats.pairing import PairedRuns
from pipelines.stats.units import ROUGH_SHARE

MOST_ROWS = 8


def estimate_in(cell: GridPoint, measure: Measure) -> Estimate:
    return measure.of(cell.run) if cell.run else UNKNOWN


def sweep_headline(sweep: Sweep, measure: Measure) -> str:
    known = [cell for cell in sweep.cells if not math.isnan(estimate_in(cell, measure).value)]
    if not known:
        return f"None of these settings gives a figure for “{measure.label}”."
    least, *_, most = sorted(2 * known, key=lambda cell: estimate_in(cell, measure).value)
    low, high = estimate_in(least, measure), estimate_in(most, measure)
    if not low.differs_from(high):
        return f"{measure.label}: {measure.unit.say(low.value)}, with no difference beyond noise."
    say = measure.unit.fit(high, baseline=low).say
    return (
        f"{measure.label}: from {say(low.value)} with {sweep.describe(least)}, to "
        f"{say(high.value)} with {sweep.describe(most)}."
    )


def impossible_cells(sweep: Sweep) -> list[str]:
    """Each reason once."""
    reasons: dict[str, list[GridPoint]] = {}
    for cell in sweep.cells:
        if not cell.run:
            reasons.setdefault(cell.problem, []).append(cell)
    return [
        f"{capital(sweep.describe(first))}{f' (and {len(more)} more)' if more else ''}: {reason}"
        for reason, (first, *more) in reasons.items()
    ]


def greatest_changes(influence: Influence, measure: Measure) -> dict[str, comparison.Cell]:
    """Each against the rules as they are, and all rounded alike."""
    before, ranked = measure.of(influence.usual), influence.ranked(measure)[:MOST_ROWS]
    after = {label: measure.of(influence.changed[label]) for label, _ in ranked}
    rounding = measure.unit.fit(*after.values(), baseline=before, real=list(after.values()))

    def cell(label: str) -> comparison.Cell:
        shared = PairedRuns(influence.changed[label], influence.usual).correlation(measure.key)
        return comparison.Cell(rounding, after[label], before, correlation=shared, is_real=True)

    return {label: cell(label) for label in after}


def influence_headline(influence: Influence, measure: Measure) -> str:
    changes, tried = greatest_changes(influence, measure), len(influence.changed)
    if not changes:
        return f"None of {tried} single changes moves “{measure.label}” by a measurable amount."
    (label, cell), *_ = changes.items()
    return (
        f"Of {tried} single changes, “{label}” moves “{measure.label}” most: "
        f"{cell.change}, from {cell.rounding.say(measure.of(influence.usual).value)}."
    )


def top_cards_name(rules: Rules) -> str:
    return f"{card_name(rules.highest)}s" + (" and jokers" if rules.jokers else "")


def deal_headline(rules: Rules, chances: dict[int, Estimate]) -> str:
    first = player_name(rules, 1)
    if len(chances) < 2:
        return f"{first} always gets as many {top_cards_name(rules)}, so only the shuffle matters."
    fewest, most = min(chances), max(chances)
    return (
        f"{first} wins {ROUGH_SHARE.say(chances[fewest].value)} of games with {fewest} of the "
        f"{top_cards_name(rules)}, and {ROUGH_SHARE.say(chances[most].value)} with {most}."
    )
