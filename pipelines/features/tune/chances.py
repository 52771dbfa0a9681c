"""The win chances that a family asks for."""

import re

from engine import InputError
from engine.reading.spelling import unquoted
from engine.words import count, quoted

# By seat, from the first. Seats that have none share what is left.
Chances = tuple[float | None, ...]

LEAST_FAVOUR, MOST_FAVOUR = 0.05, 0.95
ROUNDING = 0.0151  # so that 33%, 33% and 33% will do
DECIMAL = r"([0-9]{1,9}(?:[.,][0-9]{1,2}|\.[0-9]{3,17})?|\.[0-9]{1,17})"
UNSAID = ("", "-")


def checked_favour(favour: float) -> float:
    if not LEAST_FAVOUR <= favour <= MOST_FAVOUR:
        raise InputError(
            f"A win chance must be from {LEAST_FAVOUR:.0%} to {MOST_FAVOUR:.0%}, not "
            f"{100 * favour:g}%. Luck always has a say in War."
        )
    return favour


def read_favour(typed: str) -> float:
    """`0.6`, `60` and `60%` are the same."""
    match = re.fullmatch(rf"{DECIMAL}\s*(%?)", unquoted(typed))
    if not match:
        raise InputError(f"A win chance must be a share such as 60% or 0.6, not {quoted(typed)}.")
    number = float(match[1].replace(",", "."))
    return checked_favour(number / 100 if match[2] or number > 1 else number)


def read_chances(typed: str) -> Chances:
    """`30%,25%`, or `-,40%` for seat 2 alone. The commas of `0,6` and `62,5%` are decimal."""
    text = unquoted(typed)
    is_one = re.fullmatch(r"0,[0-9]+|[0-9]+,[0-9]|[0-9]+,[0-9]+\s*%", text)
    entries = [text] if is_one else [entry.strip() for entry in re.split("[,;]", text)]
    chances = trimmed(tuple(None if each in UNSAID else read_favour(each) for each in entries))
    return chances or (read_favour(text),)


def write_chances(chances: Chances) -> str:
    return ",".join("-" if each is None else f"{100 * each:g}%" for each in chances)


def trimmed(chances: Chances) -> Chances:
    return trimmed(chances[:-1]) if chances and chances[-1] is None else chances


def for_every_seat(chances: Chances, players: int) -> tuple[float, ...]:
    if len(chances) > players:
        raise InputError(
            f"There are {players} players but {count(len(chances), 'win chance')}. Give fewer "
            "chances (favour), or more players."
        )
    given = [checked_favour(each) for each in chances if each is not None]
    total, others = sum(given), players - len(given)
    if others and total > 1 - ROUNDING:
        raise InputError(
            f"The win chances (favour) add up to {total:.0%}, which leaves nothing for the other "
            f"{count(others, 'player')}. Lower one of them."
        )
    if not others and abs(total - 1) > ROUNDING:
        raise InputError(
            f"The win chances (favour) of all {players} players add up to {total:.0%}, not 100%. "
            "Leave one out, and that player gets what is left."
        )
    if not others:
        return tuple(each / total for each in given)
    padded = (*chances, *[None] * (players - len(chances)))
    return tuple((1 - total) / others if each is None else each for each in padded)
