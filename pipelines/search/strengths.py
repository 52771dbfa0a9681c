"""How strong each country is with each loadout, from games at a table of any size.

It is a conditional logit model (Bradley–Terry–Luce): each seat's chance is in proportion to the
exponential of its strength, no country's is 0, and a loadout's is a sum over its parameters.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from engine.columns import Array
from pipelines.search.loadouts import Loadouts

Player = tuple[int, int]  # a place among the countries, and a loadout
NOBODY: Player = (-1, 0)
# Prior standard deviations in log odds: of a country, and for each unit along a parameter, of the
# parameter's trend and of the random walk about it.
OWN, TREND, WALK = 1.5, 0.8, 0.3
NEWTON_STEPS, LONGEST_STEP = 30, 1.0


class Strengths:
    def __init__(self, loadouts: Sequence[Loadouts]) -> None:
        self.codings = [coding(own) for own in loadouts]
        self.starts = np.cumsum([0, *(each.shape[1] for each in self.codings)])
        self.weights = np.zeros(self.starts[-1])
        self.wins: dict[tuple[Player, ...], Array] = {}

    def learn(self, players: Sequence[Player], wins: Sequence[float]) -> None:
        """Seats are taken to be alike, so every table must be played in all its rotations."""
        order = sorted(range(len(players)), key=players.__getitem__)
        table = tuple(players[seat] for seat in order)
        self.wins[table] = self.wins.get(table, 0) + np.array(wins, float)[order]

    def features(self, player: Player) -> Array:
        (country, pick), row = player, np.zeros(len(self.weights))
        if player != NOBODY:
            row[self.starts[country] : self.starts[country + 1]] = self.codings[country][pick]
        return row

    def fit(self) -> tuple[list[Array], list[Array]]:
        """Each country's strength by loadout, and its variance, by Laplace's approximation."""
        seats = np.array([[self.features(each) for each in table] for table in self.wins])
        wins = np.array(list(self.wins.values()))
        games, size = wins.sum(axis=1, keepdims=True), len(self.weights)
        for _ in range(NEWTON_STEPS):
            odds = np.exp(seats @ self.weights)
            chances = odds / odds.sum(axis=1, keepdims=True)
            centred = seats - (chances[..., None] * seats).sum(axis=1, keepdims=True)
            scaled = (np.sqrt(games * chances)[..., None] * centred).reshape(-1, size)
            covariance = np.linalg.inv(scaled.T @ scaled + np.eye(size))
            step = covariance @ (np.tensordot(wins, centred, 2) - self.weights)
            self.weights += step / max(1, reach := np.abs(seats @ step).max() / LONGEST_STEP)
            if reach < 0.003:
                break
        return self.by_loadout(covariance)

    def by_loadout(self, covariance: Array) -> tuple[list[Array], list[Array]]:
        parts = list(zip(self.codings, map(slice, self.starts, self.starts[1:]), strict=True))
        means = [own @ self.weights[at] for own, at in parts]
        return means, [((own @ covariance[at, at]) * own).sum(axis=1) for own, at in parts]


def coding(loadouts: Loadouts) -> Array:
    """By loadout and feature, scaled so that every weight's prior is a standard normal."""
    columns = [np.full(len(loadouts.values), OWN)]
    for places in loadouts.places.T:
        stops = np.unique(places)
        columns.append(TREND * (places - places[0]))
        for below, stop in pairwise(stops):
            columns.append(WALK * np.sqrt(stop - below) * (places >= stop))
    return np.column_stack(columns)
