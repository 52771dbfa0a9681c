"""Where each of a card's controls may be moved next, so that those games can be played ahead.

A move is known by what the control would then read in the browser: see `preview.js`.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from dashboard.state.session import session

Value = TypeVar("Value")
Change = dict[str, Any]  # of a draft's settings


class NextMoves(NamedTuple):
    reads: str  # as it was drawn
    changes: dict[str, Change]  # by what it would read; the nearest first
    if_typed: Callable[[str], Change] | None = None


def next_moves() -> dict[str, NextMoves]:
    """Of the controls drawn so far, by their keys."""
    found: dict[str, NextMoves] = session().results.setdefault("next moves", {})
    return found


def may_move_to(
    key: str,
    values: Sequence[Value],
    present: Value,
    change: Callable[[Value], Change],
    reading: Callable[[Value], str] = str,
) -> None:
    """`values` are in the control's order, with the present one among them."""
    here = values.index(present)
    others = sorted(range(len(values)), key=lambda place: abs(place - here))[1:]
    changes = {reading(values[place]): change(values[place]) for place in others}
    next_moves()[key] = NextMoves(reading(present), changes)


def may_type(key: str, change: Callable[[str], Change]) -> None:
    """Besides its moves. `change` raises `InputError` for what the control would refuse."""
    next_moves()[key] = next_moves()[key]._replace(if_typed=change)


def may_tap(
    key: str, pills: Sequence[Value], pressed: list[Value], change: Callable[[list[Value]], Change]
) -> None:
    def reading(chosen: list[Value]) -> str:
        return ",".join(str(place) for place, pill in enumerate(pills) if pill in chosen)

    def after(pill: Value) -> list[Value]:
        return [each for each in pressed if each != pill] if pill in pressed else [*pressed, pill]

    may_move_to(key, [pressed, *map(after, pills)], pressed, change, reading)
