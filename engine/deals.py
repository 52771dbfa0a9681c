"""Who gets which cards, as far as that is settled before any shuffle."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.cards import WILD, deck
from engine.kinds import Table

if TYPE_CHECKING:
    from engine.rules import Rules

Hand = tuple[str, ...]


@dataclass(frozen=True)
class Deal:
    """Each seat takes its number of cards `from_stock`, once shuffled, and its `promised` cards.

    Promised cards are shuffled into the hand, unless they are `in_order`. For a game in progress,
    the last `won` of a seat's cards are its won pile, and `so_far` has the counts of `position.py`.
    """

    stock: Hand
    from_stock: tuple[int, ...]
    promised: tuple[Hand, ...]
    in_order: bool = False
    won: tuple[int, ...] = ()
    so_far: Mapping[str, int] = Table()

    @classmethod
    def of_hands(cls, hands: Sequence[Hand], in_order: bool = True) -> "Deal":
        return cls((), (0,) * len(hands), tuple(hands), in_order)

    @property
    def resumes(self) -> bool:
        return any(self.won) or bool(self.so_far)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(n + len(own) for n, own in zip(self.from_stock, self.promised, strict=True))


def deal_for(rules: "Rules") -> Deal:
    cards, seats = deck(rules), range(rules.players)
    if rules.deal == "by_suit":
        same_ranks = cards[:: rules.players]
        return Deal.of_hands([same_ranks + wilds(rules, seat) for seat in seats], in_order=False)
    cut = len(cards) - rules.head_start_best
    best = [cards[cut:] if seat == 0 else () for seat in seats]
    return Deal(
        stock=cards[:cut],
        from_stock=tuple(share(rules, seat) - len(best[seat]) for seat in seats),
        promised=tuple(best[seat] + wilds(rules, seat) for seat in seats),
    )


def country_at(rules: "Rules", seat: int) -> str:
    """Seats count from 0 here."""
    return rules.countries[seat] if rules.mad else "none"


def extras(rules: "Rules", seat: int) -> int:
    head_start = rules.head_start if seat == 0 else 0
    return head_start + rules.extra_cards.get(country_at(rules, seat), 0)


def even_share(rules: "Rules") -> int:
    all_extras = sum(extras(rules, seat) for seat in range(rules.players))
    return (len(deck(rules)) - all_extras) // rules.players


def share(rules: "Rules", seat: int) -> int:
    """How many cards of the deck a seat is dealt."""
    return even_share(rules) + extras(rules, seat)


def wilds(rules: "Rules", seat: int) -> Hand:
    return (WILD,) * rules.france_wilds if country_at(rules, seat) == "france" else ()


def cards_in_play(rules: "Rules") -> Counter[str]:
    """The deck, and the wilds that are added to it."""
    return Counter(deck(rules) + sum((wilds(rules, seat) for seat in range(rules.players)), ()))
