"""The three games that every variant starts from, and the named games made of them."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from engine.errors import InputError, RulesError
from engine.limits import MOST_MAD_SEATS
from engine.reading.spelling import fold, spellings
from engine.rules.choices import PRESET


@dataclass(frozen=True)
class NamedGame:
    name: str
    about: str
    settings: Mapping[str, Any]
    source: str = ""
    base: str = "classic"
    other_names: Sequence[str] = ()
    with_players: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    made_by: str = ""  # the command, if Warlab designed it

    @property
    def set_ups(self) -> dict[str, Any]:
        """As a link has them."""
        sizes = self.with_players.items()
        return {f"with_players.{n}.{key}": to for n, each in sizes for key, to in each.items()}

    @property
    def credit(self) -> str:
        return f"Made by: {self.made_by}" if self.made_by else f"Source: {self.source}."


@cache
def stored(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


NAMED_GAMES = {key: NamedGame(**about) for key, about in stored("named").items()}
SPELLINGS = PRESET.spellings | spellings(
    NAMED_GAMES,
    {n: key for key, game in NAMED_GAMES.items() for n in (game.name, *game.other_names)},
)


def named_game(typed: object) -> NamedGame | None:
    return NAMED_GAMES.get(SPELLINGS.get(fold(typed), ""))


def preset_key(typed: object) -> str:
    try:
        return PRESET.read(typed)
    except InputError as error:
        raise RulesError(f"The preset {error}", ["base"]) from None


def base_of(typed: object) -> str:
    """Of a preset or a named game."""
    return game.base if (game := named_game(typed)) else preset_key(typed)


def preset_settings(name: str, players: int | None = None) -> dict[str, Any]:
    """The settings in which a preset or a named game differs from the defaults."""
    key, game = base_of(name), named_game(name)
    decks = {"decks": min(players, MOST_MAD_SEATS) - 1} if key == "mad" and players else {}
    return stored(key) | decks | dict(game.settings if game else {})
