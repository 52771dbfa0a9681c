"""From what happened in a game to how long it would take at a table."""

import re
from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from typing import Any

from engine import Game, InputError, Rules
from engine.reading.spelling import fold, unquoted
from engine.words import quoted

FASTEST_TURN, SLOWEST_TURN = 0.2, 120  # seconds
SLOWEST_STEP = 600
SECONDS = r"[0-9]{1,4}(\.[0-9]{1,9})?|\.[0-9]{1,9}"


@dataclass(frozen=True)
class Pace:
    """Seconds for each step of play."""

    flip: float
    stake: float
    gather: float
    shuffle: float
    think: float | None = None  # for each sum, if that was set apart from the rest

    @classmethod
    def of_turn(cls, seconds: float) -> "Pace":
        """The casual pace, sped up or slowed so that a turn without a war takes that long."""
        if not FASTEST_TURN <= seconds <= SLOWEST_TURN:
            raise InputError(
                f"A turn must take {FASTEST_TURN} to {SLOWEST_TURN} seconds, not {seconds:.3g}."
            )
        return cls(*(round(step * seconds / CASUAL.turn, 3) for step in CASUAL.steps))

    @classmethod
    def read(cls, typed: str) -> "Pace":
        """A pace's name, the seconds of a plain turn, or the seconds of every step."""
        if (name := OTHER_NAMES.get(fold(typed), fold(typed))) in PACES:
            return PACES[name]
        texts = re.split(r"[\s,;]+", unquoted(typed).removesuffix("s").strip())
        if all(re.fullmatch(SECONDS, text) for text in texts):
            steps = [round(float(text), 3) for text in texts]
            if len(steps) == 1:
                return cls.of_turn(steps[0])
            if len(steps) in (4, 5) and steps[0] > 0 and max(steps) <= SLOWEST_STEP:
                return cls(*steps)
        raise InputError(
            "pace must be fast, casual, child, the seconds that a turn takes, or the seconds to "
            f"flip, stake, gather and shuffle (as in 2,1,1.5,12), not {quoted(typed)}."
        )

    def thinking(self, seconds: float | None) -> "Pace":
        if seconds is not None and not 0 <= seconds <= SLOWEST_STEP:
            raise InputError(f"think must be 0 to {SLOWEST_STEP} seconds, not {seconds:g}.")
        return self if seconds is None else replace(self, think=seconds)

    @property
    def steps(self) -> tuple[float, ...]:
        return self.flip, self.stake, self.gather, self.shuffle

    @property
    def sum(self) -> float:
        """Seconds to work out and compare the answers in Maths War."""
        if self.think is not None:
            return self.think
        return THINKING.get(self.name) or round(THINKING["casual"] * self.turn / CASUAL.turn, 3)

    @property
    def turn(self) -> float:
        """Seconds for a turn without a war."""
        return round(self.flip + self.gather, 3)

    @property
    def name(self) -> str:
        """As `read` takes it."""
        named = (name for name, pace in PACES.items() if pace == self)
        return next(named, ",".join(f"{step:g}" for step in astuple(self) if step is not None))

    def describe(self, *rules: Rules) -> str:
        """For games of those rules."""
        phrase = PACE_PHRASES.get(Pace(*self.steps).name, "your pace")
        sums = (
            f", and {self.sum:.3g} to think" if any(each.maths != "off" for each in rules) else ""
        )
        return f"{phrase} of {self.turn:.3g} seconds a turn{sums}"

    def minutes(self, rules: Rules, column: Callable[[str], Any]) -> Any:
        """`column` gives a game's field by name: as a number, an array or an SQL expression.

        Whole milliseconds are added up, so that a game of exactly five minutes is within five.
        """
        flip = self.flip + (self.sum if rules.maths != "off" else 0)
        steps = zip(
            ("flips", "staked", "turns", "reshuffles"), (flip, *self.steps[1:]), strict=True
        )
        flips, *others = (column(name) * float(round(1000 * seconds)) for name, seconds in steps)
        return sum(others, flips) / 60_000.0

    def minutes_of(self, rules: Rules, game: Game) -> float:
        return float(self.minutes(rules, lambda name: getattr(game, name)))


def read_think(typed: str) -> float:
    text = unquoted(typed).removesuffix("s").strip()
    if re.fullmatch(SECONDS, text) and float(text) <= SLOWEST_STEP:
        return round(float(text), 3)
    raise InputError(f"think must be 0 to {SLOWEST_STEP} seconds, not {quoted(typed)}.")


CASUAL = Pace(2, 1, 1.5, 12)
PACES = {"fast": Pace(0.7, 0.5, 0.5, 8), "casual": CASUAL, "child": Pace(3.5, 2, 2.5, 20)}
THINKING = {"fast": 2, "casual": 4, "child": 8}
PACE_PHRASES = {"fast": "a fast pace", "casual": "a casual pace", "child": "a child's pace"}
OTHER_NAMES = {"quick": "fast", "normal": "casual", "children": "child", "kid": "child"}
