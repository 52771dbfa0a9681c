"""A 95% interval must hold the truth 19 times in 20, in real games."""

import math

import numpy as np
import pytest

from engine import Variant
from pipelines import simulate
from pipelines.features.balance.tournament import play_tournament
from pipelines.features.combos.following import design_effect
from pipelines.render import comparison as charts
from pipelines.render.charts.screen import figure
from pipelines.stats import intervals
from pipelines.stats.combos import commonest_and_rarest, how_often
from pipelines.stats.comparison import Comparison
from pipelines.stats.distribution import Distribution
from pipelines.stats.measures import MEASURES
from pipelines.stats.measuring import summarise
from tests.pipelines.stats import coverage
from tests.pipelines.stats.coverage import VARIANTS, Coverage, unstored

SAMPLES, TRUE_GAMES = 80, 30_000


def assert_covers(found, samples):
    """Wilson's interval swings between about 92% and 98% with the count. The rest is for luck."""
    luck = math.sqrt(0.95 * 0.05 / samples)
    assert found.shown
    assert {k: each for k, each in found.by_kind().items() if each < 0.95 - 2 * luck} == {}
    assert {k: each for k, each in found.singly(samples).items() if each < 0.92 - 4 * luck} == {}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a tiny deck", "endless loops", "rare wars", "nearly one length"])
def test_measures_charts_combos_and_shares_of_wars(name):
    found = Coverage()
    coverage.of_summaries(found, name, [40], SAMPLES, TRUE_GAMES)
    coverage.of_wars(found, name, [40], SAMPLES, TRUE_GAMES)
    assert_covers(found, SAMPLES)


def test_forecasts_and_what_is_read_from_stored_runs(store):
    found = Coverage()
    coverage.of_forecasts(found, SAMPLES // 2, TRUE_GAMES)
    coverage.of_stored_runs(found, store, SAMPLES // 2, TRUE_GAMES)
    assert_covers(found, SAMPLES // 2)


@pytest.mark.slow
@pytest.mark.parametrize("part", coverage.WIDE)
def test_every_interval_over_every_variant(part):
    part(found := Coverage())
    assert_covers(found, coverage.WIDE_SAMPLES)


@pytest.mark.parametrize("name", ["endless loops", "a race of four"])
def test_the_samples_are_summed_up_as_stored_runs_are(store, name):
    variant = VARIANTS[name]
    stored, quick = summarise(store.run(variant, 300, 5), variant), unstored(variant, 300, 5)
    assert set(stored.chains) == set(quick.chains)
    for measure in MEASURES.values():
        assert vars(measure.of(quick)) == pytest.approx(vars(measure.of(stored)), nan_ok=True)


def test_the_sampled_labs_are_as_stored_ones_are(store):
    variant = Variant.preset("mad", styles="hawk")
    stored = play_tournament(variant, store, 40, 5).figures
    for country, figures in coverage.unstored_lab(variant, 40, 5).figures.items():
        for name, each in stored[country].items():
            assert vars(figures[name]) == pytest.approx(vars(each), nan_ok=True)


def test_the_chain_chart_counts_every_game_with_a_chain_that_long(store):
    variant = VARIANTS["endless loops"]
    chart = charts.chain_lengths(Comparison([summarise(store.run(variant, 500), variant)]))
    longest = simulate(variant.rules, 500)["longest_chain"].str.len_chars()
    (series,) = chart.series
    assert series.x == list(range(1, longest.max() + 1))
    assert series.y == [intervals.share((longest >= wars).sum(), 500) for wars in series.x]
    axis = figure(chart)["layout"]["yaxis"]
    assert (axis["type"], axis["tickformat"][-1]) == ("log", "%")


def test_a_chain_picked_for_being_rare_has_only_a_bound():
    _, rarest = commonest_and_rarest(unstored(VARIANTS["War 20XX"], 1000, 1))
    assert how_often(rarest[0].per_game) == ("1 game in 1,000", "177 or rarer")


def test_a_share_covers_at_every_rate_however_rare():
    """Exactly, from the binomial. Plain Wilson falls to 84% at a sixth of a hit."""
    bounds = [intervals.share(hits, 200) for hits in range(201)]
    for rate in np.geomspace(1e-5, 0.5, 300):
        covering = (k for k, each in enumerate(bounds) if each.low <= rate <= each.high)
        assert sum(math.comb(200, k) * rate**k * (1 - rate) ** (200 - k) for k in covering) > 0.92


def test_games_that_were_all_alike_do_not_prove_that_all_are():
    none = Distribution.of(np.zeros(1000), 1000).mean()
    assert (none.low, none.high) == (0, pytest.approx(intervals.share(0, 1000).high))


def test_students_t_is_as_in_the_tables():
    found = [intervals.student_t(freedom) for freedom in (1, 2, 3, 5, 10, 100)]
    assert found == pytest.approx([12.706, 4.303, 3.182, 2.571, 2.228, 1.984], rel=0.01)


def test_groups_that_go_all_one_way_count_as_one_trial_each():
    assert design_effect([10, 0] * 500, [10] * 1000) == pytest.approx(10, rel=0.01)
    assert design_effect([5] * 1000, [10] * 1000) == 1
