"""Chains by name: `SSB` is Double Small War › Big War."""

from itertools import groupby

WAR_NAMES = {"S": "Small War", "B": "Big War", "K": "Kamikaze War"}
MULTIPLES = {2: "Double", 3: "Triple", 4: "Quad", 5: "Quintuple", 6: "Sextuple"}


def chain_name(chain: str) -> str:
    return " › ".join(run_name(letter, len(list(run))) for letter, run in groupby(chain))


def run_name(letter: str, length: int) -> str:
    multiple = "" if length == 1 else MULTIPLES.get(length, f"{length}×")
    return f"{multiple} {WAR_NAMES[letter]}".strip()
