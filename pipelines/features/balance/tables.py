"""The tables of a tournament, and the map of its ranking under other readings."""

from collections.abc import Mapping, Sequence

from engine.rulebook.countries import own_effects
from engine.rules.countries import COUNTRY
from engine.rules.powers import POWERS
from engine.rules.seats import own_powers
from engine.words import capital
from pipelines.features.balance.readings import Alternative, names
from pipelines.features.balance.tournament import Tournament
from pipelines.render.charts.model import Heatmap, Tile
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.figures import number
from pipelines.stats.standings import Standings
from pipelines.stats.units import MINUTES, NOT_KNOWN, PER_GAME, ROUGH_SHARE, SHARE, Unit

Columns = Mapping[str, Mapping[str, Entry]]  # by label and country

SHARES = {
    "win_rate": "Share of the wins",
    "against_no_country": "One to one against no country",
    "draws": "Draws",
}
COUNTS = {
    "power_uses": "Uses a game",
    "launches": "Its launches",
    "steals": "Nukes stolen",
    "irradiated": "Cards lost to radiation",
}
ENDINGS = {
    "ended_by_radiation": "Radiation",
    "ended_by_nuke": "A nuke",
    "ended_by_war": "A war",
    "ended_by_battle": "A plain turn",
    "ended_by_other": "Other",
}


def by_country(title: str, caption: str, columns: Columns, stands_in: bool = False) -> Table:
    countries = next(iter(columns.values()))
    rows = [[Entry(COUNTRY.say(c)), *(each[c] for each in columns.values())] for c in countries]
    return Table(title, caption, labels("Country", *columns), rows, stands_in=stands_in)


def columns_of(played: Tournament, measures: Mapping[str, str], unit: Unit) -> Columns:
    return {
        label: {country: Entry.of(own[key], unit) for country, own in played.figures.items()}
        for key, label in measures.items()
    }


def matchup_table(standings: Standings) -> Table:
    def cell(country: str, enemy: str) -> Entry:
        return Entry.of(standings.matchup(country, enemy), SHARE) if enemy != country else Entry("")

    order = standings.win_rates
    columns = {COUNTRY.say(enemy): {c: cell(c, enemy) for c in order} for enemy in order}
    caption = "The row's share of the wins against the column."
    return by_country("Matchups", caption, columns, stands_in=True)


def ranking_table(played: Tournament) -> Table:
    def rank(country: str) -> Entry:
        place, ties = played.standings.rank(country), played.standings.tied_with(country)
        if ties:
            return Entry(f"{place}=", hint=f"Tied with {names(ties)}")
        return Entry(f"{place or NOT_KNOWN}")

    columns = {"Rank": {c: rank(c) for c in played.figures}, **columns_of(played, SHARES, SHARE)}
    return by_country("Countries", "= marks countries that can't be told apart.", columns)


def powers_table(played: Tournament) -> Table:
    def use(country: str) -> Entry:
        powers = own_powers(rules := played.variant.rules, country)
        if own_effects(rules, country) or any(POWERS[power].uses for power in powers):
            return Entry.of(played.figures[country]["uses_power"], SHARE)
        return Entry("at the deal" if powers else "it has none")

    uses = {"Games that use its power": {country: use(country) for country in played.figures}}
    columns = {**uses, **columns_of(played, COUNTS, PER_GAME)}
    return by_country("Powers and nukes", "Counts are for an average game.", columns)


def endings_table(played: Tournament) -> Table:
    every = played.figures.values()
    seen = {key: label for key, label in ENDINGS.items() if any(own[key].value for own in every)}
    length = columns_of(played, {"mean_minutes": "Average game"}, MINUTES)
    columns = {**length, **columns_of(played, seen, SHARE)}
    return by_country("What ends its games", "The final blow, whoever it fell on.", columns)


def flips_table(others: Sequence[Alternative]) -> Table:
    rows = [labels(each.label, capital("; ".join(each.flips)) or "Nothing") for each in others]
    return Table("What flips", "", labels("If instead", "What flips"), rows, prose=True)


def readings_map(usual: Standings, others: Sequence[Alternative]) -> Heatmap:
    def tile(country: str, of: Alternative) -> Tile:
        rate, mark = of.standings.win_rates[country], " *" if country in of.flipped else ""
        detail = f"{COUNTRY.say(country)}: {SHARE.with_interval(rate)}"
        return Tile(number(rate.value), ROUGH_SHARE.number(rate.value) + mark, detail)

    rows = [Alternative("These rules", usual, [], []), *others]
    tiles = [[tile(country, each) for country in usual.win_rates] for each in rows]
    caption = "Share of the wins, in %. * marks a country that crosses to the other side of even."
    across, down = list(map(COUNTRY.say, usual.win_rates)), [each.label for each in rows]
    title = "The ranking, played otherwise"
    return Heatmap(title, caption, "", "", across, down, tiles, 1 / usual.players)
