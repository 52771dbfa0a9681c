"""What a rule card draws: the deck, a turn and a war with its own cards, and boxes to tick."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

from engine import Rules
from engine.rulebook.playing import stakes_are_hidden
from engine.rules.cards import JOKER, a_card, deck, ranks, top_card
from engine.rules.choices import RANK_ORDER
from engine.rules.comparing import cards_compared, cards_in_war, every_upset, worth
from engine.rules.seats import seats
from engine.words import count
from pipelines.features.tune.question import MOST_BOXES
from pipelines.render.document import Card, Deck, Scene, Stack, Ticks

Cards = tuple[str, ...]


def cards_in_use(rules: Rules) -> Deck:
    kept = {*ranks(rules), *([JOKER] if rules.jokers else [])}
    cards = [
        Card(rank, "up" if rank in kept else "out") for rank in (*RANK_ORDER[rules.ace], JOKER)
    ]
    is_whole = len(kept) == len(cards)
    return Deck(cards, "" if is_whole else "Take out the cards that are crossed through.")


def scenes(rules: Rules) -> list[Scene]:
    """Between the first two players. Only those that the deck has the cards for."""
    pair = plain_pair(rules)
    turn, *wars = [draw(rules, *pair) if pair else None for draw in (a_turn, a_war, a_small_war)]
    return [
        scene for scene in (turn, an_upset(rules), *wars) if scene and can_be_laid(rules, scene)
    ]


def can_be_laid(rules: Rules, scene: Scene) -> bool:
    cards = [card.label for stack in scene.stacks for card in stack.cards]
    return len(cards) <= len(deck(rules)) and Counter(filter(None, cards)) <= Counter(deck(rules))


def a_turn(rules: Rules, high: Cards, low: Cards) -> Scene | None:
    whose = ", for two of the players" if rules.players > 2 else ""
    return Scene(f"A turn{whose}", [stack(rules, 0, [], high, True), stack(rules, 1, [], low)])


def an_upset(rules: Rules) -> Scene | None:
    for low, high in every_upset(rules):
        if {low, high} <= set(deck(rules)) - set(rules.war_cards):
            stacks = [stack(rules, 0, [], (high,)), stack(rules, 1, [], (low,), True)]
            return Scene(f"An upset: {a_card(low)} beats {a_card(high)}", stacks)
    return None


def a_war(rules: Rules, high: Cards, low: Cards) -> Scene | None:
    left = Counter(deck(rules)) - Counter((*high, *low))
    if not (spare := [rank for rank in plain_ranks(rules) if left[rank] >= 2]):
        return None
    tie = (spare[0], spare[-1])[: cards_compared(rules)]
    staked = cards_in_war(rules, "B", tie[0]) - cards_compared(rules)
    stakes = stakes_from(rules, left - Counter(2 * tie), 2 * staked, tie)
    if staked < 0 or len(stakes) < 2 * staked:
        return None
    first, second = [*map(Card, tie), *stakes[::2]], [*map(Card, tie[::-1]), *stakes[1::2]]
    title = f"A {'Big War' if rules.small_wars else 'war'}: the first "
    title += f"{'cards' if len(tie) == 1 else 'answers'} match"
    title += ". Grey cards don't count" if any(card.kind == "staked" for card in stakes) else ""
    return Scene(title, [stack(rules, 0, first, low), stack(rules, 1, second, high, True)])


def stakes_from(rules: Rules, left: Counter[str], wanted: int, tie: Cards) -> list[Card]:
    """Of as many ranks as there are, so that they don't look like more ties."""
    copies = (((card in tie, copy), card) for card in left for copy in range(left[card]))
    cards = [card for _, card in sorted(copies, key=lambda each: each[0])][:wanted]
    return [Card("", "down") if stakes_are_hidden(rules) else Card(c, "staked") for c in cards]


def a_small_war(rules: Rules, high: Cards, low: Cards) -> Scene | None:
    close = [pair for pair in pairwise(ranks(rules)) if set(pair) <= set(plain_ranks(rules))]
    if not (rules.small_wars and close):
        return None
    below, above = min(close, key=lambda pair: len({*pair} & {*high, *low}))
    stacks = [stack(rules, 0, [Card(below)], high, True), stack(rules, 1, [Card(above)], low)]
    return Scene("A Small War: the first cards are one rank apart", stacks)


def plain_ranks(rules: Rules) -> list[str]:
    """Those that are in the deck and have no rule of their own."""
    special = {card for entry in (*rules.upsets, *rules.war_cards) for card in entry.split(">")}
    special |= {top_card(rules)} if rules.underdog else set()
    return [rank for rank in ranks(rules) if rank not in special and rank in deck(rules)]


def plain_pair(rules: Rules) -> tuple[Cards, Cards] | None:
    """Cards that win outright, and cards that lose to them. From the middle of the deck, if any."""
    plain, order = plain_ranks(rules), ranks(rules)
    middle_first = plain[len(plain) // 4 :] + plain[: len(plain) // 4]
    for one, other in combinations(combinations(middle_first[::-1][-6:], cards_compared(rules)), 2):
        if rules.maths == "off":
            gap = Fraction(order.index(one[0]) - order.index(other[0]))
        else:
            gap = answer(rules, one) - answer(rules, other)
        if abs(gap) > rules.small_wars:
            return (one, other) if gap > 0 else (other, one)
    return None


def answer(rules: Rules, cards: Cards) -> Fraction:
    small, large = sorted(Fraction(worth(rules, card)) for card in cards)
    answers = {"sum": large + small, "product": large * small, "difference": large - small}
    return answers.get(rules.maths, small / large)


def working(rules: Rules, cards: Cards) -> str:
    small, large = sorted(worth(rules, card) for card in cards)
    if rules.maths == "fraction":
        return f"{small}/{large}"
    sign = {"sum": "+", "product": "×", "difference": "−"}[rules.maths]
    return f"{large} {sign} {small} = {answer(rules, cards)}"


def stack(rules: Rules, seat: int, before: list[Card], last: Cards, wins: bool = False) -> Stack:
    remarks = [working(rules, last)] if rules.maths != "off" else []
    if wins:
        remarks.append("takes all, and a point" if before and rules.wars_to_win else "takes all")
    return Stack(seats(rules)[seat].name, [*before, *map(Card, last)], ": ".join(remarks))


def tracks(rules: Rules) -> list[Ticks]:
    names = [seat.name for seat in seats(rules)]
    race = Ticks(
        f"Tick a box for each war won. First to {rules.wars_to_win} wins.", names, rules.wars_to_win
    )
    turns = count(rules.turn_limit, "turn")
    clock = Ticks(f"Tick a box after each turn. Stop after {turns}.", ["Turns"], rules.turn_limit)
    return [track for track in (race, clock) if 0 < track.boxes <= MOST_BOXES]
