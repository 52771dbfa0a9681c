"""What a tournament found, in sentences."""

import math
from collections.abc import Sequence

from engine.rulebook.countries import power
from engine.rules.choices import STYLE
from engine.rules.countries import COUNTRY
from engine.rules.effects import title
from pipelines.features.balance.readings import Alternative, names
from pipelines.features.balance.tournament import Tournament
from pipelines.stats.decisions import is_unlearnt
from pipelines.stats.intervals import exact
from pipelines.stats.standings import Standings
from pipelines.stats.units import PER_GAME, ROUGH_SHARE, SHARE, span

MOSTLY = 0.5


def headline(standings: Standings) -> str:
    unended, drawn = standings.without_an_end().value, standings.draws().value
    if unended > MOSTLY:
        return f"{ROUGH_SHARE.say(unended)} of these games don't end, so a ranking says little."
    if drawn + unended <= MOSTLY:
        return on_ranking(standings)
    lead = f"{ROUGH_SHARE.say(drawn)} of these games are draws"
    lead += f" and {ROUGH_SHARE.say(unended)} don't end" if unended else ""
    if not standings.ranked:
        return f"{lead}, so there is no ranking."
    return f"{lead}, so the ranking is only of the rest. {on_ranking(standings)}"


def on_ranking(standings: Standings) -> str:
    strongest, weakest, rates = standings.strongest, standings.weakest, standings.win_rates
    if set(strongest) & set(weakest):
        return "No country is clearly the strongest or the weakest."
    say = ROUGH_SHARE.fit(*(rates[c] for c in strongest + weakest), baseline=rates[weakest[-1]]).say
    most, least = (span(say, (rates[c].value for c in side)) for side in (strongest, weakest))
    verdict = "The countries are well balanced. " if standings.is_balanced else ""
    even = (
        f", where {ROUGH_SHARE.say(1 / standings.players)} is even" if standings.players > 2 else ""
    )
    return (
        f"{verdict}{names(strongest)} {'is' if len(strongest) == 1 else 'are'} strongest, taking "
        f"{most} of the wins{even}. {names(weakest)} {'is' if len(weakest) == 1 else 'are'} "
        f"weakest, at {least}."
    )


def on_pairings(standings: Standings) -> str:
    if not standings.pairings:
        return "No pairing had a winner."
    if not (undecided := len(standings.undecided)):
        return on_the_most_lopsided(standings) or "No pairing is clearly uneven."
    pairings = math.comb(len(standings.countries), 2)
    return f"In {undecided} of the {pairings} pairings, neither side won a game. " + (
        on_the_most_lopsided(standings) or "None of the others is clearly uneven."
    )


def on_the_most_lopsided(standings: Standings) -> str:
    """Of those that are clearly uneven: one win in one game is 100% too."""
    for winner, loser in standings.pairings:
        if (share := standings.matchup(winner, loser)).excludes(0.5):
            return (
                f"The most lopsided pairing is {COUNTRY.say(winner)} against {COUNTRY.say(loser)}, "
                f"at {ROUGH_SHARE.fit(share, baseline=exact(0.5)).say(share.value)}."
            )
    return ""


def on_decisions(played: Tournament) -> str:
    """Compare's figure is of one table, so this one says what it is of."""
    verdict, is_new = played.edge.verdict(), is_unlearnt(played.variant.rules)
    if is_new and played.edge.share.is_finite and not played.edge.is_beaten:
        record = played.edge.describe("it")
        return f"The expert learnt its nukes under other rules. Over all lineups, {record}."
    return f"Over all lineups, {verdict[0].lower()}{verdict[1:]}"


def on_lost_decisions(before: Tournament, after: Tournament) -> list[str]:
    if not after.edge.is_less_than(before.edge):
        return []
    return [
        f"This change leaves little to decide: over all lineups, {after.edge.describe()}. "
        f"Before, it took {ROUGH_SHARE.say(before.edge.share.value)}."
    ]


def why(played: Tournament, country: str) -> str:
    uses = played.figures[country]["uses_power"].value
    used = f" That comes into play in {ROUGH_SHARE.say(uses)} of its games." if uses else ""
    used += "".join(
        f" {title(number, effect.name)} fires {PER_GAME.say(fired.value)} times a game."
        for number, effect in enumerate(played.variant.rules.effects, start=1)
        if effect.only == country and (fired := played.figures[country].get(f"fired_{number}"))
    )
    others = {each: own["irradiated"].value for each, own in played.figures.items()}
    lost = others.pop(country)
    return (
        f"{COUNTRY.say(country)} {power(played.variant.rules, country)}.{used} "
        f"Radiation costs it {PER_GAME.say(lost)} cards a game, and the others "
        f"{PER_GAME.say(sum(others.values()) / len(others))}."
    )


def method(played: Tournament) -> str:
    standings, unended = played.standings, played.standings.without_an_end().value
    return (
        f"{played.games:,} games for each pairing, seats rotated, everyone playing as "
        f"{STYLE.say(played.variant.rules.styles[0])}. Win rates are shares of the games that were "
        f"won; {SHARE.say(standings.draws().value)} were drawn"
        + (f" and {SHARE.say(unended)} had no end." if unended else ".")
    )


def on_readings(alternatives: Sequence[Alternative]) -> str:
    changed = sum(bool(each.flips) for each in alternatives)
    if not changed:
        return "The conclusions hold under every other reading and style."
    return (
        f"A conclusion flips under {changed} of the {len(alternatives)} other readings and styles."
    )
