"""The values to sweep, as people type them: `0,2,4`, `2..10`, `0..20:5`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from engine import InputError, Rules
from engine.reading.spelling import items
from engine.rules.choices import RANK_ORDER
from engine.rules.countries import PerCountry
from engine.rules.kinds import CardList, Number, PerSeat, whole_number
from engine.rules.parameters import Parameter
from engine.rules.vocabulary import Pattern
from engine.words import quoted, series

MOST_CELLS = 400
RANKS = ("lowest", "highest")
END = r"([-−]?\w+)"
RANGE = re.compile(rf"{END}\s*(?:\.\.+|…|[-–]|\sto\s)\s*{END}(?:\s*(?::|\sby\s)\s*([0-9]{{1,9}}))?")


class Range(NamedTuple):
    first: str
    last: str
    step: int | None


def range_in(item: str) -> Range | None:
    if not (match := RANGE.fullmatch(item)):
        return None
    if match[3] and not int(match[3]):
        raise InputError(f"A range's step must be at least 1, and in {quoted(item)} it is 0.")
    return Range(match[1], match[2], int(match[3]) if match[3] else None)


def span(first: int, last: int, step: int | None) -> range:
    """Upwards or downwards, with both ends."""
    sign = 1 if first <= last else -1
    return range(first, last + sign, sign * (step or 1))


def is_of_ranks(parameter: Parameter) -> bool:
    return parameter.key in RANKS or isinstance(parameter.kind, Pattern)


def takes_ranges(parameter: Parameter) -> bool:
    return is_of_ranks(parameter) or isinstance(parameter.kind, Number)


def items_of(given: object) -> Sequence[object]:
    """Of a typed list, or of a program's."""
    if isinstance(given, str):
        return items(given)
    if not isinstance(given, Iterable) or isinstance(given, Mapping):
        raise InputError(f"The values to try must be a list, such as [0, 2], not {quoted(given)}.")
    if len(found := list(islice(given, MOST_CELLS + 1))) > MOST_CELLS:
        raise InputError(f"{quoted(given)} makes too many cells. The most is {MOST_CELLS}.")
    return found


def values_in(parameter: Parameter, item: object, ace: str) -> Sequence[Any]:
    """`usa+japan` is one value."""
    if not isinstance(item, str):
        return [parameter.read(item)]
    if not (asked := range_in(item) if takes_ranges(parameter) else None):
        is_list = isinstance(parameter.kind, PerSeat | PerCountry | CardList | Pattern)
        return [parameter.read(re.sub(r"[+/]", ",", item) if is_list else item)]
    first, last = parameter.read(asked.first), parameter.read(asked.last)
    if is_of_ranks(parameter):
        order = [parameter.read(rank) for rank in RANK_ORDER[ace]]
        if first not in order or last not in order:
            raise InputError(f"A range of cards is of ranks, such as 2..10, not {quoted(item)}.")
        return [order[place] for place in span(order.index(first), order.index(last), asked.step)]
    if len(values := span(first, last, asked.step)) > MOST_CELLS:
        raise InputError(f"{quoted(item)} makes {len(values):,} cells. The most is {MOST_CELLS}.")
    return values


def as_typed(parameter: Parameter, value: Any) -> str:
    return parameter.write(value).replace(",", "+") or "none"


def deck_sizes(rules: Rules) -> dict[int, str]:
    """Each size, the smallest first, and the lowest card that gives it."""
    order = RANK_ORDER[rules.ace]
    below = order[: order.index(rules.highest)][::-1]
    return {n * rules.suits * rules.decks: rank for n, rank in enumerate(below, start=2)}


def sizes_in(item: str, sizes: Sequence[int]) -> list[int]:
    """Without a step, a range is every size between its ends. With one, each must be a size.

    What lies beyond the smallest or the largest deck is left out: see `overreach`.
    """
    asked = range_in(item) or Range(item, item, 1)
    wanted = span(*ends_of(asked), asked.step)
    inside = [size for size in range(min(sizes), max(sizes) + 1) if size in wanted]
    found = [size for size in inside if asked.step or size in sizes]
    if found and set(found) <= set(sizes):
        return found[:: 1 if wanted.step > 0 else -1]
    raise InputError(
        f"This deck can have {series(sizes, 'or')} cards, not {quoted(item)} (jokers aside)."
    )


def ends_of(asked: Range) -> tuple[int, int]:
    return whole_number(asked.first) or 0, whole_number(asked.last) or 0


def overreach(item: str, sizes: Sequence[int]) -> list[str]:
    asked, least, most = range_in(item), min(sizes), max(sizes)
    if not asked or all(least <= end <= most for end in ends_of(asked)):
        return []
    return [f"This deck has {least} to {most} cards, so the rest of {quoted(item)} is left out."]
