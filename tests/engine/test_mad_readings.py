"""The readings that fill the gaps in M.A.D. Wars, its house rules and the fixed styles."""

import pytest

from tests.engine.stacked import hand_sizes, mad

# Seat 1 wins a war of ten cards, and each seat has a card to spare.
WAR = ("7 2 2 2 K 5", "7 3 3 3 4 6")


def one_turn(*hands, **settings):
    return mad(*hands, give_up_after=1, **settings)


class TestRadiation:
    @pytest.mark.parametrize(("radiation", "lost"), [("deficit", 1), ("launches", 0), ("off", 0)])
    def test_theft_poisons_only_by_deficit(self, radiation, lost):
        game = mad(*WAR, styles="raider dove", radiation=radiation, give_up_after=2)
        assert game.irradiated == (0, lost)

    @pytest.mark.parametrize(("radiation", "lost"), [("deficit", 0), ("launches", 1)])
    def test_a_new_nuke_cures_only_by_deficit(self, radiation, lost):
        game = mad(
            *("2 K K", "A 3 3"),
            styles="hawk dove",
            countries="usa none",
            usa_every=1,
            radiation=radiation,
            give_up_after=2,
        )
        assert game.irradiated == (lost, 0)

    @pytest.mark.parametrize(
        ("countries", "nukes", "lost"),
        [("none ussr", 3, 1), ("britain none", 2, 0), ("none none", 4, 0)],
        ids=["negated", "free strike", "still safe"],
    )
    def test_only_a_spent_nuke_below_the_safe_level_adds_to_the_dose(self, countries, nukes, lost):
        game = mad(
            *("2 K K", "A 3 3"),
            styles="hawk raider",
            countries=countries,
            nukes=nukes,
            radiation="launches",
            give_up_after=2,
        )
        assert (game.launches, game.irradiated) == ((1, 0), (lost, 0))

    @pytest.mark.parametrize(("turns", "lost"), [(2, 0), (3, 1)])
    def test_it_can_strike_less_often(self, turns, lost):
        hands = "A A K K Q", "2 2 3 3 4"
        game = mad(*hands, styles="dove dove", nukes=2, radiation_every=3, give_up_after=turns)
        assert game.irradiated == (lost, lost)

    def test_the_safe_level_can_move(self):
        game = one_turn("A A A", "2 2 2", styles="dove dove", radiation_below=5)
        assert game.irradiated == (2, 2)

    def test_killing_everyone_is_a_draw_and_no_turn_is_counted(self):
        game = mad("A K", "2", styles="dove dove", nukes=0)
        assert (game.outcome, game.turns, game.ending) == ("draw", 0, "radiation")
        assert game.irradiated == (2, 1)


class TestLaunching:
    def test_seats_are_asked_in_order_until_a_launch_goes_through(self):
        game = one_turn("A 5", "2 6", "3 7", styles="hawk hawk hawk")
        assert (game.launches, game.cards) == ((0, 1, 0), (1, 2, 1))

    def test_a_seat_outside_the_war_can_launch_after_it(self):
        game = one_turn(*WAR, "4", styles="dove dove hawk")
        assert (game.cards, game.graveyard) == ((1, 1, 1), 10)

    def test_a_seat_outside_the_war_cannot_launch_during_it(self):
        assert one_turn(*WAR, "4 4", styles="dove dove doomsday").launches == (0, 0, 0)

    def test_a_seat_too_short_for_a_war_can_launch_as_it_is_declared(self):
        game = mad("7", "7", styles="doomsday dove")
        assert (game.outcome, game.ending, game.launches) == ("draw", "nuke", (1, 0))

    def test_a_seat_that_dropped_out_of_a_war_can_launch(self):
        game = one_turn("7 2", "7 3 4 5", styles="hawk dove")
        assert (game.cards, game.graveyard) == ((2, 2), 2)

    def test_a_launcher_may_get_back_only_its_last_card(self):
        game = one_turn(*WAR, styles="dove hawk", nuke_returns="last")
        assert (game.cards, game.graveyard) == ((1, 2), 9)

    def test_a_free_strike_needs_no_nuke(self):
        game = mad("2", "A", styles="hawk dove", countries="britain none", nukes=0, radiation="off")
        assert game.winner == 1

    def test_a_free_strike_can_be_negated(self):
        game = mad("2", "A", styles="hawk raider", countries="britain ussr")
        assert (game.winner, game.nukes, game.power_uses) == (2, (3, 3), (1, 1))

    def test_a_war_goes_on_after_a_negated_launch(self):
        game = one_turn(*WAR, styles="raider doomsday", countries="ussr none")
        assert (game.launches, game.wars_won, game.graveyard) == ((0, 1), (1, 0), 0)

    def test_only_the_first_willing_ussr_spends_a_negation(self):
        game = mad(
            *("2", "3", "4", "A"), styles="hawk dove raider raider", countries="ussr ussr ussr ussr"
        )
        assert game.power_uses == (0, 0, 1, 0)

    def test_a_ussr_that_is_out_cannot_negate(self):
        game = mad("K 2", "3", "4 A", styles="hawk raider dove", countries="none ussr none")
        assert (game.winner, game.ending, game.power_uses) == (1, "nuke", (0, 0, 0))


class TestSpoils:
    def test_the_enemy_is_the_next_contestant_round_the_table(self):
        game = one_turn("7 2 5", "7 K 5", "4 6", "7 3 5", styles="raider " * 4, war_down=0)
        assert (game.nukes, game.cards) == ((3, 4, 3, 2), (1, 1, 1, 8))

    def test_the_enemy_may_have_fought_only_the_first_war(self):
        game = one_turn("7 9 K 5", "7 2 5", "7 9 3 5", styles="raider " * 3, war_down=0)
        assert (game.last_chain, game.nukes) == ("BB", (4, 2, 3))

    def test_an_enemy_without_a_nuke_has_nothing_to_steal(self):
        game = one_turn(*WAR, styles="raider raider", nukes=0, radiation="off")
        assert game.cards == (11, 1)

    @pytest.mark.parametrize("hands", [("7 K", "7 2 5"), ("7 K 5", "7 2")])
    def test_a_raider_takes_the_cards_when_either_side_has_none_left(self, hands):
        assert one_turn(*hands, styles="raider raider", war_down=0).steals == (0, 0)


class TestKamikaze:
    def japan(self, *hands, **settings):
        others = len(hands) - 1
        settings.setdefault("styles", "hawk" + " dove" * others)
        return one_turn(*hands, countries="japan" + " none" * others, **settings)

    def test_it_is_fought_against_the_winner_of_the_opening_cards_alone(self):
        game = self.japan("2 K 5", "3 A 5", "9 4 5", war_down=0, war_joins="everyone")
        assert (game.cards, game.nukes, game.graveyard) == ((1, 2, 1), (4, 3, 2), 5)

    def test_further_wars_chain_on(self):
        game = self.japan("2 8 K", "A 8 3 5", war_down=0)
        assert (game.last_chain, game.big_wars, game.kamikaze_wars) == ("KB", 1, 1)
        assert (game.graveyard, game.winner, game.ending) == (6, 2, "kamikaze")

    def test_a_nuke_can_stop_it_as_it_is_declared(self):
        game = self.japan("2 K", "A 3", styles="hawk doomsday", war_down=0)
        assert (game.last_chain, game.cards, game.nukes) == ("K", (1, 1), (3, 2))

    def test_its_loser_cannot_launch_afterwards(self):
        game = self.japan("2 3 5", "A K 5", war_down=0)
        assert (game.launches, game.nukes) == ((0, 0), (2, 4))

    def test_its_winner_steals_nothing_from_a_loser_without_nukes(self):
        game = self.japan("2 K 5", "A 3 5", war_down=0, nukes=0, radiation="off")
        assert (game.nukes, game.steals, game.wars_won) == ((0, 0), (0, 0), (1, 0))

    def test_it_counts_towards_wars_to_win(self):
        game = self.japan("2 K 5", "A 3 5", war_down=0, wars_to_win=1)
        assert (game.winner, game.ending) == (1, "wars_to_win")

    def test_a_hawk_too_short_to_fight_one_launches_instead(self):
        game = self.japan("2 3 4 5", "A 6 7 8 9")
        assert (game.kamikaze_wars, game.launches) == (0, (1, 0))

    @pytest.mark.parametrize("style", ["dove", "raider", "doomsday"])
    def test_no_other_fixed_style_declares_one(self, style):
        assert self.japan("2 K 5", "A 3 5", styles=f"{style} dove", war_down=0).kamikaze_wars == 0


class TestWilds:
    @pytest.mark.parametrize(("jokers", "top"), [(0, "A"), (2, "JK")])
    def test_frances_wild_ties_with_the_top_rank(self, jokers, top):
        game = mad("W", top, styles="dove dove", countries="france none", jokers=jokers)
        assert game.last_chain == "B"

    def test_anyone_elses_wild_ties_with_the_lowest_rank(self):
        game = mad("2", "W", styles="dove dove", countries="france none")
        assert (game.last_chain, game.power_uses) == ("B", (0, 0))

    def test_a_staked_wild_is_wasted(self):
        game = mad("7 W 3", "7 2 9", styles="dove dove", countries="france none", war_down=1)
        assert (game.winner, game.power_uses) == (2, (0, 0))

    def test_a_wild_that_stands_for_several_wars_is_used_once(self):
        game = mad(
            *("W", "A A K"),
            styles="dove dove",
            countries="france none",
            war_down=0,
            short_war="last_card",
        )
        assert (game.winner, game.last_chain, game.power_uses) == (1, "BB", (1, 0))

    def test_a_wild_sorts_above_every_card(self):
        # Seat 2 wins A and W, and then lays the wild first, as the lowest rank.
        game = mad("W 2", "A", styles="dove dove", countries="none none", pickup="high_first")
        assert (game.turns, game.last_chain) == (2, "B")


class TestHandicaps:
    def test_extra_cards_are_merged_over_germanys(self):
        settings = {"countries": ["germany", "italy"], "styles": ["dove"] * 2}
        assert hand_sizes("mad", extra_cards={"italy": 4}, **settings) == (29, 23)

    def test_extra_nukes_go_to_their_country(self):
        game = mad("A", "2", styles="dove dove", countries="usa italy", extra_nukes={"italy": 2})
        assert game.nukes == (3, 5)

    def test_usa_gains_a_nuke_on_the_turn_it_goes_out_but_not_after(self):
        game = mad(
            "2", "A K", "3 4", styles="dove dove dove", countries="usa none none", usa_every=1
        )
        assert (game.turns, game.nukes) == (2, (4, 3, 3))

    def test_usa_can_be_left_without_its_power(self):
        assert mad("A", "2", styles="dove dove", countries="usa none", usa_every=0).nukes == (3, 3)


class TestWhoIsAskedFirst:
    @pytest.mark.parametrize(("order", "launches"), [("seat", (1, 0, 0)), ("round", (0, 0, 1))])
    def test_after_a_loss(self, order, launches):
        game = one_turn("2 5", "A 5", "3 5", styles="hawk " * 3, ask_order=order)
        assert game.launches == launches

    @pytest.mark.parametrize(("order", "launches"), [("seat", (1, 0)), ("round", (0, 1))])
    def test_when_a_war_is_declared_on_turn_2(self, order, launches):
        game = mad("A 7 5", "2 7 5", styles="doomsday doomsday", ask_order=order, give_up_after=2)
        assert game.launches == launches

    @pytest.mark.parametrize(("order", "uses"), [("seat", (1, 0, 0)), ("round", (0, 0, 1))])
    def test_for_a_negation(self, order, uses):
        table = {"styles": "raider hawk raider", "countries": "ussr none ussr", "ask_order": order}
        assert one_turn("A 5", "2 5", "3 5", **table).power_uses == uses


@pytest.mark.parametrize(
    ("settings", "launches"),
    [({}, 0), ({"nukes": 4}, 1), ({"radiation": "off"}, 1), ({"countries": "none britain"}, 1)],
)
def test_thrifty_launches_on_losing_a_war_if_that_costs_no_radiation(settings, launches):
    assert one_turn(*WAR, styles="dove thrifty", **settings).launches == (0, launches)
    assert one_turn("A 5", "2 5", styles="dove thrifty", **settings).launches == (0, 0)
