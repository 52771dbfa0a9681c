"""Whole games, and the kernel's one entry point."""

from collections.abc import Callable
from typing import Any

from engine.kernel.arsenal import irradiate, radiation_strikes
from engine.kernel.chains import NO_CHAIN, ChainNode, add_node, count_chain
from engine.kernel.codes import NOBODY, Ending, EventKind, Outcome, When
from engine.kernel.comparing import is_plain
from engine.kernel.compiler.functions import entry_point, fingerprint, helper, inline, noinline
from engine.kernel.compiler.intrinsics import each
from engine.kernel.dealing import start_game
from engine.kernel.effects import fire_effects
from engine.kernel.endings import (
    check_who_is_in,
    end_if_over,
    end_with_last_seat,
    rescue_the_empty_handed,
)
from engine.kernel.events import keep_events, note
from engine.kernel.expert.memory import clear_memory
from engine.kernel.expert.training import take_samples
from engine.kernel.fast_paths.battles import tabulate_battles
from engine.kernel.fast_paths.duel import play_duel
from engine.kernel.fast_paths.melee import play_melee
from engine.kernel.nukes import build_nukes
from engine.kernel.orders import fork
from engine.kernel.piles import check_reserves
from engine.kernel.scoring import keep_the_score, read_the_score
from engine.kernel.seats import TWO_SEATS, too_few_are_in
from engine.kernel.state import (
    EffectTally,
    EventCode,
    GameState,
    Policy,
    Seats,
    Signals,
    Tally,
    TrainingSample,
    TurnScore,
)
from engine.kernel.turn import play_turn


@helper
def play_game(
    game: GameState,
    tree: list[ChainNode],
    events: list[EventCode],
    samples: list[TrainingSample],
    scores: list[TurnScore],
) -> None:
    read_the_score(game, game.all_seats)
    keep_the_score(game, scores)
    if game.resumes:
        resume(game)
    if game.rules.recording:
        keep_events(game, events)
    while game.tally.outcome == Outcome.PLAYING:
        if game.takes_fast_paths and take_a_fast_path(game, tree):
            check_for_the_end(game, game.seats_in)
            if game.tally.outcome != Outcome.PLAYING:
                return
        if game.orders.people and game.tally.turns == game.orders.fork_turn:
            fork(game)
        note(game, EventKind.TURN, NOBODY, 0)
        if has_another_turn(game):
            if is_plain(game):  # the same code, with fewer branches
                take_any_turn(game, tree, samples)
            else:
                take_any_turn(game, tree, samples)
            keep_the_score(game, scores)
        if game.rules.recording:
            keep_events(game, events)


@noinline
def resume(game: GameState) -> None:
    """What the end of the last turn would have settled."""
    check_who_is_in(game, game.seats_in)
    check_reserves(game)
    if too_few_are_in(game, game.seats_in):
        end_with_last_seat(game, Ending.DEAL)


@inline
def take_a_fast_path(game: GameState, tree: list[ChainNode]) -> bool:
    """Plays what turns a fast path can. Returns whether the last may have ended the game."""
    return play_duel(game, tree) if game.duel_is_open else game.melee_is_open and play_melee(game)


@inline
def has_another_turn(game: GameState) -> bool:
    """Radiation comes first, and may end the game. So may a deal with an empty hand."""
    buried = game.tally.graveyard
    if radiation_strikes(game):
        irradiate(game)
    elif game.tally.turns > 0:
        return True
    check_who_is_in(game, game.seats_in)
    if too_few_are_in(game, game.seats_in):
        end_with_last_seat(game, Ending.RADIATION if game.tally.graveyard > buried else Ending.DEAL)
    return not too_few_are_in(game, game.seats_in)


@inline
def take_any_turn(game: GameState, tree: list[ChainNode], samples: list[TrainingSample]) -> None:
    if game.all_seats == TWO_SEATS:  # the same code, with its loops unrolled
        take_turn(game, TWO_SEATS, TWO_SEATS, tree, samples)
    else:
        take_turn(game, game.all_seats, game.seats_in, tree, samples)


@inline
def take_turn(
    game: GameState,
    everyone: Seats,
    seats_in: Seats,
    tree: list[ChainNode],
    samples: list[TrainingSample],
) -> None:
    """Steps 2 to 6."""
    play_turn(game, everyone, seats_in)
    if len(samples):
        take_samples(game, samples)
    game.tally.last_chain = NO_CHAIN
    if game.chain_length:
        count_chain(game, tree)
    if game.rules.mad:
        build_nukes(game)
    fire_effects(game, When.TURN_ENDS, seats_in)
    read_the_score(game, everyone)
    if game.rules.rescue and not game.drawn:
        rescue_the_empty_handed(game)
    check_for_the_end(game, seats_in)


@inline
def check_for_the_end(game: GameState, seats_in: Seats) -> None:
    check_who_is_in(game, seats_in)
    end_if_over(game)


@helper
def play_each_game(
    game: GameState,
    first: int,
    tallies: list[Tally],
    effect_tallies: list[EffectTally],
    tree: list[ChainNode],
    events: list[EventCode],
    samples: list[TrainingSample],
    scores: list[TurnScore],
    policies: list[Policy],
    signals: Signals,
) -> None:
    """Plays a game for each tally, unless told to stop or out of room.

    `policies` are for a learner, which gives every seat a new one in every game.
    """
    add_node(game, tree, NO_CHAIN, 0)  # the root
    if game.takes_fast_paths and game.duel_is_open:
        tabulate_battles(game)
    if game.expert_seats:
        clear_memory(game, len(tallies))
    for index in range(len(tallies)):
        if signals.stop or game.out_of_room:
            break
        for seat in each(game.all_seats if len(policies) else 0):
            game.players[seat].policy = policies[index * game.rules.players + seat]
        start_game(game, first + index)
        play_game(game, tree, events, samples, scores)
        tallies[index] = game.tally
        if game.rules.effect_count:
            effect_tallies[index] = game.so_far.tally
        signals.next_game = first + index + 1


def build_entry_point() -> Callable[..., Any]:
    sources = fingerprint()

    @entry_point
    def play_games(
        game: Any,
        first: int,
        tallies: Any,
        effect_tallies: Any,
        tree: Any,
        events: Any,
        samples: Any,
        scores: Any,
        policies: Any,
        signals: Any,
    ) -> int:
        play_each_game(
            game, first, tallies, effect_tallies, tree, events, samples, scores, policies, signals
        )
        # A closure's values are part of Numba's cache key, so a change to any source recompiles.
        return sources

    return play_games


play_games = build_entry_point()
