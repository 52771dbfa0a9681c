import numpy as np
import pytest

from engine import Variant
from engine.batch import play_batch
from pipelines.stats import measuring
from pipelines.stats.pairing import paired, paired_from
from pipelines.store.shards import cut


@pytest.mark.parametrize(
    "variant",
    [
        Variant.preset("classic", pickup="seat_order", give_up_after=200),
        Variant.preset("20xx", wars_to_win=5),
        Variant.preset("mad", players=3),
    ],
)
def test_a_run_is_measured_alike_if_small_large_or_not_yet_stored(store, monkeypatch, variant):
    for games in (500, 900):  # in two shards
        run = store.run(variant, games)
    small = paired(run, measuring.summarise(run, variant))
    monkeypatch.setattr(measuring, "FEW_GAMES", 0)
    large = paired(run, measuring.summarise(run, variant))
    batches = (play_batch(variant.rules, 1, games) for games in cut(range(900), 400))
    unstored = paired_from(batches, variant, 1, small.pace, small.comeback_threshold)
    for other in (large, unstored):
        assert (other.run, other.games, other.chains) == (small.run, small.games, small.chains)
        for quantity in measuring.every_quantity(variant.rules):
            ours, theirs = small.of(quantity), other.of(quantity)
            assert np.array_equal([ours.values, ours.counts], [theirs.values, theirs.counts])
        for key, figures in small.by_block.items():
            np.testing.assert_array_equal(figures, other.by_block[key])
