"""Chains by name: `SSB` is Double Small War › Big War."""

import re
import unicodedata
from itertools import groupby

from engine.errors import InputError
from engine.spelling import unquoted
from engine.words import quoted

WAR_NAMES = {"S": "Small War", "B": "Big War", "K": "Kamikaze War"}
MULTIPLES = {2: "Double", 3: "Triple", 4: "Quad", 5: "Quintuple", 6: "Sextuple"}
LONGEST_CHAIN = 64
LONGEST_TEXT = 2000

LETTERS = {"small": "S", "big": "B", "large": "B", "kamikaze": "K"}
TIMES = {word.lower(): times for times, word in MULTIPLES.items()} | {
    **{"a": 1, "one": 1, "single": 1, "two": 2, "three": 3, "treble": 3, "four": 4},
    **{"quadruple": 4, "five": 5, "quint": 5, "six": 6, "septuple": 7, "octuple": 8},
}
FILLERS = {"war", "wars", "then", "and", "x"}


def chain_name(chain: str) -> str:
    return " › ".join(run_name(letter, len(list(run))) for letter, run in groupby(chain))


def run_name(letter: str, length: int) -> str:
    multiple = "" if length == 1 else MULTIPLES.get(length, f"{length}×")
    return f"{multiple} {WAR_NAMES[letter]}".strip()


def read_chain(typed: str) -> str:
    """From letters or names, in any case: `bbbb`, `Small War > Triple Big War`, `Double War`."""
    too_long = InputError(f"A chain can have at most {LONGEST_CHAIN} wars.")
    if len(typed) > LONGEST_TEXT:
        raise too_long
    chain, times = "", None
    for word in re.findall(
        r"[0-9]+|[^\W0-9_]+", unicodedata.normalize("NFKC", unquoted(typed)).lower()
    ):
        if times is None and (word in TIMES or (word.isascii() and word.isdigit())):
            times = TIMES.get(word) or int(word[:4])
        elif wars := wars_in(word, is_counted=times is not None):
            chain, times = chain + wars * (1 if times is None else times), None
        elif word not in FILLERS:
            raise not_a_chain(f"{quoted(word)} isn't a kind of war.")
    if times is not None or not chain:
        raise not_a_chain("That doesn't name a whole chain.")
    if len(chain) > LONGEST_CHAIN:
        raise too_long
    return chain


def wars_in(word: str, *, is_counted: bool) -> str:
    """A Double War, without more said, is Classic's: a Big one."""
    if re.fullmatch("[sbk]+", word):
        return word.upper()
    return "B" if is_counted and word in ("war", "wars") else LETTERS.get(word, "")


def not_a_chain(problem: str) -> InputError:
    return InputError(
        f"{problem} Type letters (S for Small, B for Big, K for Kamikaze) as in SSB, or names as "
        "in Double Small War > Big War."
    )
