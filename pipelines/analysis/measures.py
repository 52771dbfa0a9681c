"""Every figure that a variant is judged by."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engine import InputError
from engine.spelling import fold, nearest, spellings
from engine.words import quoted, series
from pipelines.analysis.intervals import UNKNOWN, Estimate
from pipelines.analysis.summary import ROUT_MINUTES, Summary
from pipelines.analysis.units import MEAN_TURNS, MINUTES, PER_GAME, SHARE, TURNS, Unit

TYPICAL, LONG = 0.5, 0.9
HALF_ARE_OVER = "Half of all games are over by then."
MOST_ARE_OVER = "9 games in 10 are over by then."
AVERAGE = "The average of the games that ended."


@dataclass(frozen=True)
class Measure:
    key: str
    label: str
    unit: Unit
    meaning: str
    of: Callable[[Summary], Estimate]
    is_quantile: bool = False

    @property
    def title(self) -> str:
        """Unlike the label, tells minutes from turns."""
        return f"{self.label}, in {self.unit.name}" if self.unit.suffix[1:] else self.label


def in_a_race(run: Summary, estimate: Estimate) -> Estimate:
    return estimate if run.variant.rules.wars_to_win else UNKNOWN


def seat_wins(seat: int) -> Measure:
    meaning = "Of all games, draws and games without an end included."
    wins = partial(Summary.wins, seat=seat)
    return Measure(f"wins_{seat}", f"Player {seat} wins", SHARE, meaning, wins)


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
    Measure("routs", "Routs", SHARE, f"Games that are over within {ROUT_MINUTES} minutes.",
            Summary.routs),
    Measure("comebacks", "Comebacks", SHARE,
            "Games won by a player who had fallen far behind: by default, to half of an even "
            "share of the cards.", Summary.comebacks),
    Measure("lead_changes", "Lead changes", PER_GAME,
            "Times in a game that another player comes to hold the most cards.",
            lambda run: run.lead_changes.mean()),
    Measure("race_comebacks", "Comebacks in the race", SHARE,
            "In a race to win so many wars, games won from two wars behind (one, in a race to "
            "one or two).", lambda run: in_a_race(run, run.race_comebacks())),
    Measure("race_lead_changes", "Lead changes in the race", PER_GAME,
            "In such a race, times that another player comes to have won the most wars.",
            lambda run: in_a_race(run, run.race_lead_changes.mean())),
    Measure("wars", "Wars", PER_GAME, "Wars in a game, of every kind.",
            lambda run: run.wars.mean()),
    Measure("longest_chain", "Longest chain", PER_GAME,
            "The wars in a game's longest chain, on average.",
            lambda run: run.longest_chain.mean()),
    Measure("draws", "Draws", SHARE, "Games that ended without a winner.",
            lambda run: run.rate("draw")),
    Measure("endless", "Endless games", SHARE,
            "Games in which a position came round again, so that they can never end.",
            lambda run: run.rate("endless")),
    Measure("unfinished", "Given up", SHARE,
            "Games that were still going when the simulation gave up on them.",
            lambda run: run.rate("unfinished")),
    *map(seat_wins, (1, 2, 3, 4)),
]}
# fmt: on
OTHER_NAMES = {
    "minutes": "mean_minutes",
    "turns": "mean_turns",
    "median": "typical_minutes",
    "p90": "long_minutes",
    "comeback_rate": "comebacks",
    "win_rate": "wins_1",
}
SPELLINGS = spellings(MEASURES, OTHER_NAMES)


def measure_named(typed: str) -> Measure:
    if fold(typed) in SPELLINGS:
        return MEASURES[SPELLINGS[fold(typed)]]
    guess = nearest(typed, SPELLINGS)
    advice = f"Did you mean {guess}?" if guess else f"Choose {series(MEASURES, 'or')}."
    raise InputError(f"There is no measure called {quoted(typed)}. {advice}")
