"""The starting hands, top card first."""

from tests.reference.cards import JOKER, WILD, cards_to_deal, deck, rank, rank_name, run_of_ranks
from tests.reference.powers import power


def deal(rules, chance):
    return deal_by_suit(rules, chance) if rules.deal == "by_suit" else deal_shuffled(rules, chance)


def deal_by_suit(rules, chance):
    lined_up = sorted(cards_to_deal(rules), key=lambda card: "SCHD".find(card[-1]))
    shares = [[] for _ in range(rules.players)]
    for name in [*run_of_ranks(rules), JOKER]:
        copies = [card for card in lined_up if rank_name(card) == name]
        run = len(copies) // rules.players
        for index, share in enumerate(shares):
            share += copies[index * run : (index + 1) * run]
    return [chance.shuffled(share + wilds(rules, index)) for index, share in enumerate(shares)]


def deal_shuffled(rules, chance):
    cards = cards_to_deal(rules)
    wanted = [own(rules.head_start_best, index) for index in range(rules.players)]
    best = [take_best(rules, cards, count) for count in wanted]
    stock = chance.shuffled(cards)
    hands = []
    for index, (share, promised) in enumerate(zip(shares(rules), best, strict=True)):
        count = share - len(promised)
        hand, stock = stock[:count], stock[count:]
        added = promised + wilds(rules, index)
        hands.append(chance.shuffled(hand + added) if added else hand)
    return hands


def take_best(rules, cards, count):
    sign = -1 if rules.lowest_wins else 1
    best = sorted(cards, key=lambda card: sign * rank(rules, card))[len(cards) - count :]
    for card in best:
        cards.remove(card)
    return best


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
