"""House rules and their cards, for games with invented rules, other goals and new sums."""

import pytest
from hypothesis import given

from engine import InputError, Rules, Variant, play
from pipelines import tune
from pipelines.features.tune.card import rule_card
from pipelines.features.tune.card_pictures import scenes, tracks
from pipelines.features.tune.house_rules import HouseRules
from pipelines.features.tune.question import Question
from pipelines.features.tune.starting import RED_IS_NEGATIVE
from tests.engine.strategies import examples, invented_rules
from tests.pipelines.tune.card_reader import sections_of

SEVENS = {"name": "Pickpocket", "when": "won", "card": "7", "then": "take", "amount": 2}
TRUMPS = {"when": "shown", "card": "hearts", "then": "wins"}
SCORE = {"when": "won", "then": "points"}
DIGITS = {"maths": "digits", "ace": "low", "highest": "9"}


@pytest.mark.parametrize(
    "settings",
    [
        {"lowest_wins": True, "small_wars": True},
        {"war_size": "growing", "war_down": 1},
        {"effects": [TRUMPS]},
        {"effects": [RED_IS_NEGATIVE], "lowest_wins": True},
        DIGITS,
        DIGITS | {"cards_up": 3, "lowest_wins": True},
        {"maths": "product", "cards_up": 3, "effects": [RED_IS_NEGATIVE]},
        {"maths": "difference", "effects": [RED_IS_NEGATIVE]},
    ],
    ids=str,
)
def test_the_pictured_turn_and_war_are_won_as_drawn(settings):
    rules = Rules(turn_limit=1, **settings)
    found = scenes(rules)
    assert len(found) == 2 + rules.small_wars
    for scene in found:
        hands = [[card.label for card in stack.cards] for stack in scene.stacks]
        game = play(rules, hands=hands)
        assert "takes all" in scene.stacks[game.winner - 1].remark
        assert max(game.cards) == sum(map(len, hands))


@examples(60)
@given(invented_rules(mad=False))
def test_no_invented_rule_for_comparing_fires_in_a_pictured_turn(rules):
    for scene in scenes(rules)[:1] if rules.maths == "off" else ():
        hands = [[card.label for card in stack.cards] for stack in scene.stacks]
        if scene.title.startswith("A turn") and rules.players == 2:
            fired = play(rules.change(turn_limit=1), hands=hands).fired
            assert not any(
                n for n, e in zip(fired, rules.effects, strict=True) if e.when == "shown"
            )


def test_a_worked_example_has_a_negative_card():
    turn = scenes(Rules(maths="sum", ace="low", cards_up=3, effects=[RED_IS_NEGATIVE]))[0]
    assert [([card.label for card in stack.cards], stack.remark) for stack in turn.stacks] == [
        (["9H", "8S", "6S"], "8 + 6 + (−9) = 5: takes all"),
        (["9D", "8C", "7H"], "8 + (−7) + (−9) = −8"),
    ]


def test_a_tie_that_starts_no_war_is_pictured_so():
    _, tie = scenes(Rules(ties="discard"))
    assert tie.title == "A tie: there is no war"
    assert {stack.remark for stack in tie.stacks} == {"out of the game"}


def test_a_rule_with_few_uses_has_boxes_for_those_who_may_use_it():
    (track,) = tracks(Rules(effects=[SEVENS | {"uses": 3, "only": 2}, SEVENS])).values()
    assert (track.rows, track.boxes) == (["Player 2"], 3)
    assert "Pickpocket" in track.title


def test_no_deck_is_tried_that_lacks_a_rules_card_or_the_cards_to_win():
    known = Variant.preset("classic", effects=[SEVENS], cards_to_win=35)
    space = HouseRules(Question(5, known))
    assert {rules.lowest for rules in space.shapes()} == {"2", "5"}
    assert {rules.effects for rules in space.shapes()} == {known.rules.effects}


@pytest.mark.parametrize(
    "settings",
    [{"goal": "points", "effects": [SCORE]}, {"goal": "no_cards"}, {"ties": "keep"}],
    ids=str,
)
def test_no_race_is_added_where_there_can_be_none(settings):
    space = HouseRules(Question(5, Variant.preset("classic", **settings), 3, flexible=True))
    assert space.lasting_shapes()
    assert not any(rules.wars_to_win for rules in space.shapes() + space.lasting_shapes())


@pytest.mark.parametrize(
    ("settings", "leads"),
    [
        ({"goal": "points", "effects": [SCORE]}, "most points"),
        ({"goal": "no_cards"}, "fewest cards"),
        ({"lowest_wins": True, "goal": "no_cards"}, "fewest cards"),
    ],
    ids=str,
)
def test_a_child_is_favoured_whatever_the_goal(settings, leads):
    narrow = {"lowest": "6", "war_down": 1, "small_wars": False, "won_cards": "under"}
    found = tune(minutes=2, favour=0.65, settings=settings | narrow, progress=False)
    assert found.option.run.wins(1).value == pytest.approx(0.65, abs=0.05)
    assert f"{leads} after" in found.headline.lower()
    assert "head start" not in found.headline


@pytest.mark.parametrize(
    ("sums", "says"),
    [
        ({"maths": "digits", "cards_up": 3}, "turns up three cards, and puts them in any order"),
        ({"maths": "sum", "negatives": True}, "each card that is red has its worth multiplied"),
    ],
    ids=str,
)
def test_a_class_gets_station_cards_for_the_new_sums(sums, says):
    found = tune(minutes=3, children=4, progress=False, **sums)
    (station,) = found.plan.stations
    assert says in " ".join(sections_of(rule_card(station.option)).values())
    run = station.option.run
    assert station.sums_each.value == pytest.approx(run.turns.average + run.wars.average, rel=0.03)


@pytest.mark.parametrize(
    ("sums", "says"),
    [
        ({"cards_up": 3}, "are for sums"),
        ({"maths": "fraction", "cards_up": 3}, "for two cards in an answer"),
        ({"maths": "digits", "negatives": True}, "can't be negative in “Place value”"),
    ],
    ids=str,
)
def test_sums_that_cant_be_played_are_refused(sums, says):
    with pytest.raises(InputError, match=says):
        tune(minutes=3, children=4, progress=False, **sums)
