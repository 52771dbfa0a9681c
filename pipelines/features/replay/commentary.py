"""A sentence for everything that happens in a game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from engine import Event, Rules
from engine.reading.cards import a_card
from engine.reading.spelling import fold
from engine.rulebook.playing import stakes_are_hidden, working
from engine.rules.deals import Deal
from engine.words import count, series, times
from pipelines.features.replay.replay import LaidCard, Turn
from pipelines.render.document import Card, Scene, Stack
from pipelines.stats.comparison import seat_name
from pipelines.stats.units import COUNT

SENTENCES = {
    "radiation": "Radiation costs {who} {card}.",
    "name_wild": "{who}'s wild counts as {card}.",
    "small_war": "Small War between {others}!",
    "big_war": "Big War between {others}!",
    "kamikaze_war": "Kamikaze War between {others}!",
    "declare_kamikaze": "{who} turns on {others}.",
    "drop_out": "{who} has no card to lay, and drops out of the war.",
    "win": "{who} wins.",
    "pick_up": "{who} picks up {cards}.",
    "bury": "Put away, for nobody to win: {cards}.",
    "launch": "{who} launches a nuke!",
    "free_strike": "{who} launches a free strike!",
    "negate": "{who} negates {others}'s launch.",
    "steal": "{who} steals a nuke from {others}.",
    "build_nuke": "{who} builds a new nuke.",
    "reshuffle": "{who} shuffles the won pile into a new playing pile.",
    "call_up_reserves": "A playing pile is empty, so everyone puts their won pile under theirs.",
    "give": "{who} has the most, and gives {cards} away.",
    "rescued": "{who} takes them, and stays in the game.",
    "out": "{who} is out of cards.",
    "reversed": "The order is reversed: the {best} card wins this turn.",
    "tie": "{others} tie.",
    "stake": "The stake is {cards} each.",
    "value": "{who} now has {number}.",
    "trump": "{who}'s card beats any ordinary one.",
    "dud": "{who}'s card loses to any ordinary one.",
    "retreat": "{who} leaves the war.",
    "hand_over": "{who} hands over {cards}.",
    "receive": "{who} gets {cards}.",
    "discard": "{who} puts away {cards}, for nobody to win.",
    "burn": "What {who} laid is put away, for nobody to win: {cards}.",
    "swap": "{who} and {others} swap their cards.",
    "points": "{who} {gains} {points}.",
    "give_up": "{who} has nothing to draw, and gives up the weakest card in hand.",
    "nukes": "{who} {gains} {nukes}.",
}


def commentary(
    rules: Rules, turn: Turn, reveal: bool = False, *, with_deeds: bool = True
) -> Iterator[str]:
    if turn.number == 0:
        hands = (f"{cards} to {seat_name(rules, seat)}" for seat, cards in enumerate(turn.score, 1))
        yield f"The cards are dealt: {series(hands)}."
    hidden = stakes_are_hidden(rules) and not reveal
    told: Counter[int] = Counter()  # of each seat's stack
    for kind, events in groupby(turn.events, lambda event: event.kind):
        if kind == "lay":
            seats = [event.seat for event in events if event.seat]
            for seat in dict.fromkeys(seats):
                start, told[seat] = told[seat], told[seat] + seats.count(seat)
                stack = turn.stacks[seat][: told[seat]]
                worked = f": {answer}" if (answer := answer_of(rules, stack)) else ""
                yield f"{seat_name(rules, seat)} {laying(stack[start:], hidden)}{worked}."
        elif kind == "draw_up":
            yield from drawing_up(rules, list(events), reveal)
        elif kind in ("fire", "decline"):
            yield from (firing(rules, event, n, with_deeds) for event, n in Counter(events).items())
        elif kind not in ("compare", "dealt", "choose"):
            yield from (sentence(rules, event) for event in events)


def scene(rules: Rules, turn: Turn) -> Scene:
    """What each seat laid, and what it holds afterwards."""

    def card(laid: LaidCard) -> Card:
        if laid.staked and stakes_are_hidden(rules):
            return Card("", "down")
        return Card(laid.card, "staked" if laid.staked else "up")

    stacks = [
        Stack(seat_name(rules, seat), [*map(card, turn.stacks.get(seat, []))], count(cards, "card"))
        for seat, cards in enumerate(turn.cards, start=1)
    ]
    return Scene(f"Turn {turn.number:,}" if turn.number else "The deal", stacks)


def answer_of(rules: Rules, stack: Sequence[LaidCard]) -> str:
    """In Maths War, if its last cards were compared. A short war counts those laid before it."""
    if rules.maths == "off" or not stack or not stack[-1].is_last:
        return ""
    cards = [each.card for each in stack[-rules.cards_up :]]
    if rules.lowest_wins and len(cards) < rules.cards_up:
        return "too few cards to beat a whole answer"
    return working(rules, *cards) if cards[1:] else "a lone card counts 0"


def laying(cards: Sequence[LaidCard], hidden: bool) -> str:
    staked = [each.card for each in cards if each.staked]
    shown = [each.card for each in cards if not each.staked]
    stakes = f"{count(len(staked), 'card')} face down" if hidden else series(map(a_card, staked))
    parts = [f"stakes {stakes}"] if staked else []
    verb = "chooses" if cards[-1].is_chosen else "turns up"
    return ", then ".join(parts + ([f"{verb} {series(map(a_card, shown))}"] if shown else []))


def drawing_up(rules: Rules, events: Sequence[Event], reveal: bool) -> Iterator[str]:
    drawn: defaultdict[str, list[str]] = defaultdict(list)
    for event in events:
        drawn[seat_name(rules, event.seat or 0)].append(a_card(event.card or ""))
    if reveal:
        yield from (f"{who} draws {series(cards)}." for who, cards in drawn.items())
    else:
        yield f"{series(drawn)} {'draws' if len(drawn) == 1 else 'draw'} up."


def effect_name(rules: Rules, number: int) -> str:
    name = rules.effects[number - 1].name
    return f"“{name}”" if name else f"Rule {number}"


def firing(rules: Rules, event: Event, repeats: int, with_deed: bool) -> str:
    """In Maths War, one may fire for several of a seat's cards."""
    assert event.effect
    assert event.seat
    effect, name = rules.effects[event.effect - 1], effect_name(rules, event.effect)
    deed = f": {effect.deed}" if with_deed else ""
    if event.kind == "decline":
        return f"{seat_name(rules, event.seat)} declines {name}{deed}."
    fires = f"fires {times(repeats)}" if repeats > 1 else "fires"
    return f"{name} {fires} for {seat_name(rules, event.seat)}{deed}."


def sentence(rules: Rules, event: Event) -> str:
    amount = event.count or 0
    return SENTENCES[event.kind].format(
        who=seat_name(rules, event.seat) if event.seat else "",
        others=series(seat_name(rules, seat) for seat in event.seats),
        card=a_card(event.card or ""),
        cards=count(amount, "card"),
        number=COUNT.number(amount),
        gains="loses" if amount < 0 else "gains",
        points=count(abs(amount), "point"),
        nukes=count(abs(amount), "nuke"),
        best="highest" if rules.lowest_wins else "lowest",
    )


def hands_as_read(
    rules: Rules, deal: Deal, labels: Sequence[str] = ()
) -> Iterator[tuple[str, str]]:
    """Whose each hand and won pile is, and its cards."""
    for seat, cards in enumerate(deal.promised):
        who, label = seat_name(rules, seat + 1), labels[seat] if labels else ""
        who += f" ({label})" if fold(label) not in fold(who) else ""
        in_hand = len(cards) - (deal.won[seat] if deal.won else 0)
        yield f"{who}, {count(in_hand, 'card')}", " ".join(cards[:in_hand])
        if won := cards[in_hand:]:
            yield f"{who}, {count(len(won), 'won card')}", " ".join(won)
