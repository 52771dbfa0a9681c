"""Single things that can be varied: a setting, or one country's, seat's or effect's part of one."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, cast

from engine.errors import InputError, RulesError
from engine.reading.spelling import fold, spellings
from engine.rules.catalogue import Kind
from engine.rules.countries import COUNTRY, COUNTRY_OR_NONE, POWER_SETTINGS, Countries, PerCountry
from engine.rules.effects import EFFECTS, Effect, in_force, title
from engine.rules.kinds import Choice, Number, OneOrPerSeat, PerSeat, Switch
from engine.rules.new_countries import NEW_COUNTRIES, POWER, renamed
from engine.rules.powers import FOR_ANY_COUNTRY, POWERS
from engine.rules.ranges import RANGES, USES, Range, around
from engine.rules.rules import Rules
from engine.rules.settings import SETTINGS
from engine.rules.vocabulary import PARTS, TABLE
from engine.words import series

VARIABLE = ("amount", "uses", "card")  # of an effect


@dataclass(frozen=True)
class Parameter:
    setting: str
    part: str = ""  # a country, or a seat's number
    new_power: str = ""  # of a new country

    @classmethod
    def named(cls, typed: str) -> "Parameter":
        """`jokers`, `extra_cards.COUNTRY`, `new_countries.COUNTRY.wilds` or `countries.2`.

        Or the second effect's `effects.2.amount`, `effects.2.uses` or `effects.2.card`.
        """
        setting, *path = map(fold, typed.split("."))
        if setting == EFFECTS:
            return EffectParameter.at(path)
        table, _ = SETTINGS.split_table_key(typed)
        if table:
            ((known, entry),) = SETTINGS.read_one(typed, 0)[1].items()
            return cls(table, known, *entry if table == NEW_COUNTRIES else ())
        seat = re.fullmatch(r"(.+)\.\s*([1-9])\s*", typed)
        if seat and (key := spellings(SETTINGS.per_seat).get(fold(seat[1]))):
            return cls(key, seat[2])
        return cls(SETTINGS.key_of(typed))

    @property
    def key(self) -> str:
        return ".".join(filter(None, (self.setting, COUNTRY.write(self.part), self.new_power)))

    @property
    def kind(self) -> Kind:
        if self.new_power:
            return POWERS[self.new_power].amounts
        whole = SETTINGS[self.setting].kind
        is_one = self.part or isinstance(whole, OneOrPerSeat)
        return whole.each if is_one and isinstance(whole, PerSeat | PerCountry) else whole

    @property
    def country(self) -> str:
        """Whose power it is, if anyone's."""
        is_table = self.setting in SETTINGS.tables
        return self.part if is_table else POWER_SETTINGS.get(self.setting, ("", ""))[0]

    @property
    def power(self) -> str:
        """The power that it sets, or else just its setting."""
        return self.new_power or POWER_SETTINGS.get(self.setting, ("", self.setting))[1]

    @property
    def range(self) -> Range:
        """The values that are worth trying."""
        return POWERS[self.power].range if self.power in POWERS else RANGES.get(self.power, Range())

    @property
    def seat(self) -> int:
        """Its number, or 0."""
        return int(self.part) if self.part and not self.country else 0

    @property
    def is_first_seats(self) -> bool:
        """`head_start` alone is `head_start.1`."""
        kind = SETTINGS[self.setting].kind
        return not self.part and isinstance(kind, OneOrPerSeat) and not kind.one_for_all

    @property
    def label(self) -> str:
        return self.labelled(str)

    def labelled(self, escape: Callable[[str], str]) -> str:
        """A new country's name is users' text."""
        setting = SETTINGS[self.setting]
        if self.part and self.country:
            power = POWER.say(self.power)
            return f"{escape(COUNTRY.say(self.part))}: {power[0].lower()}{power[1:]}"
        if self.part and isinstance(setting.kind, PerSeat):
            return f"Player {self.part}'s {setting.kind.noun}"
        return setting.label

    def within(self, rules: Rules) -> "Parameter":
        """With its country as those rules spell it. Refuses one that they haven't."""
        if self == Parameter(NEW_COUNTRIES):
            raise RulesError(
                "Name one country's power, as in new_countries.canada.wilds.", [self.key]
            )
        if not (self.part and self.country):
            return self
        return replace(self, part=self.country_in(rules, COUNTRY, self.part))

    def value_within(self, rules: Rules, value: Any) -> Any:
        """Likewise, for a value that names countries."""
        if isinstance(self.kind, Countries):
            return self.country_in(rules, self.kind, value)
        if self.part:
            return value
        spelled = renamed({self.setting: value}, partial(self.country_in, rules, COUNTRY_OR_NONE))
        return spelled[self.setting]

    def country_in(self, rules: Rules, choice: Countries, name: str) -> str:
        try:
            return choice.with_new(rules.new_countries).read(name)
        except InputError as error:
            raise RulesError(f"The country {error}", [self.key]) from None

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
        if self.part and self.country:
            none = values["radiation_below"] if self.power == "safe_level" else 0
            new = values[NEW_COUNTRIES].get(self.part, {}).get(self.power, none)
            if isinstance(kind, PerCountry):
                return whole.get(self.part, kind.own.get(self.part, new))
            return new
        if isinstance(kind, PerSeat) and self.kind is kind.each:
            return kind.by_seat(whole, values["players"])[max(self.seat - 1, 0)]
        return whole

    def turned(self, rules: Rules | Mapping[str, Any], value: Any) -> dict[str, Any]:
        """The change of settings that turns it to that value."""
        values = dict(rules)
        if self.is_first_seats and isinstance(values[self.setting], tuple):
            return Parameter(self.setting, "1").turned(values, value)  # the others keep theirs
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


@dataclass(frozen=True)
class EffectParameter(Parameter):
    """Its `part` is the effect's number. Only `within` some rules does it know the effect."""

    effect_part: str = "amount"
    effect: Effect | None = field(default=None, compare=False)

    @classmethod
    def at(cls, path: list[str]) -> "EffectParameter":
        if len(path) != 2 or not re.fullmatch("[1-9][0-9]?", path[0]) or path[1] not in VARIABLE:
            wanted = f"{series(VARIABLE, 'or')}, as in effects.1.amount"
            raise RulesError(f"Name one rule, by its number, and its {wanted}.", [EFFECTS])
        return cls(EFFECTS, path[0], effect_part=path[1])

    @property
    def key(self) -> str:
        return f"{EFFECTS}.{self.part}.{self.effect_part}"

    @property
    def kind(self) -> Kind:
        own = self.effect and self.effect_part == "amount" and self.effect.action.amounts
        return own or cast(Kind, PARTS[self.effect_part].kind)

    @property
    def country(self) -> str:
        return self.effect.only if self.effect and isinstance(self.effect.only, str) else ""

    @property
    def seat(self) -> int:
        return 0

    @property
    def range(self) -> Range:
        if self.effect_part == "amount" and self.effect and isinstance(self.kind, Number):
            return around(int(self.effect.amount or 0), self.kind)
        return USES if self.effect_part == "uses" else Range()

    def rule_name(self, escape: Callable[[str], str] = str) -> str:
        """With its number, since two rules may share a name."""
        name = escape(self.effect.name) if self.effect else ""
        return f"{name} (rule {self.part})" if name else f"Rule {self.part}"

    def labelled(self, escape: Callable[[str], str]) -> str:
        return f"{self.rule_name(escape)}: {self.effect_part}"

    def within(self, rules: Rules) -> "EffectParameter":
        effect = self.effect_in(rules)
        if self.effect_part == "amount" and (not effect.action.amounts or effect.amount == TABLE):
            problem = f"{title(int(self.part), effect.name)} has no amount to vary."
            raise RulesError(problem, [self.key])
        return replace(self, effect=effect)

    def effect_in(self, rules: Rules | Mapping[str, Any]) -> Effect:
        effects: tuple[Effect, ...] = dict(rules)[EFFECTS]
        if int(self.part) > len(effects):
            raise RulesError(f"There is no rule {self.part} among {len(effects)}.", [self.key])
        return effects[int(self.part) - 1]

    def value_in(self, rules: Rules | Mapping[str, Any]) -> Any:
        """None for a `card` that it doesn't ask for, or a war's `amount` that is the usual one."""
        return getattr(self.effect_in(rules), self.effect_part)

    def turned(self, rules: Rules | Mapping[str, Any], value: Any) -> dict[str, Any]:
        effects = list(dict(rules)[EFFECTS])
        effects[int(self.part) - 1] = self.effect_in(rules).parts | {self.effect_part: value}
        return SETTINGS.read({EFFECTS: effects})

    def every_value(self) -> list[Any]:
        return []


def effect_parameters(rules: Rules) -> list[EffectParameter]:
    """Those of the effects that are switched on. In Maths War, not every value can be played."""
    return [
        EffectParameter(EFFECTS, str(number), effect_part=part, effect=effect)
        for number, effect in in_force(rules.effects).items()
        for part in VARIABLE
        if part != "amount" or (effect.action.amounts and effect.amount != TABLE)
    ]


def with_part(rules: Rules, number: int, part: str, value: object) -> dict[str, Any]:
    """The change of settings that sets any part of that effect. None is its default."""
    return EffectParameter(EFFECTS, str(number), effect_part=part).turned(rules, value)


def power_parameter(country: str, power: str) -> Parameter:
    """Of a new country."""
    return Parameter(NEW_COUNTRIES, country, power)


def parameters_of(key: str, players: int, new_countries: Iterable[str] = ()) -> list[Parameter]:
    kind = SETTINGS[key].kind
    if key == EFFECTS:  # see `effect_parameters`
        return []
    if key == NEW_COUNTRIES:  # their extras are in the tables, like anyone's
        powers = [power for power in POWERS if power not in FOR_ANY_COUNTRY]
        return [power_parameter(country, power) for country in new_countries for power in powers]
    if isinstance(kind, PerCountry):
        return [Parameter(key, country) for country in (*kind.country.labels, *new_countries)]
    if not isinstance(kind, PerSeat):
        return [Parameter(key)]
    alone = [Parameter(key)] if isinstance(kind, OneOrPerSeat) else []
    return alone + [Parameter(key, str(seat)) for seat in range(1, players + 1)]


def parameters(rules: Rules) -> list[Parameter]:
    """Every one, for their players and countries, but for those of effects."""
    by_setting = (parameters_of(key, rules.players, rules.new_countries) for key in SETTINGS)
    return [parameter for each in by_setting for parameter in each]
