"""The rules that families and classrooms add. Each game here is played by the reference too."""

import pytest

from engine import Rules, RulesError, play
from engine.rules.presets import NAMED_GAMES
from tests.engine.agreement import play_both
from tests.engine.stacked import classic, hand_sizes, mad, war_20xx

FILLER = " 3" * 20


class TestTheDeal:
    @pytest.mark.parametrize(
        ("settings", "sizes"),
        [
            ({"players": 5}, (10,) * 5),
            ({"missing": ["A", "7", "7"]}, (24, 24)),
            ({"players": 3, "head_start": [0, 4, 9]}, (13, 17, 22)),
            ({"head_start": [0, 44]}, (4, 48)),
        ],
        ids=str,
    )
    def test_shares(self, settings, sizes):
        assert hand_sizes("classic", **settings) == sizes

    def test_four_aces_against_the_rest(self):
        rules = Rules(head_start=(0, 44), head_start_best=(4, 0))
        assert {play_both(rules, game=number).top_cards for number in range(10)} == {(4, 0)}

    def test_seat_2_takes_the_best_that_are_left(self):
        rules = Rules(players=3, head_start_best=(3, 2, 0), give_up_after=1)
        assert {play_both(rules, game=number).top_cards for number in range(10)} == {(3, 1, 0)}

    def test_ranks_keep_their_distance_across_a_missing_one(self):
        assert war_20xx("9 2", "7 5", missing=["8"] * 4, give_up_after=1).small_wars == 0

    def test_names_change_no_game(self):
        assert play(Rules(names="Ada,Bo")) == play(Rules())


class TestUpsetsAndWarCards:
    @pytest.mark.parametrize(
        ("hands", "winner"), [(("3", "K", "9"), 1), (("3", "K", "A"), 3), (("3", "Q", "9"), 2)]
    )
    def test_only_the_best_rank_can_be_upset(self, hands, winner):
        assert classic(*hands, upsets=["3>K"]).winner == winner

    def test_an_upset_cannot_be_upset(self):
        assert classic("2", "3", "K", upsets=["3>K", "2>3"]).winner == 2

    def test_raised_cards_start_a_small_war_among_themselves(self):
        game = war_20xx("2 9", "3 5", "A K", upsets=["2>A", "3>A"], give_up_after=1)
        assert (game.last_chain, game.cards) == ("S", (5, 0, 1))

    def test_a_war_card_takes_everyone_to_war(self):
        game = classic("7 2", "A 3", "4 K", war_cards=["7"], war_down=0)
        assert (game.winner, game.last_chain) == (3, "B")

    def test_a_wild_named_as_a_war_card_is_one(self):
        settings = {"countries": "france none", "war_cards": ["A"], "war_down": 0}
        assert mad("W 2", "5 9", styles="dove dove", **settings).winner == 2


@pytest.mark.parametrize(
    ("card", "settings", "laid"),
    [
        ("4", {"war_size": "rank_down"}, 5),
        ("4", {"war_size": "rank_in_all"}, 4),
        ("K", {"war_size": "rank_in_all"}, 10),
        ("K", {"war_size": "rank_in_all", "courts": "rising"}, 13),
        ("A", {"war_size": "rank_down"}, 12),
        ("A", {"war_size": "rank_in_all", "ace": "low"}, 1),
        ("9", {"war_size": "rank_down", "war_cards": ["9"]}, 4),
    ],
)
def test_a_war_is_as_long_as_the_tied_card(card, settings, laid):
    game = classic(card + FILLER, card + " 2" * 20, give_up_after=1, **settings)
    assert game.biggest_pot == 2 + 2 * laid


class TestMaths:
    @pytest.mark.parametrize(
        ("maths", "winner"), [("sum", 1), ("product", 2), ("difference", 3), ("fraction", 4)]
    )
    def test_the_greatest_answer_wins(self, maths, winner):
        assert classic("10 4", "6 7", "2 9", "3 3", maths=maths).winner == winner

    def test_equal_fractions_tie_exactly(self):
        game = classic("2 6 5 5", "3 9 2 8", maths="fraction", war_down=0)
        assert (game.winner, game.last_chain, game.flips, game.staked) == (1, "B", 2, 2)

    def test_one_card_answers_nothing(self):
        assert classic("K", "2 2", maths="sum").winner == 2

    def test_a_lone_war_card_pairs_with_the_one_before(self):
        assert classic("2 9 5", "9 2 K", maths="sum", short_war="fewer").winner == 1


class TestKeepingEveryoneIn:
    def test_turns_are_counted_against_those_who_are_out(self):
        assert classic("A A A", "K K K", "2").sat_out == (0, 0, 2)

    @pytest.mark.parametrize(("rescue", "cards"), [(2, (7, 2)), (20, (5, 4))])
    def test_a_rescue_takes_at_most_half(self, rescue, cards):
        assert classic("A" + " 5" * 7, "2", rescue=rescue, turn_limit=1).cards == cards

    def test_the_giver_is_whoever_now_has_most(self):
        game = classic("A" + " 5" * 8, "2", "3", "4" + " 6" * 8, rescue=5, turn_limit=1)
        assert game.cards == (7, 5, 4, 4)

    def test_the_first_out_ends_the_game_for_the_most_cards(self):
        game = classic("A 2", "K" + FILLER, "2", stop_at_first_out=True)
        assert (game.winner, game.turns, game.sat_out) == (2, 1, (0, 0, 0))


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"mad": True, "players": 5}, {"mad", "players"}),
        ({"maths": "sum", "jokers": 2}, {"maths", "jokers"}),
        ({"maths": "sum", "upsets": "2>A"}, {"maths", "upsets"}),
        ({"maths": "sum", "war_size": "rank_down"}, {"maths", "war_size"}),
        ({"rescue": 3}, {"rescue", "wars_to_win", "turn_limit"}),
        ({"rescue": 3, "turn_limit": 9, "won_cards": "aside"}, {"rescue", "won_cards"}),
        ({"missing": "7", "deal": "by_suit"}, {"missing", "deal"}),
        ({"missing": "7,7,7,7,7"}, {"missing"}),
        ({"war_cards": "JK"}, {"war_cards"}),
        ({"upsets": "A>2"}, {"upsets"}),
        ({"head_start": (30, 30)}, {"head_start"}),
    ],
)
def test_what_cannot_be_played_names_its_settings(settings, named):
    with pytest.raises(RulesError) as caught:
        Rules.preset("classic", **settings)
    assert named <= set(caught.value.settings)


@pytest.mark.parametrize("key", NAMED_GAMES)
def test_a_named_game_can_be_played_and_is_credited(key):
    game = NAMED_GAMES[key]
    assert game.source or game.made_by
    assert play_both(Rules.preset(game.base, choosing="random", **game.settings)).turns > 0


@pytest.mark.parametrize("typed", ["2 ace", "aces", ["7", "queens"]])
def test_a_count_of_missing_cards_is_not_taken_for_a_card(typed):
    with pytest.raises(RulesError, match=r"two ways|not how many"):
        Rules.preset("classic", missing=typed)


@pytest.mark.parametrize("typed", ["A 7 7", "ace, seven, 7", "7,7,a", [7, "Ace", 7]])
def test_missing_cards_are_read_however_they_are_listed(typed):
    assert Rules.preset("classic", missing=typed).missing == ("7", "7", "A")
