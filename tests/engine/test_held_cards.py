"""Held cards, clause by clause, from stacked decks. The reference plays each game too."""

from collections import Counter

import numpy as np
import pytest

from engine import Rules, play
from engine.batch import play_batch
from engine.rules.deals import Deal
from tests.engine.agreement import play_both


def played(hands, turns=1, preset="classic", **settings):
    """Hands of two, and the strongest played, unless `settings` say otherwise."""
    usual = {"choose_from": 2, "choosing": "strongest", "pickup": "seat_order", "war_down": 1}
    piles = [hand.split() for hand in hands.split("|")]
    rules = Rules.preset(preset, players=len(piles), give_up_after=turns, **usual | settings)
    play_both(rules, hands=piles)
    return play(rules, hands=piles, record=True)


def cards(game, kind, seat=1):
    return " ".join(e.card for e in game.events if (e.kind, e.seat) == (kind, seat))


def order_of_showing(game, turn):
    return [e.seat for e in game.events if (e.kind, e.turn) == ("choose", turn)]


class TestDrawingUp:
    @pytest.mark.parametrize(
        ("refill", "chosen"), [("each_turn", "5 9 K"), ("when_empty", "5 3 K")]
    )
    def test_every_turn_or_only_with_none(self, refill, chosen):
        assert cards(played("3 5 9 K|A A A A", 3, refill=refill), "choose") == chosen

    def test_as_far_as_the_cards_go(self):
        assert cards(played("3 5|A A A A", choose_from=5), "draw_up") == "3 5"

    def test_never_from_cards_that_are_set_aside(self):
        assert cards(played("A K|2 3", 2, won_cards="aside"), "draw_up") == "A K"

    def test_a_won_pile_is_shuffled_for_it(self):
        assert played("A K|2 3 4", 2, won_cards="reshuffle").reshuffles == 1

    def test_held_cards_count_and_keep_a_seat_in(self):
        game = played("3 5|A A")
        assert (game.outcome, game.cards) == ("unfinished", (1, 3))

    def test_second_piles_come_back_for_an_empty_pile_whatever_is_held(self):
        game = played("A K Q|2 3 4 5 6", 2, won_cards="reserve")
        assert next(e.turn for e in game.events if e.kind == "call_up_reserves") == 2


class TestWars:
    def test_stakes_come_from_the_pile_and_the_last_card_from_those_held(self):
        assert cards(played("9 3 K A|9 2 4 4"), "lay") == "9 K 3"

    def test_a_seat_that_holds_none_draws_up_first(self):
        game = played("9 8 2 4 K A|9 8 3 3 3 3", war_down=0)
        assert (cards(game, "draw_up"), cards(game, "choose")) == ("9 8 2 4", "9 8 4")

    def test_without_a_pile_it_stakes_its_weakest(self):
        game = played("5 9 3|9 2 2 4", choose_from=3)
        assert (cards(game, "give_up"), cards(game, "lay")) == ("3", "9 3 5")

    def test_the_last_of_fewer_cards_is_chosen(self):
        game = played("9 8 7 K K K|9 2", choose_from=3, war_down=3, short_war="fewer")
        assert cards(game, "lay") == "9 8"

    def test_a_last_card_that_comes_early_is_not_chosen(self):
        game = played("9 8 7|9 2 2 2 2 2 2", choose_from=3, war_down=3, short_war="last_card")
        assert (cards(game, "choose"), cards(game, "give_up")) == ("9", "7 8")


class TestShowingInTurn:
    def test_seat_one_is_first_and_then_the_last_winner(self):
        game = played("2 2|A 3|4 4", 2, showing="in_turn")
        assert [order_of_showing(game, turn) for turn in (1, 2)] == [[1, 2, 3], [2, 3, 1]]

    def test_from_the_winners_place_though_it_has_no_card_to_lay(self):
        game = played("2 2|A|4 4", 2, showing="in_turn", won_cards="aside")
        assert order_of_showing(game, 2) == [3, 1]

    def test_a_tie_without_a_war_changes_nothing(self):
        game = played("2 2 2 2|A 2 2 2", 3, showing="in_turn", ties="discard")
        assert order_of_showing(game, 3) == [2, 1]

    @pytest.mark.parametrize("hands", ["2 2 2|A A A", "A A A|2 2 2"])
    def test_nor_does_a_nuked_turn(self, hands):
        game = played(hands, 2, "mad", showing="in_turn", styles="hawk")
        assert (sum(game.launches), order_of_showing(game, 2)) == (2, [1, 2])

    def test_the_winner_of_a_kamikaze_war_is_first(self):
        table = {"countries": "none,japan", "styles": "dove,hawk", "japan_kamikazes": 1}
        game = played("A 2 2 2 2|K K K K K", 2, "mad", showing="in_turn", **table)
        assert (game.kamikaze_wars, order_of_showing(game, 2)) == (1, [2, 1])


class TestHabits:
    @pytest.mark.parametrize(
        ("habit", "showing", "shown", "chosen"),
        [
            ("strongest", "in_turn", "7", "K"),
            ("weakest", "in_turn", "7", "3"),
            ("just_enough", "in_turn", "7", "9"),
            ("just_enough", "in_turn", "A", "3"),
            ("just_enough", "together", "8", "3"),
        ],
    )
    def test_each(self, habit, showing, shown, chosen):
        game = played(f"{shown}|7 K 3 9", choose_from=4, choosing=habit, showing=showing)
        assert cards(game, "choose", seat=2) == chosen

    def test_strength_is_reversed_while_the_lowest_wins(self):
        assert cards(played("K 3|7", lowest_wins=True), "choose") == "3"

    @pytest.mark.parametrize(("country", "chosen"), [("france", "W"), ("none", "K")])
    def test_a_wild_is_as_strong_as_it_would_be_played(self, country, chosen):
        game = played("K W|7", preset="mad", countries=[country, "none"], styles="dove")
        assert cards(game, "choose") == chosen

    def test_the_oldest_of_equal_cards_goes_first(self):
        hearts = [{"when": "won", "card": "hearts", "then": "points"}]
        assert cards(played("KS KH|2C", effects=hearts), "choose") == "KS"

    @pytest.mark.parametrize("typed", ["2 3", "A A 2 A A", "2 3 4 5 6 7 8 9 10 J Q K A"])
    def test_random_picks_evenly_among_cards_and_not_ranks(self, typed):
        held = len(hand := typed.split())
        rules = Rules(choose_from=held, choosing="random", ties="keep", give_up_after=1)
        deal = Deal.of_hands([tuple(hand), ("2",)])
        batch = play_batch(rules, 1, range(20_000), deal=deal, record=True)
        _, _, seats, picked = batch.recorded("choose")
        times = np.unique(picked[seats == 0], return_counts=True)[1]
        expected = 20_000 / held * np.array(sorted(Counter(hand).values()))
        assert np.all(abs(times - expected) < 4 * np.sqrt(expected))


class TestEffects:
    def test_cards_are_taken_from_the_pile_and_then_the_weakest_held(self):
        take = [{"when": "won", "then": "take", "amount": 2}]
        game = played("A|9 8 3 K", choose_from=3, effects=take)
        assert (cards(game, "give_up", seat=2), game.cards) == ("3", (4, 1))

    def test_a_swap_takes_held_cards_along(self):
        game = played("A K|2 3", 2, effects=[{"when": "won", "then": "swap", "uses": 1}])
        assert cards(game, "choose", seat=2) == "3 K"


@pytest.mark.parametrize(("showing", "waits"), [("together", 2), ("in_turn", 3)])
def test_play_waits_only_for_a_seat_with_a_choice(showing, waits):
    assert played("A K Q|2 3", 2, showing=showing).choices == waits
