"""The rules that every variant has, in words for the table."""

from collections import Counter
from collections.abc import Iterable, Iterator

from engine.rules.cards import card_name, deck, ranks, ranks_taken_out, top_card
from engine.rules.deals import even_share, share
from engine.rules.rules import Rules
from engine.rules.seats import seats
from engine.rules.wars import cards_in_war, worth
from engine.words import count, series

PICKUPS = {
    "random": "in any order",
    "winner_first": "your own cards first",
    "loser_first": "your own cards last",
    "seat_order": "Player 1's cards first, then in seat order",
    "newest_first": "the last war's cards first and the opening cards last, your own leading",
    "high_first": "sorted with the highest on top",
    "low_first": "sorted with the lowest on top",
}
WON_CARDS = {
    "under": "Put the cards you win under your pile, {order}.",
    "reserve": (
        "Put the cards you win face down on top of a second pile, {order}. The moment anyone's "
        "playing pile is empty, everyone puts their second pile under their playing pile."
    ),
    "reshuffle": (
        "Put the cards you win on a second pile. When you need a card and your playing pile is "
        "empty, shuffle the second pile and play on with it."
    ),
    "aside": "Keep the cards you win to one side. They are not played again.",
}
BY_WORTH = {
    "rank_down": "lays as many cards {facing} as the matching card is worth, then turns up one more",
    "rank_in_all": "lays as many cards as the matching card is worth, and only the last one counts",
}
SHORT_WARS = {
    "lose": "If you have no card when you must lay one, you lose the war.",
    "last_card": (
        "If you have too few cards for a war, lay what you have. Your last card counts, in any "
        "further war too."
    ),
    "fewer": (
        "If you have no cards for a war, you lose it. If you have too few, everyone lays only as "
        "many as you can, and the last ones decide."
    ),
    "draw": "If anyone has too few cards for a war, the game ends in a draw.",
}


def plural_names(cards: Iterable[str]) -> str:
    return series(f"{card_name(card)}s" for card in cards)


def cards_to_take_out(rules: Rules) -> str:
    """Jokers aside. Empty for a whole deck."""
    out = ranks_taken_out(rules)
    suits = {3: "one suit", 2: "two suits", 1: "three suits"}.get(rules.suits)
    parts = [f"the {plural_names(out)}" if out else "", suits or ""]
    return f"Take out {', and '.join(filter(None, parts))}." if out or suits else ""


def cards(rules: Rules) -> Iterator[str]:
    decks = "one deck" if rules.decks == 1 else f"{rules.decks} decks"
    jokers = f"with {count(rules.jokers, 'joker')}" if rules.jokers else "without jokers"
    yield f"Use {decks}, {jokers}."
    if taken_out := cards_to_take_out(rules):
        yield taken_out
    lowest, *_, highest = map(card_name, ranks(rules))
    above = ", and jokers above that" if rules.jokers else ""
    yield f"That makes {len(deck(rules))} cards: {lowest} is lowest, {highest} is highest{above}."


def deal(rules: Rules) -> Iterator[str]:
    if rules.deal == "by_suit":
        colours = rules.players == 2 and rules.suits == 4
        yield (
            "One player takes the black cards and the other the red."
            if colours
            else "Share out the cards so that everyone has the same number of each rank."
        )
        if rules.jokers:
            yield f"Each gets {count(rules.jokers // rules.players, 'joker')}."
        yield "Shuffle your cards into a face-down pile."
    else:
        yield from shuffled_deal(rules)


def shuffled_deal(rules: Rules) -> Iterator[str]:
    shares = [share(rules, seat) for seat in seats(rules)]
    best = rules.head_start_best
    if best:
        yield f"First give Player 1 {best_cards(rules)}."
    if len(set(shares)) == 1 and not best:
        yield f"Shuffle, and deal {count(even_share(rules), 'card')} to each player, face down."
    else:
        dealt = [f"{shares[0] - best}{' more' if best else ''} to Player 1"]
        dealt += [f"{cards} to Player {seat}" for seat, cards in enumerate(shares[1:], start=2)]
        yield f"Shuffle{' the rest' if best else ''}, and deal face down: {series(dealt)}."
    if best:
        yield f"Player 1 shuffles all {shares[0]} together."
    if left_over := len(deck(rules)) - sum(shares):
        yield f"Put away the {count(left_over, 'card')} left over."


def best_cards(rules: Rules) -> str:
    best = Counter(deck(rules)[::-1][: rules.head_start_best])
    return series(count(copies, card_name(card), in_words=True) for card, copies in best.items())


def turn(rules: Rules) -> Iterator[str]:
    yield "Everyone turns up their top card. The highest wins them all."
    if rules.underdog:
        yield f"But {card_name(rules.lowest)}s beat {card_name(top_card(rules))}s when they meet."
    yield WON_CARDS[rules.won_cards].format(order=PICKUPS[rules.pickup])


def stakes_are_hidden(rules: Rules) -> bool:
    """War 20XX stakes its cards face down, and is known by its second pile."""
    return rules.won_cards == "reserve"


def wars(rules: Rules) -> Iterator[str]:
    crowd = rules.players > 2
    tie = "If the highest cards match" if crowd else "If the cards match"
    fighters = "everyone" if rules.war_joins == "everyone" or not crowd else "each tied player"
    facing = "face down" if stakes_are_hidden(rules) else "face up"
    lays = "turns up one more card"
    if staked := cards_in_war(rules, "B") - 1:
        lays = f"lays {count(staked, 'card')} {facing}, then turns up one more"
    if rules.war_size != "fixed":
        staked = 1
        lays = BY_WORTH[rules.war_size].format(facing=facing)
    if rules.small_wars and not staked and not crowd:
        yield f"If the cards match, or are one rank apart, it is war: {fighters} {lays}."
    elif not rules.small_wars:
        yield f"{tie}, it is war: {fighters} {lays}."
    else:
        yield f"{tie}, it is a Big War: {fighters} {lays}."
        close = "the next best is one rank below" if crowd else "they are one rank apart"
        fighters = "everyone with either rank" if fighters != "everyone" else fighters
        otherwise = "Otherwise, if" if crowd else "If"
        yield f"{otherwise} {close}, it is a Small War: {fighters} turns up one more card."
    if rules.war_size != "fixed":
        yield worths(rules)
    yield "The new cards decide who takes everything on the table, or start another war."


def worths(rules: Rules) -> str:
    pictures = (card for card in dict.fromkeys(deck(rules)) if not card.isdigit())
    named = series(f"{card_name(card)} {worth(rules, card)}" for card in pictures)
    return f"A number card is worth its number{f'; {named}' * bool(named)}."


def running_short(rules: Rules) -> Iterator[str]:
    yield SHORT_WARS[rules.short_war]
    if rules.short_war != "draw":
        yield "If nobody in the war can go on, nobody gets those cards."
    if rules.players > 2:
        yield "A player who has no cards to play after a turn is out."


def ending(rules: Rules) -> Iterator[str]:
    if rules.wars_to_win:
        yield (
            "Winning a war scores one point, even if it took further wars in that turn to settle. "
            f"The first to {count(rules.wars_to_win, 'point')} wins the game."
        )
    if rules.won_cards == "aside":
        yield "The game ends when fewer than two players have cards to play."
        yield f"Then {most_cards_wins(rules)}"
    else:
        also = "You also win if you are" if rules.wars_to_win else "You win when you are"
        yield f"{also} the only one left with cards."
    if rules.turn_limit:
        yield f"After {count(rules.turn_limit, 'turn')}, {most_cards_wins(rules)}"


def most_cards_wins(rules: Rules) -> str:
    counted = {"under": "", "aside": ", counting those won and any not yet played"}
    both = counted.get(rules.won_cards, ", counting both piles")
    return f"whoever has the most cards wins{both}. A tie for most is a draw."


def out_of_time(rules: Rules) -> str:
    """For a family that must stop before the game does."""
    if rules.wars_to_win:
        return (
            "If time runs out, most points wins. Between players level on points, "
            f"{most_cards_wins(rules)}"
        )
    if rules.won_cards == "aside":
        return "If time runs out, count the cards in the same way."
    return f"If time runs out, {most_cards_wins(rules)}"
