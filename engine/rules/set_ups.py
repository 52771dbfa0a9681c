"""A variant's values: its preset's, its own changes, and `with_players` for each size of table."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from engine.errors import RulesError
from engine.limits import MOST_SEATS
from engine.reading.rules_file import RulesFile
from engine.reading.spelling import fold
from engine.rules.catalogue import Values
from engine.rules.kinds import FrozenMap, whole_number
from engine.rules.new_countries import renamed, respelled
from engine.rules.presets import base_of, named_game, preset_settings
from engine.rules.settings import SETTINGS
from engine.words import quoted


def preset_values(base: str, changes: Values) -> Values:
    """Every setting of a preset with clean `changes`, whether or not they can be played."""
    given = preset_settings(base, changes.get("players")) | changes
    return SETTINGS.overlay(SETTINGS.defaults, given)


def values_after(base: str, values: Values, changes: Values) -> Values:
    """Where the preset's decks follow its players they go on doing so, until they are set."""
    if "players" in changes and "decks" not in changes_from_preset(base, values):
        changes = {"decks": preset_values(base, {"players": changes["players"]})["decks"]} | changes
    return SETTINGS.overlay(values, changes)


def changes_from_preset(base: str, values: Values) -> Values:
    # The preset's other values follow these two, so they are settled first.
    leading = {k: values[k] for k in ("players", "ace") if values[k] != SETTINGS.defaults[k]}
    unchanged = preset_values(base, leading)
    return {
        key: value for key, value in values.items() if key in leading or value != unchanged[key]
    }


WITH_PLAYERS = "with_players"
SetUp = FrozenMap[str, Any]


@dataclass(frozen=True)
class SetUps(Mapping[int, SetUp]):
    """Clean settings, by the number of players.

    They go with the values in force at one table, and remember what those no longer tell.
    """

    by_size: FrozenMap[int, SetUp] = field(default_factory=FrozenMap)
    replaced: SetUp = field(default_factory=FrozenMap)  # the variant's own, at that table
    keeps_decks: bool = False  # its own number was set, so it doesn't follow the players

    @classmethod
    def of(cls, by_size: Mapping[int, Mapping[str, Any]], keeps_decks: bool = False) -> "SetUps":
        filled = {size: FrozenMap(each) for size, each in by_size.items() if each}
        return cls(FrozenMap(filled), keeps_decks=keeps_decks and bool(filled))

    def __getitem__(self, players: int) -> SetUp:
        return self.by_size[players]

    def __iter__(self) -> Iterator[int]:
        return iter(self.by_size)

    def __len__(self) -> int:
        return len(self.by_size)

    def own(self, values: Values) -> Values:
        """The variant's own, from those in force."""
        return values | dict(self.replaced)

    def own_for(self, base: str, values: Values, players: int) -> Values:
        own = self.own(values)
        decks = {"decks": own["decks"]} if self.keeps_decks else {}
        return values_after(base, own, {"players": players} | decks)

    def laid_over(self, own: Values) -> tuple[Values, "SetUps"]:
        """The values in force, and the set-ups that go with them."""
        set_up = dict(self.get(own["players"], {}))
        values = SETTINGS.overlay(own, set_up)
        replaced = {key: was for key, was in own.items() if key in set_up or was != values[key]}
        return values, replace(self, replaced=FrozenMap(replaced))

    def edited_to(self, base: str, values: Values) -> "SetUps":
        """A setting that this table's set-up has is edited there, and any other for every table."""
        if not self:
            return self
        own, size = self.own(values), values["players"]
        edits = SETTINGS.difference(self.laid_over(own)[0], values)
        by_size = {**self, size: SETTINGS.merged(respelled(self.get(size, {}), values), edits)}
        keeps_decks = self.keeps_decks or "decks" in changes_from_preset(base, own)
        return SetUps.of(by_size, keeps_decks).laid_over(own)[1]

    def after(self, base: str, values: Values, changes: Values) -> tuple[Values, "SetUps"]:
        """The players change first, so that the other changes are edits at the new table."""
        set_ups = self
        if self and "players" in changes:
            values, set_ups = self.laid_over(self.own_for(base, values, changes["players"]))
            changes = {key: value for key, value in changes.items() if key != "players"}
        values = values_after(base, values, changes)
        return values, set_ups.edited_to(base, values)

    def renamed(self, rename: Callable[[str], str], values: Values) -> "SetUps":
        """With each of those values' countries under its new name."""
        by_size = {
            n: FrozenMap(renamed(respelled(each, values), rename)) for n, each in self.items()
        }
        return SetUps(
            FrozenMap(by_size), FrozenMap(renamed(self.replaced, rename)), self.keeps_decks
        )

    def in_full(self, values: Values) -> Values:
        """For a rules file. Decks that follow the players are left out, to go on doing so."""
        follows = self and not self.keeps_decks
        own = {k: v for k, v in self.own(values).items() if not (follows and k == "decks")}
        return {path: value for path, _, value in self.entries()} | own

    def in_short(self, base: str, values: Values) -> dict[str, str]:
        """For a link: the fewest settings, as they are typed."""
        own = self.own(values)
        stated = changes_from_preset(base, own) | (
            {"decks": own["decks"]} if self.keeps_decks else {}
        )
        entries = (*((key, key, value) for key, value in stated.items()), *self.entries())
        return {path: SETTINGS[key].write(value) for path, key, value in entries}

    def entries(self) -> Iterator[tuple[str, str, Any]]:
        for size, set_up in self.items():
            for key, value in set_up.items():
                yield f"{WITH_PLAYERS}.{size}.{key}", key, value


def values_in(file: RulesFile, typed: Mapping[str, object]) -> tuple[Values, SetUps]:
    """Those in force, with the typed changes."""
    settings = {key: value for key, value in file.settings.items() if not is_of_a_set_up(key)}
    stated, changes = SETTINGS.read(settings), SETTINGS.read(typed)
    if not (set_ups := set_ups_in(file, "decks" in stated)):
        return preset_values(file.base, SETTINGS.overlay(stated, changes)), set_ups
    values, set_ups = set_ups.laid_over(preset_values(file.base, SETTINGS.overlay(stated, {})))
    return set_ups.after(base_of(file.base), values, changes)


def set_ups_in(file: RulesFile, states_decks: bool) -> SetUps:
    """Its own, over those of the named game that it starts from."""
    by_size, game = read_set_ups(file.settings), named_game(file.base)
    for size, theirs in read_set_ups(game.set_ups if game else {}).items():
        by_size[size] = SETTINGS.merged(theirs, by_size.get(size, {}))
    return SetUps.of(by_size, states_decks or bool(game and "decks" in game.settings))


def is_of_a_set_up(key: str) -> bool:
    return fold(key.partition(".")[0]) == fold(WITH_PLAYERS)


def read_set_ups(typed: Mapping[str, object]) -> dict[int, Values]:
    """Of those keys that belong to one: whole tables, or such as `with_players.3.nukes`."""
    by_size: dict[int, dict[str, object]] = {}
    for path, raw in typed.items():
        for size, key, value in (
            unnested(path.split(".", 2)[1:], raw) if is_of_a_set_up(path) else ()
        ):
            if by_size.setdefault(read_size(size), {}).setdefault(key, value) != value:
                raise RulesError(
                    f"With {size} players, {quoted(key)} has two values.", [WITH_PLAYERS]
                )
    return {size: read_set_up(size, settings) for size, settings in by_size.items()}


def unnested(path: list[str], raw: object) -> Iterator[tuple[str, str, object]]:
    """Each size, key and value."""
    if len(path) == 2:
        yield path[0], path[1], raw
    elif isinstance(raw, Mapping):
        for key, value in raw.items():
            yield from unnested([*path, str(key)], value)
    else:
        problem = (
            "A set-up is a table of settings for a number of players, such as [with_players.3]."
        )
        raise RulesError(problem, [WITH_PLAYERS])


def read_size(typed: str) -> int:
    size = whole_number(typed)
    if size is None or not 2 <= size <= MOST_SEATS:
        problem = f"A set-up is for 2 to {MOST_SEATS} players, not {quoted(typed)}."
        raise RulesError(problem, [WITH_PLAYERS])
    return size


def read_set_up(size: int, typed: Mapping[str, object]) -> Values:
    where = f"{WITH_PLAYERS}.{size}"
    try:
        settings = SETTINGS.read(typed)
    except RulesError as error:
        keys = [f"{where}.{key}" for key in error.settings] or [where]
        raise RulesError(f"With {size} players: {error.problem}", keys) from None
    if "players" in settings:
        raise RulesError(f"The set-up for {size} players can't change their number.", [where])
    return settings
