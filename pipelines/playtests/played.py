"""The rules that a row of a log was played by: its variant, with its countries and players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine import InputError, Variant
from engine.reading.spelling import fold
from engine.rules.kinds import whole_number
from engine.rules.presets import SPELLINGS
from engine.words import quoted
from pipelines.playtests.columns import entries

Cells = Mapping[str, str]  # of one row, by role


@dataclass(frozen=True)
class PlayedRules:
    usual: Variant
    by_name: Mapping[str, Variant]  # folded
    made: dict[tuple[str, int, tuple[str, ...]], Variant] = field(default_factory=dict)

    @classmethod
    def of(cls, usual: Variant, others: Sequence[Variant], rows: Sequence[Cells]) -> "PlayedRules":
        by_name = {fold(each.name): each for each in (*others, usual)} | {"": usual}
        names = {fold(row.get("variant", "")) for row in rows} - {""}
        for name in names:
            if name in SPELLINGS:
                preset = Variant.preset(name)
                is_usual = preset.name == usual.name or is_changed(usual, preset)
                by_name.setdefault(name, usual if is_usual else preset)
            elif len(names) == 1:  # then it can only be their own word for the rules given
                by_name.setdefault(name, usual)
        return cls(usual, by_name)

    def in_row(self, cells: Cells) -> tuple[Variant, tuple[str, ...]]:
        """And the players' names, if it has them."""
        name, who = cells.get("variant", ""), cells.get("players", "")
        if not (variant := self.by_name.get(fold(name))):
            raise InputError(f"No preset, named game or saved variant is called {quoted(name)}.")
        names = tuple(entries(who)) if len(entries(who)) > 1 else ()
        countries = tuple(entries(cells.get("countries", ""))) if variant.rules.mad else ()
        if len(countries) == 1:
            raise InputError(
                f"{quoted(countries[0])} isn't a country for each seat, with a “v” between them."
            )
        players = len(countries) or len(names) or whole_number(who) or variant.rules.players
        if (key := (fold(name), players, countries)) not in self.made:
            self.made[key] = seated(variant, players, countries)
        return self.made[key], names

    def assumptions(self, rows: Sequence[Cells]) -> list[str]:
        said = []
        for row in rows:
            name = row.get("variant", "")
            variant = self.by_name.get(fold(name))
            if variant and name and fold(name) != fold(variant.name):
                said.append(f"{quoted(name)} is taken to be {variant.name}.")
        return list(dict.fromkeys(said))


def is_changed(variant: Variant, preset: Variant) -> bool:
    """Whether it is that preset with changes, and has no name of its own to be logged under."""
    return not variant.is_named and not preset.is_named and variant.base == preset.base


def seated(variant: Variant, players: int, countries: Sequence[str]) -> Variant:
    if not countries and players == variant.rules.players:
        return variant
    changed = variant.change(players=players, **({"countries": countries} if countries else {}))
    return changed.called(variant.name) if variant.is_named else changed
