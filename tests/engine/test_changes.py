from itertools import combinations

import pytest
from hypothesis import given

from engine import Variant
from engine.rules.changes import Changes
from engine.rules.effects import in_force
from engine.rules.idle import departures
from tests.engine import strategies

CLASSIC, MAD = Variant.preset("classic"), Variant.preset("mad")
THIEF = {"name": "Thief", "when": "won", "card": "7", "then": "take", "amount": 2}
TRUMPS = {"name": "Trumps", "when": "shown", "card": "2", "then": "wins"}
SCORE = {"name": "Score", "when": "won", "then": "points", "amount": 1}
CANADA = MAD.change(new_countries={"canada": {"wilds": 1}})


def every_subset(changes):
    return [frozenset(c) for n in range(changes + 1) for c in combinations(range(changes), n)]


def between(old, **settings):
    return Changes.between(old, old.change(**settings)).playable(every_subset)


@pytest.mark.parametrize(
    ("old", "settings", "found"),
    [
        (CLASSIC, {"names": "Ann,Bo"}, {}),
        (CLASSIC, {"jokers": 2}, {"jokers": "Jokers: 0 → 2"}),
        (CLASSIC, {"ace": "low"}, {"ace": "Aces: High → Low"}),
        (MAD, {"players": 4}, {"players": "Players: 2 → 4"}),
        (MAD, {"players": 4, "decks": 1}, {"players": "Players: 2 → 4"}),
        (
            MAD,
            {"extra_cards": "germany:4"},
            {"extra_cards.germany": "Germany: extra cards: 10 → 4"},
        ),
        (MAD, {"new_countries": "canada.wilds:1"}, {"new_countries.canada": "Canada added"}),
        (
            CANADA,
            {"new_countries": "canada.wilds:2"},
            {"new_countries.canada.wilds": "Canada: wild cards: 1 → 2"},
        ),
        (
            CLASSIC,
            {"goal": "points", "effects": [SCORE]},
            {
                "goal+effects.1": "Goal: Win the cards → Score points and Score added"
                " (can't be played apart)"
            },
        ),
    ],
)
def test_changes_are_named(old, settings, found):
    assert {each.setting: each.label for each in between(old, **settings).each} == found


@pytest.mark.parametrize(
    ("effects", "labels"),
    [
        ([THIEF | {"name": "Robber"}, TRUMPS, SCORE | {"enabled": False}], []),
        ([SCORE, THIEF, TRUMPS], ["Score added"]),
        ([TRUMPS], ["Thief removed"]),
        ([THIEF | {"enabled": False}, TRUMPS], ["Thief switched off"]),
        ([THIEF | {"then": "give"}, TRUMPS], ["Thief changed"]),
        ([TRUMPS, THIEF | {"amount": 3}], ["Thief changed", "Invented rules reordered"]),
    ],
)
def test_an_invented_rule_is_one_change(effects, labels):
    changes = between(CLASSIC.change(effects=[THIEF, TRUMPS]), effects=effects)
    assert [each.label for each in changes.each] == labels


def test_a_subset_has_its_own_changes_and_no_others():
    old = CLASSIC.change(effects=[THIEF, TRUMPS])
    changes = between(old, players=3, effects=[TRUMPS, SCORE, THIEF | {"amount": 3}])
    players, score, thief, order = range(4)

    def listed(*made):
        return [(each.name, each.amount) for each in changes.rules(made).effects]

    assert changes.rules({players}) == old.rules.change(players=3)
    assert listed(thief) == [("Thief", 3), ("Trumps", None)]
    assert listed(score) == [("Thief", 2), ("Trumps", None), ("Score", 1)]
    assert listed(order) == [("Trumps", None), ("Thief", 2)]


def test_only_what_depends_on_another_is_joined_to_it():
    changes = between(CLASSIC, jokers=2, rescue=2, turn_limit=50, goal="points", effects=[SCORE])
    assert [each.setting for each in changes.each] == [
        "jokers",
        "goal+effects.1",
        "turn_limit+rescue",
    ]


@strategies.examples(60)
@given(strategies.any_rules, strategies.any_rules)
def test_all_the_changes_make_the_new_rules_of_the_old(old, new):
    changes = Changes.between(Variant("", "classic", old), Variant("", "classic", new))
    # One more change, which isn't made, keeps the new rules from being handed back as they are.
    padded = Changes(changes.old, changes.new, (*changes.each, None), changes.matches)
    made = padded.rules(changes.every) if changes else old
    unlisted = {"effects": [each.change(name=None) for each in in_force(new.effects).values()]}
    assert departures(made) == departures(new.change(**unlisted)) or not changes
