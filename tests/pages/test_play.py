from functools import partial
from unittest.mock import patch
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard import streamlit_internals
from dashboard.pages.play.board import board as board_of
from dashboard.pages.play.link import read_answers, write_answers
from engine.batch import play_batch
from engine.rules.deals import Deal
from pipelines.features.play import review, sitting
from pipelines.features.play.view import View
from tests.engine.strategies import examples, invented_rules
from tests.pages.driver import parse, text_of, with_class

HAND = "play?v1=classic&v1.choose_from=3&against=weakest&game=4"
SECOND_CARD = '[{"when": "shown", "card": "3", "then": "draw", "optional": true}]'
MAD = "play?v1=mad&style=dove&game=0"


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    monkeypatch.setattr(review, "WORK", 300_000)


def board(user, key="board"):
    return parse(user.chart(key)["html"])


def reads(user, style):
    return " ".join(map(text_of, with_class(board(user), style)))


def hand(user):
    cards = (card for each in with_class(board(user), "wl-in-hand") for card in each)
    return [card[0].get("aria-label") for card in cards]


def buttons(user, key="board"):
    enabled = (each for each in board(user, key).iter("button") if "disabled" not in each.attrib)
    return {each[0].get("aria-label") if len(each) else text_of(each): each for each in enabled}


def tap_on(user, label, key="board"):
    button = buttons(user, key)[label]
    on = user.chart(key)["position"]
    return {"does": button.get("name"), "value": button.get("value"), "on": on}


def tap(user, label, key="board"):
    user.trigger(key, "tap", tap_on(user, label, key))


def go_back_to(user, address):
    with patch.object(streamlit_internals, "is_back_or_forward", lambda: True):
        user.go_to(address)


def sent(user):
    return user.chart("board")["html"], user.chart("board")["spoken"], user.text


def test_play_this_starts_at_once_against_the_expert(visit):
    user = visit("?games=200&v1=classic&v2=mad&open=2")
    user.press("Play this")
    assert user.path == "play"
    assert "against the expert" in user.answer
    tap(user, "Next turn")
    address = user.address
    user.go_to("compare")
    user.press("Play this")
    assert user.address == address


def test_the_link_holds_the_game(visit):
    user = visit(HAND)
    for _ in range(4):
        tap(user, hand(user)[0])
    before = sent(user)
    assert len(user.link["moves"]) == 4
    user.reload()
    assert sent(user) == before


def test_every_answer_can_be_written_at_every_place():
    answers = tuple(range(64)) * 3 + (0,) * 64
    assert read_answers(write_answers(answers)) == answers


def test_back_and_undo_take_a_move_back(visit):
    user = visit(HAND)
    start, shown = user.address, sent(user)
    assert "Undo" not in buttons(user)
    tap(user, hand(user)[0])
    moved, after = user.address, sent(user)
    go_back_to(user, start)
    assert sent(user) == shown
    go_back_to(user, moved)
    assert sent(user) == after
    tap(user, "Undo")
    assert sent(user) == shown


def test_a_tap_on_a_board_that_has_gone_plays_nothing(visit):
    user = visit(HAND)
    first, second = tap_on(user, hand(user)[0]), tap_on(user, hand(user)[-1])
    user.trigger("board", "tap", first)
    user.trigger("board", "tap", second)
    assert len(user.link["moves"]) == 1


def test_a_link_keeps_the_moves_that_fit(visit):
    user = visit(HAND)
    tap(user, hand(user)[0])
    tap(user, hand(user)[0])
    moves = user.link["moves"]
    user.load(user.address + "!a")
    assert "move 3 doesn't fit" in user.notices
    user.run()
    assert user.link["moves"] == moves


def test_changing_the_rules_does_not_turn_it_into_another_game(visit):
    user = visit(HAND)
    tap(user, hand(user)[0])
    shown, address = hand(user), user.address
    user.open_panel("Change its rules")
    user.enter("Jokers", 2)
    assert "began with other rules" in text_of(board(user))
    tap(user, "Carry on by the old rules")
    assert hand(user) == shown
    assert len(user.link["moves"]) == 1

    user.load(address + "&seed=2")
    assert list(buttons(user)) == ["New game by these rules"]
    tap(user, "New game by these rules")
    assert "moves" not in user.link
    assert hand(user)


def test_another_seat_or_opponent_begins_a_new_game_that_can_be_undone(visit):
    user = visit(HAND)
    tap(user, hand(user)[0])
    address = user.address
    user.select("How the others choose", "Strongest")
    assert "against “Strongest”" in user.answer
    assert "moves" not in user.link
    user.press("Undo")
    assert user.address == address
    user.select("Played by people", "Player 1")
    assert "Somebody has to play" in user.errors


def test_a_shared_phone_covers_each_hand_until_it_is_asked_for(visit):
    user = visit(HAND + "&people=1,2")
    start = user.address
    assert reads(user, "wl-asked") == "Pass the phone to Player 1."
    assert not hand(user)
    tap(user, "Show Player 1's cards")
    tap(user, hand(user)[0])
    assert not hand(user)
    tap(user, "Show Player 2's cards")
    assert hand(user)
    user.reload()
    assert not hand(user)
    tap(user, "Show Player 2's cards")
    go_back_to(user, start)
    assert not hand(user)


# Each pair of deals differs only in cards that are out of sight at that point.
HIDDEN = {
    "hands and piles": (HAND, [0], "5 6 7 8 9 3 | 2 J Q K 4", "5 6 7 8 A 4 | 2 9 10 J 3"),
    "the answer to a card not yet played": (
        HAND + "&v1.showing=in_turn",
        [],
        "5 6 7 8 | 2 3 4 9",
        "5 6 7 9 | A K Q J",
    ),
    "a card that another has picked": (
        HAND + "&people=1,2",
        ["Show Player 1's cards", 0, "Show Player 2's cards"],
        "5 6 7 8 | 2 3 4 9",
        "J Q K A | 2 3 4 10",
    ),
    "stakes that are face down": (
        "play?v1=20xx&game=0",
        ["Next turn"],
        "7 2 3 K 5 5 | 7 8 9 2 6 6",
        "7 J Q K 6 3 | 7 4 4 2 9 9",
    ),
    "a war not yet fought": (
        MAD,
        ["Next turn"],
        "7 2 3 4 K 5 5 | 7 8 9 10 2 6 6",
        "7 J J Q 3 6 3 | 7 4 4 3 A 9 9",
    ),
}


@pytest.mark.parametrize("case", HIDDEN)
def test_nothing_that_is_sent_depends_on_a_hidden_card(visit, monkeypatch, case):
    address, taps, *deals = HIDDEN[case]

    def played(hands):
        deal = Deal.of_hands(tuple(tuple(each.split()) for each in hands.split("|")))
        monkeypatch.setattr(sitting, "play_batch", partial(play_batch, deal=deal))
        user = visit(address)
        for each in taps:
            tap(user, hand(user)[0] if each == 0 else each)
        return sent(user)

    assert played(deals[0]) == played(deals[1])
    assert played("9 Q 4 4 8 8 8 | 3 K 10 10 6 6 6") != played(deals[0])


def test_the_rule_that_fires_is_spelt_out(visit):
    user = visit(f"play?v1=classic&v1.effects={quote(SECOND_CARD)}&against=weakest&game=2")
    tap(user, "Next decision")
    assert reads(user, "wl-asked") == "Use Rule 1?"
    assert "you may" in reads(user, "wl-fired")
    assert "went by" in reads(user, "wl-story")
    tap(user, "Use it")
    assert "Rule 1 fires for Player 1" in reads(user, "wl-story")
    assert reads(user, "wl-fired")


def test_a_reversal_and_the_uses_left_are_on_show(visit):
    flip = '[{"when": "turn_ends", "then": "reverse", "uses": 2, "optional": true}]'
    user = visit(f"{HAND}&v1.effects={quote(flip)}")
    tap(user, hand(user)[0])
    while "Use it" not in buttons(user):
        tap(user, hand(user)[0])
    assert reads(user, "wl-asked") == "Use Rule 1? 2 uses left."
    assert "Lowest wins" not in text_of(board(user))
    tap(user, "Use it")
    assert "Lowest wins" in text_of(board(user))
    while "Use it" not in buttons(user):
        tap(user, hand(user)[0])
    assert reads(user, "wl-asked") == "Use Rule 1? 1 use left."


def test_the_next_decision_is_never_passed_unasked(visit):
    user = visit(MAD)
    tap(user, "Next decision")
    assert "Pass until a war" in buttons(user)
    assert not user.link.get("moves")


def test_a_launch_is_offered_with_what_radiation_would_cost(visit):
    user = visit(MAD + "&v1.countries=italy,usa&v1.italy_below=1")
    tap(user, "Next decision")
    assert "Launch" in buttons(user)
    assert reads(user, "wl-fired").startswith("Your safe level is 1 nuke. Before each turn")


def test_a_game_without_choices_is_played_and_looked_back_on(visit):
    user = visit("play?v1=classic&game=3")
    tap(user, "Next war")
    assert "Big War" in reads(user, "wl-story")
    tap(user, "To the end")
    assert "wins after 163 turns" in reads(user, "wl-asked")
    assert "all luck" in user.text
    assert user.traces("winning-chances")
    tap(user, "Play again")
    assert user.link["game"] != "3"


def test_a_costly_decision_can_be_tried_again(visit):
    user = visit(MAD)
    while "Play again" not in (offered := buttons(user)):
        labels = ("Launch", "Next decision", "Take the table")
        tap(
            user,
            "Next turn" if "Next turn" in offered else next(filter(offered.__contains__, labels)),
        )
    assert "you chose “Launch”" in text_of(board(user, "costly"))
    tap(user, "Try it again", "costly")
    assert "Launch" in buttons(user)


@examples(15)
@given(st.booleans().flatmap(invented_rules), st.integers(1, 4), st.randoms(use_true_random=True))
def test_any_rules_can_be_played_and_shown(rules, choose_from, chance):
    choose_from = choose_from if rules.maths == "off" else 1
    rules = rules.change(choose_from=choose_from, choosing="random", give_up_after=200)
    people = tuple(sorted({1, chance.randint(1, rules.players)}))
    now = sitting.Sitting(rules, 1, 0, people)
    for _ in range(12):
        html, spoken = board_of(View(now, 0), is_uncovered=True)
        assert spoken
        assert any(
            "disabled" not in each.attrib
            for each in with_class(parse(html), "wl-tray")[0].iter("button")
        )
        if now.question:
            now = now.answering(chance.choice(now.question.options))
        else:
            now = chance.choice([now.run_on(), now.at(now.turn + 1), now.undone()])
