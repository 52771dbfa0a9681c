"""A turn and a war, in words for the table."""

from collections.abc import Iterator

from engine.rulebook.setting_up import plural_names
from engine.rules.cards import card_name, deck
from engine.rules.comparing import cards_compared, cards_in_war, every_upset, worth
from engine.rules.rules import Rules
from engine.rules.seats import seats
from engine.words import capital, count, series

PICKUPS = {
    "random": "in any order",
    "winner_first": "your own cards first",
    "loser_first": "your own cards last",
    "seat_order": "{first}'s cards first, then in seat order",
    "newest_first": "the last war's cards first and the opening cards last, your own leading",
    "high_first": "sorted with the highest on top",
    "low_first": "sorted with the lowest on top",
}
WON_CARDS = {
    "under": "Put the cards you win under your pile{order}.",
    "reserve": (
        "Put the cards you win face down on top of a second pile{order}. The moment anyone's "
        "playing pile is empty, everyone puts their second pile under their playing pile."
    ),
    "reshuffle": (
        "Put the cards you win on a second pile. When you need a card and your playing pile is "
        "empty, shuffle the second pile and play on with it."
    ),
    "aside": "Keep the cards you win to one side. They are not played again.",
}
SUMS = {
    "sum": "adds them. The greatest sum",
    "product": "multiplies them. The greatest product",
    "difference": "takes the smaller from the larger. The greatest difference",
    "fraction": "puts the smaller over the larger. The greatest fraction",
}
BY_WORTH = {
    "rank_down": "lays as many cards {facing} as the matching card is worth, then turns one up",
    "rank_in_all": "lays as many cards as the matching card is worth, and only the last one counts",
}
SHORT_WARS = {
    "lose": (
        "Lay a war's cards one at a time, all together. If you have no card when you must lay one, "
        "you lose the war, and a player left alone in it wins at once."
    ),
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


def turn(rules: Rules, crowd: bool) -> Iterator[str]:
    """`crowd` for words that hold with more than two players."""
    yield from comparing(rules, crowd)
    yield from picking_up(rules)


def comparing(rules: Rules, crowd: bool) -> Iterator[str]:
    if rules.maths == "off":
        yield "Everyone turns up their top card. The highest wins them all."
    else:
        yield f"Everyone turns up two cards, and {SUMS[rules.maths]} wins them all."
        yield worths(rules)
    beaten = every_upset(rules)
    for low, high in beaten:
        yield upset(a_card(low), a_card(high), crowd)
    if beaten and crowd:
        yield "If several cards upset it, compare only those."


def a_card(card: str) -> str:
    return f"{'an' if card in ('8', 'A') else 'a'} {card_name(card)}"


def upset(low: str, high: str, crowd: bool) -> str:
    if crowd:
        return f"An upset: if the highest card up is {high}, {low} beats it and all the rest."
    return f"An upset: {low} beats {high}."


def pickup_in_words(rules: Rules, pickup: str) -> str:
    return PICKUPS[pickup].format(first=seats(rules)[0].name)


def picking_up(rules: Rules) -> Iterator[str]:
    orders = {seat.number: pickup_in_words(rules, seat.pickup) for seat in seats(rules)}
    is_common = len(set(orders.values())) == 1
    yield WON_CARDS[rules.won_cards].format(order=f", {orders[1]}" if is_common else "")
    if not is_common and "{order}" in WON_CARDS[rules.won_cards]:
        yield from (f"{capital(seat.name)}: {orders[seat.number]}." for seat in seats(rules))


def worths(rules: Rules) -> str:
    pictures = (card for card in dict.fromkeys(deck(rules)) if not card.isdigit())
    named = series(f"{card_name(card)} {worth(rules, card)}" for card in pictures)
    return f"A number card is worth its number{f'; {named}' if named else ''}."


def stakes_are_hidden(rules: Rules) -> bool:
    """War 20XX stakes its cards face down, and is known by its second pile."""
    return rules.won_cards == "reserve"


def laying(rules: Rules, *, by_a_tie: bool = True) -> str:
    facing = "face down" if stakes_are_hidden(rules) else "face up"
    if by_a_tie and rules.war_size != "fixed":
        return BY_WORTH[rules.war_size].format(facing=facing)
    staked = cards_in_war(rules, "B") - cards_compared(rules)
    more = "one more" if rules.maths == "off" else "two more"
    if not staked:
        return "turns up one more card" if rules.maths == "off" else "turns up two more cards"
    return f"lays {count(staked, 'card')} {facing}, then turns up {more}"


def wars(rules: Rules, crowd: bool) -> Iterator[str]:
    lays = laying(rules)
    compared = "cards" if rules.maths == "off" else "answers"
    tie = f"If the {'highest ' if crowd else ''}{compared} match"
    fighters = "everyone" if rules.war_joins == "everyone" or not crowd else "each tied player"
    if not rules.small_wars:
        yield f"{tie}, it is war: {fighters} {lays}."
    elif lays.startswith("turns") and not crowd:
        yield f"If the cards match, or are one rank apart, it is war: {fighters} {lays}."
    else:
        yield f"{tie}, it is a Big War: {fighters} {lays}."
        close = "the next best is one rank below" if crowd else "they are one rank apart"
        fighters = "everyone with either rank" if fighters != "everyone" else fighters
        otherwise = "Otherwise, if" if crowd else "If"
        yield f"{otherwise} {close}, it is a Small War: {fighters} turns up one more card."
    if rules.war_size != "fixed":
        yield worths(rules)
    if rules.war_cards:
        yield (
            f"The {plural_names(rules.war_cards)} always mean war, whatever else is up: "
            f"everyone who is comparing {laying(rules, by_a_tie=False)}."
        )
    last = "last card" if rules.maths == "off" else "last two cards"
    who, among = ("Of those in the war, only", " among them") if crowd else ("Only", "")
    yield (
        f"{who} each player's {last} can win: compare again for everything on the table, which may "
        f"start another war{among}."
    )


def running_short(rules: Rules, crowd: bool) -> Iterator[str]:
    yield from too_few_cards(rules)
    if not rules.rescue:
        yield from going_out(rules, crowd)


def too_few_cards(rules: Rules) -> Iterator[str]:
    yield SHORT_WARS[rules.short_war]
    if rules.short_war != "draw":
        yield "If nobody in the war can go on, nobody gets those cards: put them away."
    if rules.maths != "off":
        yield "If you have only one card to start a turn, lay it: your answer is 0."
        if rules.short_war in ("last_card", "fewer"):
            yield "A lone card in a war pairs with the one that you laid before it."
    if rules.won_cards in ("reserve", "reshuffle"):
        yield "Both of your piles count as cards that you have."


def going_out(rules: Rules, crowd: bool) -> Iterator[str]:
    if rules.rescue:
        yield (
            f"If you have no cards after a turn, whoever has the most gives you their top "
            f"{count(rules.rescue, 'card')}, but never more than half of theirs."
            " Keep them in order."
        )
        if crowd:
            yield "If several need cards, or have the most, the earliest in seat order goes first."
        yield "You are out only if there are none to give, and the last player in wins."
    elif crowd and not rules.stop_at_first_out:
        yield "A player who has no cards to play after a turn is out."
