"""The house rules, and the readings that all three games share."""

import pytest

from engine import Rules, play
from tests.engine.stacked import classic, hand_sizes, war_20xx


class TestDealing:
    @pytest.mark.parametrize(
        ("settings", "sizes"),
        [
            ({"ace": "low", "highest": "10"}, (20, 20)),
            ({"suits": 3, "decks": 2, "jokers": 2}, (40, 40)),
            ({"players": 3}, (17, 17, 17)),
            ({"head_start": 6}, (29, 23)),
            ({"head_start": 5}, (28, 23)),
            ({"head_start_best": 4}, (26, 26)),
            ({"deal": "by_suit", "players": 4, "jokers": 4}, (14, 14, 14, 14)),
        ],
        ids=str,
    )
    def test_shares_are_even_and_leftovers_unused(self, settings, sizes):
        assert hand_sizes("classic", **settings) == sizes

    def test_seat_1_can_be_promised_the_best_cards(self):
        rules = Rules.preset("classic", jokers=2, head_start_best=6, give_up_after=1)
        assert {play(rules, game=number).top_cards for number in range(50)} == {(6, 0)}


class TestComparing:
    def test_a_low_ace_loses_to_a_two(self):
        assert classic("A", "2", ace="low").winner == 2

    def test_a_joker_is_one_above_the_highest_rank_of_a_short_deck(self):
        assert war_20xx("JK 2", "10 9", highest="10").longest_chain == "S"

    @pytest.mark.parametrize(
        ("hands", "jokers", "winner"),
        [
            (("2", "A"), 0, 1),
            (("2", "K"), 0, 2),
            (("3", "A"), 0, 2),
            (("2", "JK"), 2, 1),
            (("2", "A"), 2, 2),
            (("K", "2", "A"), 0, 2),
        ],
        ids=str,
    )
    def test_the_underdog_wins_only_when_the_top_rank_is_showing(self, hands, jokers, winner):
        assert classic(*hands, jokers=jokers, underdog=True).winner == winner

    def test_the_underdog_wins_without_a_small_war(self):
        game = war_20xx("2", "JK", underdog=True)
        assert (game.winner, game.small_wars) == (1, 0)


class TestMorePlayers:
    def test_a_tie_below_the_best_card_is_no_war(self):
        game = classic("5", "5", "9")
        assert (game.winner, game.big_wars) == (3, 0)

    @pytest.mark.parametrize(("joins", "cards"), [("tied", (5, 0, 1)), ("everyone", (0, 0, 6))])
    def test_a_war_is_for_the_tied_or_for_everyone(self, joins, cards):
        game = classic("9 K", "9 3", "2 A", war_down=0, war_joins=joins, give_up_after=1)
        assert game.cards == cards

    def test_a_small_war_takes_in_everyone_one_rank_behind(self):
        game = war_20xx("9 2", "8 5", "8 K", "7 A", give_up_after=1)
        assert (game.last_chain, game.cards) == ("S", (0, 0, 7, 1))

    def test_a_tie_at_the_top_leaves_out_a_seat_one_rank_behind(self):
        game = war_20xx("9 K", "9 3", "8 A", war_down=0, give_up_after=1)
        assert (game.last_chain, game.cards) == ("B", (5, 0, 1))

    def test_a_war_goes_on_without_a_seat_that_runs_out(self):
        game = classic("7 A", "7 2 2 2 K", "7 3 3 3 4")
        assert (game.cards, game.flips) == ((0, 12, 0), 2)

    def test_a_bystander_wins_when_all_contestants_run_out(self):
        game = classic("7", "7", "2 3")
        assert (game.winner, game.cards, game.graveyard) == (3, (0, 0, 1), 3)


class TestShortWars:
    def test_of_two_short_seats_the_first_to_run_out_loses(self):
        game = classic("7 A", "7 2 3")
        assert (game.winner, game.staked, game.biggest_pot) == (2, 1, 4)

    def test_running_out_together_is_a_draw(self):
        game = classic("7 A", "7 2")
        assert (game.outcome, game.winner, game.graveyard, game.ending) == ("draw", None, 4, "war")
        assert (game.lowest_share, game.race_deficit) == (None, None)

    def test_a_last_card_stands_against_a_full_stake(self):
        game = classic("7 K", "7 A A A Q", short_war="last_card")
        assert (game.cards, game.flips, game.staked) == ((7, 0), 2, 3)

    def test_a_last_card_stands_for_further_wars(self):
        game = classic("7", "7 7 7 3", short_war="last_card", war_down=0)
        assert (game.winner, game.last_chain) == (1, "BBB")

    def test_last_cards_that_tie_are_a_draw(self):
        game = classic("7 K", "7 2 K", short_war="last_card")
        assert (game.outcome, game.last_chain, game.graveyard) == ("draw", "BB", 5)

    def test_fewer_cards_are_laid_to_match_the_poorest(self):
        game = classic("7 2 K", "7 A Q A A", short_war="fewer", give_up_after=1)
        assert (game.cards, game.staked) == ((6, 2), 1)

    def test_fewer_is_no_help_to_a_seat_with_none(self):
        assert classic("7", "7 2", short_war="fewer").winner == 2

    def test_a_draw_is_called_before_any_card_is_laid(self):
        game = classic("7 A A A", "7 2 2 2 3", short_war="draw")
        assert (game.outcome, game.ending, game.big_wars) == ("draw", "short_war", 1)
        assert (game.cards, game.graveyard, game.staked) == ((3, 4), 2, 0)


class TestPickingUp:
    @pytest.mark.parametrize(
        ("pickup", "packet"),
        [
            ("winner_first", "5 K 2 5 3"),
            ("loser_first", "2 5 3 5 K"),
            ("seat_order", "5 3 5 K 2"),
            ("newest_first", "K 3 5 2 5"),
            ("high_first", "K 5 5 3 2"),
            ("low_first", "2 3 5 5 K"),
        ],
    )
    def test_the_order_of_the_packet(self, pickup, packet):
        # Seat 2 wins the first turn. Seat 1 then ties with it five times, if the order is right.
        game = classic(f"5 3 {packet}", "5 K", "2", war_down=0, pickup=pickup)
        assert (game.turns, game.last_chain) == (2, "BBBBB")

    def test_a_random_pickup_puts_either_card_first(self):
        rules = Rules.preset("classic", give_up_after=2)
        games = [play(rules, game=number, hands=[["A"], ["2", "9"]]) for number in range(400)]
        ace_first = sum(game.winner == 1 for game in games)
        assert ace_first == pytest.approx(200, abs=40)  # four standard errors

    def test_a_won_pile_is_reshuffled_only_when_a_card_is_needed(self):
        assert classic("A", "K", won_cards="reshuffle").reshuffles == 0
        assert classic("A", "K 2", won_cards="reshuffle").reshuffles == 1

    def test_cards_set_aside_are_not_played_again_and_the_most_cards_win(self):
        game = classic("A K", "2 3 4", won_cards="aside")
        assert (game.winner, game.turns, game.cards) == (1, 2, (4, 1))

    def test_equal_piles_set_aside_are_a_draw(self):
        assert classic("A 2", "3 K", won_cards="aside").outcome == "draw"


class TestEndings:
    def test_the_most_cards_win_at_the_turn_limit(self):
        game = classic("2 3 4 5", "A K", turn_limit=2)
        assert (game.winner, game.cards, game.ending) == (2, (2, 4), "turn_limit")

    def test_a_tie_at_the_turn_limit_is_a_draw(self):
        assert classic("A 2", "3 K", turn_limit=2).outcome == "draw"

    def test_a_chain_counts_once_in_the_race_for_wars(self):
        game = classic("7 8 K 9 K 2", "7 8 3 9 3 A", war_down=0, wars_to_win=2)
        assert (game.winner, game.turns, game.ending) == (1, 2, "wars_to_win")
        assert (game.wars_won, game.big_wars) == ((2, 0), 3)

    def test_the_race_for_wars_comes_before_the_turn_limit(self):
        game = classic("7 K", "7 2 3 4 5 6 8", war_down=0, wars_to_win=1, turn_limit=1)
        assert (game.winner, game.cards) == (1, (4, 5))

    def test_the_turn_limit_comes_before_giving_up(self):
        assert classic("A 2", "3 K", turn_limit=1, give_up_after=1).ending == "turn_limit"

    def test_a_game_given_up_has_no_winner(self):
        game = classic("A 2", "3 K", give_up_after=1)
        assert (game.outcome, game.winner, game.ending) == ("unfinished", None, "gave_up")

    def test_a_position_that_repeats_is_endless(self):
        # The deal comes round again after six turns.
        game = classic("6 4", "3 5 2", pickup="winner_first")
        assert (game.outcome, game.winner, game.ending) == ("endless", None, "cycle")


class TestReporting:
    def test_the_first_of_the_longest_chains_is_kept(self):
        game = war_20xx("9 7 K 4 5 K 6 K", "8 7 2 4 6 2 6 2", war_down=0)
        assert (game.longest_chain, game.last_chain) == ("SB", "B")
        assert (game.chains, game.biggest_pot) == ({"SB": 1, "BS": 1, "B": 1}, 6)

    def test_a_tie_on_cards_changes_no_lead(self):
        # Seat 1 holds 6, 5, 6, 5 and then 4 of the 10 cards.
        hands = "A 2 A 2 2", "3 K 3 K K"
        assert classic(*hands, give_up_after=4).lead_changes == 0
        assert classic(*hands, give_up_after=5).lead_changes == 1

    def test_the_lowest_share_is_the_winners_worst_moment(self):
        game = classic("2 A K Q", "3 4 5 6", turn_limit=4)
        assert (game.winner, game.lead_changes) == (1, 1)
        assert game.lowest_share == pytest.approx(3 / 8)

    def test_the_deal_counts_for_lead_and_share(self):
        game = classic("A", "K Q J", pickup="winner_first", turn_limit=2)
        assert (game.winner, game.lead_changes) == (1, 1)
        assert game.lowest_share == pytest.approx(1 / 4)

    def test_the_race_has_its_own_lead_and_deficit(self):
        game = classic("7 2 8 K 9 K 5", "7 A 8 3 9 3 5", war_down=0, wars_to_win=2)
        assert (game.winner, game.wars_won) == (1, (2, 1))
        assert (game.race_lead_changes, game.race_deficit) == (1, 1)

    def test_top_cards_are_the_highest_rank_and_jokers(self):
        assert war_20xx("JK A K", "A 2 3", give_up_after=1).top_cards == (2, 1)
