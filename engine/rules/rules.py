"""Settings that can be played together."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from engine.reading.rules_file import RulesFile, read_rules_file
from engine.rules.conflicts import refuse_conflicts
from engine.rules.earlier import as_written
from engine.rules.set_ups import values_in
from engine.rules.settings import SETTINGS, Settings


class Rules(Settings):
    """The rules of one variant of War. Start from `Rules.preset` or `Rules.load`.

    Values may be given as people type them (`highest="Queen"`, `small_wars="yes"`). Bad rules raise
    a `ValueError` that names the setting.
    """

    def __init__(self, /, **settings: Any) -> None:
        super().__init__(**SETTINGS.overlay(SETTINGS.defaults, SETTINGS.read(settings)))
        refuse_conflicts(self)

    @classmethod
    def preset(cls, name: str, /, **settings: Any) -> "Rules":
        """`classic`, `20xx`, `mad` or a named game, with any settings changed."""
        return cls(**values_in(RulesFile(name, "", {}), settings)[0])

    @classmethod
    def load(cls, path: str | PathLike[str], /, **settings: Any) -> "Rules":
        """The rules in a rules file, with any settings changed."""
        return cls(**values_in(as_written(read_rules_file(path)), settings)[0])

    def change(self, /, **settings: Any) -> "Rules":
        """These rules with some settings changed. Countries and styles follow the players.

        Decks don't, since `Rules` have no preset: M.A.D. Wars changed to four players keeps its
        one deck. `Variant.preset("mad").change(players=4)` follows the preset, and has three.
        """
        # Searches make thousands, so settings that are clean already aren't read again.
        changed = super().model_copy(
            update=SETTINGS.overlay(self.__dict__, SETTINGS.read(settings))
        )
        refuse_conflicts(changed)
        return changed

    # Pydantic's own three skip validation, and the kernel trusts every `Rules` it is given.

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> "Rules":
        return self.change(**update or {})

    def copy(self, *, update: Mapping[str, Any] | None = None, **_: Any) -> "Rules":
        return self.change(**update or {})

    @classmethod
    def model_construct(cls, _fields_set: set[str] | None = None, **values: Any) -> "Rules":
        return cls(**values)
