"""Every figure that a variant is judged by."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from engine import InputError, Rules
from engine.columns import Array
from engine.limits import MOST_SEATS
from engine.reading.spelling import fold, nearest, spellings
from engine.words import quoted, series
from pipelines.stats.course import Course
from pipelines.stats.distribution import Distribution
from pipelines.stats.intervals import UNKNOWN, Estimate
from pipelines.stats.pace import Pace
from pipelines.stats.quantities import (
    LAUNCHES,
    LEAD_CHANGES,
    MINUTES_TAKEN,
    RACE_LEAD_CHANGES,
    TURNS_TAKEN,
    WARS,
    WATCHED,
    Quantity,
    column,
)
from pipelines.stats.summary import ROUT_MINUTES, Sample, Summary
from pipelines.stats.units import (
    A_MINUTE,
    IN_100_TURNS,
    MEAN_TURNS,
    MINUTES,
    PER_GAME,
    SHARE,
    TURNS,
    Unit,
)

TYPICAL, LONG = 0.5, 0.9
HALF_ARE_OVER = "Half of all games are over by then."
MOST_ARE_OVER = "9 games in 10 are over by then."
DULL = "The longest that a game goes without a war or a launch, on average."
AVERAGE = "The average of the games that ended."


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    unit: Unit
    meaning: str
    of: Callable[[Sample], Estimate]
    is_quantile: bool = False
    quantity: Quantity | None = None  # that it needs read, if that isn't a standard one
    matters: Callable[[Sample], object] = lambda run: True  # enough for a row in Compare
    seat: int = 0  # whose wins it is, if anyone's
    each_game: Callable[[Course, Pace], Array] | None = None  # if it is an average of the course

    def suits(self, length_unit: str) -> bool:
        return self.unit.length in ("", length_unit)

    @property
    def title(self) -> str:
        """Unlike the label, tells minutes from turns."""
        return f"{self.label}, in {self.unit.name}" if self.unit.suffix[1:] else self.label


def average(
    key: str, label: str, meaning: str, quantity: Quantity, unit: Unit = PER_GAME
) -> Measure:
    return Measure(
        key, label, unit, meaning, lambda run: run.of(quantity).mean(), quantity=quantity
    )


def war_rate(
    key: str, label: str, meaning: str, length: Quantity, unit: Unit, per: int = 1
) -> Measure:
    both = Quantity(lambda games: WARS.value(games) + length.value(games))

    def of(run: Sample) -> Estimate:
        return run.wars.rate_per(run.of(length), run.of(both)).times(per)

    return Measure(key, label, unit, meaning, of, quantity=both)


def of_the_course(
    key: str, label: str, unit: Unit, meaning: str, each_game: Callable[[Course, Pace], Array]
) -> Measure:
    def of(run: Sample) -> Estimate:
        if not (isinstance(run, Summary) and run.course):
            return UNKNOWN
        values = each_game(run.course, run.pace)
        return Distribution.of(values[~np.isnan(values)], len(values)).mean()

    return Measure(
        key, label, unit, meaning, of, matters=lambda run: of(run).is_finite, each_game=each_game
    )


def only_if(applies: Callable[[Sample], object], measure: Measure) -> Measure:
    return replace(
        measure, of=lambda run: measure.of(run) if applies(run) else UNKNOWN, matters=applies
    )


def has_a_crowd(run: Sample) -> bool:
    return run.players > 2


def is_a_race(run: Sample) -> bool:
    return run.rules.wars_to_win > 0


def seat_wins(seat: int) -> Measure:
    meaning = "Of all games, draws and games without an end included."
    wins = Measure(
        f"wins_{seat}", f"Player {seat} wins", SHARE, meaning, lambda run: run.wins(seat), seat=seat
    )
    return only_if(lambda run: seat <= run.players, wins)


# fmt: off
MEASURES = {measure.key: measure for measure in [
    Measure("typical_minutes", "Typical game", MINUTES, HALF_ARE_OVER,
            lambda run: run.minutes.quantile(TYPICAL), is_quantile=True),
    Measure("long_minutes", "Long game", MINUTES, MOST_ARE_OVER,
            lambda run: run.minutes.quantile(LONG), is_quantile=True),
    Measure("mean_minutes", "Average game", MINUTES, AVERAGE, lambda run: run.minutes.mean()),
    Measure("typical_turns", "Typical game", TURNS, HALF_ARE_OVER,
            lambda run: run.turns.quantile(TYPICAL), is_quantile=True),
    Measure("long_turns", "Long game", TURNS, MOST_ARE_OVER,
            lambda run: run.turns.quantile(LONG), is_quantile=True),
    Measure("mean_turns", "Average game", MEAN_TURNS, AVERAGE, lambda run: run.turns.mean()),
    Measure("comebacks", "Comebacks", SHARE,
            "Games won by a player who had fallen far behind: by default, to half of an even "
            "share of the cards. For points, it is by more than one score; for no cards, by an "
            "even share.", Sample.comebacks),
    average("lead_changes", "Lead changes",
            "Times in a game that another player comes to hold the most cards, or under "
            "another goal the most points or the fewest cards.", LEAD_CHANGES),
    only_if(is_a_race, Measure(
        "race_comebacks", "Comebacks in the race", SHARE,
        "In a race to win so many wars, games won from two wars behind (one, in a race to one or "
        "two).", Sample.race_comebacks)),
    only_if(is_a_race, average(
        "race_lead_changes", "Lead changes in the race",
        "In such a race, times that another player comes to have won the most wars.",
        RACE_LEAD_CHANGES)),
    average("wars", "Wars", "Wars in a game, of every kind.", WARS),
    war_rate("wars_a_minute", "Wars a minute",
             "All the wars of the games that ended, over all their minutes.",
             MINUTES_TAKEN, A_MINUTE),
    war_rate("wars_in_100_turns", "Wars in 100 turns",
             "All the wars of the games that ended, over all their turns.",
             TURNS_TAKEN, IN_100_TURNS, per=100),
    of_the_course("dull_minutes", "Longest dull stretch", MINUTES, DULL, Course.dull_minutes),
    of_the_course("dull_turns", "Longest dull stretch", MEAN_TURNS, DULL,
                  lambda course, _: course.dull_turns),
    of_the_course("settled", "Settled after", SHARE,
                  "The share of a game that is played before its winner takes the lead for good, "
                  "on average.", lambda course, _: course.settled),
    average("longest_chain", "Longest chain", "The wars in a game's longest chain, on average.",
            column("longest_chain")),
    only_if(lambda run: run.rules.mad, average(
        "launches", "Launches", "Nukes and free strikes launched in a game, by all.", LAUNCHES)),
    Measure("routs", f"Over within {ROUT_MINUTES} minutes", SHARE,
            "Games that end so soon, whether or not they were close.", Sample.routs),
    only_if(has_a_crowd, average(
        "watching", "Time spent watching",
        "The share of a game's turns for which the first player out only watches, on average.",
        WATCHED, SHARE)),
    only_if(has_a_crowd, Measure(
        "left_watching", "Games with a long wait", SHARE,
        "Games in which someone sits out more than a quarter of the turns.", Sample.left_watching)),
    Measure("draws", "Draws", SHARE, "Games that ended without a winner.",
            lambda run: run.rate("draw")),
    Measure("endless", "Endless games", SHARE,
            "Games in which a position came round again, so that they can never end.",
            lambda run: run.rate("endless")),
    Measure("unfinished", "Given up", SHARE,
            "Games that were still going when the simulation gave up on them.",
            lambda run: run.rate("unfinished"), matters=lambda run: run.count("unfinished")),
    *map(seat_wins, range(1, MOST_SEATS + 1)),
]}
# fmt: on


def edge_in(run: Sample) -> Estimate:
    return run.edge.share if isinstance(run, Summary) and run.edge else UNKNOWN


# It takes games of its own, so only comparisons have it, and sweeps that ask for it.
EXPERTS_EDGE = Measure(
    "experts_edge",
    "The expert wins",
    SHARE,
    "Whether decisions matter: one expert's share of the wins, in each seat in turn, when the "
    "others play the best habit or fixed style.",
    edge_in,
    matters=lambda run: edge_in(run).is_finite,
)
COMPARED = {**MEASURES, EXPERTS_EDGE.key: EXPERTS_EDGE}
OTHER_NAMES = {
    "minutes": "mean_minutes",
    "turns": "mean_turns",
    "median": "typical_minutes",
    "p90": "long_minutes",
    "comeback_rate": "comebacks",
    "win_rate": "wins_1",
}
SPELLINGS = spellings(MEASURES, OTHER_NAMES)


def are_comparable(measure: Measure, one: Rules, other: Rules) -> bool:
    """One player's wins aren't at tables of two sizes, nor comebacks in points with any others."""
    if measure.seat or measure is EXPERTS_EDGE:
        return one.players == other.players
    return measure.key != "comebacks" or (one.goal == "points") == (other.goal == "points")


def war_rate_in(length_unit: str) -> Measure:
    return MEASURES["wars_a_minute" if length_unit == "minutes" else "wars_in_100_turns"]


def measure_named(typed: str, among: Mapping[str, Measure] = MEASURES) -> Measure:
    known = spellings(among, OTHER_NAMES)
    if fold(typed) in known:
        return among[known[fold(typed)]]
    guess = nearest(typed, known)
    advice = f"Did you mean {guess}?" if guess else f"Choose {series(among, 'or')}."
    raise InputError(f"There is no measure called {quoted(typed)}. {advice}")
