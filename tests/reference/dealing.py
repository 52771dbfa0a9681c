"""The starting hands, top card first."""

from tests.reference.cards import WILD, deck
from tests.reference.powers import power


def deal(rules, chance):
    return deal_by_suit(rules, chance) if rules.deal == "by_suit" else deal_shuffled(rules, chance)


def deal_by_suit(rules, chance):
    share = deck(rules)[:: rules.players]
    return [chance.shuffled(share + wilds(rules, index)) for index in range(rules.players)]


def deal_shuffled(rules, chance):
    cards = deck(rules)
    best = [take_best(cards, own(rules.head_start_best, index)) for index in range(rules.players)]
    stock = chance.shuffled(cards)
    hands = []
    for index, (share, promised) in enumerate(zip(shares(rules), best, strict=True)):
        count = share - len(promised)
        hand, stock = stock[:count], stock[count:]
        added = promised + wilds(rules, index)
        hands.append(chance.shuffled(hand + added) if added else hand)
    return hands


def take_best(cards, count):
    return [cards.pop() for _ in range(count)][::-1]


def own(head_start, index):
    """One number alone is the first seat's."""
    if isinstance(head_start, tuple):
        return head_start[index]
    return head_start if index == 0 else 0


def shares(rules):
    extras = [extra_cards(rules, index) for index in range(rules.players)]
    even_share = (len(deck(rules)) - sum(extras)) // rules.players
    return [even_share + extra for extra in extras]


def extra_cards(rules, index):
    for_country = power(rules, rules.countries[index], "extra_cards")
    return for_country + own(rules.head_start, index)


def wilds(rules, index):
    return [WILD] * power(rules, rules.countries[index], "wilds")
