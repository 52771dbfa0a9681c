"""Cards are their names, such as "10", "10H" or "JK". A rank is a place in the run, from 0."""

JOKER = "JK"
WILD = "W"
TWO_TO_KING = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
LOWEST_RANK = 0
GROUPS = {"spades": "S", "hearts": "H", "clubs": "C", "diamonds": "D", "red": "HD", "black": "SC"}


def suit(card):
    return card[-1] if card[-1] in "SHCD" else None


def rank_name(card):
    return card[:-1] if suit(card) else card


def run_of_ranks(rules):
    order = [*TWO_TO_KING, "A"] if rules.ace == "high" else ["A", *TWO_TO_KING]
    return order[order.index(rules.lowest) : order.index(rules.highest) + 1]


def rank(rules, card):
    """A wild comes last, as it does in a sorted packet. In a comparison it is named instead."""
    return [*run_of_ranks(rules), JOKER, WILD].index(rank_name(card))


def top_rank(rules):
    return rank(rules, JOKER if rules.jokers else rules.highest)


def deck(rules):
    """Every card, in ascending rank."""
    copies = rules.suits * rules.decks
    cards = [card for card in run_of_ranks(rules) for _ in range(copies)] + [JOKER] * rules.jokers
    for card in rules.missing:
        cards.remove(rank_name(card))
    return cards


def card_of(rules, place):
    return [*run_of_ranks(rules), JOKER][place]


def worth(rules, card):
    card = rank_name(card)
    if card.isdigit():
        return int(card)
    if card == "A" and rules.ace == "low":
        return 1
    worths = {"ten": (10, 10, 10, 11, 12), "rising": (11, 12, 13, 14, 15)}[rules.courts]
    return worths[["J", "Q", "K", "A", JOKER].index(card)]


def number(rules, place):
    """The value of a rank."""
    card = card_of(rules, place)
    if card == JOKER:
        return number(rules, place - 1) + 1
    pictures = {"J": 11, "Q": 12, "K": 13, "A": 14 if rules.ace == "high" else 1}
    return pictures.get(card) or int(card)


def matches(pattern, card):
    groups = [name for name, suits in GROUPS.items() if suit(card) in list(suits)]
    if rank_name(card) in ("J", "Q", "K"):
        groups.append("picture")
    if rank_name(card).isdigit():
        groups.append("number")
    return any(name in pattern for name in (card, rank_name(card), *groups))


def asks_about_suits(rules):
    effects = [effect for effect in rules.effects if effect.enabled]
    patterns = [pattern or () for e in effects for pattern in (e.card, e.against, e.staked)]
    return any(t in (*GROUPS, "same_suit") or suit(t) for pattern in patterns for t in pattern)


def cards_to_deal(rules):
    """The deck, with suits if they are asked about: diamonds, clubs, hearts, spades."""
    if not asks_about_suits(rules):
        return deck(rules)
    suits = sorted("SHCD"[: rules.suits] * rules.decks, key="DCHS".index)
    cards = [name + each for name in run_of_ranks(rules) for each in suits] + [JOKER] * rules.jokers
    for gone in sorted(rules.missing, key=lambda card: not suit(card)):
        cards.remove(next(card for card in cards if gone in (card, rank_name(card))))
    return cards
