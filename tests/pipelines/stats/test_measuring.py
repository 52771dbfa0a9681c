import numpy as np
import pytest

from engine import Variant
from pipelines.stats import measuring
from pipelines.stats.pairing import paired


@pytest.mark.parametrize(
    "variant",
    [
        Variant.preset("classic", pickup="seat_order", give_up_after=200),
        Variant.preset("20xx", wars_to_win=5),
        Variant.preset("mad", players=3),
    ],
)
def test_a_run_is_measured_alike_whether_it_counts_as_small_or_large(store, monkeypatch, variant):
    for games in (500, 900):  # in two shards
        run = store.run(variant, games)
    small = paired(run, measuring.summarise(run, variant))
    monkeypatch.setattr(measuring, "FEW_GAMES", 0)
    large = paired(run, measuring.summarise(run, variant))
    for quantity in measuring.every_quantity(variant.rules):
        ours, theirs = small.of(quantity), large.of(quantity)
        np.testing.assert_array_equal([ours.values, ours.counts], [theirs.values, theirs.counts])
    for key, figures in small.by_block.items():
        np.testing.assert_array_equal(figures, large.by_block[key])
