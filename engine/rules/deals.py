"""Who gets which cards, as far as that is settled before any shuffle."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from engine.errors import InputError
from engine.limits import MOST_CARDS
from engine.reading.cards import rank_of, suit_of
from engine.rules.cards import WILD, deck, faces
from engine.rules.kinds import FrozenCounts
from engine.rules.seats import Seat, seats
from engine.rules.settings import Settings
from engine.rules.suits import cards_to_deal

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
    table = seats(rules)
    if rules.deal == "by_suit":
        hands = [own + wilds(seat) for own, seat in zip(equal_hands(rules), table, strict=True)]
        return Deal.of_hands(hands, in_order=False)
    cards, best = cards_to_deal(rules), best_cards(rules)
    taken = Counter(sum(best, ()))
    return Deal(
        stock=tuple((Counter(cards) - taken).elements()) if taken else cards,
        from_stock=tuple(share(rules, seat) - seat.best_cards for seat in table),
        promised=tuple(own + wilds(seat) for own, seat in zip(best, table, strict=True)),
    )


def equal_hands(rules: Settings) -> list[Hand]:
    """Each rank's copies, black ones first, are cut into equal runs."""
    hands: list[list[str]] = [[] for _ in range(rules.players)]
    for _, of_a_rank in groupby(cards_to_deal(rules), rank_of):
        copies = sorted(of_a_rank, key=lambda card: "SCHD".index(suit_of(card)))
        for place, card in enumerate(copies):
            hands[place * rules.players // len(copies)].append(card)
    return list(map(tuple, hands))


def best_cards(rules: Settings) -> list[Hand]:
    """Each seat in turn takes its own from the best that are left. Its very best is last."""
    left, taken = cards_to_deal(rules), list[Hand]()
    if rules.lowest_wins:
        left = tuple(sorted(left, key=lambda card: -faces(rules).index(rank_of(card))))
    for seat in seats(rules):
        cut = len(left) - seat.best_cards
        left, taken = left[:cut], [*taken, left[cut:]]
    return taken


def even_share(rules: Settings) -> int:
    return (len(deck(rules)) - sum(seat.extra_cards for seat in seats(rules))) // rules.players


def share(rules: Settings, seat: Seat) -> int:
    """How many cards of the deck it is dealt."""
    return even_share(rules) + seat.extra_cards


def shares(rules: Settings) -> list[int]:
    return [share(rules, seat) for seat in seats(rules)]


def wilds(seat: Seat) -> Hand:
    return (WILD,) * seat.power("wilds")


def cards_in_play(rules: Settings) -> Counter[str]:
    """The deck, with suits if they matter, and the wilds that are added to it."""
    return Counter(cards_to_deal(rules) + sum(map(wilds, seats(rules)), ()))
