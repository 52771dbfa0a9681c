"""Recognising names however they were typed."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping

QUOTES = "\"'`“”„‘’‚«»"


def unquoted(text: object) -> str:
    return unicodedata.normalize("NFKC", str(text)).strip().strip(QUOTES).strip()


def one_line(text: object) -> str:
    """A name as it was typed, but without control characters or runs of spaces."""
    letters = (" " if unicodedata.category(each) in ("Cc", "Cs") else each for each in str(text))
    return unicodedata.normalize("NFC", " ".join("".join(letters).split()))


def fold(text: object) -> str:
    """What is left of a name without its case, spaces, dots, dashes and underscores."""
    return re.sub(r"[\s._\-‐-―'’\u200b\ufeff]+", "", unquoted(text)).casefold()


def spellings(names: Iterable[str], others: Mapping[str, str] | None = None) -> dict[str, str]:
    """A table from folded spelling to name. `others` maps further spellings to their names."""
    table = {fold(spelling): name for spelling, name in (others or {}).items()}
    return table | {fold(name): name for name in names}


def nearest(text: object, table: Mapping[str, str], cutoff: float = 0.75) -> str | None:
    """The name in a table of spellings that `text` is probably a slip for.

    A slip keeps its first letter: `addition` is no slip for `radiation`.
    """
    typed = fold(text)[:60]
    alike = [spelling for spelling in table if spelling[:1] == typed[:1]]
    close = difflib.get_close_matches(typed, alike, n=1, cutoff=cutoff)
    return table[close[0]] if close else None


def items(text: str) -> list[str]:
    """The entries of a typed list, with or without its brackets."""
    entries = re.split(r"[,;\n]", unquoted(text).strip("[]{}()"))
    return [unquoted(entry) for entry in entries if entry.strip()]
