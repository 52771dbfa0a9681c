"""The deck. A card is its name, such as `10` or `JK`; its rank is its place in the run, from 0."""

from typing import TYPE_CHECKING

from engine.choices import PICTURES

if TYPE_CHECKING:
    from engine.rules import Rules

JOKER = "JK"
WILD = "W"
TWO_TO_KING = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_ORDER = {"high": (*TWO_TO_KING, "A"), "low": ("A", *TWO_TO_KING)}
CARD_NAMES = {rank: name.lower() for rank, name in PICTURES.items()} | {
    JOKER: "joker",
    WILD: "wild",
}


def ranks(rules: "Rules") -> tuple[str, ...]:
    """The run of ranks in the deck, lowest first, without the joker."""
    order = RANK_ORDER[rules.ace]
    return order[order.index(rules.lowest) : order.index(rules.highest) + 1]


def ranks_taken_out(rules: "Rules") -> tuple[str, ...]:
    return tuple(rank for rank in RANK_ORDER[rules.ace] if rank not in ranks(rules))


def faces(rules: "Rules") -> tuple[str, ...]:
    """Every card that a hand could hold, by rank. A wild comes last, as in a sorted packet."""
    return (*ranks(rules), JOKER, WILD)


def top_card(rules: "Rules") -> str:
    return JOKER if rules.jokers else rules.highest


def deck(rules: "Rules") -> tuple[str, ...]:
    """Every card, lowest first."""
    copies = rules.suits * rules.decks
    return tuple(rank for rank in ranks(rules) for _ in range(copies)) + (JOKER,) * rules.jokers


def card_name(card: str) -> str:
    """`7`, `queen`, `joker`."""
    return CARD_NAMES.get(card, card)
