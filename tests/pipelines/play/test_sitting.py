from dataclasses import replace

import pytest

from engine import InputError, play
from engine.limits import MOST_ANSWERS
from engine.orders import OFFER, PICK, Decision
from pipelines.features.play.sitting import ROUTINE, Sitting
from pipelines.features.play.view import View, prompt
from tests.pipelines.play.people import STYLES, at_random, by_rank, play_out, rules_of

SECOND_CARD = {"name": "Help", "when": "shown", "card": "3", "then": "draw", "optional": True}
HAND = rules_of(choose_from=3, choosing="weakest")
MAD = rules_of("mad", styles="raider")


@pytest.mark.parametrize(("habit", "choose"), [("weakest", min), ("strongest", max)])
@pytest.mark.parametrize(
    ("settings", "people"),
    [
        ({}, (2,)),
        ({"showing": "in_turn", "refill": "when_empty", "effects": [SECOND_CARD]}, (1, 2)),
        ({"players": 8, "won_cards": "reshuffle"}, (3, 8)),
    ],
)
def test_people_who_answer_as_a_habit_get_its_game(habit, choose, settings, people):
    rules = rules_of(choose_from=4, choosing=habit, turn_limit=120, **settings)
    # What their seats would do without them mustn't count.
    others = ["random" if seat in people else habit for seat in range(1, rules.players + 1)]
    for game in range(2):
        sitting = play_out(rules.change(choosing=others), by_rank(choose), game, people)
        assert sitting.ending == play(rules, 1, game)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("rival", ["hawk", "expert"])
def test_people_who_answer_as_a_style_get_its_game(style, rival):
    rules = rules_of("mad", countries=("ussr", "japan"), styles=(style, rival))
    for game in range(3):
        sitting = play_out(rules.change(styles=rival), STYLES[style], game)
        assert sitting.ending == play(rules, 1, game)


def test_a_game_without_choices_is_the_one_that_was_counted():
    start = Sitting(rules_of(), 1, 5, (1,))
    assert not start.ending
    assert start.next_war().turns[start.next_war().turn].chain
    assert start.run_on().ending == play(rules_of(), 1, 5)


def test_reusing_the_turns_of_another_sitting_changes_nothing():
    whole = play_out(HAND.change(turn_limit=60), at_random(1))
    branch = whole.back_to(20)
    other = next(each for each in branch.question.options if each != whole.answers[20])
    for sitting in (whole, branch, replace(branch.answering(other), known=()).after(whole)):
        assert sitting.known
        assert sitting.turns == replace(sitting, known=()).turns


def test_a_pick_with_one_option_is_not_a_question():
    sitting = play_out(HAND.change(refill="when_empty", turn_limit=30), by_rank(max))
    assert all(len(each.options) > 1 for each in sitting.questions)
    assert 0 < len(sitting.questions) < 30


def test_answers_are_taken_up_to_the_first_that_does_not_fit():
    whole = play_out(HAND.change(turn_limit=20), at_random(2))
    spoilt = whole.at(99, (*whole.answers[:7], 63, *whole.answers[8:]))
    assert spoilt.taken == 7
    assert spoilt.question == whole.questions[7]
    assert whole.at(99, (*whole.answers, 0)).taken == len(whole.answers)


def test_running_on_passes_lost_battles_and_nothing_else():
    start = Sitting(MAD, 1, 2, (1,))
    stop = start.run_on()
    assert set(stop.answers) == {0}
    assert all(each.kind in ROUTINE for each in stop.questions[:-1])
    assert stop.question.kind == Decision.LAUNCH_AT_WAR
    assert next(View(stop, 0).story(with_the_cards=False)) == "1 turn went by: Player 2 won 1. Now:"


def test_passing_a_lost_battle_turns_up_the_next_cards():
    start = Sitting(MAD, 1, 2, (1,))
    asked = start.at(start.unanswered.turn)
    assert asked.answering(0).turn == asked.turn + 1
    assert asked.answering(1).turn == asked.turn


@pytest.mark.parametrize("rules", [HAND, MAD, rules_of()])
def test_undoing_leads_back_to_the_start(rules):
    sitting = play_out(rules.change(turn_limit=12), at_random(3))
    for _ in range(40):
        sitting = sitting.undone()
    assert not sitting.answers
    assert sitting.turn == Sitting(rules, 1, 0, (1,)).turn


def test_a_game_that_is_full_says_so():
    with pytest.raises(InputError, match="4,000 decisions"):
        Sitting(MAD, 1, 0, (1,), (0,) * MOST_ANSWERS).answering(0)


def test_every_kind_of_question_is_put_in_words():
    countries, seen = ("ussr", "japan", "france"), set()
    rules = rules_of("mad", players=3, countries=countries, styles="dove", turn_limit=25)
    rules = rules.change(choose_from=2, choosing="weakest", effects=[SECOND_CARD])
    for game in range(12):
        whole = play_out(rules, at_random(game), game, (1, 2, 3))
        for place, asked in enumerate(whole.questions):
            if asked.kind not in seen:
                view = View(whole.back_to(place))
                assert prompt(rules, asked)[-1] in ".?"
                assert len({each.label for each in view.options}) == len(asked.options)
                assert all(view.story(with_the_cards=True))
                seen.add(asked.kind)
    assert seen == {*Decision, PICK, OFFER}
