"""Names that are too long for their place."""

import pytest

from engine import Variant
from engine.words import abridged

HAND = Variant.preset("classic", choose_from=3, lowest="9").name


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Classic War (24 cards)", "Classic War (24 cards)"),
        (HAND, "Classic War (hand of 3, …)"),
        (f"{HAND} (no. 2)", "Classic War (…) (no. 2)"),
        ("Classic War (1 invented rule, house rules)", "Classic War (1 invented rule, …)"),
        ("The game that we played at Christmas 2024", "The game that we played at… 2024"),
        ("x" * 40, "x" * 31 + "…"),
    ],
)
def test_a_name_loses_whole_items_or_words(name, short):
    assert abridged(name, 32) == short


def test_a_hand_is_named():
    assert HAND == "Classic War (hand of 3, 24 cards)"
