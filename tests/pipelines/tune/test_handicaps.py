"""Head starts for several chances at once."""

from dataclasses import replace

import numpy as np
import pytest

from engine import Rules, Variant, play
from engine.rules.cards import deck
from engine.rules.deals import deal_for
from pipelines import tune
from pipelines.features.tune.handicaps import Handicapper, Handicaps, drawn
from pipelines.features.tune.house_rules import HouseRules
from pipelines.features.tune.question import Question
from pipelines.features.tune.trial import shortfall, try_rules
from pipelines.stats.pace import PACES

CHILD = PACES["child"]
FAMILY = Question(20, Variant.preset("classic", war_down=2), 5, CHILD, favour=(0.3, 0.25))
RACE = {"small_wars": True, "won_cards": "reshuffle", "rescue": 3, "wars_to_win": 6}
REPLAYS = 2500
NOISE = 3 * (0.3 * 0.7 / REPLAYS) ** 0.5


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("own", [{}, {"underdog": True}], ids=["plain", "underdog"])
def test_five_players_with_two_chances_get_a_game_that_fills_their_time(store, own, seed):
    found = tune(
        minutes=20,
        pace="child",
        players=5,
        favour="30%,25%",
        missing="A,7,Q",
        settings={"war_down": 2, **own},
        seed=seed,
        progress=False,
    )
    rules = found.variant.rules
    games = [play(rules, 2024, game) for game in range(REPLAYS)]
    minutes = sorted(CHILD.minutes_of(rules, game) for game in games)
    assert found.fits
    assert found.variant.name == "20-minute War"
    assert (rules.war_down, rules.underdog) == (2, bool(own))
    assert minutes[REPLAYS // 2] > 8
    assert minutes[int(0.88 * REPLAYS)] <= 20
    for seat, wanted in enumerate((0.3, 0.25, 0.15, 0.15, 0.15), start=1):
        wins = sum(game.winner == seat for game in games) / REPLAYS
        assert wins == pytest.approx(wanted, abs=0.03 + NOISE)


@pytest.mark.parametrize("favour", [(0.3, 0.25), (0.35, 0.1), (None, None, 0.3)])
def test_a_few_trials_find_the_head_start(favour):
    space = HouseRules(replace(FAMILY, favour=favour))
    handicapper, race = Handicapper(space), space.changed(space.start, **RACE)
    trials = [try_rules(space, race[0], 3000)]
    for _ in range(2):
        trials += [try_rules(space, rules, 3000) for rules in handicapper.suggestions(race, trials)]
    nearest = min(trials, key=lambda trial: trial.unfairness).rules
    assert try_rules(space, nearest, 20_000).unfairness < 0.03


def test_a_near_miss_is_a_better_answer_than_a_game_of_a_minute():
    space = HouseRules(FAMILY)
    even = try_rules(space, space.changed(space.start, **RACE)[0], 1000)
    fitting = replace(even, unfairness=0)
    a_little_short = replace(fitting, routs=0.2, unused=0.5)
    near_miss = replace(fitting, unfairness=0.04)
    a_minute = replace(fitting, routs=0.96, unused=0.81)
    assert 0 == shortfall(fitting) < shortfall(a_little_short) < shortfall(near_miss)
    assert shortfall(near_miss) < shortfall(a_minute)


@pytest.mark.parametrize(
    ("key", "other", "theirs"),
    [("head_start", "head_start_best", (0, 4, 0)), ("head_start_best", "head_start", (0, 1, 0))],
)
def test_a_head_start_that_the_family_set_is_worked_round(key, other, theirs):
    known = Variant.preset("classic", players=3, **{key: theirs})
    space = HouseRules(Question(20, known, 3, favour=0.5, keep=frozenset({key})))
    found = Handicapper(space).suggestions([space.start], [try_rules(space, space.start, 200)])
    assert {getattr(rules, key) for rules in found} == {theirs}
    assert any(getattr(rules, other) for rules in found)


def test_the_model_sees_the_hands_that_are_dealt():
    rules = Rules(players=3, missing="A", jokers=1, head_start=(5, 2, 0), head_start_best=(2, 3, 0))
    handicap, deal = Handicaps.of([rules]), deal_for(rules)
    assert tuple(handicap.hand_sizes(len(deck(rules)))[0]) == deal.hand_sizes
    for place, (card, copies) in enumerate([("JK", 1), ("A", 3), ("K", 4)], start=2):
        expected = [
            (own.count(card) + cards * deal.stock.count(card) / len(deal.stock)) / copies
            for own, cards in zip(deal.promised, deal.from_stock, strict=True)
        ]
        assert handicap.features(deck(rules))[0, :, place] == pytest.approx(expected)


def test_children_with_the_same_chance_get_the_same_extra_cards():
    extra = drawn((0.3, 0.1, 0.2, 0.2, 0.2)).extra
    assert np.all(extra[:, 2:] == extra[:, 2:3])
    assert not extra[:, 1].any()


def test_a_deck_too_small_for_any_head_start_still_gets_an_answer(store):
    found = tune(minutes=2, players=8, favour=0.3, settings={"lowest": "Q"}, progress=False)
    assert len(deck(found.variant.rules)) == 12
    assert not found.fits
