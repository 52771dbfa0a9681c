"""Invented rules on Compare, Replay, My table, Combos and Playtests."""

import json
from urllib.parse import quote

import pytest

TRUMPS = {"name": "<b>Trumps", "when": "shown", "card": "hearts", "then": "wins"}
A_POINT = {"when": "won", "then": "points"}
NEVER = {"name": "Never", "when": "won", "every": 99, "then": "take"}
EFFECTS = quote(json.dumps([TRUMPS, A_POINT, NEVER]))
OURS = f"v1=classic&v1.goal=points&v1.won_cards=aside&v1.effects={EFFECTS}&games=300"


@pytest.mark.parametrize(
    ("topic", "note"), [("comebacks", "2 points behind"), ("fun", "The winner's standing")]
)
def test_compare_shows_firings_and_follows_the_goal(visit, topic, note):
    user = visit(f"?{OURS}&show={topic}")
    assert user.row("<b>Trumps")
    assert "rule 3 (“Never”) never fired in 300 games" in user.text
    assert note in user.text
    assert not any("Count a comeback" in label for label in user.labels())


def test_my_table_takes_suits_and_points_and_replay_shows_them(visit):
    user = visit(f"table?{OURS}")
    assert [user.control(f"Player {n}'s aces of hearts").value for n in (1, 2)] == [1, 0]
    user.enter("Player 1's points", -30)
    assert "Player 2 wins 100%" in user.answer
    user.choose("Which cards")
    assert not user.errors
    user.enter("with suits", "2 KS\nAS 3C")
    assert "with no suit" in user.text
    user.enter("with suits", "2H KS\nAS 3C")
    assert "Player 2 wins after 2 more turns, with 0 points to −28" in user.answer
    user.press("Watch it played")
    user.reload()
    user.press("Next")
    assert "“<b>Trumps” fires for Player 1" in user.text
    assert "−29 points" in user.text
    assert "♥" in user.text
    assert list(user.traces("held")[0]["y"]) == [-30, -29, -28]


@pytest.mark.slow
@pytest.mark.parametrize(("page", "said"), [("combos", "points behind"), ("playtests", "a pace")])
def test_other_pages_play_them(visit, page, said):
    user = visit(f"{page}?{OURS}&log=2+min%0A3+min")
    assert said in user.text
    assert not user.errors
