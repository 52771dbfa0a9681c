"""Whole games, and the kernel's one entry point."""

from collections.abc import Callable
from typing import Any

from engine.kernel.arsenal import irradiate, radiation_strikes
from engine.kernel.chains import NO_CHAIN, ChainNode, add_node, count_chain
from engine.kernel.codes import NOBODY, Ending, EventKind, Outcome
from engine.kernel.compiler.functions import entry_point, fingerprint, helper, inline, noinline
from engine.kernel.dealing import start_game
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
from engine.kernel.piles import check_reserves
from engine.kernel.scoring import keep_the_score, read_the_score
from engine.kernel.seats import too_few_are_in
from engine.kernel.state import EventCode, GameState, Signals, Tally, TrainingSample, TurnScore
from engine.kernel.turn import play_turn


@helper
def play_game(
    game: GameState,
    tree: list[ChainNode],
    events: list[EventCode],
    samples: list[TrainingSample],
    scores: list[TurnScore],
) -> None:
    read_the_score(game)
    keep_the_score(game, scores)
    if game.resumes:
        resume(game)
    if game.recording:
        keep_events(game, events)
    while game.tally.outcome == Outcome.PLAYING:
        if game.takes_fast_paths and take_a_fast_path(game, tree):
            check_for_the_end(game)
            if game.tally.outcome != Outcome.PLAYING:
                return
        note(game, EventKind.TURN, NOBODY, 0)
        if has_another_turn(game):
            play_turn(game)
            if len(samples):
                take_samples(game, samples)
            close_turn(game, tree)
            keep_the_score(game, scores)
        if game.recording:
            keep_events(game, events)


@noinline
def resume(game: GameState) -> None:
    """What the end of the last turn would have settled."""
    check_who_is_in(game)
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
    check_who_is_in(game)
    if too_few_are_in(game, game.seats_in):
        end_with_last_seat(game, Ending.RADIATION if game.tally.graveyard > buried else Ending.DEAL)
    return not too_few_are_in(game, game.seats_in)


@inline
def close_turn(game: GameState, tree: list[ChainNode]) -> None:
    game.tally.last_chain = NO_CHAIN
    if game.chain_length:
        count_chain(game, tree)
    read_the_score(game)
    if game.rules.mad:
        build_nukes(game)
    elif game.rules.rescue and not game.drawn:
        rescue_the_empty_handed(game)
    check_for_the_end(game)


@inline
def check_for_the_end(game: GameState) -> None:
    check_who_is_in(game)
    end_if_over(game)


@helper
def play_each_game(
    game: GameState,
    first: int,
    tallies: list[Tally],
    tree: list[ChainNode],
    events: list[EventCode],
    samples: list[TrainingSample],
    scores: list[TurnScore],
    signals: Signals,
) -> None:
    """Plays a game for each tally, unless told to stop or out of room."""
    add_node(game, tree, NO_CHAIN, 0)  # the root
    if game.takes_fast_paths and game.duel_is_open:
        tabulate_battles(game)
    if game.expert_seats:
        clear_memory(game, len(tallies))
    for index in range(len(tallies)):
        if signals.stop or game.out_of_room:
            break
        start_game(game, first + index)
        play_game(game, tree, events, samples, scores)
        tallies[index] = game.tally
        signals.next_game = first + index + 1


def build_entry_point() -> Callable[..., Any]:
    sources = fingerprint()

    @entry_point
    def play_games(
        game: Any,
        first: int,
        tallies: Any,
        tree: Any,
        events: Any,
        samples: Any,
        scores: Any,
        signals: Any,
    ) -> int:
        play_each_game(game, first, tallies, tree, events, samples, scores, signals)
        # A closure's values are part of Numba's cache key, so a change to any source recompiles.
        return sources

    return play_games


play_games = build_entry_point()
