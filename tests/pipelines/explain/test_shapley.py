"""On made-up games, whose true parts are known."""

import numpy as np
import pytest

from pipelines.stats.distribution import Distribution
from pipelines.stats.intervals import NEVER, Estimate, exact
from pipelines.stats.shapley import Figure, Shapley, orders_of, subsets_of


def split(changes, figure, seed=1):
    figures = {made: figure(made) for made in subsets_of(changes, seed)}
    return Shapley(figures, orders_of(changes, seed))


def holds(estimate, value):
    return estimate.low - 1e-9 <= value <= estimate.high + 1e-9


def test_what_changes_do_together_is_shared_among_them():
    values = split(4, lambda made: Figure(exact(5 * (0 in made) + 6 * ({0, 1, 2} <= made))))
    assert [values.part(n).value for n in range(4)] == pytest.approx([7, 2, 2, 0])
    assert (values.given(1, 2, False).value, values.if_last(1).value) == (0, 6)


def test_orders_through_games_without_an_end_are_left_out():
    lengths = {(): 10, (0,): NEVER, (1,): 8, (0, 1): 5}
    values = split(2, lambda made: Figure(exact(lengths[tuple(sorted(made))])))
    assert [values.part(0).value, values.part(1).value] == [-3, -2]


def test_sampled_orders_add_up_and_their_error_is_in_the_intervals():
    def figure(made):
        return Figure(exact(len(made) + 9 * ({0, 1, 2} <= made) - 8 * ({2, 3, 4, 5} <= made)))

    truth, hits = [4, 4, 2, -1, -1, -1, 1, 1], []
    for seed in range(100):
        parts = list(map(split(8, figure, seed).part, range(8)))
        assert sum(part.value for part in parts) == pytest.approx(9)
        hits += list(map(holds, parts[:6], truth))
    assert 0.92 < np.mean(hits) < 0.995


@pytest.mark.parametrize("statistic", ["mean", "median"])
def test_intervals_cover_and_gain_from_shared_deals(statistic):
    """Change 0 deals other cards, 1 stretches every game, and 2 adds a turn to some."""
    games, rng = 1600, np.random.default_rng(1)

    def lengths(luck, made):
        stretch = 1.2 if 1 in made else 1
        return np.ceil(100 * luck[int(0 in made)] * stretch + (2 in made) * (luck[2] > 1))

    def parts(luck):
        def figure(made):
            values = lengths(luck, made)
            whole, blocks = Distribution.of(values, len(values)), values.reshape(40, -1)
            if statistic == "mean":
                return Figure(whole.mean(), blocks.mean(axis=1), 4 / games)
            return Figure(whole.quantile(0.5), np.median(blocks, axis=1), 0.5)

        return list(map(split(3, figure).part, range(3)))

    truth = [part.value for part in parts(rng.exponential(size=(3, 400_000)))]
    trials = [parts(rng.exponential(size=(3, games))) for _ in range(100)]
    covered = np.mean([list(map(holds, trial, truth)) for trial in trials], axis=0)
    assert covered.min() >= 0.9
    assert trials[0][2].margin < trials[0][0].margin / 2


def test_without_blocks_an_interval_allows_for_any_sharing():
    values = split(2, lambda made: Figure(Estimate(0, -1, 1)))
    assert values.part(0).margin == pytest.approx(2**0.5)
