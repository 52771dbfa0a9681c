"""The separate changes between two variants, and the rules with only some of them made."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from engine.errors import RulesError
from engine.rules.countries import COUNTRY
from engine.rules.effects import EFFECTS, Effect, in_force
from engine.rules.parameters import Parameter
from engine.rules.rules import Rules
from engine.rules.settings import SETTINGS
from engine.rules.variant import Variant
from engine.words import quoted, series

Subset = frozenset[int]  # places among the changes
Path = tuple[str, ...]  # a setting, and then the country and power of an entry in it

REORDERED = "reordered"
SEATING = ("names", "countries")  # of the variant's own table
LEADING = ("players", "ace")  # other settings follow these: the decks, or the lowest card
# From the surest, the signs that two invented rules are one, before and after.
SIGNS: tuple[Callable[[int, Effect], object], ...] = (
    lambda number, effect: effect.change(name=None),
    lambda number, effect: effect.name,
    lambda number, effect: (effect.when, effect.then),
    lambda number, effect: not effect.name and number,
)


class Match(NamedTuple):
    """An invented rule's number in the old rules and in the new, or 0 where it isn't in force."""

    old: int
    new: int


@dataclass(frozen=True)
class Change:
    """A setting, a country's power or an invented rule, or several that can't be played apart."""

    keys: tuple[str, ...]  # such as `jokers`, `extra_cards.COUNTRY` or `effects.2`
    labels: tuple[str, ...]  # users' text
    edits: frozenset[Path | Match | str]
    country: str = ""  # whose power it is, if anyone's
    detail: str = ""  # what an invented rule says
    brief: str = ""  # and a label without those words, which are too many for a line

    @property
    def setting(self) -> str:
        return "+".join(self.keys)

    @property
    def label(self) -> str:
        return series(self.labels) + (" (can't be played apart)" if self.labels[1:] else "")


@dataclass(frozen=True)
class Changes:
    old: Variant
    new: Variant
    each: tuple[Change, ...]
    matches: tuple[Match, ...]

    @classmethod
    def between(cls, old: Variant, new: Variant) -> "Changes":
        """At their own tables. Names change no game, and nor do rules that are switched off."""
        matches = matched(old.rules, new.rules)
        found = (*of_settings(old, new), *of_effects(old.rules, new.rules, matches))
        return cls(old, new, found, matches)

    def __len__(self) -> int:
        return len(self.each)

    @property
    def every(self) -> Subset:
        return frozenset(range(len(self)))

    def rules(self, made: Collection[int]) -> Rules:
        """The old rules with those changes. Raises `RulesError` if they can't be played."""
        if len(made) in (0, len(self)):
            return self.variant(made).rules
        edits = {edit for place in made for edit in self.each[place].edits}
        old, new, edited = dict(self.old.rules), dict(self.new.rules), dict[str, Any]()
        for key, *entry in (edit for edit in edits if not isinstance(edit, Match | str)):
            edited[key] = with_entry(edited.get(key, old[key]), new[key], entry)
        values = old | SETTINGS.following_ace(old, edited) | edited
        for key, kind in SETTINGS.per_seat.items():
            values[key] = kind.for_table(values[key], values["players"])
        return Rules(**values | {EFFECTS: self.effects(edits)})

    def variant(self, made: Collection[int]) -> Variant:
        if len(made) in (0, len(self)):
            return self.new if len(made) == len(self) else self.old
        return self.old.with_rules(self.rules(made), f"{len(made)} of {len(self)} changes")

    def effects(self, edits: Collection[object]) -> list[Effect]:
        versions = self.old.rules.effects, self.new.rules.effects
        in_order = listed(self.matches, side=int(REORDERED in edits))
        sides = ((match, int(match in edits)) for match in in_order)
        return [versions[side][match[side] - 1] for match, side in sides if match[side]]

    def can_play(self, made: Subset) -> bool:
        try:
            self.rules(made)
        except RulesError:
            return False
        return True

    def playable(self, wanted: Callable[[int], Iterable[Subset]]) -> "Changes":
        """Joined until the subsets that are `wanted` of so many changes can all be played."""
        for made in sorted(wanted(len(self)), key=len):
            if not self.can_play(made):
                culprits = least(made, frozenset(), lambda some: not self.can_play(some))
                return self.joined(least(self.every, culprits, self.can_play)).playable(wanted)
        return self

    def joined(self, places: Subset) -> "Changes":
        parts = [self.each[place] for place in sorted(places)]
        countries = {part.country for part in parts}
        one = Change(
            tuple(key for part in parts for key in part.keys),
            tuple(label for part in parts for label in part.labels),
            frozenset(edit for part in parts for edit in part.edits),
            countries.pop() if len(countries) == 1 else "",
            " ".join(part.detail for part in parts if part.detail),
        )
        kept = (one if each is parts[0] else each for each in self.each if each not in parts[1:])
        return replace(self, each=tuple(kept))


def least(some: Subset, kept: Subset, holds: Callable[[Subset], bool]) -> Subset:
    """Without any that it can spare, and still hold."""
    spare = next((place for place in sorted(some - kept) if holds(some - {place})), None)
    return some if spare is None else least(some - {spare}, kept, holds)


def with_entry(value: Any, new: Any, entry: Sequence[str]) -> Any:
    """A setting's value, with that entry of it as the new value has it."""
    if not entry:
        return new
    name, *within = entry
    entries = {**value, name: with_entry(value.get(name), new.get(name), within)}
    return type(value)({key: each for key, each in entries.items() if each is not None})


def differing(old: Any, new: Any, path: Path = ()) -> Iterator[Path]:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from differing(old.get(key), new.get(key), (*path, key))
    elif old != new:
        yield path


def of_settings(old: Variant, new: Variant) -> Iterator[Change]:
    was, now = dict(old.rules), dict(new.rules)
    following: dict[str, set[Path]] = {}
    for leader in (key for key in LEADING if was[key] != now[key]):
        followed, _ = old.with_players.after(old.base, was, {leader: now[leader]})
        moved = (key for key in was if key not in LEADING and followed[key] != was[key])
        following[leader] = {(key,) for key in moved if now[key] in (was[key], followed[key])}
    apart = {"names", EFFECTS, *(key for paths in following.values() for (key,) in paths)}
    for path in differing(was, now):
        if path[0] not in apart:
            parameter, edits = Parameter(*path), {path, *following.get(path[0], ())}
            label = setting_in_words(parameter, old.rules, new.rules)
            yield Change((parameter.key,), (label,), frozenset(edits), parameter.country)


def setting_in_words(parameter: Parameter, old: Rules, new: Rules) -> str:
    country, key = parameter.part, parameter.setting
    if country and not parameter.new_power and key == "new_countries":
        return f"{COUNTRY.say(country)} {'added' if country in new.new_countries else 'removed'}"
    return f"{parameter.label}: {value_in_words(parameter, old)} → {value_in_words(parameter, new)}"


def setting_changed(key: str, old: Rules, new: Rules) -> str:
    was, now = getattr(old, key), getattr(new, key)
    is_alike = was == now or (SETTINGS.is_default(key, was) and SETTINGS.is_default(key, now))
    return "" if is_alike else setting_in_words(Parameter(key), old, new)


def value_in_words(parameter: Parameter, rules: Rules) -> str:
    if parameter.part:
        return parameter.say(parameter.value_in(rules))
    key, value = parameter.setting, getattr(rules, parameter.setting)
    return (
        "none" if key in SEATING and SETTINGS.is_default(key, value) else SETTINGS[key].say(value)
    )


def matched(old: Rules, new: Rules) -> tuple[Match, ...]:
    was, now, found = in_force(old.effects), in_force(new.effects), []
    for sign in SIGNS:
        for number, effect in list(was.items()):
            alike = (n for n, other in now.items() if sign(n, other) == sign(number, effect))
            if sign(number, effect) and (partner := next(alike, 0)):
                found.append(Match(number, partner))
                del was[number], now[partner]
    return (*found, *(Match(n, 0) for n in was), *(Match(0, n) for n in now))


def listed(matches: Iterable[Match], side: int) -> list[Match]:
    """In one version's order. A rule that it lacks follows the one that it follows in the other."""
    ours, theirs = (
        sorted((m for m in matches if m[n]), key=lambda m: m[n]) for n in (side, 1 - side)
    )
    for place, match in enumerate(theirs):
        if not match[side]:
            ours.insert(ours.index(theirs[place - 1]) + 1 if place else 0, match)
    return ours


def in_both(old: Rules, new: Rules, match: Match) -> list[Effect | None]:
    return [in_force(each.effects).get(n) for each, n in zip((old, new), match, strict=True)]


def is_reordered(matches: Iterable[Match]) -> bool:
    kept = [match.new for match in sorted(matches) if match.old and match.new]
    return kept != sorted(kept)


def of_effects(old: Rules, new: Rules, matches: Sequence[Match]) -> Iterator[Change]:
    for match in listed(matches, side=1):
        was, now = in_both(old, new, match)
        if not (effect := now or was) or (was and now and SIGNS[0](0, was) == SIGNS[0](0, now)):
            continue
        fate = "changed" if was and now else "added" if now else "removed"
        if fate != "changed" and effect.change(enabled=False) in (old if now else new).effects:
            fate = f"switched {'on' if now else 'off'}"
        rule = f"Rule {match.new or match.old}"
        label = f"{effect.name or f'{rule} ({quoted(effect.words)})'} {fate}"
        brief = f"{quoted(effect.name) if effect.name else rule} {fate}"
        key = f"{EFFECTS}.{match.new}" if now else f"{EFFECTS}.removed.{match.old}"
        country = effect.only if isinstance(effect.only, str) else ""
        yield Change((key,), (label,), frozenset([match]), country, effect.sentence, brief)
    if is_reordered(matches):
        label, edits = "Invented rules reordered", frozenset([REORDERED])
        yield Change((f"{EFFECTS}.order",), (label,), edits, brief="Rules reordered")


def effects_changed(old: Rules, new: Rules) -> Iterator[str]:
    """In full, for those who play from them. So a new name is a change too."""
    matches = matched(old, new)
    for was, now in (in_both(old, new, match) for match in listed(matches, side=1)):
        if was != now:
            heading = "Rule" if was and now else "Rule dropped" if was else "New rule"
            yield f"{heading}: {' → '.join(f'“{each.sentence}”' for each in (was, now) if each)}"
    if is_reordered(matches):
        yield f"{SETTINGS[EFFECTS].label}: in another order"
