"""Any variant's rule card, and what the page does with a game that the browser sends."""

import pytest

from engine.rules.presets import NAMED_GAMES
from tests.pages.driver import parse, text_of

RACE = "card?v1=classic&v1.wars_to_win=3&v1.names=Mia,<i>Dad</i>&v1.name=Ours"


def finish(user, seconds):
    """Gives the receipt."""
    card = user.chart("scorecard")
    game = {"began": "2030-01-02 19:00:05", "seconds": seconds, "winner": 2, "ticks": {}}
    sent = {"id": 7, "rules": card["rules"], "name": card["name"], "isTakenBack": False}
    user.trigger("scorecard", "game", sent | {"game": game})
    return user.chart("scorecard")["receipt"]


def test_a_game_is_logged_and_opens_in_playtests(visit):
    user = visit(RACE)
    assert "Mia of 3 − <i>Dad</i> of 3" in text_of(parse(user.chart("scorecard")["html"]))
    said = "Logged: <i>Dad</i> won in 4 min 10 s. “Games of Ours” now has 1 game."
    assert finish(user, 250) == finish(user, 250) == {"id": 7, "said": said}
    user.trigger("scorecard", "open", True)
    assert user.path == "playtests"
    assert user.answer.startswith("Your game of Ours fits a pace")
    user.go_to("card")
    finish(user, 300)
    user.go_to("playtests")
    assert user.answer.startswith("Your 2 games of Ours")


def test_a_refusal_is_answered_too(visit):
    user = visit(RACE)
    assert finish(user, 50_000) == {"id": 7}
    assert "wasn't logged" in user.errors
    user.trigger("scorecard", "open", True)
    assert "no longer saved" in user.errors


@pytest.mark.parametrize("game", ["mad", *list(NAMED_GAMES)[::4]])
def test_any_game_has_a_card(visit, game):
    assert "The deal." in visit(f"card?v1={game}").texts("wl-rule-card")[0]
