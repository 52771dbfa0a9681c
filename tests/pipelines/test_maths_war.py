"""Thinking time, and how sums and rescues are told."""

import pytest

from engine import Rules
from engine.rules.deals import Deal
from pipelines.features.replay.commentary import commentary
from pipelines.features.replay.replay import Replay


def first_turn(rules, *hands):
    deal = Deal.of_hands([tuple(hand.split()) for hand in hands])
    return list(commentary(rules, Replay.of(rules, deal=deal).turns[1]))


def test_thinking_adds_its_seconds_to_each_flip(warlab):
    quick, slow = (
        warlab("replay", "addition", "--game", 0, "--think", n, "--json").json for n in (0, 30)
    )
    assert slow["minutes"] - quick["minutes"] == pytest.approx(quick["flips"] / 2)


def test_thinking_is_mentioned_only_where_there_are_sums(warlab):
    asked = ("--games", 20, "--think", "6s")
    assert "and 6 to think" in warlab("compare", "classic", "addition", *asked).out
    assert "think" not in warlab("compare", "classic", "20xx", *asked).out


@pytest.mark.parametrize("typed", ["-1", "nan", "601", "soon"])
def test_an_odd_thinking_time_is_refused(warlab, typed):
    assert "think must be 0 to 600" in warlab("simulate", "addition", "--think", typed).err


def test_a_lone_card_has_its_answer_too():
    rules = Rules(maths="sum", short_war="last_card", war_down=0)
    assert "Player 2 turns up a 9: a lone card counts 0." in first_turn(rules, "2 3", "9")
    assert "Player 2 turns up a 9: 9 + 3 = 12." in first_turn(rules, "2 3 4 5", "2 3 9")


def test_a_rescue_is_told():
    rules = Rules(rescue=2, turn_limit=3, names="Ann,Bo")
    assert first_turn(rules, "A 3 4 5", "2")[-2:] == [
        "Ann has the most, and gives 2 cards away.",
        "Bo takes them, and stays in the game.",
    ]
