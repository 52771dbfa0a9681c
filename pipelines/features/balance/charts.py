"""The charts and tables of the balance lab."""

from collections.abc import Mapping
from dataclasses import replace

from engine.rules.countries import COUNTRY
from pipelines.features.balance.sureness import Alternative
from pipelines.render.charts.model import Axis, Heatmap, Ranking, Series, Tile
from pipelines.stats.figures import number
from pipelines.stats.standings import Standings
from pipelines.stats.units import ROUGH_SHARE, SHARE

BEFORE = 4  # a place in the palette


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


def matchups_before_and_after(before: Standings, after: Standings) -> list[Heatmap]:
    """In one order, and on one scale of colour."""
    both = [matchups(before, "Matchups before"), matchups(after, "Matchups after", before)]
    reach = max(each.limits[1] for each in both) - 0.5
    return [replace(each, least_reach=reach) for each in both]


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
    return Tile(
        number(share.value), ("≈" if is_a_tie else "") + ROUGH_SHARE.number(share.value), detail
    )


def sureness_map(usual: Standings, alternatives: list[Alternative]) -> Heatmap:
    order = list(usual.win_rates)
    rows: Mapping[str, tuple[Standings, list[str]]] = {"These rules": (usual, [])} | {
        each.label: (each.standings, each.flipped) for each in alternatives
    }
    tiles = [
        [
            Tile(
                number((rate := standings.win_rates[country]).value),
                ROUGH_SHARE.number(rate.value) + (" *" if country in flipped else ""),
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
