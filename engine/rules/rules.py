"""Settings that can be played together."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

from pydantic import PrivateAttr

from engine.reading.rules_file import RulesFile, read_rules_file
from engine.rules.conflicts import refuse_conflicts
from engine.rules.earlier import as_written
from engine.rules.presets import base_of
from engine.rules.set_ups import SetUps, values_in
from engine.rules.settings import SETTINGS, Settings


@dataclass(frozen=True)
class Origin:
    """The preset that rules came from, if any. It changes no game, so all origins are equal."""

    base: str = field(default="", compare=False)
    set_ups: SetUps = field(default_factory=SetUps, compare=False)

    def has_a_say(self, changes: Mapping[str, Any]) -> bool:
        """Set-ups note a number of decks at once, and catch up with other changes when needed."""
        return bool(self.base if "players" in changes else "decks" in changes and self.set_ups)


NO_ORIGIN = Origin()


class Rules(Settings):
    """The rules of one variant of War. Start from `Rules.preset` or `Rules.load`.

    Values may be given as people type them (`highest="Queen"`, `small_wars="yes"`). Bad rules raise
    a `ValueError` that names the setting.
    """

    _origin: Origin = PrivateAttr(default_factory=lambda: NO_ORIGIN)

    def __init__(self, /, **settings: Any) -> None:
        super().__init__(**SETTINGS.overlay(SETTINGS.defaults, SETTINGS.read(settings)))
        refuse_conflicts(self)

    @classmethod
    def preset(cls, name: str, /, **settings: Any) -> "Rules":
        """`classic`, `20xx`, `mad` or a named game, with any settings changed."""
        return rules_in(RulesFile(name, "", {}), settings)

    @classmethod
    def load(cls, path: str | PathLike[str], /, **settings: Any) -> "Rules":
        """The rules in a rules file, with any settings changed."""
        return rules_in(as_written(read_rules_file(path)), settings)

    def change(self, /, **settings: Any) -> "Rules":
        """These rules with some settings changed. Countries and styles follow the players.

        So do the preset's decks and set-ups, as in a `Variant`: M.A.D. Wars changed to four
        players has three decks, unless `decks` was set.
        """
        # Searches make thousands, so settings that are clean already aren't read again.
        changes = SETTINGS.read(settings)
        if (origin := self._origin).has_a_say(changes):
            set_ups = origin.set_ups.edited_to(origin.base, dict(self))
            values, set_ups = set_ups.after(origin.base, dict(self), changes)
            return Rules(**values).following(origin.base, set_ups)
        changed = super().model_copy(update=SETTINGS.overlay(self.__dict__, changes))
        refuse_conflicts(changed)
        return changed

    def following(self, base: str, set_ups: SetUps) -> "Rules":
        """The same rules, whose changes of players follow that preset and those set-ups."""
        same = super().model_copy()
        same._origin = Origin(base, set_ups)
        return same

    @property
    def origin(self) -> Origin:
        return self._origin

    # Pydantic's own three skip validation, and the kernel trusts every `Rules` it is given.

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> "Rules":
        return self.change(**update or {})

    def copy(self, *, update: Mapping[str, Any] | None = None, **_: Any) -> "Rules":
        return self.change(**update or {})

    @classmethod
    def model_construct(cls, _fields_set: set[str] | None = None, **values: Any) -> "Rules":
        return cls(**values)


def rules_in(file: RulesFile, changes: Mapping[str, Any]) -> Rules:
    values, set_ups = values_in(file, changes)
    return Rules(**values).following(base_of(file.base), set_ups)
