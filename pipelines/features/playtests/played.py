"""The rules that a row of a log was played by: its variant, with its countries and players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine import InputError, Variant
from engine.reading.spelling import fold
from engine.rules.kinds import whole_number
from engine.rules.presets import SPELLINGS
from engine.words import quoted
from pipelines.features.playtests.columns import entries
from pipelines.features.playtests.questions import Ambiguity, Answers, answer_to

Cells = Mapping[str, str]  # of one row, by role
ALL, BLANK = "all", "blank"  # answers about versions


@dataclass(frozen=True)
class PlayedRules:
    by_name: Mapping[str, Variant]  # as the log has it, folded
    readings: Sequence[str]
    made: dict[tuple[str, int, tuple[str, ...]], Variant] = field(default_factory=dict)

    @classmethod
    def of(
        cls, usual: Variant, others: Sequence[Variant], written: Sequence[str], answers: Answers
    ) -> "PlayedRules":
        names = {fold(name): name for name in written}
        own = {fold(each.name): each for each in (*others, usual)}
        by_name = {key: game for key in names if (game := own.get(key) or preset(key, usual))}
        if by_name or len(names) < 2:  # a lone name can only be their own word for the rules given
            theirs = [""] if by_name else list(names)
        else:
            only = answer_to(version_question(names, usual), answers)
            theirs = [key for key in names if only in (ALL, names[key] or BLANK)]
        by_name |= dict.fromkeys(theirs, usual)
        taken = ((names[key], game.name) for key, game in by_name.items() if key)
        said = [f"{quoted(a)} is taken to be {b}." for a, b in taken if fold(a) != fold(b)]
        return cls(by_name, said)

    def in_row(self, cells: Cells) -> tuple[Variant, tuple[str, ...]]:
        """And the players' names, if it has them."""
        name, who = cells.get("variant", ""), cells.get("players", "")
        if not (variant := self.by_name.get(fold(name))):
            raise InputError(
                f"It is of another version, {quoted(name or BLANK)}, which no preset, named game "
                "or saved variant is called."
            )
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


def preset(name: str, usual: Variant) -> Variant | None:
    """Or the usual rules, if they are that preset with changes and have no name of their own."""
    if name not in SPELLINGS:
        return None
    found = Variant.preset(name)
    is_changed = not usual.is_named and not found.is_named and usual.base == found.base
    return usual if name == "war" or is_changed or found.name == usual.name else found


def version_question(names: Mapping[str, str], usual: Variant) -> Ambiguity:
    options = {name or BLANK: name or "The rows without one" for name in [*names.values()][:8]}
    text = f"The log has {len(names)} versions of the rules. Which of them is {usual.name}?"
    return Ambiguity("only", text, options | {ALL: "They all are"})


def seated(variant: Variant, players: int, countries: Sequence[str]) -> Variant:
    if not countries and players == variant.rules.players:
        return variant
    changed = variant.change(players=players, **({"countries": countries} if countries else {}))
    return changed.called(variant.name) if variant.is_named else changed
