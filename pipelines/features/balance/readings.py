"""The ranking again under other readings and styles, and the conclusions that don't survive."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from engine import Rules, Variant, progress, threads
from engine.rules.choices import STYLE
from engine.rules.countries import COUNTRY
from engine.rules.variant import in_words
from engine.words import series
from pipelines.lineups import at_a_table_of
from pipelines.stats.standings import Standings, play_standings

OTHER_READINGS: dict[str, tuple[Any, ...]] = {
    "radiation": ("deficit", "launches", "off"),
    "nuke_returns": ("all", "last"),
    "ask_order": ("seat", "round"),
    "pickup": ("random", "winner_first", "loser_first"),
    "war_down": (1, 2, 3),
}
GAMES = 2000  # for each pairing


@dataclass(frozen=True)
class Alternative:
    label: str
    standings: Standings
    flipped: list[str]  # countries that cross from above even to below, or back
    flips: list[str]  # in words


def alternatives(rules: Rules) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, values in OTHER_READINGS.items():
        for value in values:
            if value != getattr(rules, key):
                yield in_words({key: value})[0], {key: value}
    for style, name in STYLE.labels.items():
        if style != rules.styles[0]:
            yield f"Everyone plays as {name}", {"styles": [style] * rules.players}


def other_readings(variant: Variant, usual: Standings, seed: int) -> list[Alternative]:
    table = at_a_table_of(variant, variant.rules.players)
    others, found = list(alternatives(table.rules)), []
    for label, settings in progress.steps(others):
        standings = play_standings(table.change(**settings), GAMES, seed, threads.allowed())
        flipped = [c for c in usual.countries if side_of(usual, c) * side_of(standings, c) < 0]
        found.append(Alternative(label, standings, flipped, list(flips(usual, standings, flipped))))
    return found


def side_of(standings: Standings, country: str) -> int:
    """1 if clearly above even, −1 if clearly below, else 0."""
    rate, even = standings.win_rates[country], 1 / standings.players
    return (1 if rate.value > even else -1) if rate.excludes(even) else 0


def flips(usual: Standings, other: Standings, flipped: list[str]) -> Iterator[str]:
    if not other.ranked:
        if usual.ranked:
            yield "no game has a winner"
        return
    if not set(usual.strongest) & set(other.strongest):
        yield f"strongest: {names(other.strongest)}"
    if not set(usual.weakest) & set(other.weakest):
        yield f"weakest: {names(other.weakest)}"
    for side, word in ((1, "above"), (-1, "below")):
        if crossed := [country for country in flipped if side_of(other, country) == side]:
            yield f"now {word} even: {names(crossed)}"


def names(countries: list[str]) -> str:
    return series(map(COUNTRY.say, countries))
