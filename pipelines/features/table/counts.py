"""A position known only by how many cards, and how many of the strongest, each player holds."""

from collections import Counter
from collections.abc import Mapping, Sequence

from engine import InputError, Rules
from engine.reading.cards import card_name
from engine.rules.cards import JOKER, WILD
from engine.rules.deals import Deal, cards_in_play
from engine.rules.effects import actions_of
from engine.words import count, series
from pipelines.stats.summary import player_name


def strong_cards(rules: Rules) -> list[str]:
    """Those that a table is asked to count, since they decide most. By suit, if suits matter."""
    deck, best = cards_in_play(rules), rules.lowest if rules.lowest_wins else rules.highest
    suited = (best + suit for suit in "SCHD")  # so that two who take them in turn share each colour
    return [card for card in (best, *suited, JOKER, WILD) if deck[card]]


def has_a_graveyard(rules: Rules) -> bool:
    """Whether many cards may leave a game."""
    buries = not actions_of(rules.effects).isdisjoint(("discard", "forfeit", "burn"))
    return rules.mad or rules.ties in ("discard", "cancel") or buries


def deal_of_counts(
    rules: Rules, cards: Sequence[int], strong: Mapping[str, Sequence[int]], won: Sequence[int] = ()
) -> Deal:
    """Each seat holds `cards` in its hand and `won` in its won pile, the `strong` ones among them.

    The others are drawn at random from the deck.
    """
    deck, won = cards_in_play(rules), tuple(won) or (0,) * len(cards)
    held = [hand + pile for hand, pile in zip(cards, won, strict=True)]
    own = [Counter({card: n[seat] for card, n in strong.items()}) for seat in range(len(cards))]
    others = tuple(card for card in deck.elements() if card not in strong)
    rest = tuple(all_held - known.total() for all_held, known in zip(held, own, strict=True))
    refuse_odd_counts(rules, held, own)
    if (missing := sum(rest) - len(others)) > 0:
        names = series((card_name(card, plural=missing > 1) for card in strong), "or")
        raise InputError(f"With {sum(held)} cards in play, someone has {missing} more {names}.")
    return Deal(others, rest, tuple(tuple(known.elements()) for known in own), won=won)


def so_many(copies: int, card: str) -> str:
    return count(copies, card_name(card), card_name(card, plural=True))


def refuse_odd_counts(rules: Rules, held: list[int], own: list[Counter[str]]) -> None:
    deck = cards_in_play(rules)
    if sum(held) > deck.total():
        raise InputError(f"That is {sum(held)} cards, but the deck has {deck.total()}.")
    for seat, (cards, known) in enumerate(zip(held, own, strict=True), start=1):
        if known.total() > cards:
            strong = series(so_many(n, card) for card, n in known.items() if n)
            who = player_name(rules, seat)
            raise InputError(f"{who} can't have {strong} among {count(cards, 'card')}.")
    for card, copies in sum(own, Counter()).items():
        if copies > deck[card]:
            too_many = so_many(copies, card)
            raise InputError(f"That is {too_many}, but the deck has {deck[card]}.")
