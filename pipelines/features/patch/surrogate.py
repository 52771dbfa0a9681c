"""A guess at every pairing under every two loadouts, from the few that have been played.

There are some 10¹⁷ patches, and a game between experts is slow. So each pairing gets a Gaussian
process over its two countries' parameters, and patches are sought in that before any is played.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from engine.columns import Array
from pipelines.search.loadouts import Loadouts, can_be_dealt

Pairing = tuple[int, int]  # places among the countries, the lower first

# The variance in log odds, and the reach along the parameters, of broad trends and of local quirks.
COMPONENTS = ((1.0, 2.2), (0.008, 0.5))
UNPLAYABLE = 9.0  # as a lead, worse than any real one


def pairings(loadouts: Sequence[Loadouts]) -> list[Pairing]:
    return list(combinations(range(len(loadouts)), 2))


class Surrogate:
    def __init__(self, loadouts: Sequence[Loadouts]) -> None:
        self.loadouts = loadouts
        self.wins: dict[Pairing, dict[tuple[int, int], Array]] = defaultdict(dict)
        self.rbf = [[rbf(own, reach) for _, reach in COMPONENTS] for own in loadouts]
        rules, pair = loadouts[0].rules, [own.country for own in loadouts[:2]]  # any two would do
        is_dealt = np.vectorize(cache(lambda *cards: can_be_dealt(rules, pair, cards)))
        self.playable = {
            (one, other): playable(is_dealt, loadouts[one], loadouts[other])
            for one, other in pairings(loadouts)
        }

    def learn(self, pairing: Pairing, chosen: tuple[int, int], wins: tuple[int, int]) -> None:
        self.wins[pairing][chosen] = self.wins[pairing].get(chosen, 0) + np.array(wins)

    def leads(self) -> dict[tuple[int, int], Array]:
        """For each country and enemy, its share of wins above a half, by the loadout of each."""
        tables = {pairing: self.lead(pairing) for pairing in pairings(self.loadouts)}
        return tables | {(b, a): np.ascontiguousarray(-table.T) for (a, b), table in tables.items()}

    def lead(self, pairing: Pairing) -> Array:
        seen = np.array(list(self.wins[pairing])).T
        wins = np.array(list(self.wins[pairing].values())) + 0.5
        ours, theirs = (
            [each[:, loadouts] for each in self.rbf[country]]
            for country, loadouts in zip(pairing, seen, strict=True)
        )
        parts = [(v, a, b) for (v, _), a, b in zip(COMPONENTS, ours, theirs, strict=True)]
        covariance = sum(v * a[seen[0]] * b[seen[1]] for v, a, b in parts)
        noise = np.diag((1 / wins).sum(axis=1))
        weights = np.linalg.solve(covariance + noise, np.log(wins[:, 0] / wins[:, 1]))
        log_odds = sum((v * a * weights) @ b.T for v, a, b in parts)
        return np.where(self.playable[pairing], np.tanh(log_odds / 2) / 2, UNPLAYABLE).astype("f4")


def rbf(loadouts: Loadouts, reach: float) -> Array:
    distances = ((loadouts.places[:, None] - loadouts.places[None]) ** 2).sum(axis=2)
    return np.asarray(np.exp(-distances / (2 * reach**2)))


def playable(is_dealt: np.vectorize, one: Loadouts, other: Loadouts) -> Array:
    (ours, rows), (theirs, columns) = (
        np.unique(each.extra_cards, return_inverse=True) for each in (one, other)
    )
    return np.asarray(is_dealt(ours[:, None], theirs[None])[np.ix_(rows, columns)])
