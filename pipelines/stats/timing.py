"""A family's own pace, from timing their play."""

from engine import InputError
from pipelines.stats.measures import TYPICAL
from pipelines.stats.pace import Pace
from pipelines.stats.summary import Summary

TIMED_TURNS = 10
QUICKEST, SLOWEST = 1, 30  # seconds a turn, for real people with real cards


def pace_from_turns(seconds: float, usual: Summary) -> Pace:
    """From ten real turns, wars and all. `usual` is of the rules that they were played under."""
    expected = 60 * TIMED_TURNS * usual.minutes.mean().value / usual.turns.mean().value
    return scaled(usual.pace, seconds / expected)


def pace_from_game(minutes: float, usual: Summary) -> Pace:
    """Rough: it takes that game to have been a typical one."""
    return scaled(usual.pace, minutes / usual.minutes.quantile(TYPICAL).value)


def scaled(pace: Pace, factor: float) -> Pace:
    turn = round(pace.turn * factor, 1)
    if not QUICKEST <= turn <= SLOWEST:
        raise InputError(
            f"That timing makes {turn:g} seconds a turn, and real play takes {QUICKEST} to "
            f"{SLOWEST}. The pace is as it was: try again."
        )
    return Pace.of_turn(turn)
