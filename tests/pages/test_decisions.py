"""Compare's topic on decisions, and what it shows while the expert learns."""

import pytest
import streamlit as st

from engine import Rules, learnt
from pipelines import compare, decisions
from tests.pages.driver import Visit
from tests.pipelines.decisions.experts import teach, two_lines

HAND = "?v1=classic&v2=classic&v2.choose_from=5&games=300"


def test_the_topic_is_of_the_variant_that_has_decisions(visit, monkeypatch):
    found = decisions(teach(monkeypatch, Rules(choose_from=5), two_lines()), games=300)
    user = visit(HAND)
    assert "take real skill" in user.text
    assert "What the expert does" not in user.text
    user.choose("Decisions")
    assert user.answer == found.headline
    assert "In a war, it always plays its strongest card." in user.text
    assert "The one trick" in str(user.chart("main-chart"))


def test_the_topic_says_when_there_is_nothing_to_decide(visit):
    assert "nothing to decide" in visit("?v1=classic&games=300&show=decisions").answer


def test_random_play_stands_in_until_the_expert_has_learnt(visit, monkeypatch):
    monkeypatch.setattr(learnt, "known", {})
    monkeypatch.setattr(learnt, "learn", lambda rules: st.stop())
    user = visit(HAND)
    assert "Until the expert has learnt" in user.text
    assert " at random is " in user.answer
    monkeypatch.setattr(learnt, "learn", lambda rules: two_lines())
    user.run()
    assert "at random" not in user.text
    assert user.answer == compare("classic", "classic?choose_from=5", games=300).headline


@pytest.mark.parametrize("topic", ["length", "decisions"])
def test_the_run_that_draws_the_stand_in_ends_before_any_learning(visit, monkeypatch, topic):
    monkeypatch.setattr(learnt, "known", {})
    monkeypatch.setattr(learnt, "learn", lambda rules: pytest.fail("It learnt."))
    monkeypatch.setattr(Visit, "let_the_expert_learn", lambda user: None)
    user = visit(f"{HAND}&show={topic}")
    assert "Until the expert has learnt" in user.text
    assert user.has("about-to-learn")


def test_a_game_with_a_hand_offers_the_sweep_of_its_size(visit, monkeypatch):
    teach(monkeypatch, Rules(choose_from=5), two_lines())
    monkeypatch.setattr("dashboard.pages.sweep.stoppable", lambda *_: None)
    user = visit(f"{HAND}&show=decisions")
    user.press("How large a hand?")
    asked = {"variant": "2", "across": "choose_from", "down": "none", "measure": "experts_edge"}
    assert user.path == "sweep"
    assert asked.items() <= user.link.items()
