"""What the expert's games leave behind: counts of its answers, and samples for its network."""

from engine.kernel.arsenal import dose, has_a_launch_to_spare
from engine.kernel.codes import Situation
from engine.kernel.compiler.functions import helper, inline, noinline
from engine.kernel.compiler.intrinsics import each, memmove
from engine.kernel.expert.features import describe
from engine.kernel.expert.judging import UNDECIDED, close_the_turn, new_activations
from engine.kernel.expert.view import look, new_view
from engine.kernel.piles import owned, playable
from engine.kernel.rng import roll
from engine.kernel.state import FEATURES, GameState, TrainingSample

LAST_TURNS = 3  # a seat that could be out within these is on the brink
TURNS_AN_EXPLORATION = 4


@helper
def count_answer(game: GameState, seat: int, question: int, is_yes: bool) -> None:
    game.answers[seat][question][situation(game, seat)][is_yes] += 1


@inline
def situation(game: GameState, seat: int) -> int:
    is_ahead, is_near_the_end = True, False
    for other in each(game.seats_in):
        is_ahead &= other == seat or owned(game, other) < owned(game, seat)
        is_near_the_end |= playable(game, other) < LAST_TURNS * (dose(game, other) + 1)
    return (
        has_a_launch_to_spare(game, seat) * Situation.LAUNCH_TO_SPARE
        + (dose(game, seat) > 0) * Situation.POISONED
        + is_ahead * Situation.AHEAD
        + is_near_the_end * Situation.NEAR_THE_END
    )


@inline
def is_exploring(game: GameState) -> bool:
    return game.tally.turns <= game.training.explores_until


@inline
def exploration(game: GameState) -> float:
    """Before sampling starts it sometimes answers at random, to reach positions that it avoids."""
    if not is_exploring(game) or roll(game, TURNS_AN_EXPLORATION) > 0:
        return 0.0
    return 4.0 * roll(game, 2) - 2.0


@noinline
def take_samples(game: GameState, samples: list[TrainingSample]) -> None:
    """From the turn just played, if it was eventful, and from a few others."""
    is_due = game.chain_length > 0 or game.nuked or roll(game, game.training.turns_a_sample) == 0
    if not is_due or game.tally.turns < game.training.explores_until:
        return
    for seat in each(game.seats_in & game.expert_seats):
        view, activations = new_view(), new_activations()
        look(game, seat, view)
        verdict, enemies = close_the_turn(game, view)
        if verdict == UNDECIDED and game.training.samples < len(samples):
            sample = samples[game.training.samples]
            describe(game, view, enemies, activations.features)
            memmove(sample.features, activations.features, FEATURES)
            sample.game, sample.seat = game.number, seat
            game.training.samples += 1
