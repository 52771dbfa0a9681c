"""Answers from outside the kernel: a person's, or a restriction's. And rollouts of a person's game.

The kernel can't pause, so a person's game is played again from its seed with the answers so far.
A question has a set of options, a bit each, and 0 is always "no", unless a card is to be picked.
"""

from engine.kernel.codes import NOBODY, EventKind
from engine.kernel.compiler.functions import inline, noinline
from engine.kernel.compiler.intrinsics import each, memmove, slice_from
from engine.kernel.events import note
from engine.kernel.piles import hand_of, in_hand
from engine.kernel.rng import seed_rng, shuffle
from engine.kernel.seats import among, first
from engine.kernel.state import NO_CARD, NOT_ASKED, GameState

NO_OR_YES = 0b11


@inline
def ordered(game: GameState, seat: int, question: int, options: int) -> int:
    """The option that the seat must take, or `NOT_ASKED` if it is left to decide."""
    return look_up(game, seat, question, options) if among(game.orders.seats, seat) else NOT_ASKED


@noinline
def look_up(game: GameState, seat: int, question: int, options: int) -> int:
    orders = game.orders
    if among(orders.never[seat], question):
        return 0
    if among(orders.always[seat], question):
        return first(options & ~1)
    if not among(orders.people, seat):
        return NOT_ASKED
    if game.asked != NOT_ASKED and game.asked == orders.fork_question:
        fork(game)
    if game.asked != NOT_ASKED:
        return ask(game, seat, question, options)
    if seat != orders.fork_seat:
        return NOT_ASKED
    answer, game.answer_to_try = game.answer_to_try, NOT_ASKED
    return answer if answer != NOT_ASKED and among(options, answer) else NOT_ASKED


@inline
def ask(game: GameState, seat: int, question: int, options: int) -> int:
    """At the first question without an answer, the game is given up when the turn ends."""
    note(game, EventKind.ASK, seat, question)
    for option in each(options):
        note(game, EventKind.OPTION, seat, option)
    if game.asked < game.orders.answered and among(options, game.orders.answers[game.asked]):
        game.asked += 1
        return game.orders.answers[game.asked - 1]
    game.asked, game.give_up_after = NOT_ASKED, game.tally.turns
    return NOT_ASKED


@noinline
def fork(game: GameState) -> None:
    """From here on, each rollout has its own luck, and its own order of the cards out of sight."""
    game.asked, game.answer_to_try = NOT_ASKED, game.orders.fork_answer
    seed_rng(game, ~game.number)
    for seat in each(game.seats_in):
        shuffle_hidden_cards(game, seat)


@inline
def shuffle_hidden_cards(game: GameState, seat: int) -> None:
    """Its face-down hand and stakes, and its held cards if they are another's."""
    state, piles, cards = game.seats[seat], game.seats[seat].piles, game.packet
    is_last_up = state.newest == NO_CARD or among(game.seen, seat)
    is_in_a_turn = game.orders.fork_question != NOT_ASKED
    stakes, staked = slice_from(state.stack, 1), max(0, state.laid - 1 - is_last_up) * is_in_a_turn
    viewer = game.orders.fork_seat
    piled, held = in_hand(piles), piles.held_count * (viewer != seat and viewer != NOBODY)
    memmove(cards, hand_of(piles), piled)
    memmove(slice_from(cards, piled), stakes, staked)
    memmove(slice_from(cards, piled + staked), piles.held, held)
    shuffle(game, cards, piled + staked + held)
    memmove(hand_of(piles), cards, piled)
    memmove(stakes, slice_from(cards, piled), staked)
    memmove(piles.held, slice_from(cards, piled + staked), held)
