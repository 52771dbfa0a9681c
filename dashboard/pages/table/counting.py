"""A position known only by how many cards, and how many of the strongest, each player holds."""

from functools import partial

import streamlit as st

from dashboard.state.position import SO_FAR, has_won_piles
from dashboard.state.session import Param, session
from dashboard.widgets.controls import bound, literal
from engine import Rules
from engine.limits import MOST_CARDS, MOST_SEATS
from engine.reading.cards import SUITS, card_name, suit_of
from engine.reading.spelling import items
from engine.rules.cards import JOKER, WILD
from engine.rules.deals import Deal, cards_in_play, deal_for
from engine.rules.kinds import Number
from engine.rules.position import resumed
from engine.rules.seats import seats
from pipelines.features.table.counts import deal_of_counts, has_a_graveyard, strong_cards
from pipelines.stats.summary import player_name

Counts = tuple[int, ...]


def counts_param(key: str) -> Param[Counts]:
    def read(typed: str) -> Counts:
        return tuple(map(Number(0, MOST_CARDS).read, items(typed)[:MOST_SEATS]))

    return Param(key, (), read, lambda counts: ",".join(map(str, counts)))


CARDS, WON, JOKERS, WILDS = map(counts_param, ("cards", "won", "jokers", "wilds"))
# Of the best rank, whichever that is: by suit, or in all.
ACES = {suit: counts_param(name) for suit, name in ({"": "aces"} | SUITS).items()}
PARAMS = (CARDS, WON, *ACES.values(), JOKERS, WILDS)


def strong_params(rules: Rules) -> dict[str, Param[Counts]]:
    odd = {JOKER: JOKERS, WILD: WILDS}
    return {card: odd.get(card) or ACES[suit_of(card)] for card in strong_cards(rules)}


def counted(rules: Rules) -> dict[Param[Counts], Counts]:
    """What was entered, if it is for this many players; otherwise as after a fair deal."""

    def entered(param: Param[Counts], otherwise: Counts) -> Counts:
        return param.value if len(param.value) == rules.players else otherwise

    none = (0,) * rules.players
    counts = {CARDS: entered(CARDS, deal_for(rules).hand_sizes)}
    counts[WON] = entered(WON, none) if has_won_piles(rules) else none
    room = [hand + pile for hand, pile in zip(counts[CARDS], counts[WON], strict=True)]
    for card, param in strong_params(rules).items():
        counts[param] = entered(param, shared_out(rules, card, room))
        room = [left - taken for left, taken in zip(room, counts[param], strict=True)]
    return counts


def shared_out(rules: Rules, card: str, room: list[int]) -> Counts:
    if card == WILD:
        return tuple(max(0, min(s.power("wilds"), room[s.number - 1])) for s in seats(rules))
    shares = [0] * rules.players
    for _ in range(cards_in_play(rules)[card]):
        if able := [seat for seat, left in enumerate(room) if shares[seat] < left]:
            # Or the first seat would get the one card of every suit.
            able.sort(key=lambda seat: -room[seat] if suit_of(card) else 0)
            shares[min(able, key=shares.__getitem__)] += 1
    return tuple(shares)


def deal(rules: Rules) -> Deal:
    counts = counted(rules)
    strong = {card: counts[param] for card, param in strong_params(rules).items()}
    return resumed(rules, deal_of_counts(rules, counts[CARDS], strong, counts[WON]), SO_FAR.value)


def totals(rules: Rules) -> dict[Param[Counts], int]:
    """What the seats' counts add up to, where the rules say."""
    if has_a_graveyard(rules):
        return {}
    strong = {each: cards_in_play(rules)[card] for card, each in strong_params(rules).items()}
    return strong | ({} if has_won_piles(rules) else {CARDS: sum(deal_for(rules).hand_sizes)})


def change(rules: Rules, param: Param[Counts], seat: int, number: int) -> None:
    """Without a graveyard, one seat holds whatever the others don't."""
    counts, last = list(counted(rules)[param]), rules.players - 1
    counts[seat] = min(number, MOST_CARDS)
    if param in totals(rules) and (seat != last or rules.players == 2):
        rest = 0 if seat == last else last
        counts[rest] = max(0, totals(rules)[param] - sum(counts) + counts[rest])
    param.set(tuple(counts))


def follow_the_deck(rules: Rules) -> None:
    """Counts that made up the last rules' deck make up this one's, as when they are entered."""
    now = totals(rules)
    was, session().results["totals"] = session().results.get("totals", now), now
    for param, total in now.items():
        if len(param.value) == rules.players and sum(param.value) == was.get(param) != total:
            change(rules, param, 0, min(param.value[0], total))


def controls(rules: Rules) -> None:
    counts = counted(rules)
    nouns = {CARDS: "cards to play", WON: "won cards"} if has_won_piles(rules) else {CARDS: "cards"}
    nouns |= {param: card_name(card, plural=True) for card, param in strong_params(rules).items()}
    with st.container(key="halves-counts"):
        for param, noun in nouns.items():
            for seat, value in enumerate(counts[param]):
                label, key = (
                    f"{literal(player_name(rules, seat + 1))}'s {noun}",
                    f"{param.key}-{seat}",
                )
                on_change = partial(change, rules, param, seat)
                bound(st.number_input, label, key, value, on_change, min_value=0)
