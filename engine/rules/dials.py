"""Single things that can be varied: a setting, one country's entry in a table, or one seat's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from engine.errors import InputError, RulesError
from engine.reading.spelling import fold, spellings
from engine.rules.countries import POWER_SETTINGS
from engine.rules.kinds import Choice, Kind, Number, OneOrPerSeat, PerCountry, PerSeat, Switch
from engine.rules.rules import Rules
from engine.rules.settings import SETTINGS


@dataclass(frozen=True)
class Dial:
    setting: str
    part: str = ""  # a country, or a seat's number

    @classmethod
    def named(cls, typed: str) -> "Dial":
        """`jokers`, `extra_cards.COUNTRY` or `countries.2`."""
        table, _ = SETTINGS.split_table_key(typed)
        if table:
            (known,) = SETTINGS.read_one(typed, 0)[1]
            return cls(table, known)
        seat = re.fullmatch(r"(.+)\.\s*([1-9])\s*", typed)
        if seat and (key := spellings(SETTINGS.per_seat).get(fold(seat[1]))):
            return cls(key, seat[2])
        return cls(SETTINGS.key_of(typed))

    @property
    def key(self) -> str:
        return f"{self.setting}.{self.part}" if self.part else self.setting

    @property
    def kind(self) -> Kind:
        whole = SETTINGS[self.setting].kind
        is_one = self.part or isinstance(whole, OneOrPerSeat)
        return whole.each if is_one and isinstance(whole, PerSeat | PerCountry) else whole

    @property
    def country(self) -> str:
        """Whose power it is, if anyone's."""
        is_table = isinstance(SETTINGS[self.setting].kind, PerCountry)
        return self.part if is_table else POWER_SETTINGS.get(self.setting, ("", ""))[0]

    @property
    def power(self) -> str:
        """The power that it sets, or else just its setting."""
        return POWER_SETTINGS.get(self.setting, ("", self.setting))[1]

    @property
    def seat(self) -> int:
        """Its number, or 0."""
        return int(self.part) if self.part.isdigit() else 0

    @property
    def is_first_seats(self) -> bool:
        """`head_start` alone is `head_start.1`."""
        kind = SETTINGS[self.setting].kind
        return not self.part and isinstance(kind, OneOrPerSeat) and not kind.one_for_all

    @property
    def label(self) -> str:
        setting = SETTINGS[self.setting]
        if self.part and isinstance(setting.kind, PerCountry):
            return f"{setting.kind.country.say(self.part)}: {setting.label.lower()}"
        if self.part and isinstance(setting.kind, PerSeat):
            return f"Player {self.part}'s {setting.kind.noun}"
        return setting.label

    def read(self, typed: object) -> Any:
        try:
            return self.kind.read(typed)
        except InputError as error:
            raise RulesError(f"“{self.label}” {error}", [self.key]) from None

    def say(self, value: Any) -> str:
        return self.kind.say(value)

    def write(self, value: Any) -> str:
        return self.kind.write(value)

    def value_in(self, rules: Rules | Mapping[str, Any]) -> Any:
        values, kind = dict(rules), SETTINGS[self.setting].kind
        whole = values[self.setting]
        if self.part and isinstance(kind, PerCountry):
            return whole.get(self.part, kind.own.get(self.part, 0))
        if isinstance(kind, PerSeat) and self.kind is kind.each:
            return kind.by_seat(whole, values["players"])[max(self.seat - 1, 0)]
        return whole

    def turned(self, rules: Rules | Mapping[str, Any], value: Any) -> dict[str, Any]:
        """The change of settings that turns it to that value."""
        values = dict(rules)
        if self.is_first_seats and isinstance(values[self.setting], tuple):
            return Dial(self.setting, "1").turned(values, value)  # the others keep theirs
        if not self.seat:
            return {self.key: value}
        seats = list(
            SETTINGS.per_seat[self.setting].by_seat(values[self.setting], values["players"])
        )
        if self.seat > len(seats):
            raise RulesError(f"There is no Player {self.seat} among {len(seats)}.", ["players"])
        seats[self.seat - 1] = value
        return {self.setting: seats}

    def every_value(self) -> list[Any]:
        """Empty where there are too many to list."""
        kind = self.kind
        if isinstance(kind, Number):
            return list(range(kind.least, kind.most + 1)) if kind.most <= 8 else []
        if isinstance(kind, Choice):
            return list(kind.labels)
        return [False, True] if isinstance(kind, Switch) else []


def dials_of(key: str, players: int) -> list[Dial]:
    kind = SETTINGS[key].kind
    if isinstance(kind, PerCountry):
        return [Dial(key, country) for country in kind.country.labels]
    if not isinstance(kind, PerSeat):
        return [Dial(key)]
    alone = [Dial(key)] * isinstance(kind, OneOrPerSeat)
    return alone + [Dial(key, str(seat)) for seat in range(1, players + 1)]


def dials(rules: Rules) -> list[Dial]:
    """Every one, for that many players."""
    return [dial for key in SETTINGS for dial in dials_of(key, rules.players)]
