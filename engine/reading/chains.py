"""Chains by name: `SSB` is Double Small War › Big War."""

import re
import unicodedata
from itertools import groupby

from engine.errors import InputError
from engine.reading.spelling import unquoted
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
# A link of a chain, in the symbols of `symbol_of`: `Triple Big War`, `3 x B`, `Big War x3`, `War`.
LINK = re.compile(r"(?:(?P<before>n)[x*]?)?(?P<kind>kw?|w)(?:[x*](?P<after>n)|(?P<times>n)t)?>*")
SYMBOLS = dict.fromkeys(("war", "wars"), "w") | dict.fromkeys(("then", "and"), ">")
SYMBOLS |= {"x": "x", "×": "x", "*": "x", "times": "t"}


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
    text = unicodedata.normalize("NFKC", unquoted(typed)).lower()
    words = re.findall(r"[0-9]+|[sbk]+(?=x[0-9])|x(?=[sbk]+\b)|[^\W0-9_]+|[×*>›»→⇒,;/|+]", text)
    symbols, chain = "".join(map(symbol_of, words)), ""
    place = len(symbols) - len(symbols.lstrip(">"))
    while link := LINK.match(symbols, place):
        chain, place = chain + wars_in(link, words), link.end()
    if place < len(symbols) or not chain:
        raise not_a_chain("That doesn't name a whole chain.")
    if len(chain) > LONGEST_CHAIN:
        raise too_long
    return chain


def symbol_of(word: str) -> str:
    """n for a number, k for a kind of war or its letters, and > for whatever parts two links."""
    if word in TIMES or re.fullmatch("[0-9]*[1-9][0-9]*", word):
        return "n"
    if word in LETTERS or re.fullmatch("[sbk]+", word):
        return "k"
    if word.isalnum() and word not in SYMBOLS:
        raise not_a_chain(f"{quoted(word)} isn't a kind of war.")
    return SYMBOLS.get(word, ">")


def wars_in(link: re.Match[str], words: list[str]) -> str:
    """A War, without more said, is Classic's: a Big one."""
    kind = words[link.start("kind")]
    wars = "B" if link["kind"] == "w" else LETTERS.get(kind, kind.upper())
    for count in (words[link.start(part)] for part in ("before", "after", "times") if link[part]):
        wars *= min(TIMES.get(count) or int(count.lstrip("0")[:4]), LONGEST_CHAIN + 1)
    return wars


def not_a_chain(problem: str) -> InputError:
    return InputError(
        f"{problem} Type letters (S for Small, B for Big, K for Kamikaze) as in SSB, or names as "
        "in Double Small War > Big War."
    )
