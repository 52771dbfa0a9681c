"""Whether held cards and optional effects matter, with experts whose play is known."""

from functools import partial

import numpy as np
import pytest

from engine import Rules, Variant, learnt
from engine.batch import play_batch
from engine.learning import HABITS
from pipelines import compare, decisions, sweep
from pipelines.features.decisions.behaviour import in_words, tendencies_in
from pipelines.features.editions.edition import judged
from pipelines.features.editions.figures import measure
from pipelines.features.editions.question import Goals, question_for
from pipelines.render.charts.template import wrapped
from pipelines.render.document import Bullets, Text
from pipelines.stats.decisions import experts_edge, habits_at
from pipelines.stats.pace import CASUAL
from pipelines.stats.strategies import STALLED, Arena, Habit, Match, Strategy
from tests.pipelines.decisions import experts
from tests.pipelines.decisions.experts import answering, two_lines

HAND = Rules(choose_from=5)
IN_TURN = Rules(choose_from=3, showing="in_turn", turn_limit=60)
WON = {"when": "won", "amount": 2, "optional": True}
HELPFUL = WON | {"name": "Pickpocket", "card": "7", "then": "take"}
HARMFUL = WON | {"name": "Charity", "card": "9", "then": "give"}
USELESS = WON | {"name": "Glory", "then": "points"}
YES, NO = {"always": 1}, {"always": -1}


@pytest.fixture
def teach(monkeypatch):
    return partial(experts.teach, monkeypatch)


def behaviour(found):
    return next(block.items for block in found.details() if isinstance(block, Bullets))


@pytest.mark.parametrize(
    ("rules", "labels"),
    [
        (Rules(), []),
        (HAND, ["At random", "Strongest", "Weakest"]),
        (IN_TURN, ["At random", "Strongest", "Weakest", "Just enough"]),
        (Rules(effects=[HELPFUL]), ["At random", "Always use", "Never use"]),
        (Rules(effects=[HELPFUL | {"only": 3}]), []),
    ],
)
def test_habits_that_play_alike_appear_once(rules, labels):
    assert [habit.label for habit in habits_at([rules])] == labels


@pytest.mark.parametrize(
    ("rules", "expert", "kind", "words"),
    [
        (HAND, two_lines(), "skill", "come down to one trick"),
        (HAND, HABITS["strongest"], "beaten", "isn't the best player"),
        (Rules(effects=[USELESS]), answering(YES), "no_skill", "random"),
        (Rules(effects=[HELPFUL]), answering(YES), "obvious", "always using “Pickpocket”"),
        (Rules(effects=[HARMFUL]), answering(NO), "obvious", "never using “Charity”"),
        (
            Rules(effects=[HELPFUL, HARMFUL]),
            answering(YES, NO),
            "obvious",
            "always using “Pickpocket” and never using “Charity”",
        ),
    ],
)
def test_each_verdict(rules, expert, kind, words):
    edge = experts_edge([rules], 1, 1500, expert)
    assert (edge.kind, words in edge.verdict()) == (kind, True)


def test_a_few_games_give_no_verdict():
    assert experts_edge([Rules(effects=[HELPFUL])], 1, 20, answering(YES)).kind == "unclear"


def test_an_expert_that_stalls_has_not_won():
    outcomes = np.array([0] * 10 + [STALLED[0]] * 90)
    assert Match(2, outcomes == 0, outcomes, outcomes).share.value == pytest.approx(0.55)
    edge = experts_edge([HAND.change(give_up_after=25)], 1, 2000, two_lines())
    assert edge.kind == "unclear"
    assert "don't end" in edge.verdict()


def test_a_habit_for_wars_plays_as_the_expert_that_has_it():
    arena, rule = Arena([HAND], 1, 200, two_lines()), Strategy(habit=Habit("weakest", "strongest"))
    against_it, against_itself = (arena.match(Strategy(), each) for each in (rule, Strategy()))
    assert (against_it.won == against_itself.won).all()


def test_a_hand_of_five_is_one_trick(teach):
    found = decisions(teach(HAND, two_lines()), games=1500)
    assert found.verdict == "skill"
    assert found.headline.startswith("Decisions matter, but come down to one trick: playing")
    notes = compare(HAND, games=1500).details()
    assert any("come down to one trick" in each.text for each in notes if isinstance(each, Text))
    assert behaviour(found) == [
        "In a battle, it always plays its weakest card.",
        "In a war, it always plays its strongest card.",
    ]
    ladder = found.ladder()
    assert ladder.labels[:3] == ["The expert", "The one trick", "Weakest"]
    assert ladder.series[0].y[2].value == pytest.approx(1 - found.data()["expert_wins"]["value"])


@pytest.mark.parametrize(
    "more",
    [
        {"lowest_wins": True},
        {"players": 3, "jokers": 2},
        {"effects": [{"when": "won", "card": "hearts", "then": "reverse", "amount": 2}]},
        {"effects": [{"when": "lost", "card": "3", "then": "swap"}]},
    ],
)
def test_behaviour_follows_the_held_cards_under_any_rules(teach, more):
    rules = teach(HAND.change(turn_limit=40, **more), HABITS["strongest"])
    assert (
        behaviour(decisions(rules, games=100))[0]
        == "In a battle, it always plays its strongest card."
    )


def test_behaviour_tells_what_it_does_with_a_card_on_show(teach):
    said = behaviour(decisions(teach(IN_TURN, HABITS["just_enough"]), games=100))
    assert (
        "In a battle, when it can beat what is on show, it always plays just enough to win." in said
    )
    assert "In a battle, when it shows first, it always plays its weakest card." in said


def test_behaviour_finds_when_an_effect_is_used(teach):
    boost = {"name": "Boost", "when": "shown", "then": "add", "amount": 1, "optional": True}
    rules = teach(Rules(effects=[boost], turn_limit=40), answering({"always": -1, "in_war": 2}))
    assert in_words(tendencies_in(rules, 1, 100, but_for=())) == [
        "When there is a war, it always uses “Boost”, and otherwise never."
    ]


def test_an_effect_that_takes_no_skill_is_said_to_and_has_no_strategy(teach):
    expert = answering(YES, NO, {"always": -1, "in_war": 2})
    found = decisions(teach(Rules(effects=[HELPFUL, HARMFUL, USELESS]), expert), games=1000)
    assert found.answer()[1:] == [
        "Whether to use “Pickpocket” takes no skill: always using it does as well.",
        "Whether to use “Charity” takes no skill: never using it does as well.",
        "Whether to use “Glory” takes no skill: always or never using it does as well.",
    ]
    assert found.data()["behaviour"] == []


def test_each_habit_has_one_line_of_the_ladder():
    for habit in habits_at([IN_TURN.change(effects=[HELPFUL])]):
        assert wrapped(habit.label) == habit.label


def test_restricted_play_prices_each_effect_in_the_seats_that_have_it(teach):
    rules = teach(Rules(effects=[HELPFUL | {"only": 2}, HARMFUL]), answering(YES, NO))
    helpful, harmful = decisions(rules, games=1000).data()["choices"]
    winners = play_batch(rules, 1, range(1000)).columns["winner"]
    assert helpful["always"]["when_free"]["value"] == pytest.approx(np.mean(winners == 2), abs=0.01)
    for choice, same, dear in ((helpful, "always", "never"), (harmful, "never", "always")):
        assert (choice[same]["gain"]["value"], choice[same]["is_real"]) == (0, False)
        assert choice[dear]["gain"]["high"] < -0.1


def test_only_the_nuke_decisions_that_the_table_has_are_priced():
    found = decisions("mad?countries=japan,none", games=400)
    priced = {each["choice"]: each for each in found.data()["choices"]}
    assert "Negating" not in priced
    assert priced["A Kamikaze War"]["never"]["gain"]["high"] < 0
    assert set(found.table["measure"]) == {"against", "always", "never"}


def test_choosing_last_is_worth_much_to_one_who_plays_just_enough(teach):
    rules = teach(IN_TURN.change(won_cards="aside"), HABITS["just_enough"])
    assert decisions(rules, games=1000).data()["choosing_last"]["gain"]["low"] > 0.1
    assert decisions(teach(HAND, two_lines()), games=20).data()["choosing_last"] is None


def test_a_game_without_choices_says_so(warlab):
    assert "nothing to decide" in warlab("decisions", "classic").out
    assert decisions("classic").table.is_empty()


def test_every_surface_has_the_same_figure(teach, warlab):
    teach(HAND, two_lines())
    line, compared = "classic?choose_from=5", compare(HAND, games=300)
    share = warlab("decisions", line, "--games", 300, "--json").json["expert_wins"]["value"]
    assert compared.data()[0]["decisions"]["expert_wins"]["value"] == share
    verdict = decisions(HAND, games=300).headline.removeprefix("Decisions")
    for blocks in (compared.details(), compared.sections()):
        assert any(verdict in each.text for each in blocks if isinstance(each, Text))
    swept = sweep("classic", {"choose_from": [1, 5]}, measure="experts_edge", games=300)
    assert swept.table.filter(measure="experts_edge")["value"].to_list() == [None, share]


def test_an_edition_with_a_choice_is_held_to_the_goal_that_it_matters(teach):
    rules = teach(Rules(effects=[HELPFUL]), answering(YES))
    question = question_for(Variant.preset("classic", effects=[HELPFUL]), [2], Goals())
    said = dict(judged(measure(rules, 0.02, 1, CASUAL), rules, question))
    assert "countries" not in said
    assert said["decisions"][2].startswith("the expert wins only")


@pytest.mark.slow
def test_the_expert_that_learns_finds_skill_in_a_hand_of_five(monkeypatch):
    monkeypatch.setattr(learnt, "known", {})
    found = decisions(HAND)
    assert found.verdict == "skill"
    assert "weakest" in behaviour(found)[0]
