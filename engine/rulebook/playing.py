"""A turn and a war, in words for the table."""

from collections.abc import Iterator

from engine.limits import MOST_STAKED
from engine.reading.cards import a_card, card_name
from engine.rulebook import holding
from engine.rulebook.setting_up import plural_names
from engine.rules.cards import deck
from engine.rules.comparing import (
    BY_THE_TIED_CARD,
    answer,
    cards_compared,
    every_upset,
    has_odd_ties,
    has_wars,
    stops_at_first_out,
    worth,
    worth_in_answer,
)
from engine.rules.effects import actions_of
from engine.rules.rules import Rules
from engine.rules.seats import seats
from engine.words import SMALL_NUMBERS, capital, count, series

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
    "sum": "adds them. The {best} sum",
    "product": "multiplies them. The {best} product",
    "difference": "takes the smaller from the larger. The {best} difference",
    "fraction": "puts the smaller over the larger. The {best} fraction",
    "digits": "puts them in any order, as the digits of a number. The {best} number",
}
BY_A_TIE = {
    "rank_down": "lays as many cards {facing} as the matching card is worth, then {last}",
    "rank_in_all": "lays as many cards as the matching card is worth, and only the last one counts",
    "die": "lays as many cards {facing} as one roll of a die shows, then {last}",
}
TIES = {
    "keep": "nobody wins the turn: in seat order, all pick up the cards that they laid, as if won",
    "discard": "nobody wins the turn, and the cards on the table leave the game",
    "cancel": (
        "they cancel out: leave them on the table, and judge the rest again. If none is left, the "
        "cards on the table leave the game"
    ),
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
    if rules.choose_from > 1:
        yield f"{holding.choosing(rules)} The {best(rules)} wins them all."
        yield from holding.who_shows_first(rules)
    elif rules.maths == "off":
        yield f"Everyone turns up their top card. The {best(rules)} wins them all."
    else:
        sums = SUMS[rules.maths].format(best="least" if rules.lowest_wins else "greatest")
        yield f"Everyone turns up {SMALL_NUMBERS[rules.cards_up]} cards, and {sums} wins them all."
        yield worths(rules)
    if rules.mad and (rules.lowest_wins or "reverse" in actions_of(rules.effects)):
        yield "While the lowest wins, a wild is the top rank for a player who can't name it."
    beaten = every_upset(rules)
    for low, high in beaten:
        yield upset(a_card(low), a_card(high), crowd)
    if beaten and crowd:
        yield "If several cards upset it, compare only those."


def best(rules: Rules) -> str:
    return "lowest" if rules.lowest_wins else "highest"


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


def working(rules: Rules, *cards: str) -> str:
    """Of an answer in Maths War: `7 + (−5) = 2`."""
    terms = sorted((worth_in_answer(rules, card) for card in cards), reverse=True)
    if not terms[1:] or rules.maths == "digits":
        return str(answer(rules, *cards))
    if rules.maths == "fraction":
        return f"{terms[1]}/{terms[0]}"
    sign = {"sum": " + ", "product": " × ", "difference": " − "}[rules.maths]
    sum_ = sign.join(f"({term})" if term < 0 else str(term) for term in terms)
    return f"{sum_} = {answer(rules, *cards)}".replace("-", "−")


def stakes_are_hidden(rules: Rules) -> bool:
    """War 20XX stakes its cards face down, and is known by its second pile."""
    return rules.won_cards == "reserve"


def laying(rules: Rules, *, by_a_tie: bool = True) -> str:
    facing = "face down" if stakes_are_hidden(rules) else "face up"
    if by_a_tie and rules.war_size in BY_A_TIE:
        last = "chooses one" if rules.choose_from > 1 else "turns one up"
        return BY_A_TIE[rules.war_size].format(facing=facing, last=last)
    more = f"{showing(rules)} {SMALL_NUMBERS[cards_compared(rules)]} more"
    if not rules.war_down:
        return f"{more} {'card' if rules.maths == 'off' else 'cards'}"
    return f"lays {count(rules.war_down, 'card')} {facing}, then {more}"


def showing(rules: Rules) -> str:
    return "chooses" if rules.choose_from > 1 else "turns up"


def wars(rules: Rules, crowd: bool) -> Iterator[str]:
    yield from ties(rules, crowd)
    if rules.war_cards:
        yield (
            f"The {plural_names(rules.war_cards)} always mean war, whatever else is up: "
            f"everyone who is comparing {laying(rules, by_a_tie=False)}."
        )
    last = "last card" if rules.maths == "off" else f"last {SMALL_NUMBERS[rules.cards_up]} cards"
    only = "Only" if rules.ties == "war" else "In a war, only"
    who, among = ("Of those in the war, only", " among them") if crowd else (only, "")
    if has_wars(rules):
        yield (
            f"{who} each player's {last} can win: compare again for everything on the table, which "
            f"may start another war{among}."
        )
    yield from holding.in_a_war(rules)


def ties(rules: Rules, crowd: bool) -> Iterator[str]:
    """And cards that nearly tie."""
    lays, compared = laying(rules), "cards" if rules.maths == "off" else "answers"
    tie = f"If the {f'{best(rules)} ' if crowd else ''}{compared} match"
    fighters = "everyone" if rules.war_joins == "everyone" or not crowd else "each tied player"
    is_one_kind = not lays.startswith("lays") and not crowd and not has_odd_ties(rules)
    if rules.small_wars and is_one_kind:
        yield f"If the cards match, or are one rank apart, it is war: {fighters} {lays}."
        return
    war = f"it is {'a Big War' if rules.small_wars else 'war'}: {fighters} {lays}"
    yield f"{tie}, {TIES.get(rules.ties, war)}."
    if rules.small_wars:
        next_best = f"the next best is one rank {'above' if rules.lowest_wins else 'below'}"
        close = f"Otherwise, if {next_best}" if crowd else "If they are one rank apart"
        fighters = "everyone with either rank" if fighters != "everyone" else fighters
        yield f"{close}, it is a Small War: {fighters} {showing(rules)} one more card."
    if rules.ties == "war" and rules.war_size in BY_THE_TIED_CARD:
        yield worths(rules)
    if rules.ties == "war" and rules.war_size == "growing":
        earlier = "Big War" if rules.small_wars else "war"
        yield (
            f"When cards match, stake one more card for each {earlier} that has started earlier in "
            f"the game, but never stake more than {MOST_STAKED}."
        )


def running_short(rules: Rules, crowd: bool) -> Iterator[str]:
    yield from too_few_cards(rules)
    if not rules.rescue:
        yield from going_out(rules, crowd)


def too_few_cards(rules: Rules) -> Iterator[str]:
    yield from holding.giving_up(rules)
    if has_wars(rules):
        yield SHORT_WARS[rules.short_war]
        if rules.short_war != "draw":
            yield "If nobody in the war can go on, nobody gets those cards: put them away."
    if rules.maths != "off":
        yield from short_answers(rules)
    if rules.won_cards in ("reserve", "reshuffle"):
        yield "Both of your piles count as cards that you have."


def short_answers(rules: Rules) -> Iterator[str]:
    yield "If you have only one card to start a turn, lay it: your answer is 0."
    if rules.cards_up > 2:
        yield "If you have more than one, but too few, lay them all and work with those."
    if rules.lowest_wins:
        yield "But an answer from too few cards loses to every answer from enough."
    if rules.short_war in ("last_card", "fewer") and has_wars(rules):
        yield (
            "A lone card in a war pairs with the one that you laid before it."
            if rules.cards_up == 2
            else "Too few cards in a war are made up with the last that you laid before them."
        )


def going_out(rules: Rules, crowd: bool) -> Iterator[str]:
    if rules.rescue:
        yield (
            f"If you have no cards after a turn, whoever has the most gives you their top "
            f"{count(rules.rescue, 'card')}, but never more than half of theirs."
            " Keep them in order."
        )
        if crowd:
            yield "If several need cards, or have the most, the earliest in seat order goes first."
        wins = ", and the last player in wins" if rules.goal == "cards" else ""
        yield f"You are out only if there are none to give{wins}."
    elif crowd and not stops_at_first_out(rules):
        yield "A player who has no cards to play after a turn is out."
