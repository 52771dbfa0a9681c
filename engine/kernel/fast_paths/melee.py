"""The fast path for any table. It plays battles that nobody would interrupt and nobody goes out in.

Between wars the doses stay the same, so radiation is a longer stride through each hand.
"""

from typing import Annotated

from engine.kernel.arsenal import dose, is_spared, turns_until_built, usual_dose
from engine.kernel.chains import NO_CHAIN
from engine.kernel.codes import NOBODY, Pickup, Radiation, WonCards
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import allocator, each, popcount, select
from engine.kernel.compiler.structs import Struct
from engine.kernel.cycles import is_at_landmark
from engine.kernel.endings import turns_until_a_limit
from engine.kernel.expert.thrift import calm_turns
from engine.kernel.piles import in_piles, room_for_won_cards
from engine.kernel.rng import shuffle
from engine.kernel.scoring import most_cards, note_leader, note_share
from engine.kernel.seats import first, without
from engine.kernel.state import GameState
from engine.kernel.styles import turns_at_peace
from engine.kernel.table import arrange, first_stack
from engine.limits import MOST_SEATS

ByPlace = Annotated[list[int], MOST_SEATS]


class Melee(Struct):
    """The seats that are in, by their places among themselves."""

    seats: ByPlace
    doses: ByPlace
    cards: ByPlace
    tops: ByPlace  # once those are laid


new_melee = allocator(Melee)


@inline
def play_melee(game: GameState) -> bool:
    """Returns whether its last turn may have ended the game."""
    if game.rules.won_cards == WonCards.ASIDE and game.seats_in != game.all_seats:
        return False  # seats that are out still count in the score
    turns = quiet_turns(game)
    return turns > 0 and fight_battles(game, turns) > 0


@noinline
def fight_battles(game: GameState, most_battles: int) -> int:
    """The same code for each common size, since loops of a known length unroll."""
    size = popcount(game.seats_in)
    if size == 2:
        return fight_battles_among(game, 2, most_battles)
    if size == 3:
        return fight_battles_among(game, 3, most_battles)
    if size == 4:
        return fight_battles_among(game, 4, most_battles)
    return fight_battles_among_many(game, size, most_battles)


@noinline
def fight_battles_among_many(game: GameState, size: int, most_battles: int) -> int:
    return fight_battles_among(game, size, most_battles)


@inline
def fight_battles_among(game: GameState, size: int, most_battles: int) -> int:
    melee, battles = new_melee(), 0
    take_places(game, melee, size)
    while battles < most_battles and not is_at_landmark(game):
        winner = clear_winner(game, melee, size)
        if winner == NOBODY:
            break
        take_the_table(game, melee, size, winner)
        read_the_score(game, melee, size)
        battles += 1
    if battles:
        count_battles(game, melee, size, battles)
    return battles


@inline
def quiet_turns(game: GameState) -> int:
    """Before one that a seat might interrupt, or with a new nuke or an occasional dose."""
    turns, calm, rules = turns_until_a_limit(game), calm_turns(game), game.rules
    for seat in each(game.seats_in & game.launching_seats):
        turns = min(turns, turns_at_peace(game, seat, calm))
    for seat in each(game.seats_in & game.building_seats):
        turns = min(turns, turns_until_built(game, seat) - 1)
    if rules.radiation_every > 1 and rules.radiation != Radiation.OFF and is_anyone_exposed(game):
        turns = min(turns, rules.radiation_every - 1 - game.tally.turns % rules.radiation_every)
    return turns


@inline
def is_anyone_exposed(game: GameState) -> bool:
    """To a dose, even one that its power spares it."""
    doses = 0
    for seat in each(game.seats_in):
        doses += dose(game, seat) + usual_dose(game, seat)
    return doses > 0


@inline
def is_always_radioactive(game: GameState) -> bool:
    return game.rules.radiation != Radiation.OFF and game.rules.radiation_every == 1


@inline
def take_places(game: GameState, melee: Melee, size: int) -> None:
    waiting = game.seats_in
    for place in range(size):
        seat = melee.seats[place] = first(waiting)
        melee.doses[place] = dose(game, seat) if is_always_radioactive(game) else 0
        waiting = without(waiting, seat)


@inline
def clear_winner(game: GameState, melee: Melee, size: int) -> int:
    """The winner's place, or NOBODY if the coming turn is more than a plain battle."""
    best = runner_up = -1  # each a card, with its place in the lowest three bits
    on_show = 0
    for place in range(size):
        piles = game.seats[melee.seats[place]].piles
        top = melee.tops[place] = piles.top + melee.doses[place] + 1
        if top >= piles.end:
            return NOBODY
        card = melee.cards[place] = piles.hand[top - 1]
        shown, on_show = card << 3 | place, on_show | 1 << card
        beaten, best = select(shown > best, best, shown), select(shown > best, shown, best)
        runner_up = select(beaten > runner_up, beaten, runner_up)
    is_war = (best >> 3) - (runner_up >> 3) <= game.rules.small_wars
    return NOBODY if is_war or on_show & game.rules.odd_ranks else best & 7


@inline
def take_the_table(game: GameState, melee: Melee, size: int, winner: int) -> None:
    receiver = melee.seats[0]
    for place in range(size):
        game.seats[melee.seats[place]].piles.top = melee.tops[place]
        receiver = select(place == winner, melee.seats[place], receiver)
    pickup, packet = game.players[receiver].pickup, room_for_won_cards(game, receiver, size)
    if pickup == Pickup.RANDOM:
        for place in range(size):
            packet[place] = melee.cards[place]
        shuffle(game, packet, size)
    else:
        uppermost = first_stack(pickup, winner, size)
        for place in range(size):
            packet[place - uppermost + size * (place < uppermost)] = melee.cards[place]
        arrange(game, pickup, packet, size)


@inline
def read_the_score(game: GameState, melee: Melee, size: int) -> None:
    total = most = 0
    for place in range(size):
        cards = in_piles(game, melee.seats[place])
        total, most = total + cards, select(cards > most, cards, most)
    for place in range(size):
        note_share(game.seats[melee.seats[place]], in_piles(game, melee.seats[place]), total)
    if game.leader == NOBODY or in_piles(game, game.leader) < most:
        note_leader(game, most_cards(game, game.all_seats))


@inline
def count_battles(game: GameState, melee: Melee, size: int, battles: int) -> None:
    tally = game.tally
    tally.turns += battles
    tally.flips += battles
    tally.biggest_pot = max(tally.biggest_pot, size)
    game.chain_length, tally.last_chain = 0, NO_CHAIN
    game.nuked = game.drawn = False
    if is_always_radioactive(game):
        for place in range(size):
            seat, buried = melee.seats[place], battles * melee.doses[place]
            tally.graveyard += buried
            tally.armed[seat].irradiated += buried
            tally.armed[seat].power_uses += battles * is_spared(game, seat)
