"""What is counted of each game. Stored runs and searches both measure through these."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any

import numpy as np
from duckdb import Expression, FunctionExpression

from engine import Rules
from pipelines.stats.goals import goes_by_cards_held
from pipelines.stats.pace import Pace


class Among(Enum):
    ALL = auto()
    ENDED = auto()  # the others stop at an arbitrary turn
    WON = auto()


@dataclass(frozen=True)
class GameColumns:
    """Each is an array or an SQL expression, so a quantity may use only arithmetic.

    `outcome` and `ending` are places in `OUTCOMES` and `ENDINGS`, and `longest_chain` a length.
    """

    column: Callable[[str], Any]
    rules: Rules
    pace: Pace

    def __getitem__(self, name: str) -> Any:
        return self.column(name)

    def of_all_seats(self, field: str) -> Any:
        first, *others = (self[f"{field}_{seat}"] for seat in range(1, self.rules.players + 1))
        return sum(others, first)

    def most_of_any_seat(self, field: str) -> Any:
        columns = [self[f"{field}_{seat}"] for seat in range(1, self.rules.players + 1)]
        is_sql = isinstance(columns[0], Expression)
        return FunctionExpression("greatest", *columns) if is_sql else np.maximum.reduce(columns)


@dataclass(frozen=True, eq=False)
class Quantity:
    value: Callable[[GameColumns], Any]
    among: Among = Among.ENDED


def column(name: str, among: Among = Among.ENDED) -> Quantity:
    return Quantity(lambda games: games[name], among)


@cache  # a quantity is known by its identity
def fired(number: int, among: Among) -> Quantity:
    return column(f"fired_{number}", among)


def lead_changes_column(rules: Rules) -> str:
    return "lead_changes" if goes_by_cards_held(rules) else "race_lead_changes"


OUTCOME = column("outcome", Among.ALL)
ENDING = column("ending", Among.ALL)
WINNER = column("winner", Among.WON)
MINUTES_TAKEN = Quantity(lambda games: games.pace.minutes(games.rules, games.column))
TURNS_TAKEN = column("turns")
LOWEST_SHARE = column("lowest_share", Among.WON)
LEAD_CHANGES = Quantity(lambda games: games[lead_changes_column(games.rules)])
WARS = Quantity(lambda games: games["small_wars"] + games["big_wars"] + games["kamikaze_wars"])
LAUNCHES = Quantity(
    lambda games: games.of_all_seats("launches") if games.rules.mad else games["turns"] * 0
)
LONGEST_CHAIN_SEEN = column("longest_chain", Among.ALL)  # as `chains` are counted
RACE_LEAD_CHANGES = column("race_lead_changes")
RACE_DEFICIT = column("race_deficit", Among.WON)
# The share of a game's turns that the first player out spent watching.
WATCHED = Quantity(
    lambda games: games.most_of_any_seat("sat_out") / (games["turns"] + 1e-9), Among.ALL
)

# Those that every summary has. A measure may bring one of its own.
STANDARD = (
    *(OUTCOME, WINNER, MINUTES_TAKEN, TURNS_TAKEN, LOWEST_SHARE, LEAD_CHANGES, WARS),
    *(LONGEST_CHAIN_SEEN, RACE_LEAD_CHANGES, RACE_DEFICIT, WATCHED),
)
