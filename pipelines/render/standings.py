"""The countries' standings as charts and tables, alone or before and after a change."""

import math
from dataclasses import replace

from engine.rules.countries import COUNTRY
from pipelines.render.charts.model import Axis, Heatmap, Ranking, Series, Tile
from pipelines.render.comparison import entry
from pipelines.render.document import Pair
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.comparison import Cell
from pipelines.stats.figures import number
from pipelines.stats.standings import Standings
from pipelines.stats.units import ROUGH_SHARE, SHARE

BEFORE = 4  # a place in the palette


def averages_of(standings: Standings) -> str:
    """`48.9–51.2%`."""
    rates = [rate.value for rate in standings.win_rates.values() if rate.is_finite] or [math.nan]
    return f"{SHARE.number(min(rates))}–{SHARE.say(max(rates))}"


def on_the_change(before: Standings, after: Standings) -> str:
    verdict = ", and are balanced" if after.is_balanced else ""
    return (
        f"Over all lineups, the countries took {averages_of(before)} of the wins before. "
        f"They now take {averages_of(after)}{verdict}."
    )


def ranking_chart(standings: Standings, colour: int = 0) -> Ranking:
    return win_rates_chart("The ranking", ("Win rate", colour, standings))


def change_chart(before: Standings, after: Standings, colours: tuple[int, int]) -> Ranking:
    was, now = colours
    return win_rates_chart("Before and after", ("Before", was, before), ("After", now, after))


def win_rates_chart(title: str, *shown: tuple[str, int, Standings]) -> Ranking:
    """Each has a name and a colour. The countries are in the order of the first."""
    first = shown[0][2]
    names = list(map(COUNTRY.say, first.win_rates))
    series = [
        Series(name, colour, names, [of.win_rates[country] for country in first.win_rates])
        for name, colour, of in shown
    ]
    caption = "Each country's share of the wins, with its 95% interval. The dotted line is even."
    return Ranking(title, caption, Axis("Share of the wins", SHARE), series, 1 / first.players)


def matchups_chart(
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
    sign = "≈" if share.is_finite and not share.excludes(0.5) else ""
    return Tile(number(share.value), sign + ROUGH_SHARE.number(share.value), detail)


def change_table(before: Standings, after: Standings) -> Table:
    rows = []
    for country, was in before.win_rates.items():
        now = after.win_rates[country]
        rounding = SHARE.fit(now, baseline=was)
        figures = Entry.rounded(was, rounding), entry(Cell(rounding, now, was))
        rows.append([Entry(COUNTRY.say(country)), *figures])
    return Table("Share of the wins", "", labels("Country", "Before", "After"), rows)


def before_and_after(before: Standings, after: Standings, colour: int = 0) -> Pair:
    """The matchups are in one order, and on one scale of colour."""
    maps = (
        matchups_chart(before, "Matchups before"),
        matchups_chart(after, "Matchups after", before),
    )
    reach = max(each.limits[1] for each in maps) - 0.5
    alike = (replace(each, least_reach=reach) for each in maps)
    chart = change_chart(before, after, (BEFORE, 0 if colour == BEFORE else colour))
    return Pair([chart, change_table(before, after), *alike])
