"""Rules that users invent: one effect, and the setting that lists them."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import Any

from engine.errors import InputError, RulesError
from engine.limits import MOST_EFFECTS
from engine.reading.rules_file import hand_typed_value
from engine.reading.spelling import fold, nearest, spellings
from engine.rules.kinds import NOTHING, entries_of
from engine.rules.vocabulary import (
    ACTIONS,
    CONDITIONS,
    MOMENTS,
    PARTS,
    TABLE,
    TARGETS,
    Action,
    Pattern,
)
from engine.words import capital, count, quoted, series, times

EFFECTS = "effects"
PART_NAMES = spellings(PARTS)
EXAMPLE = '{when = "won", card = "7", then = "take", amount = 2}'


@dataclass(frozen=True, kw_only=True)
class Effect:
    """`Effect(when="won", card="7", then="take", amount=2)`. Parts may be as people type them.

    A condition that isn't asked is None, and so is an `amount` or `on` that the action hasn't.
    """

    name: str = ""
    when: str = ""
    card: tuple[str, ...] | None = None
    against: tuple[str, ...] | None = None
    staked: tuple[str, ...] | None = None
    in_war: bool | None = None
    standing: str | None = None
    margin: int | None = None
    every: int | None = None
    only: int | str | None = None
    then: str = ""
    amount: int | str | None = None
    on: str | None = None
    uses: int = 0
    optional: bool = False
    enabled: bool = True

    def __post_init__(self) -> None:
        for part in fields(self):  # in this order, as an amount and a target depend on the action
            raw = getattr(self, part.name)
            try:
                value = self.default(part.name) if raw is None else self.read_part(part.name, raw)
            except InputError as error:
                raise InputError(f"“{part.name}” {error}") from None
            object.__setattr__(self, part.name, value)

    @classmethod
    def read(cls, typed: object) -> "Effect":
        if isinstance(typed, Effect):
            return typed
        if not isinstance(typed, Mapping):
            raise InputError(f"It must be a table such as {EXAMPLE}, not {quoted(typed)}.")
        parts: dict[str, Any] = {}
        for key, value in typed.items():
            if parts.setdefault(part_called(key), value) != value:
                raise InputError(f"{quoted(key)} is given twice, with two values.")
        return cls(**parts)

    def read_part(self, part: str, raw: object) -> Any:
        if part in ("when", "then") and not raw:
            raise InputError(f"is missing. It can be {PARTS[part].kind.describe()}.")
        if part == "amount":
            return self.read_amount(raw)
        value = PARTS[part].kind.read(raw)
        if part == "then" and self.when not in (moments := ACTIONS[value].moments):
            raise InputError(f"can be {value} only if “when” is {series(moments, 'or')}.")
        if part == "on" and value not in (targets := self.action.targets):
            allowed = f"must be {series(targets, 'or')}" if targets else "has no place"
            raise InputError(f"{allowed} when “then” is {self.then}.")
        return value

    def read_amount(self, raw: object) -> int | str:
        if not self.action.amounts:
            raise InputError(f"has no place when “then” is {self.then}.")
        if (self.then, fold(raw)) != ("points", TABLE):
            return self.action.amounts.read(raw)
        if self.when == "turn_ends":
            raise InputError("can't be table when a turn ends, as the table is clear by then.")
        return TABLE

    def default(self, part: str) -> Any:
        if part == "amount":
            return self.action.default_amount if self.action.amounts else None
        if part == "on":
            return next(iter(self.action.targets), None)
        return self.read_part(part, "") if part in ("when", "then") else getattr(Effect, part)

    @property
    def action(self) -> Action:
        return ACTIONS[self.then]

    @property
    def parts(self) -> dict[str, Any]:
        """As they are typed: those that aren't at their defaults."""
        values = {part: getattr(self, part) for part in PARTS}
        return {
            part: value[0] if isinstance(value, tuple) and not value[1:] else value
            for part, value in values.items()
            if part in ("when", "then") or value != self.default(part)
        }

    def change(self, /, **parts: Any) -> "Effect":
        """None takes a part back to its default."""
        return Effect.read(self.parts | parts)

    def terms(self) -> Iterator[tuple[str, str]]:
        """Each rank, card or group of cards that it names, after the condition that does."""
        for part, condition in CONDITIONS.items():
            if isinstance(condition.kind, Pattern):
                yield from ((part, term) for term in getattr(self, part) or ())

    @property
    def words(self) -> str:
        """To its owner, without a capital or a full stop. Who that may be is left out."""
        asked = {part: getattr(self, part) for part in CONDITIONS if part != "only"}
        conditions = [CONDITIONS[part].words(v) for part, v in asked.items() if v is not None]
        clauses = [
            f"when {MOMENTS[self.when].words}",
            f"if {' and '.join(conditions)}" if conditions else "",
            f"you may {self.deed}" if self.optional else self.deed,
        ]
        limit = f" (at most {times(self.uses)} a game)" if self.uses else ""
        return ", ".join(filter(None, clauses)) + limit

    @property
    def deed(self) -> str:
        words, amount, target = self.action.words, self.amount, TARGETS[self.on or "me"]
        if amount == TABLE:
            amount = "the worth of all the cards on the table"
        elif isinstance(amount, int):
            words = self.action.below_zero if amount < 0 else words
            amount = count(abs(amount), self.action.noun) if self.action.noun else abs(amount)
            words += ", with {amount} staked" if self.then == "war" else ""
        if self.on in ("me", None) or "{target}" in words:
            return words.format(amount=amount, target=target, your="your")
        return f"make {target} {words.format(amount=amount, your='their')}"

    @property
    def sentence(self) -> str:
        """As it is printed. A name is users' text: whatever shows it must escape it."""
        return self.sentence_for("" if self.only is None else PARTS["only"].kind.say(self.only))

    def sentence_for(self, owner: str) -> str:
        heading = ", for ".join(filter(None, (self.name, owner and f"{owner} only")))
        return f"{heading}: {self.words}." if heading else f"{capital(self.words)}."

    @property
    def brief(self) -> str:
        """For its owner's card."""
        return f"{self.name}: {self.words}" if self.name else self.words


def part_called(typed: object) -> str:
    if fold(typed) in PART_NAMES:
        return PART_NAMES[fold(typed)]
    guess = nearest(typed, PART_NAMES)
    hint = f"The nearest is {guess}." if guess else f"The parts are {series(PARTS)}."
    raise InputError(f"It has no part called {quoted(typed)}. {hint}")


def title(number: int, name: object) -> str:
    """`Rule 2 (“Pickpocket”)`, for a message. They count from 1."""
    return f"Rule {number} ({quoted(name)})" if name else f"Rule {number}"


def in_force(effects: tuple[Effect, ...]) -> dict[int, Effect]:
    """Those that are switched on, by their numbers."""
    return {number: effect for number, effect in enumerate(effects, start=1) if effect.enabled}


def actions_of(effects: tuple[Effect, ...]) -> set[str]:
    return {effect.then for effect in in_force(effects).values()}


def keeps_score(effects: tuple[Effect, ...]) -> bool:
    return "points" in actions_of(effects)


@dataclass(frozen=True)
class Effects:
    def read(self, raw: object) -> tuple[Effect, ...]:
        raw = self.parsed(raw) if isinstance(raw, str) else raw
        tables = [raw] if (listed := entries_of(raw)) is None else listed
        if len(tables) > MOST_EFFECTS:
            raise InputError(f"can be up to {MOST_EFFECTS}, not {len(tables)}.")
        return tuple(self.read_one(number, table) for number, table in enumerate(tables, start=1))

    def parsed(self, text: str) -> object:
        """JSON, as it is written, or TOML's inline tables."""
        if fold(text) in ("", *NOTHING):
            return []
        with suppress(ValueError, RecursionError):
            return json.loads(text)
        if isinstance(value := hand_typed_value(text.strip()), str):
            raise InputError(f"must be {self.describe()}, quotes and all, not {quoted(text)}.")
        return value

    def read_one(self, number: int, table: object) -> Effect:
        try:
            return Effect.read(table)
        except InputError as error:
            name = table.get("name") if isinstance(table, Mapping) else ""
            raise RulesError(f"{title(number, name)}: {error}", [EFFECTS]) from None

    def write(self, value: tuple[Effect, ...]) -> str:
        tables = [effect.parts for effect in value]
        return json.dumps(tables, ensure_ascii=False, separators=(",", ":"))

    def say(self, value: tuple[Effect, ...]) -> str:
        said = (effect.name or effect.sentence[:-1] for effect in in_force(value).values())
        return series(f"“{each}”" for each in said) or "none"

    def describe(self) -> str:
        return f"a list of up to {MOST_EFFECTS} tables, such as [{EXAMPLE}]"
