"""Rules with a name, and the preset that they started from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from itertools import count as count_from
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from engine.errors import InputError, RulesError
from engine.reading.rules_file import RulesFile, parse_rules_file, read_rules_file, rules_file_text
from engine.reading.spelling import one_line
from engine.reading.text_files import decode
from engine.rules.cards import deck
from engine.rules.choices import PRESET
from engine.rules.countries import COUNTRY, NO_COUNTRY
from engine.rules.earlier import UNSAID, as_written, has_nukes, with_the_unsaid
from engine.rules.effects import EFFECTS, in_force
from engine.rules.presets import named_game, preset_key
from engine.rules.rules import Rules, rules_in
from engine.rules.set_ups import (
    WITH_PLAYERS,
    SetUps,
    changes_from_preset,
    read_set_ups,
    values_after,
    values_in,
)
from engine.rules.settings import SETTINGS
from engine.words import count, quoted

LONGEST_NAME = 300
DECK_SIZE = {"lowest", "highest", "suits", "decks", "jokers", "missing"}


@dataclass(frozen=True)
class Variant:
    """What a rules file holds. `rules` are those in force, with the set-up for their table."""

    name: str
    base: str
    rules: Rules
    with_players: SetUps = field(default_factory=SetUps)

    def __post_init__(self) -> None:
        object.__setattr__(self, "base", preset_key(self.base))
        given: Mapping[int, Mapping[str, Any]] = self.with_players
        if not isinstance(given, SetUps):  # plain tables, which `rules` have yet to be given
            values, given = SetUps.of(read_set_ups({WITH_PLAYERS: given})).laid_over(
                dict(self.rules)
            )
            object.__setattr__(self, "rules", Rules(**values))
        object.__setattr__(self, "with_players", given.edited_to(self.base, dict(self.rules)))
        object.__setattr__(self, "rules", self.rules.following(self.base, self.with_players))
        object.__setattr__(self, "name", clean_name(self.name) or self.fitting_name())

    @classmethod
    def preset(cls, name: str, /, **settings: Any) -> "Variant":
        game = named_game(name)
        return variant_in(RulesFile(name, "", {}), game.name if game else "", settings)

    @classmethod
    def of_tables(cls, name: str, base: str, tables: Mapping[int, Rules]) -> "Variant":
        """At its smallest table, with the fewest overrides that give each size its rules."""
        if not tables or any(size != rules.players for size, rules in tables.items()):
            raise InputError(
                "That needs rules for one or more tables, each by its number of players."
            )
        own = dict(smallest := tables[min(tables)])
        if len({countries_and_powers(rules) for rules in tables.values()}) > 1:
            raise InputError("Every table needs the same new countries, with the same powers.")
        overrides = {
            size: SETTINGS.difference(values_after(base, own, {"players": size}), dict(rules))
            for size, rules in tables.items()
        }
        return cls(name, base, smallest, SetUps.of(overrides))

    @classmethod
    def load(cls, path: str | PathLike[str], /, **settings: Any) -> "Variant":
        """A file without a `name` is named after the file."""
        return variant_in(as_written(read_rules_file(path)), Path(path).stem, settings)

    @classmethod
    def from_bytes(cls, data: bytes, file_name: str = "") -> "Variant":
        return variant_in(as_written(parse_rules_file(decode(data))), Path(file_name).stem, {})

    @classmethod
    def from_line(cls, line: str, /, **settings: Any) -> "Variant":
        """From what `to_line` writes."""
        game = named_game((file := parse_line(line)).base)
        return variant_in(file, game.name if game else "", settings)

    @classmethod
    def from_stored_line(cls, line: str) -> "Variant":
        """From what `to_stored_line` writes, or `to_line` did under an earlier default."""
        file = parse_line(line)
        if has_nukes(*values_in(file, {})) and not named_game(file.base):
            return variant_in(with_the_unsaid(file), "", {})
        return cls.from_line(line)

    def to_line(self) -> str:
        """`20xx?jokers=4&name=Ours`, which commands take in place of a file."""
        return self.line_stating(())

    def to_stored_line(self) -> str:
        """For a file, in which an order of asking that is left out is the earlier default."""
        return self.line_stating(UNSAID if has_nukes(dict(self.rules), self.with_players) else ())

    def line_stating(self, keys: Iterable[str]) -> str:
        own = self.with_players.own(dict(self.rules))
        typed = self.with_players.in_short(self.base, dict(self.rules))
        typed |= {key: SETTINGS[key].write(own[key]) for key in keys}
        typed |= {"name": self.name} if self.is_named else {}
        return f"{self.base}?{urlencode(typed, safe=',:')}" if typed else self.base

    def to_toml(self) -> str:
        """A rules file that spells out every setting, so that no later default can change it."""
        # `players` leads, which tells it from the files that `earlier.py` reads.
        settings: dict[str, Any] = {"players": self.rules.players}
        settings |= self.with_players.in_full(dict(self.rules))
        if not settings["new_countries"]:  # TOML would let nobody add to an empty table
            del settings["new_countries"]
        if not settings[EFFECTS]:  # or to an empty list
            del settings[EFFECTS]
        for key in [key for key in settings if key.endswith(EFFECTS)]:
            settings[key] = [effect.parts for effect in settings[key]]
        return rules_file_text(self.name, self.base, settings)

    def change(self, /, **settings: Any) -> "Variant":
        """Another variant, named after its rules.

        A change of `players` brings the preset's decks for that table, unless `decks` was set, and
        the variant's set-up for it, if it has one.
        """
        values, set_ups = self.with_players.after(
            self.base, dict(self.rules), SETTINGS.read(settings)
        )
        return Variant("", self.base, Rules(**values), set_ups)

    def called(self, name: str) -> "Variant":
        return replace(self, name=name)

    def plays_as(self, other: "Variant") -> bool:
        """At a table of any size."""
        return (self.rules, self.with_players) == (other.rules, other.with_players)

    def changes(self) -> dict[str, Any]:
        """The fewest settings that make these rules of their preset."""
        return changes_from_preset(self.base, dict(self.rules))

    def with_rules(self, rules: Rules, note: str) -> "Variant":
        """Other rules, named after these: `Ours (patched)`."""
        name, set_ups = f"{self.name[: LONGEST_NAME - len(note) - 3]} ({note})", self.with_players
        if set_ups and rules.players != self.rules.players:
            _, set_ups = set_ups.after(self.base, dict(self.rules), {"players": rules.players})
        return Variant(name, self.base, rules, set_ups)

    @property
    def is_named(self) -> bool:
        """By someone, and not just after its rules."""
        return self.name != self.fitting_name()

    def fitting_name(self) -> str:
        """The preset's, with what was changed: `Classic War (36 cards)`."""
        rules, changed = self.rules, self.changes().keys()
        countries = [COUNTRY.say(each) for each in rules.countries if each != NO_COUNTRY]
        invented = invented_in_brief(rules) if EFFECTS in changed else ""
        told = {*DECK_SIZE, "choose_from", "players", "countries", "names"}
        told |= {EFFECTS} if invented else set()
        parts = [
            f"hand of {rules.choose_from}" if "choose_from" in changed else "",
            f"{len(deck(rules))} cards" if changed & DECK_SIZE else "",
            f"{rules.players} players" if "players" in changed and not countries else "",
            " v ".join(countries) if rules.mad else "",
            invented,
            "house rules" if changed - told else "",
        ]
        described = ", ".join(filter(None, parts))
        return PRESET.say(self.base) + (f" ({described})" if described else "")

    def changes_in_words(self) -> str:
        return "; ".join(in_words(self.changes()))

    def in_brief(self) -> str:
        changes = self.changes_in_words()
        own = PRESET.say(self.base) + (f", with {changes}." if changes else " as it is written.")
        return " ".join([own, *self.set_ups_in_words()])

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        """For a notebook, where every setting would fill the screen."""
        about = f"{self.name}: {self.changes_in_words() or 'the preset as it is'}."
        printer.text("\n".join([about, *self.set_ups_in_words()]))

    def set_ups_in_words(self) -> list[str]:
        return [
            f"With {size} players: {'; '.join(in_words(dict(set_up)))}."
            for size, set_up in self.with_players.items()
        ]


def rules_of(given: Rules | Variant) -> Rules:
    """For the functions that programs call."""
    if not isinstance(given, Rules | Variant):
        raise InputError(
            f'That needs Rules or a Variant, such as Rules.preset("classic"), not {quoted(given)}.'
        )
    return given.rules if isinstance(given, Variant) else given


def named_apart(variants: Iterable[Variant]) -> list[Variant]:
    """Names that repeat are numbered."""
    named: dict[str, Variant] = {}
    for variant in variants:
        numbered = (variant.with_rules(variant.rules, f"no. {n}") for n in count_from(2))
        free = next(each for each in chain([variant], numbered) if each.name not in named)
        named[free.name] = free
    return list(named.values())


def in_words(settings: dict[str, Any]) -> list[str]:
    return [f"{SETTINGS[key].label}: {SETTINGS[key].say(value)}" for key, value in settings.items()]


def invented_in_brief(rules: Rules) -> str:
    """Their names, if they all have one and there are only a couple."""
    effects = in_force(rules.effects).values()
    names = dict.fromkeys(effect.name for effect in effects)
    is_brief = all(names) and len(names) <= 2
    return ", ".join(names) if is_brief else count(len(effects), "invented rule")


def parse_line(line: str) -> RulesFile:
    base, _, query = line.partition("?")
    typed = dict(parse_qsl(query, keep_blank_values=True))
    return RulesFile(base, typed.pop("name", ""), typed)


def variant_in(file: RulesFile, fallback_name: str, changes: dict[str, Any]) -> Variant:
    origin = (rules := rules_in(file, changes)).origin
    return Variant(file.name.strip() or fallback_name, origin.base, rules, origin.set_ups)


def clean_name(name: str) -> str:
    clean = one_line(name)
    if len(clean) > LONGEST_NAME:
        raise RulesError(f"A name can have at most {LONGEST_NAME} characters.", ["name"])
    return clean


def countries_and_powers(rules: Rules) -> frozenset[tuple[str, frozenset[str]]]:
    """Of its new countries. A set-up can change a power's amount, but can't take it away."""
    return frozenset((name, frozenset(powers)) for name, powers in rules.new_countries.items())
