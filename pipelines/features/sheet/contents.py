"""What a rule sheet says."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from engine import Rules, RulesError, Variant
from engine.rulebook import order_of_play
from engine.rulebook.changes import changes_since
from engine.rulebook.countries import (
    countries_in_play,
    each_power,
    fine_print,
    played_by,
    working_powers,
)
from engine.rulebook.order_of_play import Stage
from engine.rulebook.tables import (
    Clause,
    Tables,
    broken_set_ups,
    clauses,
    players_in_words,
    tables_of,
)
from engine.rules.choices import PRESET
from engine.rules.countries import COUNTRY
from engine.rules.powers import POWERS
from engine.rules.seats import countries_of
from engine.words import capital
from pipelines.features.sheet import changes as figures
from pipelines.features.sheet.revision import Revision
from pipelines.features.sheet.set_up import alone, set_up_table
from pipelines.render.table import Table


@dataclass(frozen=True)
class Part:
    title: str
    steps: list[Stage]
    is_numbered: bool = False


@dataclass(frozen=True)
class Ticks:
    label: str
    boxes: int
    only: str = ""  # as for a clause


@dataclass(frozen=True)
class CountryCard:
    name: str
    played_by: str
    power: list[Clause]
    fine_print: list[Clause]
    ticks: list[Ticks]


@dataclass(frozen=True)
class Changes:
    title: str
    rules: list[Clause]
    tables: list[Table]
    method: str
    meanings: list[tuple[str, str]]


@dataclass(frozen=True)
class RuleSheet:
    title: str
    subtitle: str
    set_up: Table
    parts: list[Part]
    cards: list[CountryCard]
    changes: Changes | None


def rule_sheet(
    variant: Variant, changes: Changes | None = None, only: Sequence[int] = ()
) -> RuleSheet:
    tables = tables_of(variant, only)
    based_on = f", based on {PRESET.say(variant.base)}" if variant.is_named else ""
    with_countries = {size: rules for size, rules in tables.items() if rules.mad}
    countries = list(
        dict.fromkeys(c for rules in tables.values() for c in countries_in_play(variant, rules))
    )
    set_up = set_up_table(tables, countries)
    return RuleSheet(
        variant.name,
        f"Rules for {players_in_words(tables)}{based_on}",
        replace(set_up, caption=" ".join([*broken_set_ups(variant), set_up.caption]).strip()),
        [
            Part("Before the game", order_of_play.before_the_game(tables, bool(countries))),
            Part("Each turn", order_of_play.each_turn(tables, bool(countries)), is_numbered=True),
            Part("The end", order_of_play.the_end(tables)),
        ],
        [country_card(variant, with_countries, country) for country in countries],
        changes,
    )


def country_card(variant: Variant, tables: Tables, country: str) -> CountryCard:
    def power(rules: Rules) -> list[str]:
        is_there = country in countries_of(rules)
        said = each_power(rules, country) if is_there else ["isn't played"]
        return [f"{capital(each)}." for each in said]

    return CountryCard(
        COUNTRY.say(country),
        played_by(variant.rules, country),
        clauses(tables, power),
        clauses(tables, partial(how_to_play, country)),
        list(ticks(tables, country)),
    )


def how_to_play(country: str, rules: Rules) -> Iterator[str]:
    for key in working_powers(rules, country):
        yield from fine_print(rules, key)
    try:
        if country in countries_of(rules):
            alone(rules, country)
    except RulesError as error:
        yield f"It can't be played. {error.problem}"


def ticks(tables: Tables, country: str) -> Iterator[Ticks]:
    """A box for each use that runs out. Negations are counted against each enemy."""
    for key in (key for key, each in POWERS.items() if each.left):
        sizes: dict[int, list[int]] = {}
        for size, rules in tables.items():
            if uses := working_powers(rules, country).get(key):
                sizes.setdefault(uses, []).append(size)
        for uses, at in sizes.items():
            only = players_in_words(at) if len(at) < len(tables) else ""
            enemies = [f"Launches cancelled, enemy {n}" for n in range(1, max(at))]
            rows = enemies if key == "negations" else [capital(POWERS[key].uses)]
            yield from (Ticks(label, uses, only) for label in rows)


def what_changed(old: Variant, new: Variant, revision: Revision) -> Changes:
    return Changes(
        f"What changed since {old.name}",
        changes_since(old, new, list(revision.after))
        or [Clause("Nothing: the rules are the same.")],
        figures.revision_tables(revision),
        " ".join(figures.method(revision)),
        figures.meanings(revision),
    )
