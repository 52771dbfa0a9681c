"""Overruling how seats would play: people's answers, rollouts of their game, and restricted play.

Each function gives `play_batch` its `orders`. Seats count from 1.
"""

from collections.abc import Collection, Sequence

import numpy as np

from engine.columns import Array
from engine.kernel.codes import NOBODY, OFFER, PICK, Decision
from engine.kernel.state import NOT_ASKED, Orders

__all__ = ["OFFER", "PICK", "Decision"]  # the kernel's, for those who may not import it

LAUNCHES = (Decision.LAUNCH_AT_BATTLE, Decision.LAUNCH_AT_WAR, Decision.LAUNCH_AFTER_WAR)
KAMIKAZES = (Decision.KAMIKAZE_HAVING_LOST, Decision.KAMIKAZE_UNBEATEN)


def bits(places: Collection[int]) -> int:
    return sum({1 << place for place in places})


def restricted(
    seats: Collection[int], *, always: Collection[int] = (), never: Collection[int] = ()
) -> Array:
    """Each question is a `Decision`, or `OFFER` for the first effect, and so on."""
    orders, places = np.zeros((), Orders.dtype()), [seat - 1 for seat in seats]
    orders["seats"] = bits(places)
    orders["always"][places], orders["never"][places] = bits(always), bits(never)
    return orders


def answered(game: int, people: Collection[int], answers: Sequence[int]) -> Array:
    """That game, until it ends or the people in those seats are asked one question more."""
    orders = np.zeros((), Orders.dtype())
    orders["seats"] = orders["people"] = bits([seat - 1 for seat in people])
    orders["game"], orders["answered"] = game, len(answers)
    orders["answers"][: len(answers)] = answers
    orders["fork_turn"] = orders["fork_question"] = orders["fork_answer"] = NOT_ASKED
    orders["fork_seat"] = NOBODY
    return orders


def from_a_turn(played: Array, turns: int) -> Array:
    """Every game of the batch is then a rollout from the end of that turn."""
    orders = played.copy()
    orders["fork_turn"] = turns
    return orders


def from_a_question(played: Array, question: int, seat: int, answer: int) -> Array:
    """The same from a question, counted from 0. The seat gives that answer when next asked."""
    orders = played.copy()
    orders["fork_question"], orders["fork_seat"], orders["fork_answer"] = question, seat - 1, answer
    return orders
