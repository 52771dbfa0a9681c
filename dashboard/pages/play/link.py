"""A sitting as a link: who sits where, the deal, and a letter for each answer."""

import random
import string
from collections.abc import Sequence

from dashboard.state import params
from dashboard.state.params import FOCUS, SEED
from dashboard.state.session import Param, Params
from engine import InputError, Rules
from engine.limits import MOST_ANSWERS, MOST_SEATS, MOST_TURNS
from engine.reading.spelling import items
from engine.rules.choices import CHOOSING, STYLE
from engine.rules.kinds import Number
from engine.rules.seats import choosers
from pipelines.features.play.sitting import Sitting
from pipelines.store.manifest import run_id

LETTERS = string.ascii_letters + string.digits + "._"
SHIFT = 29  # for each place, so that the address bar doesn't show the next player what was picked
NO_ANSWER = len(LETTERS) - 1  # to any question
DEALS = 1_000_000


def write_answers(answers: Sequence[int]) -> str:
    return "".join(LETTERS[(each + SHIFT * n) % len(LETTERS)] for n, each in enumerate(answers))


def read_answers(typed: str) -> tuple[int, ...]:
    """A stray sign is an answer that fits no question, so the moves before it are kept."""
    places = enumerate(map(LETTERS.find, typed[:MOST_ANSWERS]))
    return tuple(NO_ANSWER if at < 0 else (at - SHIFT * n) % len(LETTERS) for n, at in places)


def read_seats(typed: str) -> tuple[int, ...]:
    if not (seats := set(map(Number(1, MOST_SEATS).read, items(typed)))):
        raise InputError("must name a seat, as in 1,2.")
    return tuple(sorted(seats))


PEOPLE = Param[tuple[int, ...]]("people", (1,), read_seats, lambda of: ",".join(map(str, of)))
HABIT = params.choice("against", CHOOSING.labels)
OTHERS_STYLE = params.choice("style", STYLE.labels)
GAME = Param[int | None]("game", None, params.GAME.read)  # None asks for a new deal
ANSWERS = Param[tuple[int, ...]]("moves", (), read_answers, write_answers)
WATCHED = params.number("turn", 0, 0, MOST_TURNS)
SINCE = Param[int | None]("since", None, WATCHED.read)  # the turn that was run on from
STAMP = params.text("rules")  # of all else that the answers depend on
OF_A_GAME: Params = (GAME, STAMP, WATCHED, SINCE, ANSWERS)
PARAMS: Params = (FOCUS, PEOPLE, HABIT, OTHERS_STYLE, *OF_A_GAME)


def linked_sitting(rules: Rules) -> Sitting:
    if GAME.value is None:
        GAME.set(random.randrange(DEALS))
    people = tuple(seat for seat in PEOPLE.value if seat <= rules.players) or PEOPLE.default
    if choosers(rules):  # with nobody else at the table, no expert need learn
        rules = rules.change(choosing=HABIT.value if len(people) < rules.players else "random")
    if rules.mad:
        rules = rules.change(styles=OTHERS_STYLE.value)
    return Sitting(rules, SEED.value, GAME.value or 0, people, ANSWERS.value, WATCHED.value)


def stamp_of(sitting: Sitting) -> str:
    return run_id(sitting.rules, sitting.seed)[:6]


def keep(sitting: Sitting, since: int | None = None) -> None:
    ANSWERS.set(sitting.answers[: sitting.taken])
    WATCHED.set(sitting.turn)
    SINCE.set(since)
    STAMP.set(stamp_of(sitting))


def new_game() -> None:
    for param in OF_A_GAME:
        param.set(param.default)
