"""The stops of the deck's slider: one deck without more and more low ranks, or whole decks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from engine.limits import MOST_DECKS
from engine.rules.choices import RANK_ORDER
from engine.words import count

RANKS = 13


class DeckSize(NamedTuple):
    decks: int
    ranks: int

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "DeckSize":
        order = RANK_ORDER[values["ace"]]
        ranks = order.index(values["highest"]) + 1 - order.index(values["lowest"])
        return cls(values["decks"], max(2, ranks))

    def settings(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """It shrinks from its low end."""
        order = RANK_ORDER[values["ace"]]
        bottom = max(0, order.index(values["highest"]) + 1 - self.ranks)
        ends = {"lowest": order[bottom], "highest": order[bottom + self.ranks - 1]}
        return ends | ({"decks": self.decks} if self.decks != values["decks"] else {})

    def label(self, values: Mapping[str, Any]) -> str:
        cards = count(self.decks * self.ranks * values["suits"] + values["jokers"], "card")
        return cards if self.decks == 1 else f"{self.decks} decks: {cards}"


def deck_sizes(values: Mapping[str, Any]) -> list[DeckSize]:
    """The smallest first. The present one is among them, whatever it is."""
    sizes = {DeckSize(1, ranks) for ranks in range(2, RANKS)} | {DeckSize.of(values)}
    sizes |= {DeckSize(decks, RANKS) for decks in range(1, MOST_DECKS + 1)}
    return sorted(sizes, key=lambda size: (size.decks * size.ranks, size.decks))


def quick_or_next(sizes: list[DeckSize], present: DeckSize) -> list[DeckSize]:
    """Those worth playing ahead. More decks take seconds, so they wait until they are next."""
    here = sizes.index(present)
    return [size for place, size in enumerate(sizes) if size.decks == 1 or abs(place - here) < 2]


def jokers_step(values: Mapping[str, Any]) -> int:
    """Jokers that are shared out equally come one to a player."""
    return int(values["players"]) if values["deal"] == "by_suit" else 1
