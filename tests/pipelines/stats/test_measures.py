import math

import numpy as np
import polars as pl
import pytest

from engine import InputError, Variant
from pipelines import simulate
from pipelines.features.compare import verdict
from pipelines.render import comparison as charts
from pipelines.stats import intervals
from pipelines.stats.comparison import Comparison
from pipelines.stats.distribution import Distribution
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import MEASURES
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import CASUAL, PACES, Pace
from pipelines.stats.timing import pace_from_game, pace_from_turns
from pipelines.stats.units import MINUTES, SHARE, TURNS, duration

GAMES = 4000


@pytest.fixture
def summary(store):
    def of(preset, seed=1, pace=CASUAL, **settings):
        variant = Variant.preset(preset, **settings)
        return summarise(store.run(variant, GAMES, seed), variant, pace)

    return of


def test_each_measure_is_what_the_rows_say(summary):
    run = summary(
        "20xx", pace=PACES["child"], players=4, jokers=4, won_cards="reshuffle", short_war="draw"
    )
    rows = simulate(run.variant.rules, GAMES)
    seconds = (
        rows["flips"] * 3.5 + rows["staked"] * 2 + rows["turns"] * 2.5 + rows["reshuffles"] * 20
    )
    expected = {
        "typical_minutes": seconds.sort()[GAMES // 2 - 1] / 60,
        "long_turns": rows["turns"].sort()[GAMES * 9 // 10 - 1],
        "mean_minutes": seconds.mean() / 60,
        "routs": (seconds <= 300).mean(),
        "comebacks": (rows["lowest_share"] <= 0.125).sum() / GAMES,
        "lead_changes": rows["lead_changes"].mean(),
        "wars": (rows["small_wars"] + rows["big_wars"]).mean(),
        "longest_chain": rows["longest_chain"].str.len_chars().mean(),
        "draws": (rows["outcome"] == "draw").mean(),
        "wins_3": (rows["winner"] == 3).sum() / GAMES,
    }
    assert {key: MEASURES[key].of(run).value for key in expected} == pytest.approx(expected)
    assert sum(each.times * each.chain.count("B") for each in run.chains) == rows["big_wars"].sum()


def test_endless_games_stay_in_the_denominator_and_are_named(summary):
    run = summary("classic", pickup="seat_order")
    ended = simulate(run.variant.rules, GAMES).filter(pl.col("outcome") == "won").height
    assert run.rate("endless").value == pytest.approx(1 / 3, abs=0.03)
    assert run.wins(1).value + run.wins(2).value == pytest.approx(ended / GAMES)
    assert MEASURES["long_minutes"].of(run).value == math.inf
    assert charts.over_within(Comparison([run])).series[0].y[-1].value <= ended / GAMES
    assert "never end" in verdict.concerns(Comparison([run]))[0]


def test_the_same_rules_are_not_called_different(summary):
    comparison = Comparison([summary("classic", seed, lowest="8") for seed in range(6)])
    assert not any(cell.differs for row in comparison.rows() for cell in row.cells)
    assert verdict.headline(comparison).startswith("A player would feel no difference. A typical")


def test_the_verdict_follows_the_figures(summary):
    runs = [summary("classic"), summary("classic", lowest="9"), summary("classic", head_start=20)]
    assert "Classic War (24 cards) is shorter (typically " in verdict.headline(Comparison(runs))
    assert "a shorter typical game (−" in verdict.differences(Comparison(runs))[0]
    (concern,) = verdict.concerns(Comparison(runs))
    assert "favours Player 1" in concern


def test_a_game_that_runs_long_is_told_in_the_chosen_unit(summary):
    comparison = Comparison([run := summary("classic", decks=2)])
    turns = round(run.turns.quantile(0.9).value)
    assert verdict.concerns(comparison)[0].endswith(" minutes.")
    assert verdict.concerns(comparison, "turns")[0].endswith(f"more than {turns:,} turns.")


def test_one_turn_is_singular():
    rounding = TURNS.fit(one := Estimate(1, 1, 1))
    assert [TURNS.say(1), TURNS.say(11), MINUTES.say(1)] == ["1 turn", "11 turns", "1.0 min"]
    assert rounding.gap(one, Estimate(2, 2, 2)) == "−1 turn"


def test_intervals_cover_the_truth_19_times_in_20():
    random = np.random.default_rng(1)
    samples = [Distribution.of(random.exponential(size=500), 500) for _ in range(1000)]
    truths = [
        (lambda each: each.mean(), 1),
        (lambda each: each.quantile(0.9), math.log(10)),
        (lambda each: each.share_up_to(0.1), 1 - math.exp(-0.1)),
    ]
    for estimate, truth in truths:
        covered = sum(e.low <= truth <= e.high for e in map(estimate, samples))
        assert 925 <= covered <= 980


def test_something_never_reads_as_nothing():
    assert SHARE.with_interval(intervals.share(0, 20_000)) == "0% (0–0.02)"
    assert SHARE.say(1 / 20_000) == "0.01%"
    assert SHARE.say(19_999 / 20_000) == "99.995%"
    assert MINUTES.say(math.inf) == "no end"
    assert list(map(duration, (0.5, 1, 2.4, 11.4, 180))) == [
        *("30 seconds", "1 minute", "2½ minutes", "11 minutes", "3 hours")
    ]


def test_a_pace_is_a_name_or_seconds():
    assert Pace.read("Child") == Pace.read("3.5, 2, 2.5, 20") == PACES["child"]
    assert Pace.read("7 s") == Pace.read(Pace.read("7").name) == Pace(4, 2, 3, 24)
    for typed in ("slow", "0", "-1", "1,2", "nan"):
        with pytest.raises(InputError):
            Pace.read(typed)


def test_timing_real_play_gives_the_pace_that_would_have_taken_as_long(summary):
    usual, slow = summary("classic"), summary("classic", pace=Pace.of_turn(7))
    ten_turns = 600 * slow.minutes.mean().value / slow.turns.mean().value
    assert pace_from_turns(ten_turns, usual).turn == 7
    assert pace_from_game(slow.minutes.quantile(0.5).value, usual).turn == 7
    with pytest.raises(InputError, match=r"0\.4 seconds a turn, and real play takes 1 to 30"):
        pace_from_turns(4.3, usual)


def test_a_tie_in_the_headline_spans_its_figures(store):
    classic = Variant.preset("classic")
    runs = [summarise(store.run(classic, 30, seed), classic) for seed in (1, 2)]
    least, most = sorted(round(run.turns.quantile(0.5).value) for run in runs)
    assert least < most
    assert f"takes {least} to {most} turns." in verdict.headline(Comparison(runs), "turns")


def test_draws_are_a_concern_and_seats_at_other_tables_are_not_compared(summary):
    comparison = Comparison(
        [summary("classic", lowest="K", short_war="draw"), summary("classic", players=4)]
    )
    assert "end in a draw" in verdict.concerns(comparison)[0]
    assert comparison.row(MEASURES["wins_1"]).cells[1].change == ""
