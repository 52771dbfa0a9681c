"""The deck. A card is its name, such as `10` or `JK`; its rank is its place in the run, from 0."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from engine.reading.cards import rank_of, suit_of
from engine.rules.choices import CARD, RANK_ORDER
from engine.words import count

if TYPE_CHECKING:  # effects name cards, and are a setting
    from engine.rules.settings import Settings

JOKER = "JK"
WILD = "W"
CARD_NAMES = {rank: name.lower() for rank, name in CARD.labels.items()} | {WILD: "wild"}
SUITS = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}  # a deck has the first few


def ranks(rules: Settings) -> tuple[str, ...]:
    """The run of ranks in the deck, lowest first, without the joker."""
    order = RANK_ORDER[rules.ace]
    return order[order.index(rules.lowest) : order.index(rules.highest) + 1]


def ranks_taken_out(rules: Settings) -> tuple[str, ...]:
    return tuple(rank for rank in RANK_ORDER[rules.ace] if rank not in ranks(rules))


def faces(rules: Settings) -> tuple[str, ...]:
    """Every card that a hand could hold, by rank. A wild comes last, as in a sorted packet."""
    return (*ranks(rules), JOKER, WILD)


def top_card(rules: Settings) -> str:
    return JOKER if rules.jokers else rules.highest


def deck(rules: Settings) -> tuple[str, ...]:
    """Every card that isn't missing, lowest first, without its suit."""
    whole, missing = whole_deck(rules), map(rank_of, rules.missing)
    return tuple((Counter(whole) - Counter(missing)).elements()) if rules.missing else whole


def whole_deck(rules: Settings) -> tuple[str, ...]:
    copies = rules.suits * rules.decks
    return tuple(rank for rank in ranks(rules) for _ in range(copies)) + (JOKER,) * rules.jokers


def card_name(card: str, plural: bool = False) -> str:
    """`7`, `queen`, `joker`, `aces of spades`."""
    name = CARD_NAMES.get(rank_of(card), rank_of(card)) + ("s" if plural else "")
    return f"{name} of {SUITS[suit_of(card)]}" if suit_of(card) else name


def a_card(card: str) -> str:
    return f"{'an' if rank_of(card) in ('8', 'A') else 'a'} {card_name(card)}"


def counted(copies: int, card: str) -> str:
    """`two aces`."""
    return count(copies, card_name(card), card_name(card, plural=True), in_words=True)
