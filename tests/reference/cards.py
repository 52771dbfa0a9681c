"""Cards are their names, such as "10" or "JK". A rank is a place in the deck's run, from 0."""

JOKER = "JK"
WILD = "W"
TWO_TO_KING = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
LOWEST_RANK = 0


def run_of_ranks(rules):
    order = [*TWO_TO_KING, "A"] if rules.ace == "high" else ["A", *TWO_TO_KING]
    return order[order.index(rules.lowest) : order.index(rules.highest) + 1]


def rank(rules, card):
    """A wild comes last, as it does in a sorted packet. In a comparison it is named instead."""
    return [*run_of_ranks(rules), JOKER, WILD].index(card)


def top_rank(rules):
    return rank(rules, JOKER if rules.jokers else rules.highest)


def deck(rules):
    """Every card, in ascending rank."""
    copies = rules.suits * rules.decks
    cards = [card for card in run_of_ranks(rules) for _ in range(copies)] + [JOKER] * rules.jokers
    for card in rules.missing:
        cards.remove(card)
    return cards


def card_of(rules, place):
    return [*run_of_ranks(rules), JOKER][place]


def worth(rules, card):
    if card.isdigit():
        return int(card)
    if card == "A" and rules.ace == "low":
        return 1
    worths = {"ten": (10, 10, 10, 11, 12), "rising": (11, 12, 13, 14, 15)}[rules.courts]
    return worths[["J", "Q", "K", "A", JOKER].index(card)]
