"""People's answers, rollouts of their games, and restricted play."""

import numpy as np
import pytest

from engine import Rules, orders, play
from engine.batch import play_batch
from engine.game import read_events
from engine.orders import OFFER, Decision

OFFERED = [{"when": "won", "then": "take", "optional": True}]
HAND = Rules(choose_from=3, choosing="strongest", pickup="winner_first", lowest="9")


def events_of(rules, answers, people=(1,)):
    given = orders.answered(4, people, answers)
    return list(read_events(play_batch(rules, 1, range(1), record=True, orders=given)))


def pending(events):
    """The options of the last question."""
    last = max(place for place, event in enumerate(events) if event.kind == "ask")
    return [event.count for event in events[last:] if event.kind == "option"]


def test_a_game_stops_in_the_turn_of_the_first_question_without_an_answer():
    events = events_of(HAND, [])
    (asked,) = (event for event in events if event.kind == "ask")
    assert (asked.seat, asked.count, asked.turn) == (1, orders.PICK, events[-1].turn)


def test_an_answer_that_isnt_on_offer_is_no_answer():
    assert events_of(HAND, [63, 0, 0]) == events_of(HAND, [])


def test_rollouts_share_the_past_and_differ_in_the_future():
    played = orders.answered(4, [1], [max(pending(events_of(HAND, [])))])
    batch = play_batch(HAND, 1, range(30), record=True, orders=orders.from_a_turn(played, 1))
    games, turns, _, cards = batch.recorded("lay")
    assert len({tuple(cards[(games == game) & (turns == 1)]) for game in range(30)}) == 1
    assert len(set(batch.columns["turns"])) > 5
    assert set(sum(batch.columns[name] for name in ("cards_1", "cards_2", "graveyard"))) == {24}


def test_a_rollout_tries_the_answer_against_cards_that_the_seat_cant_see():
    answer, played = min(pending(events_of(HAND, []))), orders.answered(4, [1], [])
    tried = orders.from_a_question(played, 0, 1, answer)
    _, turns, seats, cards = play_batch(HAND, 1, range(30), record=True, orders=tried).recorded(
        "choose"
    )
    firsts = np.flatnonzero((turns == 1) & (np.roll(turns, 1) != 1))
    assert set(zip(seats[firsts], cards[firsts], strict=True)) == {(0, answer)}
    assert len(set(cards[firsts + 1])) > 1


@pytest.mark.parametrize(("order", "kind"), [("always", "decline"), ("never", "fire")])
def test_a_restricted_seat_has_no_say_in_an_effect(order, kind):
    rules = Rules(effects=OFFERED, choosing="random", turn_limit=20)
    given = orders.restricted([2], **{order: [OFFER]})
    seats = play_batch(rules, 1, range(20), record=True, orders=given).recorded(kind)[2]
    assert set(seats) == {0}


def test_a_dove_that_must_always_launch_is_a_hawk():
    hawk = Rules.preset("mad", styles="hawk,raider", countries="none,none")
    launches = [Decision.LAUNCH_AT_BATTLE, Decision.LAUNCH_AFTER_WAR, Decision.STEAL]
    given = orders.restricted([1], always=launches)
    forced = play_batch(hawk.change(styles="dove,raider"), 1, range(1), orders=given).columns
    assert forced["launches_1"][0] == play(hawk).launches[0] > 0


def test_a_seat_can_be_made_to_pick_last():
    rules = HAND.change(showing="in_turn", turn_limit=5)
    given = orders.restricted([1], always=[orders.PICK])
    seats = play_batch(rules, 1, range(5), record=True, orders=given).recorded("choose")[2]
    assert seats.tolist() == [1, 0] * (len(seats) // 2)
