"""Who gets which cards, as far as that is settled before any shuffle."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.errors import InputError
from engine.limits import MOST_CARDS
from engine.rules.cards import WILD, deck
from engine.rules.kinds import FrozenCounts
from engine.rules.seats import Seat, seats
from engine.rules.settings import Settings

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
    so_far: Mapping[str, int] = FrozenCounts()

    @classmethod
    def of_hands(cls, hands: Sequence[Hand], in_order: bool = True) -> "Deal":
        if (total := sum(map(len, hands))) > MOST_CARDS:
            raise InputError(f"The hands hold {total:,} cards. The most is {MOST_CARDS}.")
        return cls((), (0,) * len(hands), tuple(hands), in_order)

    @property
    def resumes(self) -> bool:
        return any(self.won) or bool(self.so_far)

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(n + len(own) for n, own in zip(self.from_stock, self.promised, strict=True))


def deal_for(rules: Settings) -> Deal:
    cards, table = deck(rules), seats(rules)
    if rules.deal == "by_suit":
        same_ranks = cards[:: rules.players]
        return Deal.of_hands([same_ranks + wilds(seat) for seat in table], in_order=False)
    best = best_cards(rules)
    return Deal(
        stock=cards[: len(cards) - sum(map(len, best))],
        from_stock=tuple(share(rules, seat) - seat.best_cards for seat in table),
        promised=tuple(own + wilds(seat) for own, seat in zip(best, table, strict=True)),
    )


def best_cards(rules: Settings) -> list[Hand]:
    """Each seat in turn takes its own from the best that are left."""
    left, taken = deck(rules), list[Hand]()
    for seat in seats(rules):
        cut = len(left) - seat.best_cards
        left, taken = left[:cut], [*taken, left[cut:]]
    return taken


def even_share(rules: Settings) -> int:
    return (len(deck(rules)) - sum(seat.extra_cards for seat in seats(rules))) // rules.players


def share(rules: Settings, seat: Seat) -> int:
    """How many cards of the deck it is dealt."""
    return even_share(rules) + seat.extra_cards


def wilds(seat: Seat) -> Hand:
    return (WILD,) * seat.power("wilds")


def cards_in_play(rules: Settings) -> Counter[str]:
    """The deck, and the wilds that are added to it."""
    return Counter(deck(rules) + sum(map(wilds, seats(rules)), ()))
