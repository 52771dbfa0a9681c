"""Rules with a name, and the preset that they started from."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from engine.errors import InputError, RulesError
from engine.reading.rules_file import RulesFile, parse_rules_file, read_rules_file, rules_file_text
from engine.reading.text_files import decode
from engine.rules.cards import deck
from engine.rules.choices import PRESET
from engine.rules.countries import COUNTRY
from engine.rules.presets import base_of, named_game, preset_key, preset_settings
from engine.rules.rules import Rules
from engine.rules.settings import SETTINGS
from engine.words import quoted

LONGEST_NAME = 300
DECK_SIZE = {"lowest", "highest", "suits", "decks", "jokers", "missing"}


@dataclass(frozen=True)
class Variant:
    """What a rules file holds."""

    name: str
    base: str
    rules: Rules

    def __post_init__(self) -> None:
        object.__setattr__(self, "base", preset_key(self.base))
        object.__setattr__(self, "name", clean_name(self.name) or self.fitting_name())

    @classmethod
    def preset(cls, name: str, /, **settings: Any) -> "Variant":
        game = named_game(name)
        return cls(game.name if game else "", base_of(name), Rules.preset(name, **settings))

    @classmethod
    def load(cls, path: str | PathLike[str], /, **settings: Any) -> "Variant":
        """A file without a `name` is named after the file."""
        return variant_in(read_rules_file(path), Path(path).stem, settings)

    @classmethod
    def from_bytes(cls, data: bytes, file_name: str = "") -> "Variant":
        return variant_in(parse_rules_file(decode(data)), Path(file_name).stem, {})

    @classmethod
    def from_line(cls, line: str, /, **settings: Any) -> "Variant":
        """From what `to_line` writes."""
        base, _, query = line.partition("?")
        typed = dict(parse_qsl(query, keep_blank_values=True))
        game = named_game(base)
        file = RulesFile(base, typed.pop("name", ""), typed)
        return variant_in(file, game.name if game else "", settings)

    def to_line(self) -> str:
        """`20xx?jokers=4&name=Ours`, which commands take in place of a file."""
        typed = {key: SETTINGS[key].write(value) for key, value in self.changes().items()}
        typed |= {"name": self.name} if self.is_named else {}
        return f"{self.base}?{urlencode(typed, safe=',:')}" if typed else self.base

    def to_toml(self) -> str:
        """A rules file that spells out every setting, so that no later default can change it."""
        return rules_file_text(self.name, self.base, dict(self.rules))

    def change(self, /, **settings: Any) -> "Variant":
        """Another variant, named after its rules."""
        values = values_after(self.base, dict(self.rules), SETTINGS.read(settings))
        return Variant("", self.base, Rules(**values))

    def changes(self) -> dict[str, Any]:
        """The fewest settings that make these rules of their preset."""
        return changes_from_preset(self.base, dict(self.rules))

    def with_rules(self, rules: Rules, note: str) -> "Variant":
        """Other rules, named after these: `Ours (patched)`."""
        return Variant(f"{self.name[: LONGEST_NAME - len(note) - 3]} ({note})", self.base, rules)

    @property
    def is_named(self) -> bool:
        """By someone, and not just after its rules."""
        return self.name != self.fitting_name()

    def fitting_name(self) -> str:
        """The preset's, with what was changed: `Classic War (36 cards)`."""
        rules, changed = self.rules, self.changes().keys()
        countries = [COUNTRY.labels[each] for each in rules.countries if each in COUNTRY.labels]
        parts = [
            f"{len(deck(rules))} cards" if changed & DECK_SIZE else "",
            f"{rules.players} players" if "players" in changed and not countries else "",
            " v ".join(countries) if rules.mad else "",
            "house rules" if changed - {*DECK_SIZE, "players", "countries", "names"} else "",
        ]
        described = ", ".join(filter(None, parts))
        return PRESET.say(self.base) + f" ({described})" * bool(described)

    def changes_in_words(self) -> str:
        return "; ".join(in_words(self.changes()))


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
        numbered = (variant.with_rules(variant.rules, f"no. {n}") for n in count(2))
        free = next(each for each in chain([variant], numbered) if each.name not in named)
        named[free.name] = free
    return list(named.values())


def in_words(settings: dict[str, Any]) -> list[str]:
    return [f"{SETTINGS[key].label}: {SETTINGS[key].say(value)}" for key, value in settings.items()]


def variant_in(file: RulesFile, fallback_name: str, changes: dict[str, Any]) -> Variant:
    rules = Rules.preset(file.base, **SETTINGS.overlay_typed(file.settings, changes))
    return Variant(file.name.strip() or fallback_name, base_of(file.base), rules)


def preset_values(base: str, changes: dict[str, Any]) -> dict[str, Any]:
    """Every setting of a preset with clean `changes`, whether or not they can be played."""
    given = preset_settings(base, changes.get("players")) | changes
    return SETTINGS.overlay(SETTINGS.defaults, given)


def values_after(base: str, values: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Where the preset's decks follow its players they go on doing so, until they are set."""
    if "players" in changes and "decks" not in changes_from_preset(base, values):
        changes = {"decks": preset_values(base, {"players": changes["players"]})["decks"]} | changes
    return SETTINGS.overlay(values, changes)


def changes_from_preset(base: str, values: dict[str, Any]) -> dict[str, Any]:
    # The preset's other values follow these two, so they are settled first.
    leading = {k: values[k] for k in ("players", "ace") if values[k] != SETTINGS.defaults[k]}
    unchanged = preset_values(base, leading)
    return {
        key: value for key, value in values.items() if key in leading or value != unchanged[key]
    }


def clean_name(name: str) -> str:
    """One line of text, without control characters."""
    letters = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in name)
    clean = unicodedata.normalize("NFC", " ".join("".join(letters).split()))
    if len(clean) > LONGEST_NAME:
        raise RulesError(f"A name can have at most {LONGEST_NAME} characters.", ["name"])
    return clean
