"""`--precision` refuses only what can't be reached. Stand-ins take the place of huge runs."""

from types import SimpleNamespace

import numpy as np
import pytest

from engine import InputError
from pipelines.features.compare.precision import Precision
from pipelines.stats import intervals
from pipelines.stats.distribution import Distribution


def runs(shares, asked):
    """In which each value has that share of the games. Endless games are those with a 1."""

    def summarise(games):
        asked.append(games)
        counts = np.array([round(share * games) for share in shares.values()])
        found = Distribution(np.array(list(shares), float), counts, games)
        endless = intervals.share(found.count_of(1), games)
        return SimpleNamespace(games=games, of=lambda _: found, turns=found, rate=lambda _: endless)

    return summarise


@pytest.mark.parametrize(
    ("typed", "shares", "least", "most"),
    [
        ("endless=0.00005%", {0: 1}, 7.6e6, 8.1e6),
        ("endless=0.00005%", {1: 1}, 7.6e6, 8.1e6),
        ("endless=0.01%", {0: 0.5, 1: 0.5}, 9.6e7, 1.1e8),
        ("wars=0.0000005", {0: 1}, 7.6e6, 8.1e6),
        ("wars=0.0001", {0: 0.5, 1: 0.5}, 9.6e7, 1.1e8),
        ("typical_turns=0.00001", {9: 0.499, 10: 0.501}, 9e5, 4e6),
    ],
)
def test_what_can_be_reached_is(typed, shares, least, most):
    assert least <= Precision.read(typed).reach(runs(shares, []), 20_000).games <= most


@pytest.mark.parametrize(
    ("typed", "shares"),
    [
        ("endless=1e-9", {0: 1}),
        ("endless=0.001%", {0: 0.5, 1: 0.5}),
        ("wars=1e-9", {0: 1}),
        ("wars=0.00001", {0: 0.5, 1: 0.5}),
    ],
)
def test_what_cannot_is_refused_without_playing_on(typed, shares):
    asked = []
    with pytest.raises(InputError, match=r"about [0-9.]+e\+(09|10) games"):
        Precision.read(typed).reach(runs(shares, asked), 20_000)
    assert asked == [20_000]
