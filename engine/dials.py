"""Single things that can be varied: a setting, one country's entry in a table, or one seat's."""

import re
from dataclasses import dataclass
from typing import Any

from engine.errors import InputError, RulesError
from engine.kinds import Choice, Kind, Number, PerCountry, PerSeat, Switch
from engine.rules import SETTINGS, Rules
from engine.spelling import fold


@dataclass(frozen=True)
class Dial:
    setting: str
    part: str = ""  # a country, or a seat's number

    @classmethod
    def named(cls, typed: str) -> "Dial":
        """`jokers`, `extra_cards.germany` or `countries.2`."""
        table, _ = SETTINGS.split_table_key(typed)
        if table:
            (known,) = SETTINGS.read_one(typed, 0)[1]
            return cls(table, known)
        seat = re.fullmatch(r"(.+)\.\s*([1-4])\s*", typed)
        if seat and fold(seat[1]) in ("countries", "styles"):
            return cls(fold(seat[1]), seat[2])
        return cls(SETTINGS.key_of(typed))

    @property
    def key(self) -> str:
        return f"{self.setting}.{self.part}" if self.part else self.setting

    @property
    def kind(self) -> Kind:
        whole = SETTINGS[self.setting].kind
        return whole.each if self.part and isinstance(whole, PerSeat | PerCountry) else whole

    @property
    def country(self) -> str:
        """Whose power it is, if anyone's."""
        is_table = isinstance(SETTINGS[self.setting].kind, PerCountry)
        return self.part if is_table else SETTINGS[self.setting].country

    @property
    def label(self) -> str:
        setting = SETTINGS[self.setting]
        if not self.part:
            return setting.label
        if isinstance(setting.kind, PerCountry):
            return f"{setting.kind.country.say(self.part)}: {setting.label.lower()}"
        return f"Player {self.part}'s {'country' if self.setting == 'countries' else 'style'}"

    def read(self, typed: object) -> Any:
        try:
            return self.kind.read(typed)
        except InputError as error:
            raise RulesError(f"“{self.label}” {error}", [self.key]) from None

    def say(self, value: Any) -> str:
        return self.kind.say(value)

    def write(self, value: Any) -> str:
        return self.kind.write(value)

    def value_in(self, rules: Rules) -> Any:
        whole = getattr(rules, self.setting)
        if not self.part:
            return whole
        return whole[int(self.part) - 1] if self.part.isdigit() else whole.get(self.part, 0)

    def turned(self, rules: Rules, value: Any) -> dict[str, Any]:
        """The change of settings that turns it to that value."""
        if not self.part.isdigit():
            return {self.key: value}
        seats, seat = list(getattr(rules, self.setting)), int(self.part)
        if seat > rules.players:
            raise RulesError(f"There is no Player {seat} among {rules.players}.", ["players"])
        seats[seat - 1] = value
        return {self.setting: seats}

    def every_value(self) -> list[Any]:
        """Empty where there are too many to list."""
        kind = self.kind
        if isinstance(kind, Number):
            return list(range(kind.least, kind.most + 1)) if kind.most <= 8 else []
        if isinstance(kind, Choice):
            return list(kind.labels)
        return [False, True] if isinstance(kind, Switch) else []


def dials(rules: Rules) -> list[Dial]:
    """Every one, for that many players."""
    found = []
    for key, setting in SETTINGS.items():
        if isinstance(setting.kind, PerCountry):
            found += [Dial(key, country) for country in setting.kind.country.labels]
        elif isinstance(setting.kind, PerSeat):
            found += [Dial(key, str(seat)) for seat in range(1, rules.players + 1)]
        else:
            found.append(Dial(key))
    return found
