"""The fast path for two seats without nukes. It plays every turn but a huge or a short war.

Both seats lay the same number of cards, so one position reads both hands, and a war's cards stay
where they are until it is won. Scores are margins, and the tally is made up on leaving it.
"""

from typing import Annotated

from engine.kernel.chains import NO_CHAIN, ChainNode, count_occurrence, longer_chain
from engine.kernel.codes import Pickup, War, WonCards
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import allocator, memmove, select, slice_from
from engine.kernel.compiler.structs import Byte, Struct
from engine.kernel.endings import turns_until_a_limit
from engine.kernel.fast_paths.battles import pair_of
from engine.kernel.fast_paths.margins import leader_after, note_margin, read_margins, start_from
from engine.kernel.piles import (
    check_reserves,
    owned,
    playable,
    put_won_pile_under_hand,
    reshuffle,
    rewind,
    room_on_won_pile,
)
from engine.kernel.rng import STEP, toss
from engine.kernel.scoring import note_share
from engine.kernel.state import (
    BLOCK,
    CARD_ROOM,
    HAND_ROOM,
    LONGEST_DUEL,
    WON_END,
    Cards,
    GameState,
    Piles,
)
from engine.kernel.table import arrange, first_stack

LAST_TOP = HAND_ROOM - 2 * CARD_ROOM - LONGEST_DUEL  # so that no hand rewinds in the fast path
NO_PAIR = -1


class Duel(Struct):
    top: int  # of both hands
    turns: int
    most_turns: int
    landmark_pair: int  # the cards on top at the landmark
    packet: Annotated[list[Byte], 2]
    war_turns: int
    wars_won: Annotated[list[int], 2]
    wars: int
    big_wars: int
    staked: int
    most_laid: int
    last_war_turn: int


new_duel = allocator(Duel)


@inline
def play_duel(game: GameState, tree: list[ChainNode]) -> bool:
    """Returns whether its last turn may have ended the game."""
    if game.rules.won_cards == WonCards.UNDER:
        return play_duel_under(game, tree)
    return play_duel_onto_piles(game, tree)


@noinline
def play_duel_under(game: GameState, tree: list[ChainNode]) -> bool:
    return play_turns(game, tree, True)


@noinline
def play_duel_onto_piles(game: GameState, tree: list[ChainNode]) -> bool:
    return play_turns(game, tree, False)


@inline
def play_turns(game: GameState, tree: list[ChainNode], is_under: bool) -> bool:
    """Flags are passed as constants, so that each case gets a loop without the others' tests."""
    duel = new_duel()
    open_duel(game, duel)
    while True:
        if game.players[0].pickup == Pickup.RANDOM:
            fight_battles(game, duel, is_under, True)
        else:
            fight_battles(game, duel, is_under, False)
        may_be_over = needs_checking(game, duel)
        if may_be_over or not play_longer_turn(game, duel, tree, is_under):
            break
    close_duel(game, duel)
    return may_be_over and duel.turns > 0


@inline
def open_duel(game: GameState, duel: Duel) -> None:
    one, two = game.seats[0], game.seats[1]
    if one.piles.top != two.piles.top or one.piles.top >= LAST_TOP:
        rewind(one.piles)
        rewind(two.piles)
    duel.top, duel.most_turns = one.piles.top, min(turns_until_a_limit(game), LONGEST_DUEL)
    duel.wars_won[0], duel.wars_won[1] = game.tally.seats[0].wars_won, game.tally.seats[1].wars_won
    landmark_pair = pair_of(one.landmark.hand[0], two.landmark.hand[0])
    duel.landmark_pair = landmark_pair if game.has_landmark else NO_PAIR
    start_from(game.card_margins, card_margin(game), game.leader)
    start_from(game.race_margins, duel.wars_won[0] - duel.wars_won[1], game.race_leader)


@inline
def card_margin(game: GameState) -> int:
    one, two = game.seats[0].piles, game.seats[1].piles
    return one.end + one.won_count - two.end - two.won_count


@inline
def pair_at(game: GameState, place: int) -> int:
    return pair_of(game.seats[0].piles.hand[place], game.seats[1].piles.hand[place])


@inline
def first_end(game: GameState) -> int:
    """Where the shorter hand ends."""
    return min(game.seats[0].piles.end, game.seats[1].piles.end)


@inline
def fight_battles(game: GameState, duel: Duel, is_under: bool, is_random: bool) -> None:
    """Up to a hand's last card. Each reads before it writes, or its reads would have to wait."""
    one, two, rng = game.seats[0].piles, game.seats[1].piles, game.rng
    size_one, size_two = (one.end, two.end) if is_under else (one.won_count, two.won_count)
    in_hands, stop = 0 if is_under else one.end - two.end, duel.top + duel.most_turns - duel.turns
    if not is_under:
        stop = min(stop, first_end(game) - 1)
    top, turns_less_top = duel.top, duel.turns - duel.top
    pair = pair_at(game, top)
    while top < stop and is_a_battle(game, duel, pair, is_random):
        if is_under and top + 1 >= min(size_one, size_two):
            break
        battle, rng = game.battles[pair], rng + STEP if is_random else rng
        places = place_in(one, size_one, is_under), place_in(two, size_two, is_under)
        size_one, size_two = size_one + battle.gains[0], size_two + battle.gains[1]
        pair = pair_at(game, top + 1)
        offer(duel, battle.packets[toss(rng) if is_random else 0], places[0], places[1])
        note_margin(game.card_margins, top + turns_less_top, in_hands + size_one - size_two)
        top += 1
    duel.top, duel.turns = top, top + turns_less_top
    game.rng = rng
    if is_under:
        one.end, two.end = size_one, size_two
    else:
        one.won_count, two.won_count = size_one, size_two


@inline
def is_a_battle(game: GameState, duel: Duel, pair: int, is_random: bool) -> bool:
    """And not perhaps the landmark, which games of chance don't have."""
    return game.battles[pair].war == War.NONE and (is_random or pair != duel.landmark_pair)


@inline
def place_in(piles: Piles, size: int, is_under: bool) -> Cards:
    """For two more cards, given the hand's end or the won pile's count."""
    return slice_from(piles.hand, size) if is_under else slice_from(piles.won, WON_END - 2 - size)


@inline
def offer(duel: Duel, packet: Cards, one: Cards, two: Cards) -> None:
    """Both get the packet, so that nothing branches. Only the winner's pile grows to include it."""
    memmove(duel.packet, packet, 2)
    memmove(one, duel.packet, 2)
    memmove(two, duel.packet, 2)


@inline
def needs_checking(game: GameState, duel: Duel) -> bool:
    if duel.top >= first_end(game):
        move_tops(game, duel)
        check_reserves(game)
        if min(playable(game, 0), playable(game, 1)) == 0:
            return True
    is_at_a_limit = duel.turns >= duel.most_turns or duel.top >= LAST_TOP
    return is_at_a_limit or (game.has_landmark and pair_at(game, duel.top) == duel.landmark_pair)


@inline
def move_tops(game: GameState, duel: Duel) -> None:
    game.seats[0].piles.top = game.seats[1].piles.top = duel.top


@inline
def play_longer_turn(game: GameState, duel: Duel, tree: list[ChainNode], is_under: bool) -> bool:
    """One with wars, or a hand's last card. Returns False to leave it to the general code."""
    laid, wars, big_wars, chain = 1, 0, 0, NO_CHAIN
    while True:
        if duel.top + laid >= first_end(game) and not refill_hands(game, duel, laid):
            return False
        battle = game.battles[pair_at(game, duel.top + laid - 1)]
        if battle.war == War.NONE:
            break
        game.chain[wars], chain = battle.war, longer_chain(game, tree, chain, battle.war)
        game.war_lengths[wars] = battle.outcome
        laid += battle.outcome
        wars, big_wars = wars + 1, big_wars + battle.war
        if laid > BLOCK:
            return False
    game.chain_length = wars
    take_the_table(game, duel, battle.outcome, laid, is_under)
    note_margin(game.card_margins, duel.turns, card_margin(game))
    duel.top, duel.turns = duel.top + laid, duel.turns + 1
    if wars:
        count_occurrence(game, tree, chain)
        duel.wars, duel.big_wars = duel.wars + wars, duel.big_wars + big_wars
        duel.staked += laid - 1 - wars
        win_war(game, duel, battle.outcome, laid)
    return True


@inline
def refill_hands(game: GameState, duel: Duel, laid: int) -> bool:
    """Does now what laying that many cards would do on the way. Returns whether both have them."""
    one, two = game.seats[0].piles, game.seats[1].piles
    move_tops(game, duel)
    if laid > min(playable(game, 0), playable(game, 1)):
        return False
    if game.rules.won_cards == WonCards.RESERVE:
        put_won_pile_under_hand(one)
        put_won_pile_under_hand(two)
    elif game.rules.won_cards == WonCards.RESHUFFLE:
        runs_out_first = select(two.end < one.end, 1, 0)
        reshuffle_for(game, runs_out_first, duel.top + laid)
        reshuffle_for(game, 1 - runs_out_first, duel.top + laid)
    return True


@inline
def reshuffle_for(game: GameState, seat: int, end: int) -> None:
    if game.seats[seat].piles.end < end:
        reshuffle(game, seat)


@inline
def take_the_table(game: GameState, duel: Duel, winner: int, laid: int, is_under: bool) -> None:
    """A stack is copied as a whole block, whose surplus falls where the pile has no cards yet."""
    piles, pickup = game.seats[winner].piles, game.players[winner].pickup
    seat = first_stack(pickup, winner, 2)
    upper, lower = game.seats[seat].piles.hand, game.seats[1 - seat].piles.hand
    if is_under:
        packet = slice_from(piles.hand, piles.end)
        piles.end += 2 * laid
        memmove(packet, slice_from(upper, duel.top), BLOCK)
        memmove(slice_from(packet, laid), slice_from(lower, duel.top), BLOCK)
    else:
        start, source = WON_END - piles.won_count - BLOCK, duel.top + laid - BLOCK
        memmove(slice_from(piles.won, start), slice_from(lower, source), BLOCK)
        memmove(slice_from(piles.won, start - laid), slice_from(upper, source), BLOCK)
        packet = room_on_won_pile(piles, 2 * laid)
    if pickup == Pickup.NEWEST_FIRST:
        gather_by_war(game, packet, slice_from(upper, duel.top), slice_from(lower, duel.top), laid)
    arrange(game, pickup, packet, 2 * laid)


@noinline
def gather_by_war(game: GameState, packet: Cards, upper: Cards, lower: Cards, laid: int) -> None:
    for wars_ago in range(game.chain_length + 1):
        war = game.chain_length - wars_ago
        count = game.war_lengths[war - 1] if war else 1
        laid -= count
        memmove(packet, slice_from(upper, laid), count)
        memmove(slice_from(packet, count), slice_from(lower, laid), count)
        packet = slice_from(packet, 2 * count)


@inline
def win_war(game: GameState, duel: Duel, winner: int, laid: int) -> None:
    one, two = duel.wars_won[0] + 1 - winner, duel.wars_won[1] + winner
    duel.wars_won[0], duel.wars_won[1] = one, two
    note_margin(game.race_margins, duel.war_turns, one - two)
    duel.war_turns, duel.last_war_turn = duel.war_turns + 1, duel.turns
    duel.most_laid = max(duel.most_laid, laid)
    if max(one, two) == game.rules.wars_to_win:
        duel.most_turns = duel.turns


@inline
def close_duel(game: GameState, duel: Duel) -> None:
    if duel.turns > 0:
        move_tops(game, duel)
        count_turns(game, duel)
        keep_the_score(game, duel)


@inline
def count_turns(game: GameState, duel: Duel) -> None:
    tally = game.tally
    tally.turns += duel.turns
    tally.flips += duel.turns + duel.wars
    tally.staked += duel.staked
    tally.seats[0].wars_won, tally.seats[1].wars_won = duel.wars_won[0], duel.wars_won[1]
    tally.big_wars += duel.big_wars
    tally.small_wars += duel.wars - duel.big_wars
    tally.biggest_pot = max(tally.biggest_pot, 2 * max(1, duel.most_laid))
    game.nuked = game.drawn = False
    if duel.turns > duel.last_war_turn:
        game.chain_length, tally.last_chain = 0, NO_CHAIN


@inline
def keep_the_score(game: GameState, duel: Duel) -> None:
    one, two, total = game.seats[0], game.seats[1], owned(game, 0) + owned(game, 1)
    most, least, lead_changes = read_margins(game.card_margins, duel.turns)
    note_share(one, (total + least) >> 1, total)
    note_share(two, (total - most) >> 1, total)
    game.tally.lead_changes += lead_changes
    game.leader = leader_after(game.card_margins, duel.turns)
    most, least, lead_changes = read_margins(game.race_margins, duel.war_turns)
    one.race_deficit, two.race_deficit = max(one.race_deficit, -least), max(two.race_deficit, most)
    game.tally.race_lead_changes += lead_changes
    game.race_leader = leader_after(game.race_margins, duel.war_turns)
