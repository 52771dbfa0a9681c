"""What a rule card draws: the deck, a turn and a war with its own cards, and boxes to tick."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, groupby, pairwise

from engine import Rules
from engine.reading.cards import a_card, rank_of
from engine.rulebook.effects import changes_a_worth, in_play
from engine.rulebook.playing import stakes_are_hidden, working
from engine.rules.cards import JOKER, ranks, top_card
from engine.rules.choices import RANK_ORDER
from engine.rules.comparing import (
    answer,
    cards_compared,
    cards_in_war,
    every_upset,
    worth_in_answer,
)
from engine.rules.effects import Effect
from engine.rules.seats import owners, seats
from engine.rules.suits import cards_to_deal
from engine.rules.vocabulary import matches
from engine.words import count
from pipelines.features.tune.question import MOST_BOXES
from pipelines.render.document import Card, Deck, Scene, Stack, Ticks

Cards = tuple[str, ...]  # ranks

WINS = "takes all"
A_ROLL = 3  # of the die, in the picture of a war
AFTER_A_TIE = {"keep": "taken back", "discard": "out of the game", "cancel": "cancelled out"}


def cards_in_use(rules: Rules) -> Deck:
    kept = {*ranks(rules), *([JOKER] if rules.jokers else [])}
    cards = [
        Card(rank, "up" if rank in kept else "out") for rank in (*RANK_ORDER[rules.ace], JOKER)
    ]
    is_whole = len(kept) == len(cards)
    return Deck(cards, "" if is_whole else "Take out the cards that are crossed through.")


def scenes(rules: Rules) -> list[Scene]:
    """Between the first two players. Only those that the deck has plain cards for."""
    pair = plain_pair(rules)
    drawn = [a_turn, a_tie]
    if all(map(cards_asked_for, meddling(rules))):  # or else no war is a plain one
        drawn += [a_war, a_small_war]
    turn, *wars = [draw(rules, *pair) if pair else None for draw in drawn]
    found = (scene for scene in (turn, an_upset(rules), *wars) if scene)
    return [with_suits(rules, scene) for scene in found if can_be_laid(rules, scene)]


def meddling(rules: Rules) -> Iterator[Effect]:
    """Invented rules under which a picture might show the wrong winner, or the wrong winnings."""
    for effect in in_play(rules):
        is_meddling = effect.when in ("shown", "war") or effect.then in ("keep", "burn")
        if is_meddling and not changes_a_worth(rules, effect):
            yield effect


def cards_asked_for(effect: Effect) -> tuple[str, ...]:
    """It can't fire unless one of these is on the table."""
    return effect.card or effect.against or effect.staked or ()


def is_plain(rules: Rules, card: str) -> bool:
    def may_fire(effect: Effect) -> bool:
        if terms := cards_asked_for(effect):
            return any(matches(term, card) for term in terms)
        return not (effect.in_war or effect.when == "war")

    return not any(map(may_fire, meddling(rules)))


def plain_cards(rules: Rules) -> dict[str, list[str]]:
    """Of each rank, copies that all play alike. Where their worths differ, ranks take turns."""
    plain, found = (card for card in cards_to_deal(rules) if is_plain(rules, card)), {}
    for place, (rank, copies) in enumerate(groupby(plain, rank_of)):
        alike: dict[int, list[str]] = {}
        for card in copies:
            worth = worth_in_answer(rules, card) if rules.maths != "off" else 0
            alike.setdefault(worth, []).append(card)
        found[rank] = list(alike.values())[place % len(alike)]
    return found


def plain_deck(rules: Rules) -> Counter[str]:
    return Counter({rank: len(copies) for rank, copies in plain_cards(rules).items()})


def can_be_laid(rules: Rules, scene: Scene) -> bool:
    cards, there = [c.label for stack in scene.stacks for c in stack.cards], plain_deck(rules)
    return len(cards) <= there.total() and Counter(filter(None, cards)) <= there


def with_suits(rules: Rules, scene: Scene) -> Scene:
    """Where they matter."""
    left = plain_cards(rules)

    def dealt(card: Card) -> Card:
        return replace(card, label=left[card.label].pop()) if card.label else card

    stacks = [replace(stack, cards=list(map(dealt, stack.cards))) for stack in scene.stacks]
    return replace(scene, stacks=stacks)


def a_turn(rules: Rules, high: Cards, low: Cards) -> Scene | None:
    whose = ", for two of the players" if rules.players > 2 else ""
    return Scene(f"A turn{whose}", [stack(rules, 0, [], high, WINS), stack(rules, 1, [], low)])


def an_upset(rules: Rules) -> Scene | None:
    for low, high in every_upset(rules):
        if {low, high} <= set(plain_deck(rules)) - set(rules.war_cards):
            stacks = [stack(rules, 0, [], (high,)), stack(rules, 1, [], (low,), WINS)]
            return Scene(f"An upset: {a_card(low)} beats {a_card(high)}", stacks)
    return None


def tied_cards(rules: Rules, left: Counter[str]) -> Cards:
    """That both players could turn up, if there are any."""
    spare = [rank for rank in plain_ranks(rules) if left[rank] >= 2]
    tie = (*spare[:1], *spare[-1:], *spare[1:-1])[: cards_compared(rules)]
    return tie if len(tie) == cards_compared(rules) else ()


def a_tie(rules: Rules, high: Cards, low: Cards) -> Scene | None:
    """One that starts no war."""
    if rules.ties == "war" or not (tie := tied_cards(rules, plain_deck(rules))):
        return None
    fate = AFTER_A_TIE[rules.ties]
    stacks = [stack(rules, 0, [], tie, fate), stack(rules, 1, [], tie[::-1], fate)]
    return Scene("A tie: there is no war", stacks)


def a_war(rules: Rules, high: Cards, low: Cards) -> Scene | None:
    left = plain_deck(rules) - Counter((*high, *low))
    if rules.ties != "war" or not (tie := tied_cards(rules, left)):
        return None
    staked = cards_in_war(rules, "B", tie[0]) - cards_compared(rules)
    staked = A_ROLL if rules.war_size == "die" else staked
    stakes = stakes_from(rules, left - Counter(2 * tie), 2 * staked, tie)
    if staked < 0 or len(stakes) < 2 * staked:
        return None
    first, second = [*map(Card, tie), *stakes[::2]], [*map(Card, tie[::-1]), *stakes[1::2]]
    title = "The game's first" if rules.war_size == "growing" else "A"
    title += f" {'Big War' if rules.small_wars else 'war'}: the first "
    title += f"{'cards' if len(tie) == 1 else 'answers'} match"
    title += f", and the die shows {A_ROLL}" if rules.war_size == "die" else ""
    title += ". Grey cards don't count" if any(card.kind == "staked" for card in stakes) else ""
    return Scene(title, [stack(rules, 0, first, low), stack(rules, 1, second, high, WINS)])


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
    stacks = [stack(rules, 0, [Card(below)], high, WINS), stack(rules, 1, [Card(above)], low)]
    return Scene("A Small War: the first cards are one rank apart", stacks)


def plain_ranks(rules: Rules) -> list[str]:
    """Those that are in the deck and have no rule of their own."""
    special = {card for entry in (*rules.upsets, *rules.war_cards) for card in entry.split(">")}
    special |= {top_card(rules)} if rules.underdog else set()
    there = plain_deck(rules)
    return [rank for rank in ranks(rules) if rank not in special and rank in there]


def plain_pair(rules: Rules) -> tuple[Cards, Cards] | None:
    """Cards that win outright, and cards that lose to them. From the middle of the deck, if any."""
    plain, order = plain_ranks(rules), ranks(rules)
    middle_first = plain[len(plain) // 4 :] + plain[: len(plain) // 4]
    for one, other in combinations(combinations(middle_first[::-1][-6:], cards_compared(rules)), 2):
        if rules.maths == "off":
            gap: float = order.index(one[0]) - order.index(other[0])
        else:
            ours, theirs = (answer(rules, *as_dealt(rules, cards)) for cards in (one, other))
            gap = float(ours - theirs)
        if abs(gap) > rules.small_wars:
            return (one, other) if (gap > 0) != rules.lowest_wins else (other, one)
    return None


def as_dealt(rules: Rules, cards: Cards) -> Cards:
    """With suits that give them the worths that they have in the picture."""
    copies = plain_cards(rules)
    return tuple(copies[rank][0] for rank in cards)


def stack(rules: Rules, seat: int, before: list[Card], last: Cards, fate: str = "") -> Stack:
    sums = working(rules, *as_dealt(rules, last)) if rules.maths != "off" else ""
    last = (*last[1:], last[0]) if rules.maths == "digits" else last  # to be put in order
    fate += ", and a point" if fate == WINS and before and rules.wars_to_win else ""
    remark = ": ".join(filter(None, (sums, fate)))
    return Stack(seats(rules)[seat].name, [*before, *map(Card, last)], remark)


def tracks(rules: Rules) -> dict[str, Ticks]:
    """By what they count."""
    names = [seat.name for seat in seats(rules)]
    race = Ticks(
        f"Tick a box for each war won. First to {rules.wars_to_win} wins.", names, rules.wars_to_win
    )
    turns = count(rules.turn_limit, "turn")
    clock = Ticks(f"Tick a box after each turn. Stop after {turns}.", ["Turns"], rules.turn_limit)
    uses = (
        Ticks(f"Tick a box for each use of “{e.name or e.deed}”.", [s.name for s in who], e.uses)
        for e in in_play(rules)
        if (who := owners(rules, e))
    )
    every = {"wars": race, **{f"uses {n}": each for n, each in enumerate(uses)}, "turns": clock}
    return {key: track for key, track in every.items() if 0 < track.boxes <= MOST_BOXES}
