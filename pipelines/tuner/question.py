"""What a family asks the tuner."""

import re
from dataclasses import dataclass, field

from engine import InputError, Variant
from engine.batch import checked
from engine.reading.spelling import unquoted
from engine.words import quoted
from pipelines.analysis.pace import CASUAL, Pace

FEWEST_MINUTES, MOST_MINUTES = 0.5, 600
LEAST_FAVOUR, MOST_FAVOUR = 0.05, 0.95
DECIMAL = r"([0-9]{1,9}(?:[.,][0-9]{1,2}|\.[0-9]{3,17})?|\.[0-9]{1,17})"

# What the rules must achieve.
IN_TIME = 0.9
SEAT_TOLERANCE = 0.03
MOST_ROUTS = 0.1


@dataclass(frozen=True)
class Question:
    minutes: float
    base: Variant = field(default_factory=lambda: Variant.preset("classic"))
    players: int = 2
    pace: Pace = CASUAL
    decks: int = 1  # that they own
    jokers: int = 0  # that they own
    numbers_only: bool = False
    simple: bool = False
    favour: float | None = None  # how often seat 1 should win
    seed: int = 1

    def __post_init__(self) -> None:
        checked_minutes(self.minutes)
        checked("Players", self.players, 2, 4)
        checked("Decks", self.decks, 1, 4)
        checked("Jokers", self.jokers, 0, 8)
        if self.favour is not None:
            checked_favour(self.favour)

    @property
    def wanted_wins(self) -> tuple[float, ...]:
        first = 1 / self.players if self.favour is None else self.favour
        return (first, *[(1 - first) / (self.players - 1)] * (self.players - 1))


def checked_minutes(minutes: float) -> float:
    if not FEWEST_MINUTES <= minutes <= MOST_MINUTES:
        raise InputError(
            f"The time must be from half a minute to {MOST_MINUTES} minutes, not {minutes:g}."
        )
    return minutes


def checked_favour(favour: float) -> float:
    if not LEAST_FAVOUR <= favour <= MOST_FAVOUR:
        raise InputError(
            f"A win chance must be from {LEAST_FAVOUR:.0%} to {MOST_FAVOUR:.0%}, not "
            f"{100 * favour:g}%. Luck always has a say in War."
        )
    return favour


def read_minutes(typed: str) -> float:
    match = re.fullmatch(rf"(-?){DECIMAL}\s*(?:m|mins?|minutes?)?", unquoted(typed).lower())
    if not match:
        raise InputError(f"The time must be a number of minutes, such as 10, not {quoted(typed)}.")
    return checked_minutes(float(match[1] + match[2].replace(",", ".")))


def read_favour(typed: str) -> float:
    """`0.6`, `60` and `60%` are the same."""
    match = re.fullmatch(rf"{DECIMAL}\s*(%?)", unquoted(typed))
    if not match:
        raise InputError(f"A win chance must be a share such as 60% or 0.6, not {quoted(typed)}.")
    number = float(match[1].replace(",", "."))
    return checked_favour(number / 100 if match[2] or number > 1 else number)
