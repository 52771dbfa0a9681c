"""Suits, the lowest card, longer answers, ties, war sizes and goals, clause by clause."""

from collections import Counter

import pytest

from engine import InputError, Rules, play
from engine.game import play_one
from engine.reading.hands import read_hands
from engine.rules.deals import Deal, deal_for
from engine.rules.suits import missing_cards
from pipelines.store.manifest import run_id
from tests.engine.stacked import classic, mad

TRUMPS = [{"when": "shown", "card": "hearts", "then": "wins"}]
A_POINT = [{"when": "won", "then": "points"}]


def one_turn(*hands, **settings):
    return classic(*hands, give_up_after=1, **settings)


def dealt(rules):
    return [event.card for event in play(rules, record=True).events if event.kind == "dealt"]


class TestSuits:
    def test_a_smaller_deck_has_the_first_of_spades_hearts_clubs_and_diamonds(self):
        assert {card[-1] for card in dealt(Rules(suits=3, effects=TRUMPS))} == set("SHC")

    def test_suits_change_nobodys_ranks(self):
        assert [card[:-1] for card in dealt(Rules(effects=TRUMPS))] == dealt(Rules())

    @pytest.mark.parametrize(
        ("settings", "suits"),
        [
            ({}, ["SC", "HD"]),
            ({"players": 4}, ["S", "C", "H", "D"]),
            ({"suits": 3, "decks": 2}, ["SSC", "CHH"]),
        ],
    )
    def test_equal_hands_are_cut_from_spades_clubs_hearts_and_diamonds(self, settings, suits):
        hands = deal_for(Rules(deal="by_suit", effects=TRUMPS, **settings)).promised
        assert ["".join(card[1] for card in hand if card[0] == "7") for hand in hands] == suits

    def test_missing_cards_that_name_a_suit_go_first_and_then_diamonds_clubs_and_hearts(self):
        rules = Rules(missing="A, A, AD, 7", effects=TRUMPS)
        assert Counter(missing_cards(rules)) == Counter(["AD", "AC", "AH", "7D"])

    def test_a_missing_cards_suit_is_no_part_of_a_game_that_has_no_use_for_it(self):
        assert run_id(Rules(missing="A♠ 7♥ 7h"), 1) == run_id(Rules(missing="A,7,7"), 1)
        with pytest.raises(InputError, match="Two 7s of hearts can't be missing: the deck has 1"):
            Rules(missing="A♠ 7♥ 7h", effects=TRUMPS)

    @pytest.mark.parametrize(("lowest_wins", "rank"), [(False, "A"), (True, "2")])
    def test_the_best_cards_are_spades_first(self, lowest_wins, rank):
        rules = Rules(head_start_best=[1, 2], lowest_wins=lowest_wins, effects=TRUMPS)
        assert deal_for(rules).promised == ((f"{rank}S",), (f"{rank}C", f"{rank}H"))

    @pytest.mark.parametrize(
        "typed",
        [
            "AS 10H QC",
            "as, 10h, qc",
            "A♠10♥Q♣",
            "♠A ♥10 ♣Q",
            "SA H10 CQ",
            "AS10HQC",
            "🂡 🂺 🃝",
            "ace of spades, the ten of hearts and a queen of clubs",
        ],
    )
    def test_a_hands_suits_are_read_however_they_are_typed(self, typed):
        rules = Rules(jokers=1, effects=TRUMPS)
        hands = read_hands(rules, [typed, "JK, 2 x 3D, 4 to 5 of hearts"]).hands
        assert hands == [("AS", "10H", "QC"), ("JK", "3D", "3D", "4H", "5H")]

    def test_hands_need_suits_only_if_an_effect_asks(self):
        assert classic("A", "2S", effects=A_POINT).winner == 1
        for hand in ("A", "two aces", "three As"):
            with pytest.raises(InputError, match="Player 1's hand has an ace with no suit"):
                play(Rules(effects=TRUMPS), hands=[hand, "2S"])

    def test_nor_can_a_deal_do_without(self):
        with pytest.raises(InputError, match="The deal has a 2 with no suit"):
            play_one(Rules(effects=TRUMPS), 1, 0, Deal.of_hands([("AS",), ("2",)]))

    @pytest.mark.parametrize("pickup", ["high_first", "low_first"])
    def test_sorting_leaves_equal_ranks_in_seat_order(self, pickup):
        rules = Rules(pickup=pickup, war_down=0, effects=TRUMPS, give_up_after=6)
        events = play(rules, hands=["7D 9C 3C 3C 3C 3C 3C 3C", "7S 9H"], record=True).events
        laid = [event.card for event in events if (event.kind, event.seat) == ("lay", 2)][2:6]
        assert " ".join(laid) == ("9C 9H 7D 7S" if pickup == "high_first" else "7D 7S 9C 9H")


class TestLowestWins:
    def test_the_least_value_is_best(self):
        assert one_turn("2 5", "A 5", lowest_wins=True).cards == (3, 1)

    def test_a_wild_is_the_lowest_for_france_and_the_top_rank_for_anyone_else(self):
        table = {"styles": "dove dove", "countries": "france none", "lowest_wins": True}
        assert mad("W", "3", **table).winner == mad("K", "W", **table).winner == 1


class TestLongerAnswers:
    def test_every_card_up_counts_and_all_but_one_step_is_staked(self):
        game = one_turn("2 2 9", "4 4 4", maths="sum", cards_up=3)
        assert (game.cards, game.staked) == ((6, 0), 2)

    def test_a_war_lays_the_stake_and_an_answer(self):
        game = one_turn("2 3 4 9 5 5 5", "4 3 2 2 5 5 6", maths="product", cards_up=3, war_down=1)
        assert game.cards == (0, 14)

    def test_a_shorter_stack_answers_with_what_it_has(self):
        assert one_turn("9 9", "2 3 4", maths="sum", cards_up=3).cards == (5, 0)

    def test_but_loses_if_the_lowest_wins(self):
        assert one_turn("2 2", "9 9 9", maths="sum", cards_up=3, lowest_wins=True).cards == (0, 5)

    @pytest.mark.parametrize("lowest_wins", [False, True])
    def test_digits_spell_the_best_number(self, lowest_wins):
        """951 beats 882, and 159 beats 288."""
        digits = {"maths": "digits", "ace": "low", "highest": "9", "cards_up": 3}
        assert classic("5 A 9", "8 8 2", lowest_wins=lowest_wins, **digits).winner == 1


class TestTies:
    def test_keep_gives_everyone_at_the_table_their_own(self):
        game = one_turn("9", "9", "2", ties="keep")
        assert (game.cards, game.big_wars) == ((1, 1, 1), 0)

    def test_discard_buries_the_table(self):
        assert one_turn("9 2", "9 2", "2 2", ties="discard").graveyard == 3

    def test_cancel_judges_the_rest_again_without_a_flip(self):
        game = one_turn("9", "9", "7", "7", "2", ties="cancel")
        assert (game.winner, game.flips) == (5, 1)

    def test_what_is_left_may_fight_a_small_war(self):
        game = one_turn("9", "9", "7 2", "6 K", ties="cancel", small_wars=True)
        assert (game.winner, game.last_chain) == (4, "S")

    def test_if_all_cancel_the_table_is_buried(self):
        assert one_turn("9", "9", "7", "7", ties="cancel").graveyard == 4

    def test_the_cancelled_are_still_in_the_comparison(self):
        effects = [{"when": "won", "against": "9", "then": "points"}]
        assert one_turn("9", "9", "2", ties="cancel", effects=effects).fired == (1,)


class TestWarSizes:
    def test_growing_stakes_one_more_for_each_earlier_big_war(self):
        game = classic("7 7 2 A", "7 7 2 K", war_size="growing", war_down=0)
        assert (game.last_chain, game.staked, game.winner) == ("BB", 1, 1)

    def test_but_no_more_than_fifteen(self):
        hand = "7 " + "2 " * 15 + "7 " + "2 " * 15
        assert classic(f"{hand}A", f"{hand}K", war_size="growing", war_down=15).staked == 30

    def test_a_die_stakes_one_to_six(self):
        rules, hands = Rules(war_size="die", give_up_after=1), ["7" + " A" * 9, "7" + " 2" * 9]
        stakes = Counter(play(rules, game=number, hands=hands).staked for number in range(600))
        assert sorted(stakes) == [1, 2, 3, 4, 5, 6]
        assert min(stakes.values()) > 70


class TestGoals:
    def test_cards_to_win_ends_the_game_once_a_seat_has_that_many(self):
        game = classic("A A A A", "2 2 2 2", cards_to_win=6)
        assert (game.winner, game.turns, game.ending) == (1, 2, "cards_to_win")

    def test_most_points_wins_even_for_a_seat_that_is_out(self):
        effects = [{"when": "lost", "then": "points"}]
        game = classic("A", "2", goal="points", effects=effects)
        assert (game.winner, game.points) == (2, (0, 1))

    def test_points_to_win_comes_before_the_turn_limit(self):
        game = classic(
            "A A A", "2 2 2", goal="points", points_to_win=2, turn_limit=2, effects=A_POINT
        )
        assert (game.turns, game.ending) == (2, "points_to_win")

    def test_level_points_are_a_draw(self):
        assert (
            classic("A 2 5", "2 A 5", goal="points", turn_limit=2, effects=A_POINT).outcome
            == "draw"
        )

    def test_a_drawn_war_is_a_draw_whatever_the_points(self):
        game = classic("A 7", "2 7", goal="points", short_war="draw", effects=A_POINT)
        assert (game.outcome, game.points) == ("draw", (1, 0))

    def test_no_cards_ends_at_the_first_out_and_the_fewest_wins(self):
        game = classic("A 5", "2", "3 5 5", goal="no_cards")
        assert (game.winner, game.turns) == (2, 1)

    def test_the_race_follows_the_goal(self):
        settings = {"goal": "points", "won_cards": "aside", "effects": A_POINT}
        game = classic("2 2 A A A", "A A 2 2 2", **settings)
        assert (game.winner, game.race_deficit, game.race_lead_changes) == (1, 2, 1)

    def test_points_have_64_bits(self):
        effects = [{"when": "turn_ends", "then": "points", "amount": 100, "on": "others"}] * 12
        rules = Rules(players=8, ties="keep", effects=effects, give_up_after=300_000)
        assert play(rules, hands=["7"] * 8).points == (300_000 * 12 * 7 * 100,) * 8
