"""What effects do, clause by clause. Most games here stop after one turn."""

from engine import Rules, play
from engine.reading.cards import card_name
from tests.engine.stacked import classic, mad


def rule(when, then, **parts):
    return {"when": when, "then": then, **parts}


def one_turn(hands, *effects, **settings):
    return classic(*hands.split("|"), effects=effects, **{"give_up_after": 1} | settings)


def with_nukes(hands, styles, *effects, **settings):
    return mad(*hands.split("|"), styles=styles, effects=effects, give_up_after=1, **settings)


def scorers(hands, when, *earlier, settings=None, **conditions):
    """A point for each seat for which the conditions held."""
    scoring = rule(when, "points", **conditions)
    return one_turn(hands, *earlier, scoring, **settings or {}).points


class TestOrderOfFiring:
    def test_a_later_effect_sees_what_the_earlier_left(self):
        assert scorers("5|8", "shown", rule("shown", "add", card="5", amount=3), margin=0)[0] == 1

    def test_conditions_are_checked_for_all_owners_before_any_fires(self):
        assert one_turn("5|6", rule("shown", "add", margin=1, amount=10)).fired == (2,)

    def test_all_won_effects_come_before_the_lost(self):
        game = one_turn("A|2", rule("lost", "keep"), rule("won", "burn", on="rival"))
        assert (game.cards, game.graveyard) == ((1, 0), 1)

    def test_uses_are_for_each_seat_and_game(self):
        game = one_turn("A A A A|2 2 2 2", rule("turn_ends", "points", uses=2), give_up_after=3)
        assert (game.points, game.fired) == ((2, 2), (4,))

    def test_a_firing_that_moves_nothing_is_a_use(self):
        assert one_turn("A|2", rule("won", "take")).fired == (1,)

    def test_a_swap_fires_for_the_first_owner_only(self):
        game = one_turn("A 3 3|2", rule("shown", "swap"))
        assert (game.cards, game.fired) == ((2, 2), (1,))

    def test_one_that_is_switched_off_keeps_its_place(self):
        effects = rule("won", "points", enabled=False), rule("lost", "points")
        assert one_turn("A|2", *effects).fired == (0, 1)

    def test_an_optional_one_is_accepted_unless_a_coin_decides(self):
        effects = [rule("turn_ends", "points", optional=True)]
        game = one_turn("7|7", *effects, ties="keep", choosing="weakest,random", give_up_after=400)
        assert game.points[0] == 400
        assert 160 < game.points[1] < 240


class TestMoments:
    def test_shown_is_every_comparison_of_the_contestants(self):
        assert scorers("9 A|9 K|2", "shown", settings={"war_down": 0}) == (2, 2, 1)

    def test_war_comes_before_anyone_launches_or_is_found_short(self):
        game = with_nukes("7|7", "doomsday dove", rule("war", "nukes", amount=-20))
        assert (game.fired, game.launches) == ((2,), (0, 0))

    def test_lost_is_every_other_seat_at_the_table(self):
        assert scorers("9 A|9 K|2", "lost", settings={"war_down": 0}) == (0, 1, 1)

    def test_nobody_wins_or_loses_after_a_launch(self):
        effects = rule("won", "points"), rule("lost", "points"), rule("turn_ends", "points")
        assert with_nukes("A 2|2 2", "dove hawk", *effects).fired == (0, 0, 2)

    def test_nor_after_a_kamikaze_war(self):
        effects = rule("won", "points"), rule("war", "points")
        game = with_nukes("A 2|2 K", "dove hawk", *effects, countries="none japan", war_down=0)
        assert (game.last_chain, game.fired) == ("K", (0, 2))

    def test_won_comes_before_the_spoils_are_decided(self):
        disarm = rule("won", "nukes", on="rival", amount=-20)
        assert with_nukes("7 A 2|7 2 2", "raider dove", disarm, war_down=0).steals == (0, 0)

    def test_a_turn_ends_after_the_usas_nuke_and_before_the_lead_is_read(self):
        effects = rule("turn_ends", "nukes", amount=-20), rule("turn_ends", "swap")
        game = with_nukes("A 5 5|2 5", "dove dove", *effects, countries="usa none", usa_every=1)
        assert (game.nukes, game.lead_changes) == ((0, 0), 1)


class TestConditions:
    def test_a_card_stays_until_its_owners_next_comparison(self):
        assert scorers("9 A|9 K|2", "turn_ends", card=["2", "9"], settings={"war_down": 0}) == (
            0,
            0,
            1,
        )

    def test_against_is_another_seat_in_the_latest_comparison(self):
        assert scorers("9 A|9 K|2", "turn_ends", against=["2", "A"], settings={"war_down": 0}) == (
            0,
            1,
            1,
        )

    def test_a_joker_is_of_no_suit(self):
        table = "JK|JK|2S|3S|4H"
        assert scorers(table, "shown", against="same_suit", settings={"jokers": 2}) == (
            0,
            0,
            1,
            1,
            0,
        )

    def test_groups_of_cards(self):
        table = "AS|KH|10C|2D"
        assert scorers(table, "shown", card="picture") == (0, 1, 0, 0)
        assert scorers(table, "shown", card="number") == (0, 0, 1, 1)
        assert scorers(table, "shown", card="red") == (0, 1, 0, 1)
        assert scorers(table, "shown", card=["clubs", "AS"]) == (1, 0, 1, 0)

    def test_a_wild_matches_only_w(self):
        effects = rule("shown", "points", card="A"), rule("shown", "points", card="W")
        assert with_nukes("W|2", "dove dove", *effects, countries="france none").fired == (0, 1)

    def test_staked_is_any_card_of_the_stack_but_none_when_the_turn_ends(self):
        for when, points in (("lost", (0, 1)), ("turn_ends", (0, 0))):
            assert scorers("7 6 A|7 6 2", when, staked="6", settings={"war_down": 1}) == points

    def test_in_war_holds_once_one_is_declared(self):
        effects = (rule("shown", "points", in_war=each) for each in (False, True))
        assert one_turn("7 7 A|7 7 2", *effects, war_down=0).fired == (2, 4)

    def test_standing_counts_no_card_on_the_table(self):
        assert scorers("A 5|2 5 5|3 5 5", "won", standing="behind") == (1, 0, 0)
        assert scorers("A 5|2 5 5|3 5 5", "shown", standing="ahead") == (0, 0, 0)

    def test_margin_is_of_answers_in_maths_war(self):
        for margin, points in ((2, (0, 0)), (3, (1, 0))):
            assert scorers("9 4|5 5", "won", margin=margin, settings={"maths": "sum"}) == points

    def test_every_goes_by_the_turns_number(self):
        assert scorers("7|7", "shown", every=3, settings={"ties": "keep", "give_up_after": 8}) == (
            2,
            2,
        )

    def test_only_is_a_seat_or_a_country(self):
        effects = rule("shown", "points", only=1), rule("shown", "points", only="Peru", amount=5)
        table = {"countries": "none peru", "new_countries": "peru"}
        assert with_nukes("A|2", "dove dove", *effects, **table).points == (1, 5)


class TestTargets:
    def test_the_rival_has_most_cards_and_is_the_first_after_the_owner(self):
        assert scorers("2 5 5|A|3 5|4 5 5", "won", on="rival") == (0, 0, 0, 1)

    def test_but_a_losers_rival_is_the_winner(self):
        assert scorers("2 5 5|A|3", "lost", on="rival") == (0, 2, 0)

    def test_in_a_war_the_others_are_its_contestants(self):
        assert scorers("7|7|2 5 5", "war", on="others") == (1, 1, 0)


class TestComparing:
    def test_values_decide_and_equal_ones_tie(self):
        assert one_turn("5|K", rule("shown", "add", card="5", amount=9)).winner == 1
        assert one_turn("5|K", rule("shown", "counts", card="5", amount=13)).last_chain == "B"
        assert one_turn("5H|KH", rule("shown", "negative", card="red")).winner == 1

    def test_a_joker_is_one_above_the_highest(self):
        assert scorers("JK|9", "shown", margin=1, settings={"highest": "9", "jokers": 1}) == (1, 1)

    def test_a_drawn_card_adds_its_value_and_is_neither_staked_nor_the_seats_card(self):
        game = one_turn("3 J|K", rule("shown", "draw", card="3"), rule("won", "points", card="3"))
        assert (game.cards, game.staked, game.points) == ((3, 0), 0, (1, 0))

    def test_but_it_is_the_last_laid(self):
        draw = rule("shown", "draw", card="3")
        assert one_turn("3 4|7 2", draw, short_war="last_card", war_down=0).winner == 1

    def test_a_better_class_wins_without_a_war(self):
        game = one_turn("5|6", rule("shown", "wins", card="5"), small_wars=True)
        assert (game.winner, game.last_chain) == (1, "")

    def test_the_last_class_given_holds(self):
        assert (
            one_turn("5|2", rule("shown", "wins", only=1), rule("shown", "loses", only=1)).winner
            == 2
        )

    def test_upsets_go_by_rank_and_lose_to_wins(self):
        assert one_turn("2|A", rule("shown", "counts", card="A"), underdog=True).winner == 1
        assert one_turn("2|A|5", rule("shown", "wins", card="5"), underdog=True).winner == 3
        assert one_turn("2|A", rule("shown", "loses", card="2"), underdog=True).winner == 2

    def test_a_called_war_is_among_all_and_the_last_amount_holds(self):
        calls = (rule("shown", "war", card="9", amount=amount) for amount in (5, 1, None))
        game = one_turn("9 2 2|8 2 3|2 2 A", *calls)
        assert (game.winner, game.staked) == (3, 1)

    def test_in_maths_war_each_matching_card_changes_within_twenty(self):
        effects = rule("shown", "add", card="9", amount=20), rule("shown", "negative", card="red")
        game = one_turn("9S 9H|2S 2H", *effects, maths="sum")
        assert (game.last_chain, game.fired) == ("B", (2, 2))

    def test_a_reversal_is_for_the_next_turns_and_starts_anew(self):
        effects = rule("shown", "reverse", card="A", amount=2), rule("won", "points", only=2)
        hands = "A A K K K|2 2 2 2 2"
        assert one_turn(hands, *effects, won_cards="aside", give_up_after=5).points == (0, 3)


class TestRetreating:
    def test_the_last_contestant_stays_and_has_won_without_laying(self):
        game = one_turn("7 2|7 2", rule("war", "retreat"))
        assert (game.cards, game.wars_won, game.fired) == ((1, 3), (0, 1), (2,))

    def test_one_that_has_left_is_no_longer_an_owner(self):
        assert one_turn("7 2|7 2", rule("war", "retreat", on="rival")).fired == (1,)

    def test_nobody_is_asked_to_launch_and_it_can_still_be_robbed(self):
        game = with_nukes("7 2|7 2", "doomsday raider", rule("war", "retreat", only=1))
        assert (game.launches, game.steals) == ((0, 0), (0, 1))


class TestMovingCards:
    def test_taken_cards_come_in_the_order_drawn_ahead_of_the_table(self):
        rules = Rules(effects=[rule("won", "take", amount=2, uses=1)], pickup="winner_first")
        events = play(rules, hands=["A", "2 K Q 3 3 3"], record=True).events
        laid = [event.card for event in events if (event.kind, event.seat) == ("lay", 1)]
        assert list(map(card_name, laid[:4])) == ["ace", "king", "queen", "ace"]

    def test_cards_are_given_to_each_other_seat_in_turn_as_far_as_they_go(self):
        give = rule("won", "give", on="others", amount=2)
        assert one_turn("A 5 5 5|2|3", give).cards == (3, 2, 1)

    def test_discard_and_forfeit_bury_from_the_piles(self):
        assert one_turn("A 5 5|2", rule("won", "discard", amount=20)).graveyard == 2
        assert one_turn("A 5 5|2", rule("turn_ends", "forfeit"), won_cards="aside").cards == (2, 0)

    def test_keep_and_burn_empty_a_stack(self):
        assert one_turn("A|2", rule("lost", "keep")).cards == (1, 1)
        assert one_turn("A|2", rule("lost", "burn")).cards == (1, 0)

    def test_the_table_scores_what_is_still_on_it(self):
        assert scorers("A|K|2", "won", rule("won", "burn"), amount="table") == (12, 0, 0)

    def test_nukes_never_fall_below_none(self):
        assert with_nukes("A|2", "dove dove", rule("lost", "nukes", amount=-5)).nukes == (3, 0)


def test_a_record_tells_each_firing_and_what_it_did():
    effects = [rule("shown", "add", card="hearts", amount=10), rule("won", "take", amount=2)]
    game = play(Rules(effects=effects, give_up_after=1), hands=["5H", "KS 2C"], record=True)
    told = [(e.kind, e.seat, e.card or e.effect or e.count) for e in game.events if e.turn]
    assert told == [
        *[("lay", 1, "5H"), ("lay", 2, "KS"), ("compare", None, None)],
        *[("fire", 1, 1), ("value", 1, 15), ("win", 1, None)],
        *[("fire", 1, 2), ("hand_over", 2, 1), ("receive", 1, 1)],
        *[("pick_up", 1, 2), ("out", 2, None)],
    ]
