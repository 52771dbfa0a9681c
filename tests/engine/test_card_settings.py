"""Settings take cards as hands do."""

import pytest

from engine import Rules, RulesError
from engine.rules.suits import missing_cards


@pytest.mark.parametrize(
    "typed",
    [
        "A♠ 7♥ 7d",
        "ace of spades, 7 of hearts and the seven of clubs",
        "an ace and two sevens",
        "a pair of 7's, 1 ace",
        "Ace, a 7, a 7",
        "🂡 🂷 🃗",
        '["A", "7", "7"]',
        ["ace of spades", 7, 7.0],
    ],
)
def test_lost_cards_are_read_as_a_hand_is(typed):
    assert missing_cards(Rules(missing=typed)) == ("7", "7", "A")


@pytest.mark.parametrize("typed", ["", "none", "no", "Nothing", [], None])
def test_no_card_need_be_lost(typed):
    assert Rules(missing=typed).missing == ()


def test_other_settings_take_the_same_words():
    rules = Rules(
        lowest="sixes",
        highest="the king of hearts",
        jokers=2,
        war_cards="sevens and a joker",
        upsets="six of clubs beats a king, 7>Q 8 > J",
    )
    assert (rules.lowest, rules.highest, rules.war_cards) == ("6", "K", ("7", "JK"))
    assert rules.upsets == ("6>K", "7>Q", "8>J")


@pytest.mark.parametrize(
    ("key", "typed", "cause"),
    [
        ("missing", "a 7", "“a 7”, which could be read in two ways"),
        ("missing", "2-5", "could be a range"),
        ("missing", "2 to 5", "can't be a range"),
        ("missing", "ace of spuds", "“of”, which isn't a card"),
        ("missing", "11", "“11”"),
        ("missing", "2.5", "“.5”"),
        ("missing", "wild", "“W”"),
        ("war_cards", "2 kings", "not how many"),
        ("upsets", "2 A", "such as 2>A"),
        ("lowest", "6 7", "“6 7”"),
        ("lowest", "-2", "“-2”"),
        ("highest", "Quen", "Did you mean Q?"),
    ],
)
def test_cards_that_are_in_doubt_are_refused(key, typed, cause):
    with pytest.raises(RulesError, match=cause):
        Rules(**{key: typed})
