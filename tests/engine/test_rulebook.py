import re

import pytest
from hypothesis import given

from engine import Rules
from engine.rulebook import readings, rulebook
from engine.rules.parameters import Parameter
from engine.rules.settings import SETTINGS
from tests.engine.strategies import any_rules, examples

# They decide how Warlab plays, and are no rules of the table.
NOT_RULES = {"give_up_after", "styles", "choosing"}
SCORE = {"when": "won", "then": "points"}
TABLES = [
    Rules.preset("mad", players=4, countries="usa,ussr,britain,france"),
    Rules.preset("mad", players=3, countries="germany,japan,italy"),
    Rules.preset("mad", countries="peru,none", new_countries="peru"),
    Rules.preset("classic"),
    Rules.preset("classic", maths="sum", wars_to_win=5),
    Rules.preset("classic", goal="points", effects=[SCORE]),
    Rules.preset("classic", choose_from=3),
]


def words(rules):
    return " ".join(sentence for section in rulebook(rules) for sentence in section.sentences)


def variations(key):
    tables = {"extra_cards": [{"usa": 3}, {"usa": 4}], "extra_nukes": [{"usa": 1}, {"usa": 2}]}
    tables["new_countries"] = [{"peru": {"wilds": 1}}, {"peru": {"strikes": 1}}]
    tables["countries"] = ["usa,japan,italy", "usa,japan,france"]
    tables |= {"names": ["Ada,Bo", "Bo,Ada"], "upsets": ["2>A", "3>A", "2>A,3>K"]}
    parts = {"card": "7", "against": "7", "staked": "7", "in_war": True, "standing": "ahead"}
    parts |= {"margin": 1, "every": 2, "only": 2, "amount": 2, "uses": 2, "optional": True}
    tables["effects"] = [[SCORE], *([SCORE | {part: value}] for part, value in parts.items())]
    for table in TABLES:
        found = []
        for value in tables.get(key) or Parameter(key).every_value() or [1, 2, 3]:
            try:
                found.append(table.change(**{key: value}))
            except ValueError:
                continue
        yield found


@pytest.mark.parametrize("key", sorted(SETTINGS.keys() - NOT_RULES))
def test_every_value_of_every_setting_reads_differently(key):
    assert any(1 < len(found) == len(set(map(words, found))) for found in variations(key))


@pytest.mark.parametrize(
    ("rules", "sentence"),
    [
        (Rules(lowest="5"), "Take out the 2s, 3s and 4s. That makes 40 cards"),
        (
            Rules(ace="low", highest="10"),
            "jacks, queens and kings. That makes 40 cards: ace is lowest",
        ),
        (
            Rules(players=3),
            "deal 17 cards to each player, face down. Put away the 1 card left over.",
        ),
        (Rules(head_start=10), "31 to Player 1 and 21 to Player 2"),
        (Rules(jokers=1, head_start_best=3), "give Player 1 one joker and two aces"),
        (Rules(head_start_best=2), "24 more to Player 1 and 26 to Player 2"),
        (Rules(won_cards="aside"), "counting those won and any not yet played. A tie for most is"),
        (Rules(wars_to_win=5), "scores one point, even if it took further wars in that turn"),
        (Rules.preset("20xx", turn_limit=9), "most cards wins, counting both piles. A tie"),
        (Rules.preset("20xx"), "lays 2 cards face down"),
        (Rules(choose_from=5), "draws from the top of their pile until they hold 5 cards"),
        (Rules(choose_from=5), "lays 3 cards face up, then chooses one more"),
        (Rules(choose_from=5), "take the lowest in your hand instead"),
        (Rules(choose_from=5, lowest_wins=True), "take the highest in your hand instead"),
        (Rules(choose_from=5, showing="in_turn"), "Player 1 plays first, until someone has won"),
        (Rules(choose_from=5, refill="when_empty"), "anyone whose hand is empty draws"),
        (Rules.preset("mad", countries="none,germany"), "21 to Player 1 and 31 to Player 2"),
    ],
)
def test_the_words_are_right(rules, sentence):
    assert sentence in words(rules)


@pytest.mark.parametrize("preset", ["classic", "20xx", "mad"])
def test_a_hand_is_only_ever_the_cards_that_are_held(preset):
    rules = Rules.preset(preset)
    assert not re.search(r"\bhands?\b", words(rules) + " ".join(r.text for r in readings(rules)))


def test_readings_are_those_that_the_rules_depend_on():
    def topics(rules):
        return {reading.topic for reading in readings(rules)}

    assert topics(Rules()) == {"Picking up", "Both short"}
    with_two = topics(Rules.preset("mad", countries="ussr,britain"))
    assert with_two - topics(Rules.preset("mad")) == {"Dresden"}


@examples(100)
@given(any_rules)
def test_any_rules_read_as_whole_sentences_without_raw_names(rules):
    for section in rulebook(rules):
        for sentence in section.sentences:
            assert sentence[0].isupper() or sentence.startswith(tuple(rules.new_countries))
            assert sentence.endswith(".")
            assert not set("_{}") & set(sentence)
