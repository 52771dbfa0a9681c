"""Figures agree as printed."""

import re
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from engine import Variant
from pipelines.features.combos.hunt import Hunt
from pipelines.features.sweep.influence import Influence, InfluenceResult
from pipelines.render.comparison import comparison_table, entry
from pipelines.stats import intervals
from pipelines.stats.combos import how_often
from pipelines.stats.comparison import Cell, Comparison
from pipelines.stats.intervals import NEVER, Estimate
from pipelines.stats.measures import MEASURES
from pipelines.stats.units import MEAN_TURNS, MINUTES, PER_GAME, ROUGH_SHARE, SHARE, TURNS
from tests.engine.strategies import examples
from tests.pipelines.stats.coverage import unstored

shares = st.integers(1, 10**9).flatmap(
    lambda games: st.integers(0, games).map(lambda hits: intervals.share(hits, games))
)
amounts = st.builds(
    lambda value, below, above: Estimate(value, value * (1 - below), value * (1 + above)),
    st.floats(1e-4, 5000),
    *[st.sampled_from([0, 1e-6, 1e-3, 0.05, 1])] * 2,
)


def rows_of(units, estimates):
    """With a near twin of the baseline, which is where rounding goes wrong."""
    twinned = st.builds(
        lambda row, factor: [*row, row[0].times(factor)],
        st.lists(estimates, min_size=1, max_size=3),
        st.sampled_from([1, 0.99, 0.9999]),
    )
    return st.tuples(st.sampled_from(units), twinned)


def numbers(text):
    found = re.findall(r"−?[0-9][0-9,]*(?:\.[0-9]+)?", text)
    return [Decimal(each.replace("−", "-").replace(",", "")) for each in found]


def assert_agree(text):
    value, low, high = numbers(text)
    assert low <= value <= high
    assert (
        len({each.as_tuple().exponent for each in (value, low, high) if each not in (0, 100)}) < 2
    )


def assert_row_agrees(baseline, others):
    for each in others:
        (now,), (was,) = numbers(each.text), numbers(baseline.text)
        low, high = numbers(each.hint)
        assert low <= now - was <= high
        if each.strong:
            assert numbers(each.change) == [now - was] != [0]


@examples(300)
@given(
    rows_of([SHARE, ROUGH_SHARE], shares) | rows_of([MINUTES, TURNS, MEAN_TURNS, PER_GAME], amounts)
)
def test_values_intervals_and_differences_agree(row):
    unit, estimates = row
    rounding = unit.fit(*estimates, baseline=estimates[0])
    baseline, *others = (entry(Cell(rounding, each, estimates[0])) for each in estimates)
    assert_row_agrees(baseline, others)
    for estimate in estimates:
        for text in (rounding.with_interval(estimate), unit.with_interval(estimate)):
            assert (numbers(text)[0] == 0) == (estimate.value == 0)
            if 0 < estimate.value * unit.scale != 100:
                assert_agree(text)


@examples(200)
@given(st.integers(1, 10**9).flatmap(lambda n: st.tuples(st.integers(1, n), st.just(n))))
def test_odds_agree_with_their_intervals(counts):
    found, games = counts
    text, interval = how_often(intervals.share(found, games))
    said = Hunt("B", games, found).rarity(found)
    assert numbers(said) == numbers(f"{text.removeprefix('1 game in')} {interval}")
    if found < games:
        assert_agree(said)


def test_a_value_has_the_decimals_of_its_interval():
    assert MINUTES.with_interval(Estimate(0.8976, 0.8971, 0.8981)) == "0.898 min (0.897–0.898)"
    assert MINUTES.with_interval(Estimate(100.4, 99.2, 101.6)) == "100 min (99–102)"
    assert MINUTES.with_interval(Estimate(NEVER, 31.26, NEVER)) == "no end (31.3–∞)"


def test_a_difference_is_that_of_the_printed_figures():
    was, now = (intervals.share(hits, 100_000) for hits in (26_840, 28_960))
    rounding = SHARE.fit(now, baseline=was)
    said = rounding.say(was.value), rounding.say(now.value), rounding.gap(now, was)
    assert said == ("26.8%", "29.0%", "+2.2 pts")


def test_the_tables_and_sentences_of_real_games_agree():
    runs = [unstored(Variant.preset("classic", lowest=low), 3000, 1) for low in ("8", "9", "Q")]
    for _, baseline, *others in comparison_table(Comparison(runs)).rows:
        assert_row_agrees(baseline, others)
    changes, measure = Influence(runs[0], {"a": runs[1], "b": runs[2]}), MEASURES["comebacks"]
    headline, _, table = InfluenceResult(changes, measure).blocks()
    _, gap, before = numbers(headline.text)
    _, greatest = table.rows[0]
    assert (numbers(greatest.text), numbers(greatest.change)) == ([before + gap], [gap])
