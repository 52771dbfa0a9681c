"""The tables of the balance lab and the patch."""

from engine.rules.countries import COUNTRY, NO_COUNTRY
from engine.rules.powers import POWERS
from engine.rules.seats import own_powers
from engine.words import capital
from pipelines.features.balance.lab import Lab
from pipelines.features.balance.sureness import Alternative, names
from pipelines.render.comparison import entry
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.comparison import Cell
from pipelines.stats.standings import Standings
from pipelines.stats.units import MINUTES, NOT_KNOWN, PER_GAME, SHARE

ENDINGS = {
    "radiation": "Radiation",
    "nuke": "A nuke",
    "war": "A war",
    "battle": "A plain turn",
    "other": "Other",
}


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
                    f"{standings.rank(country) or NOT_KNOWN}{'=' if ties else ''}",
                    hint=f"Tied with {names(ties)}" if ties else "",
                ),
                Entry.of(rate, SHARE),
                Entry.of(lab.against_nobody.matchup(country, NO_COUNTRY), SHARE),
                Entry.of(standings.draws(country), SHARE),
            ]
        )
    header = labels(
        "Country", "Rank", "Share of the wins", "One to one against no country", "Draws"
    )
    return Table("Countries", "= marks countries that can't be told apart.", header, rows)


def use_of_power(lab: Lab, country: str) -> Entry:
    powers = own_powers(lab.variant.rules, country)
    if any(POWERS[power].uses for power in powers):
        return Entry.of(lab.habits[country].uses_power, SHARE)
    return Entry("at the deal" if powers else "it has none")


def habits_table(lab: Lab) -> Table:
    counts = {"power_uses": "Uses a game", "launches": "Its launches", "steals": "Nukes stolen"}
    counts |= {"irradiated": "Cards lost to radiation"}
    rows = [
        [
            Entry(COUNTRY.say(country)),
            use_of_power(lab, country),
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


def flips_table(alternatives: list[Alternative]) -> Table:
    rows = [
        labels(each.label, capital("; ".join(each.flips)) or "Nothing") for each in alternatives
    ]
    return Table("What flips", "", labels("If instead", "What flips"), rows, prose=True)
