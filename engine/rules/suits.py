"""The deck with its suits, for rules that ask about them."""

from collections import Counter
from collections.abc import Iterable

from engine.errors import InputError
from engine.reading.cards import SUITS, a_card, rank_of, suit_of
from engine.rules.cards import JOKER, deck, ranks
from engine.rules.choices import RANK_ORDER
from engine.rules.effects import in_force
from engine.rules.settings import Settings
from engine.rules.vocabulary import names_a_suit


def suits_matter(rules: Settings) -> bool:
    """Only then do cards have them, in a deal or an event."""
    effects = in_force(rules.effects).values()
    return any(names_a_suit(term) for effect in effects for _, term in effect.terms())


def suits(rules: Settings) -> str:
    return "".join(SUITS)[: rules.suits]


def whole_suited_deck(rules: Settings) -> tuple[str, ...]:
    """Lowest first. Of each rank, those that go missing first come first, and the best last."""
    copies = [suit for suit in reversed(suits(rules)) for _ in range(rules.decks)]
    return tuple(rank + suit for rank in ranks(rules) for suit in copies) + (JOKER,) * rules.jokers


def missing_with_suits(rules: Settings) -> tuple[str, ...]:
    """Those that name one go first."""
    gone = [card for card in rules.missing if suit_of(card)]
    for rank in (card for card in rules.missing if not suit_of(card)):
        left = Counter(whole_suited_deck(rules)) - Counter(gone)
        gone.append(next((card for card in left if rank_of(card) == rank), rank))
    return tuple(gone)


def missing_cards(rules: Settings) -> tuple[str, ...]:
    """With suits only if they matter."""
    return missing_with_suits(rules) if suits_matter(rules) else tuple(map(rank_of, rules.missing))


def suited_deck(rules: Settings) -> tuple[str, ...]:
    left = Counter(whole_suited_deck(rules)) - Counter(missing_with_suits(rules))
    return tuple(left.elements())


def cards_to_deal(rules: Settings) -> tuple[str, ...]:
    return suited_deck(rules) if suits_matter(rules) else deck(rules)


def refuse_without_suits(rules: Settings, cards: Iterable[str], subject: str) -> None:
    if suits_matter(rules) and (bare := [card for card in cards if card in RANK_ORDER["high"]]):
        raise InputError(
            f"{subject} {a_card(bare[0])} with no suit, and a rule asks about suits. Write each "
            f"card as in {bare[0]}H or {bare[0]}♠."
        )
