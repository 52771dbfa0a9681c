"""The tuner answers whatever it is asked, if only with the nearest that it can find."""

import pytest

from engine import Variant
from pipelines.features.tune.question import Question
from pipelines.features.tune.tuner import Tuner


@pytest.mark.slow
def test_a_deck_with_little_to_spare_for_a_head_start(warlab):
    base = "mad?countries=germany,germany"
    found = warlab("tune", "--minutes", 0.5, "--favour", "60%", "--base", base, "--json").json
    assert found["options"][0]["rules"]["countries"] == ["germany", "germany"]
    assert found["fits"] == (not found["options"][0]["misses"])


@pytest.mark.parametrize(
    ("base", "players"),
    [
        (Variant.preset("mad", countries="germany,germany", lowest="9"), 2),
        (Variant.preset("classic", lowest="K", suits=1), 2),
        (Variant.preset("classic", lowest="K", suits=2), 4),
    ],
)
def test_rules_always_have_a_handicap_if_only_none(base, players):
    question = Question(0.5, base, players, favour=0.95)
    tuner = Tuner(question, 1)
    tuner.search.trial(tuner.space.start, 100)
    assert tuner.handicapped([tuner.space.start])
