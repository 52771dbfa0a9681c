"""What the expert's games leave behind: counts of its answers, and lessons for its network."""

from engine.kernel.chance import roll
from engine.kernel.codes import Situation
from engine.kernel.compiling import apart, helper, inlined
from engine.kernel.expert.features import describe
from engine.kernel.expert.judging import UNDECIDED, close_the_turn, new_thought
from engine.kernel.expert.view import look, new_view
from engine.kernel.machine import each, move
from engine.kernel.piles import held, playable
from engine.kernel.radiation import dose
from engine.kernel.state import FEATURES, Game, Lesson
from engine.kernel.weapons import has_a_launch_to_spare

LAST_TURNS = 3  # a seat that could be out within these is on the brink
TURNS_A_WHIM, TURNS_A_LESSON = 4, 6


@helper
def count_answer(game: Game, seat: int, question: int, is_yes: bool) -> None:
    game.answers[seat][question][situation(game, seat)][is_yes] += 1


@inlined
def situation(game: Game, seat: int) -> int:
    is_ahead, is_near_the_end = True, False
    for other in each(game.seats_in):
        is_ahead &= other == seat or held(game, other) < held(game, seat)
        is_near_the_end |= playable(game, other) < LAST_TURNS * (dose(game, other) + 1)
    return (
        has_a_launch_to_spare(game, seat) * Situation.LAUNCH_TO_SPARE
        + (dose(game, seat) > 0) * Situation.POISONED
        + is_ahead * Situation.AHEAD
        + is_near_the_end * Situation.NEAR_THE_END
    )


@inlined
def whim(game: Game) -> float:
    """Before lessons start it now and then answers at random, to reach positions that it avoids."""
    if game.tally.turns > game.study.whims_until or roll(game, TURNS_A_WHIM) > 0:
        return 0.0
    return 4.0 * roll(game, 2) - 2.0


@apart
def take_lessons(game: Game, lessons: list[Lesson]) -> None:
    """From the turn just played, if it was eventful, and from a few others."""
    is_due = game.chain_length > 0 or game.nuked or roll(game, TURNS_A_LESSON) == 0
    for seat in each(game.seats_in if is_due and game.tally.turns >= game.study.whims_until else 0):
        view, thought = new_view(), new_thought()
        look(game, seat, view)
        verdict, enemies = close_the_turn(game, view)
        if verdict == UNDECIDED and game.study.lessons < len(lessons):
            lesson = lessons[game.study.lessons]
            describe(game, view, enemies, thought.features)
            move(lesson.features, thought.features, FEATURES)
            lesson.game, lesson.seat = game.number, seat
            game.study.lessons += 1
