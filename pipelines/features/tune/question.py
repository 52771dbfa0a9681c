"""What a family asks the tuner: the time that they have, and the win chances that they want."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from engine import InputError, Variant
from engine.batch import checked
from engine.limits import MOST_DECKS, MOST_JOKERS, MOST_SEATS
from engine.reading.spelling import unquoted
from engine.rules.effects import in_force
from engine.rules.set_ups import changes_from_preset
from engine.words import count, quoted
from pipelines.search.space import can_race
from pipelines.stats.pace import CASUAL, PACES, Pace
from pipelines.stats.summary import Sample

# By seat, from the first. Seats that have none share what is left.
Chances = tuple[float | None, ...]

LEAST_FAVOUR, MOST_FAVOUR = 0.05, 0.95
ROUNDING = 0.0151  # so that 33%, 33% and 33% will do
DECIMAL = r"([0-9]{1,9}(?:[.,][0-9]{1,2}|\.[0-9]{3,17})?|\.[0-9]{1,17})"
UNSAID = ("", "-")
FEWEST_MINUTES, MOST_MINUTES = 0.5, 600
HEAD_STARTS = frozenset({"head_start", "head_start_best"})
DECK_RUN = frozenset({"lowest", "highest", "suits"})

# What the rules must achieve.
IN_TIME = 0.9
SEAT_TOLERANCE = 0.03
MOST_ROUTS = 0.1
MOST_LEFT_WATCHING = 0.1
# And under any habit of picking up, where a game that loops is also a late one.
HABIT_SEAT_TOLERANCE = 0.05
MOST_STUCK = 0.01  # games that never end, by a habit or for lack of wars
# Of the time allowed. Rules that fill less are too short to be named after it.
LEAST_TYPICAL, LEAST_LONG = 1 / 3, 0.6
MOST_BOXES = 200  # that a card has room to tick


@dataclass(frozen=True)
class Question:
    minutes: float
    base: Variant = field(default_factory=lambda: Variant.preset("classic"))
    players: int = 2
    pace: Pace = CASUAL
    decks: int = 1  # that they own
    jokers: int = 0  # that they own
    numbers_only: bool = False
    simple: bool = False
    favour: float | Chances | None = None  # how often seat 1 should win, or each seat
    seed: int = 1
    names: tuple[str, ...] | None = None  # these three replace the base's, if they are given
    missing: tuple[str, ...] | None = None
    maths: str = "off"
    cards_up: int | None = None  # in an answer, if not as in the base
    negatives: bool = False  # whether to make the red cards negative
    keep: frozenset[str] = frozenset()  # settings to leave alone, even if they are Classic War's
    flexible: bool = False  # whether the base's other rules may be changed
    tables: int = 0  # in a class, where all must finish

    def __post_init__(self) -> None:
        checked_minutes(self.minutes)
        checked("Players", self.players, 2, MOST_SEATS)
        checked("Decks", self.decks, 1, MOST_DECKS)
        checked("Jokers", self.jokers, 0, MOST_JOKERS)
        for_every_seat(self.chances, self.players)

    @property
    def chances(self) -> Chances:
        is_several = isinstance(self.favour, tuple | list)
        return trimmed(tuple(self.favour) if is_several else (self.favour,))  # type: ignore[arg-type]

    @property
    def lost_cards(self) -> tuple[str, ...]:
        return self.base.rules.missing if self.missing is None else self.missing

    @cached_property
    def wanted_wins(self) -> tuple[float, ...]:
        return for_every_seat(self.chances, self.players)

    @cached_property
    def own(self) -> frozenset[str]:
        """The settings that make the game theirs, which the search leaves alone."""
        theirs = set() if self.flexible else changes_from_preset("classic", dict(self.base.rules))
        # The deal gives way when the cards can't be shared alike, and a head start to a chance.
        kept = self.keep | (set(theirs) - {"deal", *(HEAD_STARTS if self.chances else ())})
        return kept | DECK_RUN if kept & DECK_RUN else kept

    @property
    def is_for_a_young_child(self) -> bool:
        return self.simple or self.pace.turn >= PACES["child"].turn

    @property
    def in_time(self) -> float:
        """The share of one table's games that must end in time."""
        return float(IN_TIME ** (1 / max(1, self.tables)))

    def seat_gaps(self, run: Sample) -> list[float]:
        """How far each seat's wins are from those wanted, of all games and of those won."""
        is_uneven = any(getattr(run.rules, key) for key in self.own & HEAD_STARTS)
        is_uneven |= any(isinstance(e.only, int) for e in in_force(run.rules.effects).values())
        if is_uneven and not self.chances:
            return [0] * self.players  # their own head start, or rule, is meant to be unfair
        # Draws are held against an ending only where the search could choose another.
        is_settled = self.tables or self.own & {"won_cards", "turn_limit", "stop_at_first_out"}
        is_settled = is_settled or not can_race(run.rules)
        totals = [run.winner.counted or 1, *([run.games] if self.chances or not is_settled else [])]
        return [
            max(abs(run.winner.count_of(seat) / total - wanted) for total in totals)
            for seat, wanted in enumerate(self.wanted_wins, start=1)
        ]


def decks_of(known: Variant) -> int:
    """A family that says it plays with several has them."""
    return known.rules.decks if "decks" in known.changes() else 1


def checked_minutes(minutes: float) -> float:
    if not FEWEST_MINUTES <= minutes <= MOST_MINUTES:
        raise InputError(
            f"The time must be from half a minute to {MOST_MINUTES} minutes, not {minutes:g}."
        )
    return minutes


def read_minutes(typed: str) -> float:
    match = re.fullmatch(rf"(-?){DECIMAL}\s*(?:m|mins?|minutes?)?", unquoted(typed).lower())
    if not match:
        raise InputError(f"The time must be a number of minutes, such as 10, not {quoted(typed)}.")
    return checked_minutes(float(match[1] + match[2].replace(",", ".")))


def checked_favour(favour: float) -> float:
    if not LEAST_FAVOUR <= favour <= MOST_FAVOUR:
        raise InputError(
            f"A win chance must be from {LEAST_FAVOUR:.0%} to {MOST_FAVOUR:.0%}, not "
            f"{100 * favour:g}%. Luck always has a say in War."
        )
    return favour


def read_favour(typed: str) -> float:
    """`0.6`, `60` and `60%` are the same."""
    match = re.fullmatch(rf"{DECIMAL}\s*(%?)", unquoted(typed))
    if not match:
        raise InputError(f"A win chance must be a share such as 60% or 0.6, not {quoted(typed)}.")
    number = float(match[1].replace(",", "."))
    return checked_favour(number / 100 if match[2] or number > 1 else number)


def read_chances(typed: str) -> Chances:
    """`30%,25%`, or `-,40%` for seat 2 alone. The commas of `0,6` and `62,5%` are decimal."""
    text = unquoted(typed)
    is_one = re.fullmatch(r"0,[0-9]+|[0-9]+,[0-9]|[0-9]+,[0-9]+\s*%", text)
    entries = [text] if is_one else [entry.strip() for entry in re.split("[,;]", text)]
    chances = trimmed(tuple(None if each in UNSAID else read_favour(each) for each in entries))
    return chances or (read_favour(text),)


def write_chances(chances: Chances) -> str:
    return ",".join("-" if each is None else f"{100 * each:g}%" for each in chances)


def trimmed(chances: Chances) -> Chances:
    return trimmed(chances[:-1]) if chances and chances[-1] is None else chances


def for_every_seat(chances: Chances, players: int) -> tuple[float, ...]:
    if len(chances) > players:
        raise InputError(
            f"There are {players} players but {count(len(chances), 'win chance')}. Give fewer "
            "chances (favour), or more players."
        )
    given = [checked_favour(each) for each in chances if each is not None]
    total, others = sum(given), players - len(given)
    if others and total > 1 - ROUNDING:
        raise InputError(
            f"The win chances (favour) add up to {total:.0%}, which leaves nothing for the other "
            f"{count(others, 'player')}. Lower one of them."
        )
    if not others and abs(total - 1) > ROUNDING:
        raise InputError(
            f"The win chances (favour) of all {players} players add up to {total:.0%}, not 100%. "
            "Leave one out, and that player gets what is left."
        )
    if not others:
        return tuple(each / total for each in given)
    padded = (*chances, *[None] * (players - len(chances)))
    return tuple((1 - total) / others if each is None else each for each in padded)
