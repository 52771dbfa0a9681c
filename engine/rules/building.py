"""Ways to come by an effect: the choices that can be played, and a gallery to start from."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from engine.errors import InputError
from engine.rules.conflicts import faults
from engine.rules.effects import EFFECTS, Effect
from engine.rules.idle import idle_parts
from engine.rules.kinds import Choice, Number, Switch
from engine.rules.seats import countries_of
from engine.rules.settings import SETTINGS, Settings
from engine.rules.vocabulary import ACTIONS, CONDITIONS, MOMENTS, PARTS, TABLE, Pattern
from engine.words import series

MOST_OFFERED = 100  # of a number. A larger one can be typed.
# They do nothing until the goal is set or the country has a seat, which may come next.
WORTH_OFFERING = ("then", "only")


def offers(rules: Settings, effect: Effect, part: str) -> dict[Any, Effect]:
    """Each value of that part that can be played under these rules, and the effect with it.

    A pattern's are its single terms, which can be put together. None takes a part away.
    """
    found = {}
    for value in candidates(rules, effect, part):
        usable = (each for each in fitted(effect, part, value) if can_be_used(rules, each, part))
        if changed := next(usable, None):
            found[value] = changed
    return found


def added(rules: Settings, effect: Effect, part: str) -> Effect | None:
    """With a part that it hasn't, at its starting value or else at any that can be played."""
    values = (PARTS[part].start, *candidates(rules, effect, part))
    changed = (each for value in values for each in fitted(effect, part, value))
    return next((e for e in changed if part in e.parts and can_be_used(rules, e, part)), None)


def other_actions(rules: Settings, effect: Effect) -> list[str]:
    """What each action that isn't on offer is waiting for: another moment, or other settings."""
    waiting: dict[str, list[str]] = {}
    offered = offers(rules, effect, "then")
    for key, action in ACTIONS.items():
        if key not in offered:
            when = effect.when if effect.when in action.moments else action.moments[0]
            keys = [k for _, keys in faults(rules, Effect(when=when, then=key)) for k in keys]
            settings = series(f"“{SETTINGS[each].label}”" for each in dict.fromkeys(keys))
            moments = series((MOMENTS[each].label for each in action.moments), "or")
            need = f"After a change of {settings}" if keys else f"When {moments}"
            waiting.setdefault(need, []).append(action.label)
    return [f"{need}: {', '.join(labels)}." for need, labels in waiting.items()]


def candidates(rules: Settings, effect: Effect, part: str) -> Iterable[Any]:
    kind = effect.action.amounts if part == "amount" else PARTS[part].kind
    may_be_left_out = part in CONDITIONS or (part, effect.then) == ("amount", "war")
    values: list[Any] = [None] if may_be_left_out else []
    if isinstance(kind, Number):
        values += range(kind.least, min(kind.most, MOST_OFFERED) + 1)
    elif isinstance(kind, Pattern | Choice):
        values += kind.terms if isinstance(kind, Pattern) else kind.labels
    elif isinstance(kind, Switch):
        values += [False, True]
    elif part == "only":
        values += [*range(1, rules.players + 1), *countries_of(rules)]
    return [*values, TABLE] if part == "amount" else values


def fitted(effect: Effect, part: str, value: Any) -> Iterator[Effect]:
    """With that value. A new moment or action may not suit the rest, so less and less is kept."""
    changes: list[dict[str, Any]] = [{}]
    if part in ("when", "then"):
        own = {"amount": None, "on": None}
        bare = dict.fromkeys(effect.parts.keys() - {"name", "when", "card", "then", "enabled"})
        actions = [effect.then, *ACTIONS] if part == "when" else [value]
        changes += [less | {"then": then} for less in (own, bare) for then in actions]
    for change in changes:
        with suppress(InputError):
            yield effect.change(**change | {part: value})


def can_be_used(rules: Settings, effect: Effect, part: str) -> bool:
    is_idle = part not in WORTH_OFFERING and part in dict(idle_parts(rules, effect))
    return not is_idle and not any(faults(rules, effect))


@dataclass(frozen=True)
class ReadyMade:
    name: str
    about: str
    source: str
    effects: tuple[Effect, ...]
    settings: Mapping[str, Any] = field(default_factory=dict)  # that it needs

    @classmethod
    def read(cls, name: str, effects: list[dict[str, Any]], **about: Any) -> "ReadyMade":
        named = tuple(Effect.read({"name": name} | effect) for effect in effects)
        return cls(name=name, effects=named, **about)

    def changes_to(self, rules: Settings) -> dict[str, Any]:
        """The settings that add it to those rules."""
        return {**self.settings, EFFECTS: rules.effects + self.effects}


STORED = tomllib.loads(files(__package__).joinpath("gallery.toml").read_text("utf-8"))
GALLERY = {key: ReadyMade.read(**about) for key, about in STORED.items()}
