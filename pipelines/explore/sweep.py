"""One or two settings varied over a grid."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from engine import InputError, Rules, RulesError, Variant
from engine.choices import RANK_ORDER
from engine.dials import Dial
from engine.effects import why_idle
from engine.kinds import Number, PerCountry, PerSeat, whole_number
from engine.settings import DECK_SIZE_NAMES
from engine.spelling import fold, items
from engine.words import count, quoted, series
from pipelines.analysis.figures import summary_data
from pipelines.analysis.pace import CASUAL, Pace
from pipelines.analysis.summary import Summary, summarise
from pipelines.runs.shards import checked_games, checked_workers
from pipelines.runs.store import Store
from pipelines.runs.workers import Progress, each_of, unwatched

GAMES_A_CELL = 5000
MOST_CELLS = 400
MOST_GAMES = 200_000_000  # in all
RESIZING = {"highest", "ace", "suits", "decks"}
RANGE = re.compile(r"(\w+)\s*(?:\.\.+|…|[-–]|\sto\s)\s*(\w+)(?:\s*(?::|\sby\s)\s*([0-9]{1,9}))?")


@dataclass(frozen=True)
class Varied:
    dial: Dial
    values: tuple[Any, ...]
    sizes: tuple[int, ...] = ()  # of the deck, if that is how the values were given

    @classmethod
    def read(cls, dial: Dial, typed: str) -> "Varied":
        """A list, which may hold ranges: `0,2,4`, `2..10`, `0..20:5`. `usa+japan` is one value."""
        values = [value for item in items(typed) for value in values_in(dial, item)]
        if not values:
            raise InputError(f"“{dial.label}” needs values to try, as in {dial.key}=1,2,3.")
        return cls(dial, tuple(dict.fromkeys(values)))

    @classmethod
    def named(cls, key: str, typed: str, rules: Rules) -> "Varied":
        """Of a setting, or of `deck`: the number of cards, jokers aside."""
        if fold(key) not in DECK_SIZE_NAMES:
            return cls.read(Dial.named(key), typed)
        sizes = deck_sizes(rules)
        asked = [size for item in items(typed) for size in sizes_in(item, sizes)]
        if not asked or not sizes.keys() >= set(asked):
            raise InputError(
                f"This deck can have {series(sizes, 'or')} cards, not {quoted(typed)}."
            )
        chosen = {sizes[size]: size for size in asked}
        return cls(Dial("lowest"), tuple(chosen), tuple(chosen.values()))

    @property
    def title(self) -> str:
        return "Cards in the deck, jokers aside" if self.sizes else self.dial.label

    def say(self, value: Any) -> str:
        return str(self.sizes[self.values.index(value)]) if self.sizes else self.dial.say(value)

    def describe(self, value: Any) -> str:
        if self.dial.key in ("jokers", "players", "decks", "suits"):
            return count(value, self.dial.key.removesuffix("s"))
        said = self.say(value)
        return f"{said} cards" if self.sizes else f"“{self.dial.label}” at {said}"


def deck_sizes(rules: Rules) -> dict[int, str]:
    """Each size, the smallest first, and the lowest card that gives it."""
    order = RANK_ORDER[rules.ace]
    below = order[: order.index(rules.highest)][::-1]
    return {n * rules.suits * rules.decks: rank for n, rank in enumerate(below, start=2)}


def sizes_in(item: str, sizes: dict[int, str]) -> list[int]:
    match = RANGE.fullmatch(item)
    first, last = (
        whole_number(end) or 0 for end in (match.groups()[:2] if match else (item, item))
    )
    return [size for size in sizes if first <= size <= last] or [first]


def values_in(dial: Dial, item: str) -> Sequence[Any]:
    is_rank = dial.key in ("lowest", "highest")
    match = RANGE.fullmatch(item) if is_rank or isinstance(dial.kind, Number) else None
    if not match:
        is_list = isinstance(dial.kind, PerSeat | PerCountry)
        return [dial.read(re.sub(r"[+/]", ",", item) if is_list else item)]
    first, last, step = dial.read(match[1]), dial.read(match[2]), int(match[3] or 1) or 1
    if is_rank:
        order = RANK_ORDER["low" if first == "A" else "high"]
        return [order[place] for place in span(order.index(first), order.index(last), step)]
    if len(values := span(first, last, step)) > MOST_CELLS:
        raise InputError(f"{quoted(item)} makes {len(values):,} cells. The most is {MOST_CELLS}.")
    return values


def span(first: int, last: int, step: int) -> range:
    return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)


@dataclass(frozen=True)
class Cell:
    values: tuple[Any, ...]
    run: Summary | None
    problem: str = ""  # why it can't be played


@dataclass(frozen=True)
class Sweep:
    variant: Variant
    varied: Sequence[Varied]
    cells: list[Cell]  # the last setting changes fastest

    def said(self, cell: Cell) -> list[str]:
        pairs = zip(self.varied, cell.values, strict=True)
        return [varied.say(value) for varied, value in pairs]

    def describe(self, cell: Cell) -> str:
        pairs = zip(self.varied, cell.values, strict=True)
        return " and ".join(varied.describe(value) for varied, value in pairs)

    def idle_settings(self) -> list[str]:
        """A warning for each varied setting that changes no cell's games."""
        played = [cell.run.variant.rules for cell in self.cells if cell.run]
        warnings = []
        for dial in (each.dial for each in self.varied):
            if played and all(why_idle(rules, dial.setting, dial.country) for rules in played):
                reason = why_idle(played[0], dial.setting, dial.country)
                warnings.append(f"“{dial.label}” has no effect, because {reason}.")
        return warnings

    def data(self) -> list[dict[str, Any]]:
        keys = [varied.dial.key for varied in self.varied]
        return [
            {"settings": {key: plain(value) for key, value in zip(keys, cell.values, strict=True)}}
            | (summary_data(cell.run) if cell.run else {"error": cell.problem})
            for cell in self.cells
        ]


def plain(value: Any) -> Any:
    return dict(value) if hasattr(value, "items") else value


def refuse_odd_grids(varied: Sequence[Varied], games: int) -> None:
    if any(each.sizes for each in varied) and {e.dial.key for e in varied} & RESIZING:
        raise InputError("That setting changes the deck's size too. Vary “Lowest card” with it.")
    if not 1 <= len(varied) <= 2 or len({each.dial for each in varied}) < len(varied):
        raise InputError("A sweep varies one setting, or two different ones.")
    cells = math.prod(len(each.values) for each in varied)
    size = " × ".join(str(len(each.values)) for each in varied)
    size += f" = {cells:,}" * (len(varied) > 1)
    if cells > MOST_CELLS:
        raise InputError(f"That grid has {size} cells. The most is {MOST_CELLS}: try fewer values.")
    if cells * checked_games(games) > MOST_GAMES:
        raise InputError(
            f"{size} cells of {games:,} games make {cells * games:,}. The most is {MOST_GAMES:,}."
        )


def turned(variant: Variant, varied: Sequence[Varied], values: Sequence[Any]) -> Variant:
    """Seats come last, because they depend on the number of players."""
    pairs = [(each.dial, value) for each, value in zip(varied, values, strict=True)]
    variant = variant.change(**{dial.key: v for dial, v in pairs if not dial.part.isdigit()})
    for dial, value in pairs:
        if dial.part.isdigit():
            variant = variant.change(**dial.turned(variant.rules, value))
    return variant


def play_sweep(
    variant: Variant,
    varied: Sequence[Varied],
    store: Store,
    games: int = GAMES_A_CELL,
    seed: int = 1,
    pace: Pace = CASUAL,
    *,
    kept: bool = False,
    workers: int | None = None,
    progress: Progress = unwatched,
) -> Sweep:
    refuse_odd_grids(varied, games)

    def play(values: tuple[Any, ...], watch: Progress) -> Cell:
        try:
            own = turned(variant, varied, values)
        except RulesError as error:
            return Cell(values, None, error.problem)
        run = store.run(own, games, seed, kept=kept, workers=1, progress=watch)
        return Cell(values, summarise(run, own, pace))

    grid = list(product(*(each.values for each in varied)))
    return Sweep(variant, varied, each_of(grid, play, checked_workers(workers), progress))
