"""Whether a log's winners are those that the simulation expects: a G-test, by Monte Carlo."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine import Rules
from engine.columns import Array
from engine.rules.countries import COUNTRY, NO_COUNTRY
from engine.rules.seats import seats
from pipelines.features.playtests.seating import DRAW, Seating
from pipelines.features.playtests.simulated import Pair, p_value
from pipelines.stats import intervals
from pipelines.stats.intervals import Estimate
from pipelines.stats.summary import player_name

REPLICAS = 2000
DRAWS = "Draws"
WORTH_SHOWING = 0.01  # of games, for draws that the log hasn't had


@dataclass(frozen=True)
class Side:
    """A seat, a country, or `DRAWS`."""

    name: str
    wins: int
    games: int
    expected: Estimate  # its share of those games

    @property
    def share(self) -> Estimate:
        return intervals.share(self.wins, self.games)

    @property
    def residual(self) -> float:
        """Pearson's: how far ahead of its expected wins it is."""
        due = self.games * self.expected.value
        return (self.wins - due) / math.sqrt(due + 1e-9)


@dataclass(frozen=True)
class Winners:
    games: int
    sides: Sequence[Side]
    p_value: float


def side_names(rules: Rules, names: Sequence[str]) -> list[str]:
    """In the order of `Simulated.chances`. A country is one side, whichever seat it has."""
    countries = [seat.country for seat in seats(rules)]
    if NO_COUNTRY not in countries and len(set(countries)) == len(countries):
        return [DRAWS, *map(COUNTRY.say, countries)]
    own = [player_name(rules, seat) for seat in range(1, rules.players + 1)]
    return [DRAWS, *names[: rules.players], *own[len(names) :]]


def compare_winners(pairs: Sequence[Pair], seating: Seating) -> Winners | None:
    if not (won := [(game, like) for game, like in pairs if game in seating.winners]):
        return None
    named = {like: side_names(game.variant.rules, seating.names) for game, like in won}
    sides = [*dict.fromkeys(name for names in named.values() for name in names[1:]), DRAWS]
    wins, games = np.zeros(len(sides), int), np.zeros(len(sides), int)
    expected, behind = np.zeros(len(sides)), np.zeros(len(sides))
    rng, made_up = np.random.default_rng(len(won)), np.zeros((REPLICAS, len(sides)))
    for like, names in named.items():
        places = list(map(sides.index, names))
        seats_won = [seating.winners[game] for game, each in won if each is like]
        wins[places] += np.bincount(seats_won, minlength=len(names))
        games[places] += len(seats_won)
        expected[places] += len(seats_won) * like.chances
        behind[places] += len(like.winners)
        made_up[:, places] += rng.multinomial(len(seats_won), like.chances, REPLICAS)
    shares = map(intervals.share, (expected / games * behind).tolist(), behind.tolist())
    *found, draws = map(Side, sides, wins.tolist(), games.tolist(), shares)
    if DRAW in seating.winners.values() or draws.expected.value > WORTH_SHOWING:
        found.append(draws)
    return Winners(len(won), found, p_value(float(g(wins, expected)), g(made_up, expected)))


def g(wins: Array, expected: Array) -> Array:
    """The likelihood-ratio statistic, of each row."""
    ratios = np.maximum(wins, 1) / np.maximum(expected, 1e-9)
    return np.asarray(2 * (wins * np.log(ratios)).sum(axis=-1))
