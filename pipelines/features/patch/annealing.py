"""The most promising patches of each length, going by the surrogate. No games are played here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.columns import Array
from pipelines.features.patch.surrogate import Pairing, pairings
from pipelines.search.loadouts import Loadouts, Picks
from pipelines.stats.standings import AVERAGE_WITHIN, PAIRING_WITHIN

LONGEST_PATCH = 18  # well past what is needed: playing long ones shows the way to shorter ones
CHAINS_A_LENGTH = 20
TEMPERATURES = np.geomspace(0.16, 0.01, 32)
DISTANCE = 0.01  # how much a patch's loss grows for each step that it moves a parameter

Leads = Mapping[Pairing, Array]
Lead = Callable[[Pairing, tuple[int, int]], float]  # of the first country, with those loadouts


@dataclass(frozen=True)
class Imbalance:
    """1 is as far from even as the target allows."""

    worst: float
    overall: float

    @classmethod
    def of(cls, loadouts: Sequence[Loadouts], picks: Picks, lead: Lead) -> "Imbalance":
        table = np.zeros((len(loadouts), len(loadouts)))
        for one, other in pairings(loadouts):
            table[one, other] = lead((one, other), (picks[one], picks[other]))
        averages = (table - table.T).sum(axis=1) / (len(loadouts) - 1)
        gaps = np.abs(np.append(averages / AVERAGE_WITHIN, table / PAIRING_WITHIN))
        distance = sum(own.distances[pick] for own, pick in zip(loadouts, picks, strict=True))
        return cls(float(gaps.max()), float(np.exp(log_loss(eighth(gaps).sum(), distance))))


def eighth(gaps: Array) -> Array:
    """A high power, so that the worst gap counts most but the others still show the way."""
    return np.square(np.square(np.square(gaps)))


def log_loss(powers: Array, distance: Array | float) -> Array:
    return np.asarray(np.log(powers + 1e-9) / 8 + DISTANCE * distance)


def length_of(loadouts: Sequence[Loadouts], picks: Picks) -> int:
    return sum(int(own.lengths[pick]) for own, pick in zip(loadouts, picks, strict=True))


def anneal(loadouts: Sequence[Loadouts], leads: Leads, random: np.random.Generator) -> set[Picks]:
    """Many chains at once, each with a limit on its changes. Returns where they come to rest."""
    limits = np.repeat(np.arange(1, LONGEST_PATCH + 1), CHAINS_A_LENGTH)
    picks = np.zeros((len(limits), len(loadouts)), int)
    for temperature in (*TEMPERATURES, 0, 0):
        for country in random.permutation(len(loadouts)).tolist():
            losses = losses_by_pick(loadouts, leads, picks, country)
            used = sum(
                own.lengths[picks[:, at]] for at, own in enumerate(loadouts) if at != country
            )
            losses[loadouts[country].lengths[None] > (limits - used)[:, None]] = np.inf
            # The least of the losses less Gumbel noise is a draw by their Boltzmann weights.
            noise = -np.log(random.standard_exponential(losses.shape, np.float32) + 1e-30)
            picks[:, country] = np.argmin(losses - temperature * noise, axis=1)
    return set(map(tuple, picks.tolist()))


def losses_by_pick(loadouts: Sequence[Loadouts], leads: Leads, picks: Array, country: int) -> Array:
    """`Imbalance.overall`, as a log and up to a constant, by chain and by that country's pick."""
    others = [at for at in range(len(loadouts)) if at != country]
    average = np.float32(1 / (len(others) * AVERAGE_WITHIN))
    pairing = np.float32(1 / PAIRING_WITHIN)
    powers, own_total = np.zeros(1, "f4"), np.zeros(1, "f4")
    for enemy in others:
        against = leads[enemy, country][picks[:, enemy]]
        elsewhere = [
            leads[enemy, at][picks[:, enemy], picks[:, at]] for at in others if at != enemy
        ]
        rest = np.stack(elsewhere, axis=1)
        powers = powers + eighth(pairing * rest).sum(axis=1, keepdims=True) / 2
        powers = powers + eighth(pairing * against)
        powers = powers + eighth(average * (against + rest.sum(axis=1, keepdims=True)))
        own_total = own_total - against
    return log_loss(powers + eighth(average * own_total), loadouts[country].distances.astype("f4"))
