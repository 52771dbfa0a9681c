"""The set-up table: what to lay out for each number of players."""

from collections.abc import Callable, Sequence

from engine import Rules, RulesError
from engine.rulebook.countries import working_powers
from engine.rulebook.tables import Tables
from engine.rules.cards import deck
from engine.rules.catalogue import Group
from engine.rules.countries import COUNTRY, NO_COUNTRY
from engine.rules.deals import shares
from engine.rules.powers import FOR_ANY_COUNTRY, POWERS
from engine.rules.settings import SETTINGS
from pipelines.render.table import Table, labels
from pipelines.stats.units import NOT_KNOWN

Row = Callable[[Rules], object]
# Rows of their own say these, or the rules do by seat.
SAID_ELSEWHERE = {"players", "decks", "jokers", "nukes", "radiation_below"}
SAID_ELSEWHERE |= {
    "names",
    "countries",
    "styles",
    "choosing",
    "give_up_after",
    "new_countries",
    "effects",
}
SAID_ELSEWHERE |= set(FOR_ANY_COUNTRY)


def set_up_table(tables: Tables, countries: Sequence[str]) -> Table:
    rows = the_deal(tables) | extra_cards(tables, countries) | the_nukes(tables)
    rows |= extras("extra_nukes", tables, countries) | other_differences(tables)
    from_the_deck = "A country's extra cards come from the deck, which leaves fewer for each."
    return Table(
        "Set-up",
        from_the_deck if POWERS["extra_cards"].label in rows else "",
        labels("Players", *map(str, tables)),
        [labels(label, *(str(row(at)) for at in tables.values())) for label, row in rows.items()],
    )


def the_deal(tables: Tables) -> dict[str, Row]:
    rows: dict[str, Row] = {"Decks, without jokers": lambda rules: rules.decks}
    if any(rules.jokers for rules in tables.values()):
        rows["Jokers to add"] = lambda rules: rules.jokers
    return rows | {
        "Cards in the deck": lambda rules: len(deck(rules)),
        "Cards each": cards_each,
        "Left over": lambda rules: len(deck(rules)) - sum(shares(rules)),
    }


def held(power: str, rules: Rules, countries: Sequence[str]) -> dict[str, int]:
    """By country, as its card has it."""
    amounts = {c: working_powers(rules, c).get(power, 0) for c in countries if rules.mad}
    return {country: amount for country, amount in amounts.items() if amount}


def extras(power: str, tables: Tables, countries: Sequence[str]) -> dict[str, Row]:
    def row(rules: Rules) -> str:
        amounts = held(power, rules, countries).items()
        return ", ".join(f"{COUNTRY.say(country)} {n}" for country, n in amounts) or NOT_KNOWN

    is_held = any(held(power, rules, countries) for rules in tables.values())
    return {POWERS[power].label: row} if is_held else {}


def extra_cards(tables: Tables, countries: Sequence[str]) -> dict[str, Row]:
    """Where only one country has any, the deal is worked out."""
    favoured = {c for rules in tables.values() for c in held("extra_cards", rules, countries)}
    if len(favoured) != 1 or any(len(set(shares(rules))) > 1 for rules in tables.values()):
        return extras("extra_cards", tables, countries)
    (country,) = favoured
    label = f"With {COUNTRY.say(country)}: its cards, and each enemy's"
    return {label: lambda rules: cards_with(rules, country)}


def cards_each(rules: Rules) -> str:
    dealt = shares(rules)
    return ", ".join(map(str, dealt if len(set(dealt)) > 1 else dealt[:1]))


def cards_with(rules: Rules, country: str) -> str:
    try:
        own, other, *_ = shares(alone(rules, country))
    except RulesError:
        return NOT_KNOWN
    return f"{own} and {other}"


def alone(rules: Rules, country: str) -> Rules:
    """With the country in seat 1, and no other at the table."""
    return rules.change(countries=[country, *[NO_COUNTRY] * (rules.players - 1)])


def the_nukes(tables: Tables) -> dict[str, Row]:
    def safe_level(rules: Rules) -> object:
        return rules.radiation_below if rules.mad and rules.radiation != "off" else NOT_KNOWN

    rows: dict[str, Row] = {
        "Nukes each": lambda rules: rules.nukes if rules.mad else NOT_KNOWN,
        "Safe level": safe_level,
    }
    return {k: row for k, row in rows.items() if set(map(row, tables.values())) != {NOT_KNOWN}}


def other_differences(tables: Tables) -> dict[str, Row]:
    def said(key: str) -> Row:
        return lambda rules: SETTINGS[key].say(getattr(rules, key))

    has_nukes = any(rules.mad for rules in tables.values())
    return {
        setting.label: said(key)
        for key, setting in SETTINGS.items()
        if key not in SAID_ELSEWHERE
        and (has_nukes or setting.group not in (Group.NUKES, Group.POWERS))
        and len({getattr(rules, key) for rules in tables.values()}) > 1
    }
