import pytest

from pipelines.features.combos import claims


@pytest.fixture(autouse=True)
def _few_games_for_the_claims(monkeypatch):
    monkeypatch.setattr(claims, "CLAIM_GAMES", 200)
    monkeypatch.setattr(claims, "HABIT_GAMES", 100)


def test_a_chain_is_hunted_and_watched(visit, warlab):
    user = visit("combos?v1=20xx&chain=SB&games=300")
    assert user.answer == warlab("combo", "20xx", "SB", "--games", 300, "--json").json["verdict"]
    assert "Games often last over an hour." in user.text
    user.press("Watch one")
    assert user.path == "replay"
    assert "Small War › Big War" in user.text


def test_a_chain_is_hunted_and_watched_with_held_cards(visit, lessons):
    user = visit("combos?v1=classic&v1.choose_from=6&games=200&chain=BB")
    user.press("Watch one")
    assert "Double Big War" in user.text or "Triple Big War" in user.text
    assert "Kept in hand" in user.text
    assert len(lessons) == 1
