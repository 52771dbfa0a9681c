"""Tips say what the expert really does."""

import pytest

from engine import InputError, Rules
from engine.batch import play_batch
from engine.kernel.codes import Decision
from pipelines.features.balance.tips import expert_tips, measure_answers, percent

MAD = Rules.preset("mad")


def by_topic(**settings):
    return {tip.topic: tip.text for tip in expert_tips(MAD.change(**settings))}


def test_the_counts_of_answers_match_what_the_games_report():
    batch = play_batch(Rules.preset("mad", countries=["ussr", "france"]), 1, range(500))
    yes, seats = batch.answers[:2, :, :, 1].sum(axis=2), batch.tallies["armed"][:, :2]
    assert yes[:, : Decision.STEAL].sum(axis=1).tolist() == seats["launches"].sum(axis=0).tolist()
    assert yes[:, Decision.STEAL].tolist() == seats["steals"].sum(axis=0).tolist()
    negations, wilds = seats["power_uses"].sum(axis=0)
    assert yes[0, Decision.NEGATE] == negations > 0
    assert batch.answers[1, Decision.NAME_A_LOWER_RANK].sum() == wilds > 0


def test_every_choice_and_power_gets_a_tip_with_its_measured_share():
    found = by_topic()
    assert {"Losing a war", "Winning a war", "Plain battles"} <= set(found)
    assert {"USA", "USSR", "Britain", "France", "Japan", "Italy"} <= set(found)
    assert percent(measure_answers(MAD, 1).share(Decision.STEAL)) in found["Winning a war"]


def test_the_advice_follows_the_rules():
    assert by_topic()["Losing a war"].startswith("Launch when you lose a war")
    assert by_topic(radiation="launches")["Losing a war"].startswith("Let a lost war go")


def test_a_power_that_is_taken_away_gets_no_tip():
    assert not {"USSR", "France", "Japan"} & set(
        by_topic(ussr_negations=0, france_wilds=0, japan_kamikazes=0)
    )


def test_a_country_that_cannot_be_dealt_in_is_left_out():
    assert "Japan" in by_topic(deal="by_suit")


def test_there_are_tips_for_four_players():
    assert "Losing a war" in by_topic(players=4, decks=3)


def test_rules_without_nukes_are_refused():
    with pytest.raises(InputError, match="nothing to decide"):
        expert_tips(Rules.preset("classic"))


@pytest.mark.parametrize(
    ("share", "text"), [(0, "0%"), (0.004, "under 1%"), (0.5, "50%"), (0.996, "over 99%")]
)
def test_a_share_is_never_rounded_to_all_or_none(share, text):
    assert percent(share) == text
