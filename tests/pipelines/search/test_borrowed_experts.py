"""Searches keep a user's held cards, and have an expert learn only a few of the rules they try."""

import pytest

from engine import Rules, Variant, learnt, progress, threads
from engine.learnt import lesson_of
from pipelines import compare, explain, query, simulate, sweep, tactics, tune
from pipelines.experts import LEARNING, expert_of, or_learning
from pipelines.features.combos.hunt import hunt
from pipelines.features.editions.question import Goals, question_for
from pipelines.features.editions.settings import SettingsSearch
from pipelines.features.patch.duels import DuelSearch
from pipelines.features.sweep.influence import MOST_ROWS, play_single_changes, single_changes
from pipelines.features.tune.house_rules import HouseRules
from pipelines.features.tune.question import Question
from pipelines.search.levelling import Leveller
from pipelines.search.loadouts import Loadouts
from pipelines.stats.firings import culprits_in
from pipelines.stats.measures import MEASURES
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import CASUAL

HOLDING = Variant.preset("classic", choose_from=3, showing="in_turn")
TOLL = {"when": "won", "card": "7", "then": "take", "amount": 2, "optional": True, "only": "usa"}
OFFERING = Rules.preset("mad", styles="raider", effects=[TOLL])


def test_there_is_an_expert_only_if_some_table_would_need_one(lessons):
    assert expert_of(Rules()) is expert_of(HOLDING.rules.change(choosing="weakest")) is None
    assert expert_of(OFFERING) is not None
    assert lessons == [lesson_of(OFFERING)]


@pytest.mark.slow
def test_the_tuner_learns_the_start_and_what_it_offers(lessons):
    found = tune(HOLDING, minutes=1, progress=False)
    offered = [option.rules for option in found.options]
    assert {(rules.choose_from, rules.showing) for rules in offered} == {(3, "in_turn")}
    assert {lesson_of(HOLDING.rules), *map(lesson_of, offered)} <= set(lessons)
    assert len(lessons) <= 4


def test_a_lesson_keeps_the_hands(lessons):
    (option,) = tune(HOLDING, minutes=2, children=4, progress=False).plan.options
    assert option.rules.choose_from == 3
    assert len(lessons) <= 2


def test_no_search_adds_a_hand():
    plain, space = Variant.preset("classic"), HouseRules(Question(minutes=5))
    question = question_for(plain, [2], Goals(), (), effort="quick")
    tried = [*space.shapes(), *space.neighbours(space.start), *space.lasting_shapes()]
    tried += SettingsSearch(question, plain.rules).sample()
    assert {rules.choose_from for rules in tried} == {1}


def test_an_edition_screens_with_one_expert(lessons):
    question = question_for(HOLDING, [2], Goals(), (), effort="quick")
    search = SettingsSearch(question, HOLDING.rules)
    tried = [search.evaluation(rules, 200).rules for rules in search.neighbours(HOLDING.rules)]
    assert {rules.choose_from for rules in tried} == {3}
    assert lessons == [lesson_of(HOLDING.rules)]


def test_a_patch_screens_with_one_expert(lessons):
    loadouts, expert = Loadouts.of_each_country(OFFERING, frozenset()), expert_of(OFFERING)
    duels = DuelSearch(loadouts, 1, expert)
    duels.observe(dict.fromkeys(list(duels.survey())[:40], 2))
    Leveller(loadouts, 0.05, 1, expert).survey(2)
    assert len(lessons) == 1


def test_tactics_has_one_expert_for_every_way_of_picking_up(lessons):
    assert "One expert chooses for all" in str(tactics(HOLDING, games=4, progress=False).details())
    assert len(lessons) == 1


def test_only_a_rule_that_looks_guilty_is_tried_by_an_expert_of_its_own(lessons, store):
    effects = [{"when": "lost", "then": "keep"}, {"when": "won", "then": "points"}]
    variant = HOLDING.change(effects=effects, lowest="9", war_down=0, give_up_after=3000)
    (culprit,) = culprits_in(summarise(store.run(variant, 100), variant))
    assert (culprit.numbers, len(lessons)) == ((1,), 2)


@pytest.mark.slow
def test_only_the_single_changes_that_do_most_are_learnt(lessons, store):
    small, draws = HOLDING.change(lowest="9"), MEASURES["draws"]
    found = play_single_changes(small, store, 200, 1, CASUAL, draws)
    assert found.ranked(draws)[0][0] == "Too few cards for a war: The game is a draw"
    assert len(lessons) == 1 + MOST_ROWS < found.screened_out
    assert not any("choose from" in label for label, _ in single_changes(Variant.preset("classic")))


def test_a_query_of_the_measures_recalls_the_runs_expert(lessons, store):
    store.run(HOLDING, 20)
    learnt.known.clear()
    assert query("SELECT count(*) FROM measures WHERE measure = 'experts_edge'").item() == 1
    assert len(lessons) == 1


def test_each_point_of_a_sweep_has_its_own(lessons):
    sweep(HOLDING, {"choose_from": "1..3"}, games=10, progress=False)
    assert sorted(rules.choose_from for rules in lessons) == [2, 3]


@pytest.mark.parametrize("job", [lambda rules: hunt(rules, "B", games=9), lambda r: simulate(r, 9)])
def test_whoever_watches_a_job_is_told_that_the_expert_is_learning(job, lessons, monkeypatch):
    told, learn = set(), learnt.learn
    monkeypatch.setattr(learnt, "learn", lambda rules: progress.report(0.5) or learn(rules))
    with progress.watched(lambda share: told.add((share, or_learning("Playing")))):
        job(HOLDING.rules)
    assert any(share > 0 and doing == LEARNING for share, doing in told)
    assert (1, "Playing") in told


@pytest.mark.parametrize(
    "job",
    [
        lambda **asked: simulate(HOLDING, **asked),
        lambda **asked: compare(HOLDING, **asked),
        lambda **asked: explain("classic", HOLDING, **asked),
        lambda **asked: sweep(HOLDING, {"jokers": [2]}, **asked),
    ],
)
def test_the_expert_learns_on_as_many_threads_as_the_job_was_given(job, lessons, monkeypatch):
    given, learn, usual = set(), learnt.learn, threads.allowed()
    monkeypatch.setattr(learnt, "learn", lambda rules: given.add(threads.allowed()) or learn(rules))
    job(games=10, workers=usual + 1, progress=False)
    assert given == {usual + 1}
    assert threads.allowed() == usual
