"""The expert that learns to pick held cards and to answer optional effects."""

import random
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from engine import (
    EXPERT_VERSION,
    Rules,
    Variant,
    learning,
    learnt,
    play,
    practice,
    progress,
    threads,
)
from engine.batch import play_batch
from engine.kernel.policy.habits import as_policies
from engine.learning import HABITS
from engine.limits import REPERTOIRE

HAND = Rules(choose_from=5)
IN_TURN = HAND.change(showing="in_turn")


def wins_against(habit, rules, games=3000, choosing="expert"):
    """Its share of all the games, its wins, and the games that someone won. Seats rotate."""
    wins = decided = 0
    for seat in range(rules.players):
        seated = [choosing if each == seat else habit for each in range(rules.players)]
        numbers = range(seat * games // rules.players, (seat + 1) * games // rules.players)
        winners = play_batch(rules.change(choosing=seated), 5, numbers).columns["winner"]
        wins, decided = wins + np.sum(winners == seat + 1), decided + np.count_nonzero(winners)
    return wins / games, wins, decided


def is_no_worse_than(habit, rules):
    _, wins, decided = wins_against(habit, rules)
    even = 1 / rules.players
    return wins >= decided * even - 3 * np.sqrt(decided * even * (1 - even))


def share_accepted(rules, effect):
    batch = play_batch(rules, 5, range(100), record=True)
    yes, no = (np.sum(batch.recorded(kind)[3] == effect) for kind in ("fire", "decline"))
    return yes / (yes + no)


@pytest.fixture
def hasty(monkeypatch):
    """Learning that is over at once, and is forgotten."""
    monkeypatch.setattr(learning, "WORK", 10**8)
    monkeypatch.setattr(learnt, "known", {})


@pytest.mark.parametrize("habit", HABITS)
def test_with_a_hand_of_five_it_beats_every_habit(habit):
    assert wins_against(habit, HAND)[0] >= 0.85


def test_it_takes_an_effect_that_helps_and_declines_one_that_harms():
    helps = {"when": "won", "card": "7", "then": "take", "optional": True}
    rules = Rules(effects=[helps, helps | {"card": "9", "then": "discard"}])
    assert share_accepted(rules, 0) > 0.95
    assert share_accepted(rules, 1) < 0.05


@pytest.mark.slow
def test_it_saves_a_limited_effect_for_when_it_counts():
    boost = {"when": "shown", "then": "add", "amount": 3, "uses": 3, "optional": True}
    assert wins_against("strongest", Rules(effects=[boost]))[0] > 0.7


@pytest.mark.slow
def test_it_makes_use_of_the_card_that_it_sees():
    """Against itself, playing as it does when it has nothing to see."""
    rules = IN_TURN.change(won_cards="aside")
    seeing = learnt.expert_for(rules)[0]
    cards = as_policies(blind := seeing.copy())["cards"]
    cards[:, :, 1] = cards[:, :, 0]
    with ThreadPoolExecutor(1) as threads:
        scores = practice.Practice(rules, threads).scores(seeing, blind, range(2000))
    assert scores.mean() / (2 * practice.EVEN) > 0.6


@pytest.mark.slow
def test_where_habits_beat_each_other_in_a_ring_none_beats_it():
    rules = Rules(choose_from=2, underdog=True, cards_to_win=40)
    for habit, victim in [("random", "strongest"), ("strongest", "weakest"), ("weakest", "random")]:
        assert wins_against(victim, rules, choosing=habit)[0] > 0.7
        assert is_no_worse_than(habit, rules)


def random_rules(seed):
    luck = random.Random(seed)
    others = {"players": 3, "lowest": "7", "won_cards": "aside", "turn_limit": 20, "jokers": 2}
    others |= {"wars_to_win": 3, "lowest_wins": True, "small_wars": True, "refill": "when_empty"}
    effect = {"when": "shown", "card": luck.choice(["7", "hearts", "picture"])}
    effect |= {"then": luck.choice(["add", "wins", "loses", "take", "discard", "draw"])}
    return Rules(
        choose_from=luck.choice([2, 3, 5, 8]),
        showing=luck.choice(["together", "in_turn"]),
        effects=[effect | {"optional": luck.random() < 0.5}],
        give_up_after=2000,
        **dict(luck.sample(sorted(others.items()), 3)),
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_under_random_rules_no_habit_beats_it(seed):
    assert [habit for habit in HABITS if not is_no_worse_than(habit, random_rules(seed))] == []


def decisions_before(comparison, rules, hands):
    """Seat 2's, before that comparison, which counts from 0."""
    events = play(rules, hands=hands, record=True).events
    stop = [place for place, event in enumerate(events) if event.kind == "compare"][comparison]
    kinds = ("choose", "fire", "decline")
    return tuple(event for event in events[:stop] if event.seat == 2 and event.kind in kinds)


@pytest.mark.parametrize("showing", ["together", "in_turn"])
def test_no_policy_goes_by_a_card_that_is_out_of_sight(showing, monkeypatch):
    """In an opening and its war. The rival shows only a 2 and a 3, and the stakes are hidden."""
    effects = [
        {"when": "shown", "staked": "K", "in_war": True, "then": "add", "amount": 9},
        {"when": "shown", "in_war": False, "then": "war"},
        {"when": "war", "then": "points", "optional": True},
    ]
    rules = Rules(choose_from=4, showing=showing, choosing="weakest,expert", effects=effects)
    luck, high = np.random.default_rng(1), ["4", "7", "10", "J", "K", "A"]
    for _ in range(20):
        weights = luck.integers(-99, 99, (REPERTOIRE, learning.WEIGHTS), np.int16)
        monkeypatch.setitem(learnt.known, learnt.lesson_of(rules), weights)
        deals = [
            [["2", "3", *luck.choice(high, 9)], ["2", "5", "9", "Q", *luck.choice(high, 7)]]
            for _ in range(10)
        ]
        (decisions,) = {decisions_before(1, rules, hands) for hands in deals}
        assert [event.kind for event in decisions].count("choose") == 2


def test_cards_that_are_shown_together_are_chosen_blind(monkeypatch):
    rules, luck = HAND.change(choosing="weakest,expert", give_up_after=1), np.random.default_rng(2)
    for _ in range(20):
        weights = luck.integers(-99, 99, (REPERTOIRE, learning.WEIGHTS), np.int16)
        monkeypatch.setitem(learnt.known, learnt.lesson_of(rules), weights)
        deals = [[[card] * 5, "3 6 9 Q A"] for card in ("2", "9", "K")]
        assert len({decisions_before(0, rules, hands) for hands in deals}) == 1


def test_it_learns_the_same_on_any_number_of_threads(hasty):
    learnt_on = []
    for workers in (1, 5):
        with threads.limited_to(workers):
            learnt_on.append(learning.learn(IN_TURN))
    assert learnt_on[0].any()
    assert np.array_equal(*learnt_on)


def test_one_lesson_serves_every_table_of_a_game():
    power = {"when": "won", "then": "take", "optional": True, "only": "japan"}
    game = Rules.preset("mad", choose_from=3, effects=[power])
    table = game.change(countries="japan,usa", styles="hawk", usa_every=9, give_up_after=9)
    assert learnt.lesson_of(table.change(choosing="expert,random")) == learnt.lesson_of(game)
    assert learnt.lesson_of(game.change(turn_limit=9)) != learnt.lesson_of(game)


def test_what_it_learnt_comes_back_from_text_unless_that_is_damaged(hasty):
    text, game = learnt.as_text(HAND), play(HAND)
    learnt.known.clear()
    learnt.remember(HAND, text[:20] + text[21:] + "A")
    assert not learnt.has_learnt(HAND)
    learnt.remember(HAND, text)
    assert learnt.has_learnt(HAND)
    assert play(HAND) == game


def test_learning_can_be_stopped_and_begun_again(hasty):
    def stop(share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), progress.watched(stop):
        play(HAND)
    assert not learnt.has_learnt(HAND)
    assert play(HAND).choices > 0


def test_every_machine_learns_the_same_until_the_version_is_raised(hasty):
    offered = [{"when": "lost", "card": "red", "then": "take", "optional": True}]
    weights = learning.learn(IN_TURN.change(effects=offered, underdog=True))
    assert (EXPERT_VERSION, zlib.crc32(weights.astype("<i2").tobytes())) == (4, 3628884848)


def test_a_stored_run_keeps_what_was_learnt(hasty, store, monkeypatch):
    first = play(HAND)
    store.run(Variant("Hand", "classic", HAND), 10)
    learnt.known.clear()
    monkeypatch.delattr(learnt, "learn")
    store.run(Variant("Another seed", "classic", HAND), 10, seed=2)
    assert play(HAND) == first
