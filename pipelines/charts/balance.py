"""The charts and tables of the balance lab."""

import math
from collections.abc import Mapping

from engine.countries import COUNTRIES, COUNTRY, NO_COUNTRY
from engine.powers import POWERS
from engine.words import capital, count
from pipelines.analysis.comparison import Cell
from pipelines.analysis.figures import number
from pipelines.analysis.units import MINUTES, NOT_KNOWN, PER_GAME, ROUGH_SHARE, SHARE
from pipelines.balance.lab import Lab
from pipelines.balance.standings import AVERAGE_WITHIN, PAIRING_WITHIN, Standings
from pipelines.balance.sureness import Alternative, names
from pipelines.charts.model import Axis, Heatmap, Ranking, Series, Tile
from pipelines.charts.tables import entry
from pipelines.search.patch import Patch
from pipelines.tables import Entry, Table, labels

BEFORE = 4  # the palette's grey
ENDINGS = {
    "radiation": "Radiation",
    "nuke": "A nuke",
    "war": "A war",
    "battle": "A plain turn",
    "other": "Other",
}
TARGET = (
    f"every country within {100 * AVERAGE_WITHIN:.0f} points of even, and no pairing beyond "
    f"{0.5 + PAIRING_WITHIN:.0%}"
)


def ranking(standings: Standings, colour: int = 0, before: Standings | None = None) -> Ranking:
    order = list((before or standings).win_rates)

    def series(name: str, shade: int, of: Standings) -> Series:
        return Series(name, shade, list(map(COUNTRY.say, order)), [of.win_rates[c] for c in order])

    shade = 0 if before and colour == BEFORE else colour
    after = series("After" if before else "Win rate", shade, standings)
    return Ranking(
        "Before and after" if before else "The ranking",
        "Each country's share of the wins, with its 95% interval. The dotted line is even.",
        Axis("Share of the wins", SHARE),
        [series("Before", BEFORE, before), after] if before else [after],
        1 / standings.players,
    )


def matchups(
    standings: Standings, title: str = "Matchups", ordered_as: Standings | None = None
) -> Heatmap:
    order = list((ordered_as or standings).win_rates)
    shown = list(map(COUNTRY.say, order))
    tiles = [[matchup_tile(standings, country, enemy) for enemy in order] for country in order]
    caption = "The row's share of wins against the column, in %. ≈ marks a statistical tie."
    return Heatmap(title, caption, "", "", shown, shown, tiles, centre=0.5)


def matchup_tile(standings: Standings, country: str, enemy: str) -> Tile:
    if country == enemy:
        return Tile(None, "", "")
    share = standings.matchup(country, enemy)
    result = SHARE.with_interval(share) if share.is_finite else "neither won a game"
    detail = (
        f"{COUNTRY.say(country)} against {COUNTRY.say(enemy)}: {result}, "
        f"draws {SHARE.say(standings.draws(country, enemy).value)}"
    )
    is_a_tie = share.is_finite and not share.excludes(0.5)
    return Tile(number(share.value), "≈" * is_a_tie + ROUGH_SHARE.number(share.value), detail)


def matchup_table(standings: Standings) -> Table:
    order = list(standings.win_rates)
    rows = [
        [Entry(COUNTRY.say(country))]
        + [
            Entry.of(standings.matchup(country, e), SHARE) if e != country else Entry("")
            for e in order
        ]
        for country in order
    ]
    caption = "The row's share of the wins against the column."
    return Table("Matchups", caption, labels("Country", *map(COUNTRY.say, order)), rows)


def ranking_table(lab: Lab) -> Table:
    standings = lab.standings
    rows = []
    for country, rate in standings.win_rates.items():
        ties = standings.tied_with(country)
        rows.append(
            [
                Entry(COUNTRY.say(country)),
                Entry(
                    f"{standings.rank(country) or NOT_KNOWN}{'=' * bool(ties)}",
                    hint=f"Tied with {names(ties)}" * bool(ties),
                ),
                Entry.of(rate, SHARE),
                Entry.of(lab.against_nobody.matchup(country, NO_COUNTRY), SHARE),
                Entry.of(standings.draws(country), SHARE),
            ]
        )
    header = labels("Country", "Rank", "Wins", "One to one against no country", "Draws")
    return Table("Countries", "= marks countries that can't be told apart.", header, rows)


def is_dealt_its_power(country: str) -> bool:
    return not any(POWERS[power].uses for power in COUNTRIES[country].powers)


def habits_table(lab: Lab) -> Table:
    counts = {"power_uses": "Uses a game", "launches": "Launches", "steals": "Nukes stolen"}
    counts |= {"irradiated": "Cards lost to radiation"}
    rows = [
        [
            Entry(COUNTRY.say(country)),
            Entry("at the deal")
            if is_dealt_its_power(country)
            else Entry.of(habits.uses_power, SHARE),
            *(Entry.of(habits.averages[name], PER_GAME) for name in counts),
        ]
        for country in lab.standings.win_rates
        for habits in [lab.habits[country]]
    ]
    header = labels("Country", "Games that use its power", *counts.values())
    return Table("Powers and nukes", "Counts are for an average game.", header, rows)


def endings_table(lab: Lab) -> Table:
    seen = [b for b in ENDINGS if any(each.endings[b].value for each in lab.habits.values())]
    rows = [
        [
            Entry(COUNTRY.say(country)),
            Entry.of(lab.habits[country].averages["minutes"], MINUTES),
            *(Entry.of(lab.habits[country].endings[blow], SHARE) for blow in seen),
        ]
        for country in lab.standings.win_rates
    ]
    header = labels("Country", "Average game", *(ENDINGS[blow] for blow in seen))
    return Table("What ends its games", "The final blow, whoever it fell on.", header, rows)


def before_and_after(before: Standings, after: Standings) -> Table:
    rows = []
    for country, was in before.win_rates.items():
        now = after.win_rates[country]
        rounding = SHARE.fit(now, baseline=was)
        figures = Entry.rounded(was, rounding), entry(Cell(rounding, now, was))
        rows.append([Entry(COUNTRY.say(country)), *figures])
    return Table("Before and after", "", labels("Country", "Before", "After"), rows)


def sureness_map(usual: Standings, alternatives: list[Alternative]) -> Heatmap:
    order = list(usual.win_rates)
    rows: Mapping[str, tuple[Standings, list[str]]] = {"These rules": (usual, [])} | {
        each.label: (each.standings, each.flipped) for each in alternatives
    }
    tiles = [
        [
            Tile(
                number((rate := standings.win_rates[country]).value),
                ROUGH_SHARE.number(rate.value) + " *" * (country in flipped),
                f"{COUNTRY.say(country)}: {SHARE.with_interval(rate)}",
            )
            for country in order
        ]
        for standings, flipped in rows.values()
    ]
    caption = "Share of the wins, in %. * marks a country that crosses to the other side of even."
    columns, even = list(map(COUNTRY.say, order)), 1 / usual.players
    return Heatmap(
        "The ranking, played otherwise", caption, "", "", columns, list(rows), tiles, even
    )


def flips_table(alternatives: list[Alternative]) -> Table:
    rows = [
        labels(each.label, capital("; ".join(each.flips)) or "Nothing") for each in alternatives
    ]
    return Table("What flips", "", labels("If instead", "What flips"), rows, prose=True)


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
        f"The target is {TARGET}. Each row was measured on {patch.games:,} or more fresh "
        "two-player games for each pairing."
    )
    header = labels("Changes", "Averages", "Worst pairing", "Patch notes")
    return Table("The best patch of each length", caption, header, rows, prose=True)
