"""Classic War, clause by clause."""

from itertools import pairwise

import pytest

from engine import Rules, play
from tests.engine.stacked import classic, hand_sizes

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def test_two_players_get_half_of_52_cards_each():
    assert hand_sizes("classic") == (26, 26)


def test_a_smaller_deck_will_do():
    assert hand_sizes("classic", lowest="9") == (12, 12)


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(RANKS)))
def test_the_higher_card_takes_both(lower, higher):
    assert classic(higher, lower).cards == (2, 0)
    assert classic(lower, higher).cards == (0, 2)


def test_won_cards_go_under_the_hand():
    # Were the ace or the king on top, seat 1 would win the second battle too.
    assert classic("A 2", "K 3", give_up_after=2).cards == (2, 2)


def test_a_tie_stakes_three_cards_and_the_fourth_decides():
    game = classic("7 2 2 2 K", "7 A A A Q")
    assert (game.winner, game.cards, game.ending) == (1, (10, 0), "war")
    assert (game.turns, game.flips, game.staked) == (1, 2, 3)
    assert (game.big_wars, game.longest_chain, game.biggest_pot) == (1, "B", 10)


def test_a_tied_war_is_fought_again_for_a_larger_pot():
    game = classic("7 2 3 4 9 2 3 4 5", "7 A K Q 9 A K Q 6")
    assert (game.winner, game.cards) == (2, (0, 18))
    assert (game.turns, game.flips, game.staked) == (1, 3, 6)
    assert (game.big_wars, game.chains) == (2, {"BB": 1})


def test_running_out_of_cards_in_a_war_loses():
    game = classic("7 A A A", "7 2 2 2 3")
    assert (game.winner, game.cards) == (2, (0, 9))
    assert (game.flips, game.staked, game.big_wars) == (1, 3, 1)


def test_the_game_is_won_when_the_other_player_has_no_cards():
    game = classic("A K Q", "2 3 4")
    assert (game.outcome, game.winner, game.turns, game.ending) == ("won", 1, 3, "battle")
    assert (game.cards, game.graveyard, game.nukes) == ((6, 0), 0, ())


def test_nobody_has_a_choice_to_make():
    rules = Rules.preset("classic", pickup="winner_first")
    hands = [["A", "3", "9", "J"], ["K", "4", "2", "Q"]]
    assert play(rules, seed=1, hands=hands) == play(rules, seed=2, hands=hands)
