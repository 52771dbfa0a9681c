"""From what happened in a game to how long it would take at a table."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine import Game, InputError, Rules
from engine.reading.spelling import fold, unquoted
from engine.rules.effects import in_force
from engine.rules.seats import choosers
from engine.words import quoted, series

FASTEST_TURN, SLOWEST_TURN = 0.2, 120  # seconds
SLOWEST_STEP = 600
# Effects that take cards from a pile. Each firing is as long as staking a card.
DRAWING = ("draw", "take", "give", "discard")
SECONDS = r"[0-9]{1,4}(\.[0-9]{1,9})?|\.[0-9]{1,9}"
UNSET = "-"  # in place of the seconds to think, before those to choose


@dataclass(frozen=True)
class Pace:
    """Seconds for each step of play."""

    flip: float
    stake: float
    gather: float
    shuffle: float
    think: float | None = None  # for each sum or choice, if that was set apart from the rest
    choose: float | None = None  # for each choice, if playtests have shown it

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
        if has_choose := len(texts) == 6 and texts[4] == UNSET:
            del texts[4]
        if all(re.fullmatch(SECONDS, text) for text in texts):
            steps = [round(float(text), 3) for text in texts]
            if len(steps) == 1:
                return cls.of_turn(steps[0])
            if len(steps) in (4, 5) and steps[0] > 0 and max(steps) <= SLOWEST_STEP:
                return replace(cls(*steps[:4]), choose=steps[4]) if has_choose else cls(*steps)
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
        return self.in_step(THINKING) if self.think is None else self.think

    @property
    def choice(self) -> float:
        """Seconds that play waits for a held card to be picked, or an optional rule answered."""
        given = (seconds for seconds in (self.think, self.choose) if seconds is not None)
        return next(given, self.in_step(CHOOSING))

    def in_step(self, by_name: Mapping[str, float]) -> float:
        """A pace without a name has the casual one's seconds, in proportion."""
        own = round(by_name["casual"] * self.turn / CASUAL.turn, 3)
        return by_name.get(Pace(*self.steps).name, own)

    def thinking_for(self, rules: Rules) -> float:
        """Seconds at each flip. Unless they were set, each card after the first is a sum."""
        if rules.maths == "off":
            return 0
        return self.sum * (rules.cards_up - 1 if self.think is None else 1)

    @property
    def turn(self) -> float:
        """Seconds for a turn without a war."""
        return round(self.flip + self.gather, 3)

    @property
    def name(self) -> str:
        """As `read` takes it."""
        named = (name for name, pace in PACES.items() if pace == self)
        steps = [f"{step:g}" for step in (*self.steps, self.think) if step is not None]
        if self.think is None and self.choose is not None:
            steps += [UNSET, f"{self.choose:g}"]
        return next(named, ",".join(steps))

    def describe(self, *rules: Rules) -> str:
        """For games of those rules."""
        phrase = PACE_PHRASES.get(Pace(*self.steps).name, "your pace")
        thinking = sorted({self.thinking_for(each) for each in rules if each.maths != "off"})
        sums = f", and {series((f'{n:.3g}' for n in thinking), 'or')} to think" if thinking else ""
        choices = f", and {self.choice:.3g} for each choice" if any(map(choosers, rules)) else ""
        return f"{phrase} of {self.turn:.3g} seconds a turn{sums}{choices}"

    def minutes(self, rules: Rules, column: Callable[[str], Any]) -> Any:
        """`column` gives a game's field by name: as a number, an array or an SQL expression.

        Whole milliseconds are added up, so that a game of exactly five minutes is within five.
        """
        flip = self.flip + self.thinking_for(rules)
        steps = {"flips": flip, "staked": self.stake, "turns": self.gather}
        steps |= {"reshuffles": self.shuffle} | {f"fired_{n}": self.stake for n in drawing(rules)}
        steps |= {"choices": self.choice} if choosers(rules) else {}
        flips, *others = (column(name) * float(round(1000 * s)) for name, s in steps.items())
        return sum(others, flips) / 60_000.0

    def minutes_of(self, rules: Rules, game: Game) -> float:
        fields = vars(game) | {f"fired_{n}": times for n, times in enumerate(game.fired, start=1)}
        return float(self.minutes(rules, fields.__getitem__))


def drawing(rules: Rules) -> list[int]:
    """The numbers of the effects that take time."""
    return [number for number, effect in in_force(rules.effects).items() if effect.then in DRAWING]


def read_think(typed: str) -> float:
    text = unquoted(typed).removesuffix("s").strip()
    if re.fullmatch(SECONDS, text) and float(text) <= SLOWEST_STEP:
        return round(float(text), 3)
    raise InputError(f"think must be 0 to {SLOWEST_STEP} seconds, not {quoted(typed)}.")


CASUAL = Pace(2, 1, 1.5, 12)
PACES = {"fast": Pace(0.7, 0.5, 0.5, 8), "casual": CASUAL, "child": Pace(3.5, 2, 2.5, 20)}
THINKING = {"fast": 2, "casual": 4, "child": 8}
CHOOSING = {"fast": 1.5, "casual": 3, "child": 5}
PACE_PHRASES = {"fast": "a fast pace", "casual": "a casual pace", "child": "a child's pace"}
OTHER_NAMES = {"quick": "fast", "normal": "casual", "children": "child", "kid": "child"}
