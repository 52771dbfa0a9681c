"""The deck. A card is its name, such as `10` or `JK`; its rank is its place in the run, from 0."""

from collections import Counter

from engine.reading.cards import rank_of
from engine.rules.choices import RANK_ORDER
from engine.rules.settings import Settings

JOKER = "JK"
WILD = "W"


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
