"""What is known about each setting, and reading and combining settings as people give them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from pydantic.fields import FieldInfo

from engine.errors import InputError, RulesError
from engine.reading.spelling import fold, nearest, spellings
from engine.rules.choices import RANK_ORDER
from engine.rules.countries import PerCountry
from engine.rules.effects import Effects
from engine.rules.kinds import CardList, Choice, Name, Number, PerSeat, Switch
from engine.rules.new_countries import NewCountries, respelled
from engine.rules.vocabulary import Pattern
from engine.words import quoted, series

Values = dict[str, Any]
ByCountry = PerCountry | NewCountries
Kind = Number | Switch | Choice | Name | CardList | PerSeat | ByCountry | Effects | Pattern

DECK_SIZE_NAMES = ("deck", "decksize", "cards")


class Group(StrEnum):
    """The questions that a family would ask."""

    DECK = "Which cards do we use?"
    DEAL = "Who is playing, and what are they dealt?"
    CHOICE = "Do players choose their cards?"
    TURN = "What wins a turn?"
    WARS = "How is a war fought?"
    WINNINGS = "What happens to won cards?"
    ENDING = "How does it end?"
    EFFECTS = "Any rules of your own?"
    NUKES = "Are there nukes?"
    POWERS = "What can each country do?"


@dataclass(frozen=True)
class Setting:
    group: Group
    label: str
    kind: Kind
    help: str

    def write(self, value: Any) -> str:
        """The value as it is typed after `--set` or in a link."""
        return self.kind.write(value)

    def say(self, value: Any) -> str:
        """The value in plain words."""
        return self.kind.say(value)


class Catalogue(dict[str, Setting]):
    """Every setting, by key."""

    def __init__(self, fields: Mapping[str, FieldInfo]) -> None:
        super().__init__(
            (key, note)
            for key, field in fields.items()
            for note in field.metadata
            if isinstance(note, Setting)
        )
        self._spellings = spellings(fields)
        self.defaults: Values = {key: field.default for key, field in fields.items()}
        kinds = {key: setting.kind for key, setting in self.items()}
        self.per_seat = {key: kind for key, kind in kinds.items() if isinstance(kind, PerSeat)}
        self.tables = {key: kind for key, kind in kinds.items() if isinstance(kind, ByCountry)}

    def is_default(self, key: str, value: Any) -> bool:
        """For a table of any size."""
        kind = self.per_seat.get(key)
        is_listed = kind and isinstance(value, tuple)
        return set(value) == {kind.default} if kind and is_listed else value == self.defaults[key]

    def key_of(self, typed: str) -> str:
        if fold(typed) in self._spellings:
            return self._spellings[fold(typed)]
        labels = {each.label: key for key, each in self.items()}
        guess = nearest(typed, spellings(self, labels))
        if fold(typed) in DECK_SIZE_NAMES:
            guess = "lowest, which sets the deck's size: lowest=6 leaves 36 cards"
        hint = f"The nearest is {guess}." if guess else f"The settings are {series(self)}."
        raise RulesError(f"There is no setting called {quoted(typed)}. {hint}")

    def read(self, typed: Mapping[str, object]) -> Values:
        """Clean keys and values. Whether they fit together is for `Rules` to say."""
        values: Values = {}
        for name, raw in typed.items():
            key, value = self.read_one(name, raw)
            earlier = values.get(key, value)
            if key in values and (table := self.tables.get(key)):
                earlier, value = table.merged(value, earlier), table.merged(earlier, value)
            if earlier != value:
                raise RulesError(f"“{self[key].label}” is given twice, with two values.", [key])
            values[key] = value
        return values

    def read_one(self, name: str, raw: object) -> tuple[str, Any]:
        table, country = self.split_table_key(name)
        key = table or self.key_of(name)
        try:
            return key, self[key].kind.read({country: raw} if table else raw)
        except RulesError:  # which names its own subject
            raise
        except InputError as error:
            raise RulesError(f"“{self[key].label}” {error}", [key]) from None

    def split_table_key(self, name: str) -> tuple[str, str]:
        """The two parts of a key such as `extra_cards.COUNTRY`, or two empty strings."""
        match = re.fullmatch(r"([^.]+)\.(.+)", name)
        key = self._spellings.get(fold(match[1]), "") if match else ""
        if match and key in self.tables:
            return key, match[2]
        return "", ""

    def overlay(self, base: Values, changes: Values) -> Values:
        """`base` with `changes`. What they leave unsaid follows what they say."""
        base, changes = respelled(base, changes, base), respelled(changes, base)
        values = base | self.following_ace(base, changes) | changes
        for key, value in values.items():
            kind = self[key].kind
            if isinstance(kind, PerSeat) and "players" in changes and key not in changes:
                values[key] = kind.for_table(value, changes["players"])
            elif isinstance(kind, PerSeat):
                values[key] = kind.settled(value, values.get("players", 1))
            elif isinstance(kind, ByCountry):
                values[key] = kind.settled(kind.merged(base.get(key, {}), changes.get(key, {})))
        return values

    def merged(self, changes: Mapping[str, Any], later: Mapping[str, Any]) -> Values:
        """Two lots of changes as one. Tables are changed entry by entry."""
        both = self.tables.keys() & changes.keys() & later.keys()
        return {**changes, **later} | {k: self.tables[k].merged(changes[k], later[k]) for k in both}

    def difference(self, before: Values, after: Values) -> Values:
        """The fewest changes that make the one of the other."""
        changes = {
            key: self.tables[key].difference(before[key], value) if key in self.tables else value
            for key, value in after.items()
            if value != before[key]
        }
        moved = self.following_ace(before, changes)
        return changes | {key: after[key] for key, rank in moved.items() if rank != after[key]}

    def overlay_typed(self, base: Mapping[str, object], changes: Mapping[str, object]) -> Values:
        return self.overlay(self.read(base), self.read(changes))

    def following_ace(self, base: Values, changes: Values) -> Values:
        """When the ace changes ends, a run of ranks that reached an end still does."""
        before = RANK_ORDER[(self.defaults | base)["ace"]]
        after = RANK_ORDER[changes["ace"]] if "ace" in changes else before
        ends = {"lowest": 0, "highest": -1}
        return {key: after[end] for key, end in ends.items() if base.get(key) == before[end]}
