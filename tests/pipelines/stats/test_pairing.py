"""Variants that share their deals are compared game for game."""

import numpy as np
import pytest

from engine import Variant
from pipelines.features.sweep.influence import Influence
from pipelines.stats.comparison import Comparison
from pipelines.stats.measures import MEASURES
from pipelines.stats.measuring import summarise
from pipelines.stats.pairing import PairedRuns, paired
from tests.pipelines.stats import coverage
from tests.pipelines.stats.coverage import PAIRS, Coverage, in_blocks
from tests.pipelines.stats.test_coverage import assert_covers

TURNS = MEASURES["mean_turns"]


def stored(store, games=2000, seed=1, **settings):
    variant = Variant.preset("classic", **settings)
    run = store.run(variant, games, seed)
    return paired(run, summarise(run, variant))


def test_ten_more_turns_allowed_are_a_real_difference(warlab, tmp_path):
    for limit in (400, 410):
        (tmp_path / f"{limit}.toml").write_text(f"turn_limit = {limit}")
    first, second = warlab("compare", "400.toml", "410.toml", "--json").json
    gap = second["differences"]["mean_turns"]
    assert first["differences"] == {}
    assert gap["is_real"]
    assert [gap["low"], gap["value"], gap["high"]] == pytest.approx([1.44, 1.49, 1.55], abs=0.01)
    assert not second["differences"]["typical_turns"]["is_real"]


def test_one_change_finds_it_too(store):
    usual, longer = (stored(store, turn_limit=limit) for limit in (400, 410))
    assert [label for label, _ in Influence(usual, {"longer": longer}).ranked(TURNS)] == ["longer"]


def test_stored_blocks_are_those_that_the_coverage_is_measured_on(store):
    run = stored(store, games=1010, lowest="9")
    for key, values in in_blocks(run.variant, 1010, 1).by_block.items():
        np.testing.assert_allclose(run.by_block[key], values, err_msg=key)


@pytest.mark.parametrize("other", [{"seed": 2}, {"games": 1000}, {"games": 100}])
def test_runs_of_other_games_are_taken_as_independent(store, other):
    runs = PairedRuns(stored(store, turn_limit=400), stored(store, turn_limit=410, **other))
    assert runs.difference(TURNS) == TURNS.of(runs.one).minus(TURNS.of(runs.other))


def test_a_seats_wins_are_not_flagged_when_only_draws_change(store):
    runs = [stored(store, lowest="9", short_war=ending) for ending in ("lose", "draw")]
    draws, wins = (Comparison(runs).row(MEASURES[key]).cells[1] for key in ("draws", "wins_1"))
    assert (draws.differs, wins.differs, wins.change) == (True, False, "≈ same share")


def test_a_head_start_is_flagged(store):
    runs = [stored(store, lowest="9", head_start=cards) for cards in (0, 8)]
    assert Comparison(runs).row(MEASURES["wins_1"]).cells[1].differs


@pytest.mark.slow
def test_paired_intervals_hold_the_truth():
    found = Coverage()
    coverage.of_pairs(found, "many games differ", 400, 40, 100_000)
    assert_covers(found, 40)


@pytest.mark.slow
def test_false_alarms_are_rare():
    """Mirrored rules differ only in who wins, and even rules never differ in that."""
    seats = [MEASURES["wins_1"], MEASURES["wins_2"]]
    alike = {"mirrored": [m for m in MEASURES.values() if not m.seat]}
    alike |= dict.fromkeys(("many games differ", "few games differ"), seats)
    alarms = []
    for name, measures in alike.items():
        variants = [Variant.preset("classic", lowest="9", **each) for each in PAIRS[name]]
        for seed in range(300):
            runs = PairedRuns(*(in_blocks(each, 1000, seed) for each in variants))
            alarms += [runs.differ_in(m) for m in measures if m.of(runs.one).is_finite]
    assert np.mean(alarms) <= 0.002
