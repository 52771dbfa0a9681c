"""One variant at every size of table, and saying once what those tables have in common."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

from engine.errors import RulesError
from engine.limits import MOST_SEATS
from engine.rules.countries import NO_COUNTRY
from engine.rules.rules import Rules
from engine.rules.variant import Variant
from engine.words import series

Tables = Mapping[int, Rules]  # by the number of players


@dataclass(frozen=True)
class Clause:
    text: str
    only: str = ""  # `3 or 4 players`, unless it holds at every table


def tables_of(variant: Variant, only: Sequence[int] = ()) -> Tables:
    """Those sizes, or else each that can be played, with the countries still to be chosen."""
    if only:
        return {size: table_of(variant, size) for size in sorted(only)}
    keeps_to_one = is_personal(variant.rules) and not variant.with_players
    sizes = {variant.rules.players} if keeps_to_one else range(2, MOST_SEATS + 1)
    return tables_at(variant, sizes) or {variant.rules.players: variant.rules}


def tables_at(variant: Variant, sizes: Iterable[int]) -> Tables:
    tables = {}
    for size in sorted(sizes):
        with suppress(RulesError):
            tables[size] = table_of(variant, size)
    return tables


def table_of(variant: Variant, size: int) -> Rules:
    return variant.change(players=size, countries=[NO_COUNTRY] * size).rules


def broken_set_ups(variant: Variant) -> Iterator[str]:
    """Its author meant these tables to be there, so they can't be left out in silence."""
    for size in variant.with_players:
        try:
            table_of(variant, size)
        except RulesError as error:
            yield f"The set-up for {size} players can't be played. {error.problem}"


def is_personal(rules: Rules) -> bool:
    """Made for certain people, so that it doesn't say how others would join them."""
    return any(rules.names) or has_favours(rules) or isinstance(rules.pickup, tuple)


def has_favours(rules: Rules) -> bool:
    return bool(rules.head_start or rules.head_start_best)


def players_in_words(sizes: Iterable[int]) -> str:
    """`2 players`, `3 or 4 players`, `2 or 4 to 8 players`."""
    parts: list[object] = []
    for _, pairs in groupby(enumerate(sorted(sizes)), lambda pair: pair[1] - pair[0]):
        run = [size for _, size in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return f"{series(parts, 'or')} players"


def clauses(tables: Tables, words: Callable[[Rules], Iterable[str]]) -> list[Clause]:
    """Every table's sentences, each table's in their order, and what they share only once."""
    merged: list[tuple[str, list[int]]] = []
    for size, rules in tables.items():
        own, before, merged = list(words(rules)), merged, []
        matcher = SequenceMatcher(None, [text for text, _ in before], own, autojunk=False)
        for kind, start, stop, own_start, own_stop in matcher.get_opcodes():
            if kind == "equal":
                merged += [(text, [*sizes, size]) for text, sizes in before[start:stop]]
            else:
                merged += before[start:stop] + [(text, [size]) for text in own[own_start:own_stop]]
    return [
        Clause(text, players_in_words(sizes) if len(sizes) < len(tables) else "")
        for text, sizes in merged
    ]
