import pytest

from engine import Rules, Variant, learnt, play
from pipelines.features.replay.replay import Replay


@pytest.mark.slow
def test_a_game_of_20000_turns_can_be_stepped_through(visit):
    rules = Rules(decks=4, war_down=0, pickup="seat_order", turn_limit=20_000)
    number = next(game for game in range(50) if play(rules, 1, game).turns == 20_000)
    link = "v1=classic&v1.decks=4&v1.war_down=0&v1.pickup=seat_order&v1.turn_limit=20000"
    user = visit(f"replay?{link}&game={number}&turn=19999")
    user.press("Next")
    assert "Turn 20,000" in user.text
    user.click_point("held", 0, 300)
    assert "Turn 20,000" not in user.text


def test_the_buttons_go_to_the_next_war_and_the_turning_point(visit):
    replay, user = Replay.of(Rules(), 1, 2), visit("replay?game=2")
    assert replay.turning_point
    assert user.control("Back").disabled
    user.press("Next war")
    assert f"Turn {next(t.number for t in replay.turns if t.chain)}: Big War" in user.text
    user.press("Turning point")
    assert f"Turn {replay.turning_point:,}" in user.text


def test_a_button_goes_to_where_an_invented_rule_next_fires(visit):
    rule = '[{"name":"Tithe","when":"turn_ends","every":9,"then":"discard"}]'
    user = visit(f"replay?v1=classic&v1.effects={rule}")
    user.press("Next special rule")
    assert "Turn 9" in user.text
    assert "Next special rule" not in visit("replay?v1=classic").labels()


def test_the_cards_kept_in_each_hand_are_shown_in_order(visit):
    user = visit("replay?v1=classic&v1.choose_from=4&v1.choosing=weakest&deal=K 2 9 3%0AA 5&turn=1")
    kept = [each for each in user.html().iter("div") if "wl-kept" in each.get("class", "")]
    labels = [[card.get("aria-label") for card in hand.findall("span")] for hand in kept]
    assert labels == [["3", "9", "king"], ["ace"]]


def test_a_replay_recalls_the_expert_of_a_stored_run(visit, store, lessons):
    store.run(Variant.preset("classic", choose_from=7), 5)
    learnt.known.clear()
    assert (
        "Player 1 and Player 2 draw up" in visit("replay?v1=classic&v1.choose_from=7&turn=1").text
    )
    assert len(lessons) == 1
