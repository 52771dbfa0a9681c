"""A batch's games as named columns: the fields of `Game`, with `cards_2` for seat 2's `cards`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.kernel.codes import NOBODY, Ending, Outcome
from engine.kernel.state import NukeTally, Tally
from engine.rules.rules import Rules

Array = NDArray[Any]

OUTCOMES = [outcome.name.lower() for outcome in Outcome if outcome != Outcome.PLAYING]
ENDINGS = [ending.name.lower() for ending in Ending]
MAD_SEATS = NukeTally.dtype().names or ()
PER_SEAT = ("cards", "wars_won", "top_cards", *MAD_SEATS, "sat_out", "points")
FIRED = "fired"  # which has a column for each effect
OF_THE_WINNER = ("winner", "lowest_share", "race_deficit")  # meaningless without one
CHAINS = ("longest_chain", "last_chain")
TEXT = ("outcome", "ending", *CHAINS)
SINGLE = [
    "lowest_share" if name == "lowest_cards" else name
    for name in Tally.dtype().names or ()
    if name not in ("lowest_total", "seats", "armed")
]


@dataclass(frozen=True, eq=False)
class Columns(Mapping[str, Array]):
    """A `TEXT` column holds places among its `labels`. The winner is 0 where there is none."""

    rules: Rules
    tallies: Array
    chains: list[str]
    effect_tallies: Array | None = None

    def __getitem__(self, name: str) -> Array:
        field, _, seat = name.rpartition("_")
        if field in ("points", FIRED):
            if self.effect_tallies is None or not self.rules.effects:
                return np.broadcast_to(np.int64(0), len(self.tallies))
            return self.effect_tallies[field][:, int(seat) - 1]
        if seat.isdigit():
            return self.tallies["armed" if field in MAD_SEATS else "seats"][field][:, int(seat) - 1]
        if name == "lowest_share":
            return np.asarray(self["lowest_cards"] / np.maximum(self["lowest_total"], 1))
        offsets = {"winner": -NOBODY, "outcome": -Outcome.WON}
        return self.tallies[name] + offsets[name] if name in offsets else self.tallies[name]

    def __iter__(self) -> Iterator[str]:
        yield from SINGLE
        for field in (*PER_SEAT, FIRED):
            yield from self.of_seats(field)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def of_seats(self, field: str) -> list[str]:
        """The names of its columns, for the seats, or effects, that these rules have it for."""
        seats = self.rules.players if self.rules.mad or field not in MAD_SEATS else 0
        seats = len(self.rules.effects) if field == FIRED else seats
        return [f"{field}_{seat}" for seat in range(1, seats + 1)]

    def labels(self, name: str) -> list[str]:
        return self.chains if name in CHAINS else {"outcome": OUTCOMES, "ending": ENDINGS}[name]
