"""The lane for two seats without nukes. It plays every turn but a huge or a short war.

Both seats lay the same number of cards, so one position reads both hands, and a war's cards stay
where they are until it is won. Scores are margins, and the tally is made up when the lane is left.
"""

from typing import Annotated

from engine.kernel.battles import pair_of
from engine.kernel.chains import NO_CHAIN, ChainNode, count_occurrence, longer_chain
from engine.kernel.chance import STEP, toss
from engine.kernel.codes import Pickup, War, WonCards
from engine.kernel.compiling import apart, inlined
from engine.kernel.endings import turns_until_a_limit
from engine.kernel.machine import either, maker, move, onward
from engine.kernel.margins import Margins, leader_of, observe, start_from
from engine.kernel.piles import (
    check_reserves,
    held,
    playable,
    put_won_pile_under_hand,
    reshuffle,
    rewind,
    room_on_won_pile,
)
from engine.kernel.records import Byte, Record
from engine.kernel.scoring import note_share
from engine.kernel.state import BLOCK, CARD_ROOM, HAND_ROOM, WON_END, Cards, Game
from engine.kernel.table import arrange, first_stack
from engine.kernel.wars import cards_for

LAST_TOP = HAND_ROOM - 2 * CARD_ROOM  # up to here, no turn makes a hand rewind by itself
NO_PAIR = -1


class Duel(Record):
    top: int  # of both hands
    first_top: int
    last_top: int  # where a limit on turns falls, if no war comes first
    landmark_pair: int  # the cards on top at the landmark
    packet: Annotated[list[Byte], 2]
    cards: Margins
    race: Margins
    wars: int
    big_wars: int
    most_laid: int
    after_last_war: int  # the top then


new_duel = maker(Duel)


@inlined
def is_a_duel(game: Game) -> bool:
    return game.rules.players == 2 and not game.rules.mad


@inlined
def play_duel(game: Game, tree: list[ChainNode]) -> bool:
    """Returns whether its last turn may have ended the game."""
    if game.rules.won_cards == WonCards.UNDER:
        return play_duel_under(game, tree)
    return play_duel_onto_piles(game, tree)


@apart
def play_duel_under(game: Game, tree: list[ChainNode]) -> bool:
    return play_turns(game, tree, True)


@apart
def play_duel_onto_piles(game: Game, tree: list[ChainNode]) -> bool:
    return play_turns(game, tree, False)


@inlined
def play_turns(game: Game, tree: list[ChainNode], is_under: bool) -> bool:
    duel = new_duel()
    open_duel(game, duel)
    while True:
        if is_under:
            fight_battles_under(game, duel)
        else:
            fight_battles_onto_piles(game, duel)
        may_be_over = needs_checking(game, duel)
        if may_be_over or not play_longer_turn(game, duel, tree, is_under):
            break
    close_duel(game, duel)
    return may_be_over and duel.top > duel.first_top


@inlined
def open_duel(game: Game, duel: Duel) -> None:
    one, two = game.seats[0], game.seats[1]
    if one.piles.top != two.piles.top or one.piles.top >= LAST_TOP:
        rewind(one.piles)
        rewind(two.piles)
    duel.top = duel.first_top = one.piles.top
    duel.last_top = min(duel.top + turns_until_a_limit(game), LAST_TOP)
    landmark_pair = pair_of(one.landmark.hand[0], two.landmark.hand[0])
    duel.landmark_pair = landmark_pair if game.has_landmark else NO_PAIR
    start_from(duel.cards, card_margin(game), game.leader)
    start_from(duel.race, race_margin(game), game.race_leader)


@inlined
def card_margin(game: Game) -> int:
    one, two = game.seats[0].piles, game.seats[1].piles
    return one.end + one.won_count - two.end - two.won_count


@inlined
def race_margin(game: Game) -> int:
    return game.tally.seats[0].wars_won - game.tally.seats[1].wars_won


@inlined
def pair_at(game: Game, place: int) -> int:
    return pair_of(game.seats[0].piles.hand[place], game.seats[1].piles.hand[place])


@inlined
def first_end(game: Game) -> int:
    """Where the shorter hand ends."""
    return min(game.seats[0].piles.end, game.seats[1].piles.end)


@inlined
def fight_battles_under(game: Game, duel: Duel) -> None:
    one, two = game.seats[0].piles, game.seats[1].piles
    end_one, end_two, chance = one.end, two.end, game.chance
    is_random = game.rules.pickup == Pickup.RANDOM
    while duel.top < duel.last_top and duel.top < min(end_one, end_two):
        pair = pair_at(game, duel.top)
        battle = game.battles[pair]
        if battle.war != War.NONE or (not is_random and pair == duel.landmark_pair):
            break
        if is_random:
            chance += STEP
        packet = battle.packets[toss(chance) if is_random else 0]
        offer(duel, packet, onward(one.hand, end_one), onward(two.hand, end_two))
        end_one, end_two = end_one + battle.gains[0], end_two + battle.gains[1]
        observe(duel.cards, end_one - end_two)
        duel.top += 1
    one.end, two.end, game.chance = end_one, end_two, chance


@inlined
def fight_battles_onto_piles(game: Game, duel: Duel) -> None:
    """Up to the last card of a hand, which may call for a won pile."""
    one, two = game.seats[0].piles, game.seats[1].piles
    won_one, won_two, chance = one.won_count, two.won_count, game.chance
    is_random, in_hands = game.rules.pickup == Pickup.RANDOM, one.end - two.end
    stop = min(duel.last_top, first_end(game) - 1)
    while duel.top < stop:
        pair = pair_at(game, duel.top)
        battle = game.battles[pair]
        if battle.war != War.NONE or (not is_random and pair == duel.landmark_pair):
            break
        if is_random:
            chance += STEP
        packet, place = battle.packets[toss(chance) if is_random else 0], WON_END - 2
        offer(duel, packet, onward(one.won, place - won_one), onward(two.won, place - won_two))
        won_one, won_two = won_one + battle.gains[0], won_two + battle.gains[1]
        observe(duel.cards, in_hands + won_one - won_two)
        duel.top += 1
    one.won_count, two.won_count, game.chance = won_one, won_two, chance


@inlined
def offer(duel: Duel, packet: Cards, one: Cards, two: Cards) -> None:
    """Both get the packet, so that nothing branches. Only the winner's pile grows to include it."""
    move(duel.packet, packet, 2)
    move(one, duel.packet, 2)
    move(two, duel.packet, 2)


@inlined
def needs_checking(game: Game, duel: Duel) -> bool:
    if duel.top >= first_end(game):
        move_tops(game, duel)
        check_reserves(game)
        if min(playable(game, 0), playable(game, 1)) == 0:
            return True
    return duel.top >= duel.last_top or pair_at(game, duel.top) == duel.landmark_pair


@inlined
def move_tops(game: Game, duel: Duel) -> None:
    game.seats[0].piles.top = game.seats[1].piles.top = duel.top


@inlined
def play_longer_turn(game: Game, duel: Duel, tree: list[ChainNode], is_under: bool) -> bool:
    """One with wars, or a hand's last card. Returns False to leave it to the general code."""
    laid, wars, big_wars, chain = 1, 0, 0, NO_CHAIN
    while True:
        if duel.top + laid >= first_end(game) and not refill_hands(game, duel, laid):
            return False
        battle = game.battles[pair_at(game, duel.top + laid - 1)]
        if battle.war == War.NONE:
            break
        game.chain[wars], chain = battle.war, longer_chain(game, tree, chain, battle.war)
        laid += cards_for(game, battle.war)
        wars, big_wars = wars + 1, big_wars + battle.war
        if laid > BLOCK:
            return False
    game.chain_length = wars
    take_the_table(game, duel, battle.winner, laid, is_under)
    duel.top += laid
    observe(duel.cards, card_margin(game))
    if wars:
        count_occurrence(game, tree, chain)
        duel.wars, duel.big_wars = duel.wars + wars, duel.big_wars + big_wars
        win_war(game, duel, battle.winner, laid)
    return True


@inlined
def refill_hands(game: Game, duel: Duel, laid: int) -> bool:
    """Does now what laying that many cards would do on the way. Returns whether both have them."""
    one, two = game.seats[0].piles, game.seats[1].piles
    move_tops(game, duel)
    if laid > min(playable(game, 0), playable(game, 1)):
        return False
    if game.rules.won_cards == WonCards.RESERVE:
        put_won_pile_under_hand(one)
        put_won_pile_under_hand(two)
    elif game.rules.won_cards == WonCards.RESHUFFLE:
        runs_out_first = either(two.end < one.end, 1, 0)
        reshuffle_for(game, runs_out_first, duel.top + laid)
        reshuffle_for(game, 1 - runs_out_first, duel.top + laid)
    return True


@inlined
def reshuffle_for(game: Game, seat: int, end: int) -> None:
    if game.seats[seat].piles.end < end:
        reshuffle(game, seat)


@inlined
def take_the_table(game: Game, duel: Duel, winner: int, laid: int, is_under: bool) -> None:
    """A stack is copied as a whole block, whose surplus falls where the pile has no cards yet."""
    piles, seat = game.seats[winner].piles, first_stack(game, winner, 2)
    upper, lower = game.seats[seat].piles.hand, game.seats[1 - seat].piles.hand
    if is_under:
        packet = onward(piles.hand, piles.end)
        piles.end += 2 * laid
        move(packet, onward(upper, duel.top), BLOCK)
        move(onward(packet, laid), onward(lower, duel.top), BLOCK)
    else:
        start, source = WON_END - piles.won_count - BLOCK, duel.top + laid - BLOCK
        move(onward(piles.won, start), onward(lower, source), BLOCK)
        move(onward(piles.won, start - laid), onward(upper, source), BLOCK)
        packet = room_on_won_pile(piles, 2 * laid)
    if game.rules.pickup == Pickup.NEWEST_FIRST:
        gather_by_war(game, packet, onward(upper, duel.top), onward(lower, duel.top), laid)
    arrange(game, packet, 2 * laid)


@apart
def gather_by_war(game: Game, packet: Cards, upper: Cards, lower: Cards, laid: int) -> None:
    for wars_ago in range(game.chain_length + 1):
        war = game.chain_length - wars_ago
        count = cards_for(game, game.chain[war - 1]) if war else 1
        laid -= count
        move(packet, onward(upper, laid), count)
        move(onward(packet, count), onward(lower, laid), count)
        packet = onward(packet, 2 * count)


@inlined
def win_war(game: Game, duel: Duel, winner: int, laid: int) -> None:
    tally = game.tally.seats[winner]
    tally.wars_won += 1
    observe(duel.race, race_margin(game))
    duel.most_laid, duel.after_last_war = max(duel.most_laid, laid), duel.top
    is_race_won = tally.wars_won == game.rules.wars_to_win
    duel.last_top = duel.top if is_race_won else min(duel.last_top + laid - 1, LAST_TOP)


@inlined
def close_duel(game: Game, duel: Duel) -> None:
    if duel.top > duel.first_top:
        move_tops(game, duel)
        count_turns(game, duel)
        keep_the_score(game, duel)


@inlined
def count_turns(game: Game, duel: Duel) -> None:
    tally, staked = game.tally, duel.big_wars * game.rules.war_down
    flips = duel.top - duel.first_top - staked
    tally.flips, tally.staked = tally.flips + flips, tally.staked + staked
    tally.turns += flips - duel.wars
    tally.big_wars += duel.big_wars
    tally.small_wars += duel.wars - duel.big_wars
    tally.biggest_pot = max(tally.biggest_pot, 2 * max(1, duel.most_laid))
    game.nuked = game.drawn = False
    if duel.top > duel.after_last_war:
        game.chain_length, tally.last_chain = 0, NO_CHAIN


@inlined
def keep_the_score(game: Game, duel: Duel) -> None:
    one, two, total = game.seats[0], game.seats[1], held(game, 0) + held(game, 1)
    note_share(one, (total + duel.cards.least) >> 1, total)
    note_share(two, (total - duel.cards.most) >> 1, total)
    one.race_deficit = max(one.race_deficit, -duel.race.least)
    two.race_deficit = max(two.race_deficit, duel.race.most)
    game.tally.lead_changes += duel.cards.lead_changes
    game.tally.race_lead_changes += duel.race.lead_changes
    game.leader, game.race_leader = leader_of(duel.cards), leader_of(duel.race)
