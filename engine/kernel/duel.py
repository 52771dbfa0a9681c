"""The lane for two seats without nukes. It plays every turn but a war that someone is short for.

Both seats lay the same number of cards, so one position reads both hands, a war's cards stay where
they are until it is won, and the whole score is the margin between the two.
"""

from engine.kernel.battles import pair_of
from engine.kernel.chains import NO_CHAIN, ChainNode, count_chain
from engine.kernel.chance import GOLDEN, below
from engine.kernel.codes import NOBODY, Pickup, War, WonCards
from engine.kernel.compiling import apart, inlined
from engine.kernel.endings import has_won_the_race, turns_until_a_limit
from engine.kernel.machine import either, maker, move, onward
from engine.kernel.piles import (
    call_up_reserves,
    copy_cards,
    hand_of,
    held,
    in_hand,
    playable,
    receive_packet,
    reshuffle,
    rewind,
    shortest_hand,
)
from engine.kernel.records import Record
from engine.kernel.scoring import note_share, win_war
from engine.kernel.state import CARD_ROOM, HAND_ROOM, Game
from engine.kernel.table import arrange, first_stack
from engine.kernel.wars import cards_for

BOTH = 0b11
LAST_TOP = HAND_ROOM - 2 * CARD_ROOM  # up to here, no turn makes a hand rewind by itself
NO_PAIR = -1


class Duel(Record):
    """Margins are the first seat's cards less the second's."""

    last_turn: int
    landmark_pair: int  # the cards on top at the landmark
    most: int
    least: int
    lead: int  # the latest margin that wasn't a tie
    lead_changes: int


new_duel = maker(Duel)


@inlined
def is_a_duel(game: Game) -> bool:
    return game.rules.players == 2 and not game.rules.mad


@apart
def play_duel(game: Game, tree: list[ChainNode]) -> bool:
    """Returns whether its last turn may have ended the game."""
    duel, first_turn = new_duel(), game.tally.turns
    open_duel(game, duel)
    while True:
        if game.rules.won_cards == WonCards.UNDER:
            fight_battles_under(game, duel)
        else:
            fight_battles_onto_piles(game, duel)
        may_be_over = needs_checking(game, duel)
        if may_be_over or not play_longer_turn(game, duel, tree):
            break
        if game.rules.wars_to_win and has_won_the_race(game):
            may_be_over = True
            break
    close_duel(game, duel)
    return may_be_over and game.tally.turns > first_turn


@inlined
def open_duel(game: Game, duel: Duel) -> None:
    one, two = game.seats[0], game.seats[1]
    if one.piles.top != two.piles.top or one.piles.top >= LAST_TOP:
        rewind(one.piles)
        rewind(two.piles)
    game.nuked = game.drawn = False
    duel.last_turn = game.tally.turns + turns_until_a_limit(game)
    landmark_pair = pair_of(one.landmark.hand[0], two.landmark.hand[0])
    duel.landmark_pair = landmark_pair if game.has_landmark else NO_PAIR
    duel.most = duel.least = held(game, 0) - held(game, 1)
    duel.lead = 0 if game.leader == NOBODY else 1 - 2 * game.leader


@inlined
def close_duel(game: Game, duel: Duel) -> None:
    total = held(game, 0) + held(game, 1)
    note_share(game.seats[0], (total + duel.least) >> 1, total)
    note_share(game.seats[1], (total - duel.most) >> 1, total)
    game.tally.lead_changes += duel.lead_changes
    game.leader = either(duel.lead == 0, NOBODY, duel.lead < 0)


@inlined
def observe(duel: Duel, margin: int) -> None:
    duel.most = either(margin > duel.most, margin, duel.most)
    duel.least = either(margin < duel.least, margin, duel.least)
    duel.lead_changes += margin * duel.lead < 0
    duel.lead = either(margin != 0, margin, duel.lead)


@inlined
def pair_at(game: Game, place: int) -> int:
    return pair_of(game.seats[0].piles.hand[place], game.seats[1].piles.hand[place])


@inlined
def last_top(game: Game, duel: Duel) -> int:
    """How far battles may read."""
    return min(game.seats[0].piles.top + duel.last_turn - game.tally.turns, LAST_TOP)


@inlined
def fight_battles_under(game: Game, duel: Duel) -> None:
    one, two = game.seats[0].piles, game.seats[1].piles
    top, stop, end_one, end_two = one.top, last_top(game, duel), one.end, two.end
    chance, is_random = game.chance, game.rules.pickup == Pickup.RANDOM
    while top < stop and top < end_one and top < end_two:
        battle = game.battles[pair_at(game, top)]
        if battle.war != War.NONE:
            break
        if is_random:
            chance += GOLDEN
        elif pair_at(game, top) == duel.landmark_pair:
            break
        packet = battle.packets[below(chance, 2) if is_random else 0]
        # Both get the packet, but only the winner's hand grows to include it.
        move(onward(one.hand, end_one), packet, 2)
        move(onward(two.hand, end_two), packet, 2)
        top, end_one, end_two = top + 1, end_one + battle.gains[0], end_two + battle.gains[1]
        observe(duel, end_one - end_two)
    one.end, two.end, game.chance = end_one, end_two, chance
    count_battles(game, top)


@inlined
def fight_battles_onto_piles(game: Game, duel: Duel) -> None:
    """Up to the last card of a hand, which may call for a won pile."""
    one, two = game.seats[0].piles, game.seats[1].piles
    top, stop = one.top, min(last_top(game, duel), min(one.end, two.end) - 1)
    won_one, won_two, in_hands = one.won_count, two.won_count, one.end - two.end
    chance, is_random = game.chance, game.rules.pickup == Pickup.RANDOM
    while top < stop:
        battle = game.battles[pair_at(game, top)]
        if battle.war != War.NONE:
            break
        if is_random:
            chance += GOLDEN
        elif pair_at(game, top) == duel.landmark_pair:
            break
        packet = battle.packets[below(chance, 2) if is_random else 0]
        move(onward(one.won, CARD_ROOM - 2 - won_one), packet, 2)
        move(onward(two.won, CARD_ROOM - 2 - won_two), packet, 2)
        top, won_one, won_two = top + 1, won_one + battle.gains[0], won_two + battle.gains[1]
        observe(duel, in_hands + won_one - won_two)
    one.won_count, two.won_count, game.chance = won_one, won_two, chance
    count_battles(game, top)


@inlined
def count_battles(game: Game, top: int) -> None:
    battles = top - game.seats[0].piles.top
    game.seats[0].piles.top = game.seats[1].piles.top = top
    game.tally.turns += battles
    game.tally.flips += battles
    game.tally.biggest_pot = max(game.tally.biggest_pot, 2 * (battles > 0))
    game.chain_length = either(battles > 0, 0, game.chain_length)
    game.tally.last_chain = either(battles > 0, NO_CHAIN, game.tally.last_chain)


@inlined
def needs_checking(game: Game, duel: Duel) -> bool:
    top = game.seats[0].piles.top
    return (
        top >= last_top(game, duel)
        or pair_at(game, top) == duel.landmark_pair
        or min(playable(game, 0), playable(game, 1)) == 0
    )


@inlined
def play_longer_turn(game: Game, duel: Duel, tree: list[ChainNode]) -> bool:
    """One with wars, or a hand's last card. Returns False if a seat is short of cards for it."""
    top, laid, wars = game.seats[0].piles.top, 1, 0
    while True:
        if laid >= shortest_hand(game, BOTH) and not refill_hands(game, laid):
            return False
        battle = game.battles[pair_at(game, top + laid - 1)]
        if battle.war == War.NONE:
            break
        game.chain[wars] = battle.war
        laid, wars = laid + cards_for(game, battle.war), wars + 1
    game.chain_length = wars
    take_the_table(game, battle.winner, laid)
    count_turn(game, tree, battle.winner, laid)
    observe(duel, held(game, 0) - held(game, 1))
    return True


@inlined
def refill_hands(game: Game, laid: int) -> bool:
    """Does now what laying that many cards would do on the way. Returns whether both have them."""
    if laid > min(playable(game, 0), playable(game, 1)):
        return False
    if game.rules.won_cards == WonCards.RESERVE:
        call_up_reserves(game)
    elif game.rules.won_cards == WonCards.RESHUFFLE:
        runs_out_first = 1 * (in_hand(game.seats[1].piles) < in_hand(game.seats[0].piles))
        for seat in (runs_out_first, 1 - runs_out_first):
            if in_hand(game.seats[seat].piles) < laid:
                reshuffle(game, seat)
    return True


@inlined
def take_the_table(game: Game, winner: int, laid: int) -> None:
    upper = first_stack(game, winner, 2)
    if game.rules.pickup == Pickup.NEWEST_FIRST:
        gather_newest_first(game, upper, laid)
    else:
        gather_from_hands(game, upper, 0, laid, 0)
    game.seats[0].piles.top = game.seats[1].piles.top = game.seats[0].piles.top + laid
    arrange(game, game.packet, 2 * laid)
    receive_packet(game, winner, 2 * laid)


@inlined
def gather_from_hands(game: Game, upper: int, start: int, count: int, gathered: int) -> None:
    """Adds the same stretch of each hand to the packet."""
    packet = onward(game.packet, gathered)
    copy_cards(packet, onward(hand_of(game.seats[upper].piles), start), count)
    copy_cards(onward(packet, count), onward(hand_of(game.seats[1 - upper].piles), start), count)


@apart
def gather_newest_first(game: Game, upper: int, laid: int) -> None:
    left = laid
    for wars_ago in range(game.chain_length):
        count = cards_for(game, game.chain[game.chain_length - 1 - wars_ago])
        gather_from_hands(game, upper, left - count, count, 2 * (laid - left))
        left -= count
    gather_from_hands(game, upper, 0, 1, 2 * (laid - 1))


@inlined
def count_turn(game: Game, tree: list[ChainNode], winner: int, laid: int) -> None:
    game.tally.turns += 1
    game.tally.flips += 1 + game.chain_length
    game.tally.staked += laid - 1 - game.chain_length
    game.tally.last_chain = NO_CHAIN
    if game.chain_length:
        win_war(game, winner, BOTH)
        count_chain(game, tree)
