"""One or two settings varied over a grid."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from engine import InputError, Rules, RulesError, Variant, threads
from engine.reading.spelling import fold
from engine.rules.catalogue import DECK_SIZE_NAMES
from engine.rules.effects import EFFECTS
from engine.rules.idle import idle_changes, why_idle
from engine.rules.parameters import EffectParameter, Parameter
from engine.words import count
from pipelines.features.sweep.influence import usual_values
from pipelines.features.sweep.ranges import (
    MOST_CELLS,
    as_typed,
    deck_sizes,
    is_of_ranks,
    items_of,
    overreach,
    sizes_in,
    takes_ranges,
    values_in,
)
from pipelines.stats.figures import summary_data
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.side_games import with_its_course
from pipelines.stats.summary import Summary
from pipelines.store.shards import checked_games
from pipelines.store.store import Store
from pipelines.store.workers import each_of

GAMES_A_CELL = 5000
MOST_GAMES = 200_000_000  # in all
RESIZING = {"highest", "ace", "suits", "decks"}
DECK = "deck"


@dataclass(frozen=True)
class Varied:
    parameter: Parameter
    values: tuple[Any, ...]
    sizes: tuple[int, ...] = ()  # of the deck, if that is how the values were given
    remarks: tuple[str, ...] = ()

    @classmethod
    def read(
        cls, parameter: Parameter, typed: Iterable[object], rules: Rules | None = None
    ) -> "Varied":
        """A list, which may hold ranges. Those of ranks run in the order that `rules` give."""
        rules = rules or Rules()
        parameter = parameter.within(rules)
        values = [
            value for item in items_of(typed) for value in values_in(parameter, item, rules.ace)
        ]
        if not values:
            raise InputError(
                f"“{parameter.label}” needs values to try. {hint_for(parameter.key, rules)}"
            )
        return cls(
            parameter,
            tuple(dict.fromkeys(parameter.value_within(rules, value) for value in values)),
        )

    @classmethod
    def named(cls, key: str, typed: Iterable[object], rules: Rules) -> "Varied":
        """Of a setting, or of `deck`: the number of cards, jokers aside."""
        if fold(key) not in DECK_SIZE_NAMES:
            return cls.read(Parameter.named(key), typed, rules)
        sizes, asked = deck_sizes(rules), list(map(str, items_of(typed)))
        chosen = {sizes[size]: size for item in asked for size in sizes_in(item, [*sizes])}
        if not chosen:
            raise InputError(f"The deck needs sizes to try. {hint_for(DECK, rules)}")
        remarks = (remark for item in asked for remark in overreach(item, [*sizes]))
        return cls(Parameter("lowest"), tuple(chosen), tuple(chosen.values()), tuple(remarks))

    @property
    def key(self) -> str:
        return DECK if self.sizes else self.parameter.key

    @property
    def title(self) -> str:
        return "Cards in the deck, jokers aside" if self.sizes else self.parameter.label

    def size_at(self, value: Any) -> int:
        return self.sizes[self.values.index(value)]

    def say(self, value: Any) -> str:
        return str(self.size_at(value)) if self.sizes else self.parameter.say(value)

    def write(self, value: Any) -> str:
        return str(self.size_at(value)) if self.sizes else self.parameter.write(value)

    def describe(self, value: Any) -> str:
        if self.parameter.key in ("jokers", "players", "decks", "suits"):
            return count(value, self.parameter.key.removesuffix("s"))
        said = self.say(value)
        return f"{said} cards" if self.sizes else f"“{self.parameter.label}” at {said}"


def usual_items(key: str, rules: Rules) -> list[str]:
    """Where a sweep of a setting, or of `deck`, starts."""
    if key == DECK:
        return list(map(str, deck_sizes(rules)))
    parameter = Parameter.named(key).within(rules)
    return [as_typed(parameter, value) for value in usual_values(parameter, rules)]


def hint_for(key: str, rules: Rules) -> str:
    """Made from its usual values, so that each example works for it."""
    usual = usual_items(key, rules)[:3]
    listed = f"A list such as {', '.join(usual)}"
    if len(usual) < 2 or (key != DECK and not takes_ranges(Parameter.named(key))):
        return f"{listed}."
    step = 1 if key != DECK and is_of_ranks(Parameter.named(key)) else int(usual[1]) - int(usual[0])
    return f"{listed}, or a range such as {usual[0]}..{usual[-1]}{f':{step}' if step > 1 else ''}."


@dataclass(frozen=True)
class GridPoint:
    values: tuple[Any, ...]
    run: Summary | None
    problem: str = ""  # why it can't be played


@dataclass(frozen=True)
class Sweep:
    variant: Variant
    varied: Sequence[Varied]
    cells: list[GridPoint]  # the last setting changes fastest

    def said(self, cell: GridPoint) -> list[str]:
        pairs = zip(self.varied, cell.values, strict=True)
        return [varied.say(value) for varied, value in pairs]

    def describe(self, cell: GridPoint) -> str:
        pairs = zip(self.varied, cell.values, strict=True)
        return " and ".join(varied.describe(value) for varied, value in pairs)

    def warnings(self) -> list[str]:
        """Of values left out, and of each varied setting that changes no cell's games."""
        played = [cell.run.variant.rules for cell in self.cells if cell.run]
        warnings = [remark for each in self.varied for remark in each.remarks]
        for parameter in (each.parameter for each in self.varied):
            if parameter.setting == "names":
                warnings.append(f"“{parameter.label}” has no effect, because names change no game.")
            elif isinstance(parameter, EffectParameter):
                warnings += idle_cells(parameter, played)
            elif played and all(
                why_idle(rules, parameter.setting, parameter.country) for rules in played
            ):
                reason = why_idle(played[0], parameter.setting, parameter.country)
                warnings.append(f"“{parameter.label}” has no effect, because {reason}.")
        return list(dict.fromkeys(warnings))

    def data(self) -> list[dict[str, Any]]:
        return [self.data_of(cell) for cell in self.cells]

    def data_of(self, cell: GridPoint) -> dict[str, Any]:
        pairs = list(zip(self.varied, cell.values, strict=True))
        data: dict[str, Any] = {"settings": {v.parameter.key: plain(value) for v, value in pairs}}
        data |= {v.key: v.size_at(value) for v, value in pairs if v.sizes}
        return data | (summary_data(cell.run) if cell.run else {"error": cell.problem})


def idle_cells(parameter: EffectParameter, played: Sequence[Rules]) -> list[str]:
    if parameter.effect and not parameter.effect.enabled:
        return [f"“{parameter.label}” has no effect, because that rule is switched off."]
    return [warning for rules in played for warning in idle_changes(rules, {EFFECTS: ()})]


def plain(value: Any) -> Any:
    return dict(value) if hasattr(value, "items") else value


def refuse_odd_grids(varied: Sequence[Varied], games: int) -> None:
    if any(each.sizes for each in varied) and {e.parameter.key for e in varied} & RESIZING:
        raise InputError("That setting changes the deck's size too. Vary “Lowest card” with it.")
    if not 1 <= len(varied) <= 2 or len({each.parameter for each in varied}) < len(varied):
        raise InputError("A sweep varies one setting, or two different ones.")
    cells = math.prod(len(each.values) for each in varied)
    size = " × ".join(str(len(each.values)) for each in varied)
    size += f" = {cells:,}" if len(varied) > 1 else ""
    if cells > MOST_CELLS:
        raise InputError(f"That grid has {size} cells. The most is {MOST_CELLS}: try fewer values.")
    if cells * checked_games(games) > MOST_GAMES:
        raise InputError(
            f"{size} cells of {games:,} games make {cells * games:,}. The most is {MOST_GAMES:,}."
        )


def turned(variant: Variant, varied: Sequence[Varied], values: Sequence[Any]) -> Variant:
    """Seats come last, as they depend on the players, and invented rules one by one."""
    pairs = [(each.parameter, value) for each, value in zip(varied, values, strict=True)]
    # A lone head start goes with the rest, since a smaller deck may be playable only without it.
    listed = {key for key, value in variant.rules if isinstance(value, tuple)}
    of_seats = {p: v for p, v in pairs if p.seat or (p.is_first_seats and p.setting in listed)}
    later = of_seats | {p: v for p, v in pairs if p.setting == EFFECTS}
    variant = variant.change(**{p.key: v for p, v in pairs if p not in later})
    for parameter, value in later.items():
        variant = variant.change(**parameter.turned(variant.rules, value))
    return variant


def play_sweep(
    variant: Variant,
    varied: Sequence[Varied],
    store: Store,
    games: int = GAMES_A_CELL,
    seed: int = 1,
    pace: Pace = CASUAL,
    decisions: bool = False,
    *,
    kept: bool = False,
) -> Sweep:
    """`decisions` is for the expert's edge, which takes games of its own."""
    refuse_odd_grids(varied, games)

    def play(values: tuple[Any, ...]) -> GridPoint:
        try:
            own = turned(variant, varied, values)
        except RulesError as error:
            return GridPoint(values, None, error.problem)
        run = store.run(own, games, seed, kept=kept, workers=1)
        return GridPoint(values, with_its_course(summarise(run, own, pace), decisions))

    grid = list(product(*(each.values for each in varied)))
    return Sweep(variant, varied, each_of(grid, play, threads.allowed()))
