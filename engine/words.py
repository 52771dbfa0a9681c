"""Small pieces of English."""

import re
from collections.abc import Iterable

LONGEST_QUOTE = 40
SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")


def count(number: int, noun: str, plural: str = "", *, in_words: bool = False) -> str:
    """`1 card`, `1,000 cards`. `in_words` is for when another number stands next to it."""
    figure = SMALL_NUMBERS[number] if in_words and number < len(SMALL_NUMBERS) else f"{number:,}"
    return f"{figure} {noun if number == 1 else plural or noun + 's'}"


def series(items: Iterable[object], last: str = "and", *, serial_comma: bool = False) -> str:
    """`a, b and c`."""
    *others, final = [str(item) for item in items] or [""]
    return f"{', '.join(others)}{',' if serial_comma else ''} {last} {final}" if others else final


def capital(text: str) -> str:
    """Unlike `str.capitalize`, leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def abridged(name: str, most: int) -> str:
    """Without whole items in its brackets, or else whole words. Its end often tells it apart."""
    shorter = [name]
    if parts := re.fullmatch(r"(.*? \()(.*?)(\).*)", name):
        start, items, end = parts[1], parts[2].split(", "), parts[3]
        shorter += [start + ", ".join([*items[:n], "…"]) + end for n in range(len(items))[::-1]]
    words = re.findall(r"\(.*?\)|\S+", name)
    shorter += [f"{' '.join(words[:n])}… {words[-1]}" for n in range(len(words) - 2, 0, -1)]
    return next((each for each in shorter if len(each) <= most), f"{name[: most - 1]}…")


def quoted(value: object) -> str:
    """What a user typed, cut short enough to repeat in a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value))
    return f"“{text[:LONGEST_QUOTE]}…”" if len(text) > LONGEST_QUOTE else f"“{text}”"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def ordinal(number: int) -> str:
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{endings.get(number % 10, 'th')}"
