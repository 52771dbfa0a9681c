"""The cards and the deal, in words for the table."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine.reading.cards import SUITS, card_name, counted, rank_of, suit_of
from engine.rules.cards import deck, ranks, ranks_taken_out
from engine.rules.deals import best_cards, equal_hands, share, shares
from engine.rules.rules import Rules
from engine.rules.seats import is_black_against_red, seats
from engine.rules.suits import missing_cards, suits_matter
from engine.words import capital, count, series


def plural_names(cards: Iterable[str]) -> str:
    return series(f"{card_name(card)}s" for card in cards)


def counted_cards(cards: Iterable[str]) -> str:
    """`one joker and two aces`."""
    return series(counted(n, card) for card, n in Counter(cards).items())


def cards_to_take_out(rules: Rules) -> str:
    """Jokers aside. Empty for a whole deck."""
    out = ranks_taken_out(rules)
    suits = {3: "one suit", 2: "two suits", 1: "three suits"}.get(rules.suits)
    if suits and suits_matter(rules):
        suits = f"the {series(list(SUITS.values())[rules.suits :])}"
    parts = [f"the {plural_names(out)}" if out else "", suits or ""]
    return f"Take out {', and '.join(filter(None, parts))}." if out or suits else ""


def cards_left_out(rules: Rules) -> Iterator[str]:
    if taken_out := cards_to_take_out(rules):
        yield taken_out
    if rules.missing:
        yield f"Play without {counted_cards(missing_cards(rules))}."


def cards(rules: Rules) -> Iterator[str]:
    decks = "one deck" if rules.decks == 1 else f"{rules.decks} decks"
    jokers = f"with {count(rules.jokers, 'joker')}" if rules.jokers else "without jokers"
    yield f"Use {decks}, {jokers}."
    yield from cards_left_out(rules)
    lowest, *_, highest = map(card_name, ranks(rules))
    above = ", and jokers above that" if rules.jokers else ""
    order = f": {lowest} is lowest, {highest} is highest{above}" if rules.maths == "off" else ""
    yield f"That makes {len(deck(rules))} cards{order}."


def sitting(rules: Rules) -> Iterator[str]:
    if any(rules.names):
        yield f"Sit in this order: {series(seat.name for seat in seats(rules))}."


def deal(rules: Rules) -> Iterator[str]:
    yield from sitting(rules)
    if rules.deal != "by_suit":
        yield from shuffled_deal(rules)
        return
    if is_black_against_red(rules):
        black, red = seats(rules)
        yield f"{capital(black.name)} takes the black cards, and {red.name} the red."
    else:
        yield "Share out the cards so that everyone has the same number of each rank."
        yield from suits_dealt(rules) if suits_matter(rules) else ()
    if rules.jokers:
        yield f"Each gets {count(rules.jokers // rules.players, 'joker')}."
    yield "Shuffle your cards into a face-down pile."


def suits_dealt(rules: Rules) -> Iterator[str]:
    for seat, hand in zip(seats(rules), equal_hands(rules), strict=True):
        own = Counter(suit_of(card) for card in hand if rank_of(card) == rules.lowest)
        said = (count(n, SUITS[suit][:-1], in_words=True) for suit, n in own.items())
        yield f"Of each rank, {seat.name} takes {series(said)}."


def shuffled_deal(rules: Rules) -> Iterator[str]:
    table, sizes = seats(rules), shares(rules)
    favoured = [(seat, own) for seat, own in zip(table, best_cards(rules), strict=True) if own]
    if favoured:
        gifts = (f"{seat.name} {counted_cards(own[::-1])}" for seat, own in favoured)
        yield f"First give {', then '.join(gifts)}."
    if len(set(sizes)) == 1 and not favoured:
        yield f"Shuffle, and deal {count(sizes[0], 'card')} to each player, face down."
    else:
        dealt = (
            f"{cards - seat.best_cards}{' more' if seat.best_cards else ''} to {seat.name}"
            for seat, cards in zip(table, sizes, strict=True)
        )
        yield f"Shuffle{' the rest' if favoured else ''}, and deal face down: {series(dealt)}."
    if len(favoured) == 1:
        seat = favoured[0][0]
        yield f"{capital(seat.name)} shuffles all {share(rules, seat)} together."
    elif favoured:
        yield "Everyone shuffles their own cards together."
    if left_over := len(deck(rules)) - sum(sizes):
        yield f"Put away the {count(left_over, 'card')} left over."
