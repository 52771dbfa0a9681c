"""Where wars are as long as the tied card, the cards staked count only in other wars."""

import pytest

from engine import Rules, play
from engine.rules.idle import idle_changes, is_moot


@pytest.mark.parametrize(
    ("rules", "is_idle"),
    [
        (Rules(war_size="rank_down", small_wars=True, jokers=2), True),
        (Rules(war_size="rank_in_all", players=3), True),
        (Rules(war_size="rank_down", war_cards="Q"), False),
        (Rules(), False),
    ],
)
def test_the_stakes_are_called_idle_just_when_they_change_no_game(rules, is_idle):
    fewer = rules.change(war_down=1)
    same = all(play(rules, 1, game).turns == play(fewer, 1, game).turns for game in range(30))
    assert same == is_idle == is_moot(rules, "war_down")
    assert bool(idle_changes(fewer, {"war_down": 1})) == is_idle
