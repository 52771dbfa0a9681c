"""War 20XX, clause by clause."""

import pytest

from engine import Rules, play
from tests.engine.stacked import hand_sizes, war_20xx


def test_black_and_red_each_get_two_suits_and_a_joker():
    assert hand_sizes("20xx") == (27, 27)
    rules = Rules.preset("20xx", give_up_after=1)
    assert {play(rules, game=number).top_cards for number in range(50)} == {(3, 3)}


def test_fewer_cards_make_a_shorter_game():
    assert hand_sizes("20xx", lowest="9", jokers=0) == (12, 12)


def test_a_joker_is_one_step_above_an_ace():
    assert war_20xx("JK", "K").cards == (2, 0)
    assert war_20xx("JK 2", "A 9").longest_chain == "S"


def test_a_lead_of_two_ranks_wins_outright():
    game = war_20xx("9", "7")
    assert (game.winner, game.flips, game.longest_chain) == (1, 1, "")


def test_one_rank_apart_starts_a_small_war_of_one_card_each():
    game = war_20xx("9 K 2", "8 4 2", give_up_after=1)
    assert game.cards == (5, 1)
    assert (game.small_wars, game.big_wars, game.flips, game.staked) == (1, 0, 2, 0)


def test_the_lower_card_can_win_its_small_war():
    assert war_20xx("9 4", "8 K").cards == (0, 4)


def test_ranks_do_not_wrap_round():
    assert war_20xx("2", "JK").longest_chain == ""
    assert war_20xx("2", "A", jokers=0).longest_chain == ""


def test_equal_ranks_stake_two_cards_and_the_third_decides():
    game = war_20xx("7 2 2 K", "7 A A 9")
    assert game.cards == (8, 0)
    assert (game.small_wars, game.big_wars, game.flips, game.staked) == (0, 1, 2, 2)


def test_captured_cards_go_on_top_of_the_inactive_pile():
    # Seat 1 wins K 2, then 9 4. Seat 2's last cards tie with them only in the order 9 4 K 2.
    assert war_20xx("K 9 7", "2 4 3 9 4 K 2", war_down=0).last_chain == "BBBB"


def test_a_winner_grabs_its_own_card_first():
    assert war_20xx("2 K 2", "K", war_down=0).last_chain == "BB"


def test_an_emptied_hand_is_replaced_before_the_battle_is_settled():
    # Laying the 9 brings back K 2. Had it waited, the 9 and 4 would lie on top of them.
    game = war_20xx("K 9", "2 4 K")
    assert (game.turns, game.last_chain) == (3, "B")


def test_the_other_player_then_puts_its_inactive_pile_under_its_hand():
    # Laying the 3 sends seat 2's Q 2 under its hand, ahead of the 7 3 that it goes on to win.
    # So on turn 5 it is the queen that meets the 10.
    assert war_20xx("K 2 3", "10 Q 7 5", give_up_after=5).cards == (2, 5)


def test_the_inactive_pile_can_finish_a_war():
    game = war_20xx("K 7", "2 7 3 4 5", war_down=1, give_up_after=2)
    assert (game.flips, game.cards) == (3, (0, 7))


def test_too_few_cards_for_a_small_war_loses():
    game = war_20xx("9", "8 2")
    assert (game.winner, game.small_wars, game.flips) == (2, 1, 1)


def test_too_few_cards_for_a_big_war_loses():
    game = war_20xx("7 A A", "7 2 2 3")
    assert (game.winner, game.big_wars, game.flips) == (2, 1, 1)


def test_the_authors_game_that_ended_with_red_out_of_cards():
    game = war_20xx("9 5 7 2 2 Q 4 3 3 6", "8 6 7 3 3 K 4 A")
    assert (game.winner, game.last_chain, game.ending) == (1, "SSBSB", "war")
    assert (game.small_wars, game.big_wars, game.flips) == (3, 2, 5)


@pytest.mark.parametrize(
    ("black", "red", "chain"),
    [
        ("9 7 2 2 5 J 3 K 4 4 6 A", "8 7 3 3 6 Q 2 K 5 5 7 9", "SBSSSBS"),
        ("3 5 7 9 A", "4 6 8 10 2", "SSSS"),
        ("J 2 3 Q 4 5 K 6 7 A 8 9 JK", "J 2 3 Q 4 5 K 6 7 A 8 9 10", "BBBB"),
    ],
    ids=["the longest combo", "quad small", "the grail"],
)
def test_wars_chain_into_combos(black, red, chain):
    game = war_20xx(black, red)
    assert (game.winner, game.turns, game.chains) == (1, 1, {chain: 1})
    assert game.flips == len(chain) + 1
