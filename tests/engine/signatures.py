"""A fingerprint of the games under every value of every setting.

`python -m tests.engine.signatures` records those of settings that have none yet.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path

from engine import Rules, RulesError, play
from engine.rules.dials import dials_of
from engine.rules.kinds import Number
from engine.rules.settings import SETTINGS

RECORDED = Path(__file__).with_name("signatures.json")
GAMES = 3
FIELDS = 27  # of `Game`, as first released
SHORT = {"give_up_after": 300}
# Between them, every setting has an effect and every value can be played.
TABLES = [
    Rules.preset("classic", lowest="6", decks=2, **SHORT),
    Rules.preset("classic", ace="low", **SHORT),
    Rules.preset("20xx", players=3, deal="shuffled", **SHORT),
    Rules.preset("mad", players=4, countries="usa,ussr,britain,france", styles="hawk", **SHORT),
    Rules.preset("mad", players=3, countries="germany,japan,italy", **SHORT),
]


def values_of(dial):
    """Of a number that can be very large: the first hundred, and each power of ten."""
    kind = dial.kind
    if not isinstance(kind, Number):
        return dial.every_value()
    numbers = [*range(101), *(10**power for power in range(3, 10))]
    return [number for number in numbers if kind.least <= number <= kind.most]


def games_with(dial, value):
    games = []
    for table in TABLES:
        with suppress(RulesError):
            rules = table.change(**dial.turned(table, value))
            games += [astuple(play(rules, 7, number))[:FIELDS] for number in range(GAMES)]
    assert games, f"No table can play {dial.key}={value}."
    return games


def signature_of(key):
    games = [games_with(dial, value) for dial in dials_of(key, 2) for value in values_of(dial)]
    assert games, f"{key} has no values to try."
    return hashlib.sha256(json.dumps(games, sort_keys=True).encode()).hexdigest()[:16]


if __name__ == "__main__":
    known = json.loads(RECORDED.read_text())
    known |= {key: signature_of(key) for key in SETTINGS if key not in known}
    RECORDED.write_text(json.dumps(known, indent=1) + "\n")
