"""M.A.D. Wars, clause by clause. Its gaps are filled in test_mad_readings.py."""

import pytest

from tests.engine.stacked import hand_sizes, mad

# Seat 1 wins a war of ten cards, and each seat has a card to spare.
WAR = ("7 2 2 2 K 5", "7 3 3 3 4 6")


@pytest.mark.parametrize(("players", "each"), [(2, 26), (3, 34), (4, 39)])
def test_more_players_share_more_decks_evenly(players, each):
    assert hand_sizes("mad", players=players, styles=["dove"] * players) == (each,) * players


def test_everyone_starts_with_three_nukes():
    assert mad("A", "2", "3", styles="dove dove dove").nukes == (3, 3, 3)


def test_play_is_otherwise_ordinary_war():
    game = mad("A 7 2 2 2 K", "K 7 3 3 3 4", styles="dove dove")
    assert (game.winner, game.turns, game.cards, game.chains) == (1, 2, (12, 0), {"B": 1})


def test_the_winner_of_a_war_may_take_the_cards():
    game = mad(*WAR, styles="dove dove", give_up_after=1)
    assert (game.cards, game.nukes, game.steals) == ((11, 1), (3, 3), (0, 0))


def test_the_winner_of_a_war_may_give_up_the_cards_to_steal_a_nuke():
    game = mad(*WAR, styles="raider dove", give_up_after=1)
    assert (game.cards, game.nukes, game.steals) == ((1, 11), (4, 2), (1, 0))
    assert game.wars_won == (1, 0)


def test_a_plain_battle_has_no_spoils_to_choose():
    game = mad("K 5", "4 6", styles="raider raider", give_up_after=1)
    assert (game.cards, game.nukes) == ((3, 1), (3, 3))


def test_a_nuke_sends_the_enemys_card_to_the_graveyard_and_returns_ones_own():
    game = mad("2 5", "A 6", styles="hawk dove", give_up_after=1)
    assert (game.cards, game.graveyard) == ((2, 1), 1)


def test_a_nuke_destroys_the_cards_of_every_enemy():
    game = mad("2 5", "A 6", "3 7", styles="hawk dove dove", give_up_after=1)
    assert (game.cards, game.graveyard) == ((2, 1, 1), 2)


def test_a_nuke_is_used_once():
    game = mad("2", "A K Q", styles="hawk dove", nukes=1, radiation="off")
    assert (game.winner, game.turns, game.nukes, game.launches) == (2, 2, (0, 1), (1, 0))


def test_a_nuke_after_a_war_denies_the_winner_its_spoils():
    game = mad(*WAR, styles="raider hawk", give_up_after=1)
    assert (game.cards, game.graveyard, game.nukes) == ((1, 6), 5, (3, 2))
    assert game.wars_won == (0, 0)


def test_a_nuke_during_a_war_destroys_the_whole_table():
    game = mad(*WAR, styles="dove doomsday", give_up_after=1)
    assert (game.cards, game.graveyard, game.nukes) == ((5, 5), 2, (3, 2))
    assert (game.big_wars, game.flips) == (1, 1)


def test_the_last_player_with_cards_wins():
    game = mad("A K", "2", "3 4", styles="dove dove dove")
    assert (game.winner, game.turns, game.cards) == (1, 2, (5, 0, 0))


def test_a_nuke_can_end_the_game():
    game = mad("2", "A", styles="hawk dove")
    assert (game.winner, game.ending) == (1, "nuke")


@pytest.mark.parametrize(("nukes", "dose"), [(4, 0), (3, 0), (2, 1), (1, 2), (0, 3)])
def test_radiation_takes_a_card_for_each_nuke_short_of_three(nukes, dose):
    game = mad("A A A A", "2 2 2 2", styles="dove dove", nukes=nukes, give_up_after=1)
    assert (game.irradiated, game.graveyard) == ((dose, dose), 2 * dose)


def test_radiation_takes_the_top_card_before_the_turn():
    assert mad("A 2", "3 K", styles="dove dove", nukes=2).winner == 2


def test_radiation_strikes_before_every_turn_after_a_launch():
    game = mad("2 3 K 4 Q 5 J", "A 6 7 8 9", styles="hawk dove", give_up_after=4)
    assert (game.launches, game.irradiated) == ((1, 0), (3, 0))


def test_radiation_can_end_the_game():
    game = mad("2", "A K", styles="hawk dove")
    assert (game.winner, game.turns, game.ending) == (2, 1, "radiation")


@pytest.mark.parametrize(("turns", "gained"), [(19, 0), (20, 1), (39, 1), (40, 2)])
def test_usa_gains_a_nuke_every_twenty_turns(turns, gained):
    hands = "A K Q J 10 9 " * 7, "2 3 4 5 6 7 " * 7
    game = mad(*hands, styles="dove dove", countries="usa none", decks=2, give_up_after=turns)
    assert (game.nukes, game.power_uses) == ((3 + gained, 3), (gained, 0))


@pytest.mark.parametrize(
    ("turns", "every", "gained"), [(1, 0, 0), (2, 0, 1), (3, 0, 1), (4, 0, 1), (5, 0, 2), (2, 2, 2)]
)
def test_usa_gains_a_nuke_for_every_second_war_that_it_wins(turns, every, gained):
    hands = "5 A 6 K 7 2 8 Q 9 J 3", "5 2 6 3 7 A 8 4 9 4 2"  # it loses the third war
    usa = {"countries": "usa none", "usa_every": every, "usa_wars": 2}
    game = mad(*hands, styles="dove dove", war_down=0, give_up_after=turns, **usa)
    assert (game.nukes, game.power_uses) == ((3 + gained, 3), (gained, 0))


def test_a_war_that_ends_in_a_launch_earns_the_usa_nothing():
    usa = {"countries": "usa none", "usa_wars": 1}
    game = mad("5 A 3", "5 2 4", styles="dove thrifty", nukes=4, war_down=0, give_up_after=1, **usa)
    assert (game.nukes, game.wars_won) == ((4, 3), (0, 0))


def test_ussr_negates_a_nuke():
    game = mad("2 5", "A 6", styles="hawk raider", countries="none ussr", give_up_after=1)
    assert (game.cards, game.graveyard, game.nukes) == ((1, 3), 0, (2, 3))
    assert (game.launches, game.power_uses) == ((1, 0), (0, 1))


def test_ussr_negates_once_for_each_enemy():
    # Both launches of the first turn are negated. Seat 1's second goes through.
    game = mad(
        *("2 3", "4 5", "A K"),
        styles="hawk hawk raider",
        countries="none none ussr",
        radiation="off",
        give_up_after=2,
    )
    assert (game.launches, game.power_uses) == ((2, 1, 0), (0, 0, 2))
    assert (game.cards, game.graveyard) == ((1, 0, 3), 2)


@pytest.mark.parametrize(("turns", "nukes"), [(1, 3), (2, 2)])
def test_britain_strikes_once_without_spending_a_nuke(turns, nukes):
    game = mad("2 3", "A K Q", styles="hawk dove", countries="britain none", give_up_after=turns)
    assert (game.graveyard, game.nukes, game.power_uses) == (turns, (nukes, 3), (1, 0))


def test_france_gets_two_wilds():
    assert hand_sizes("mad", countries=["france", "none"], styles=["dove"] * 2) == (28, 26)


def test_france_plays_a_wild_as_the_best_card():
    game = mad("W", "K", styles="dove dove", countries="france none")
    assert (game.winner, game.power_uses, game.top_cards) == (1, (1, 0), (0, 0))


def test_germany_starts_ten_cards_ahead():
    assert hand_sizes("mad", countries=["none", "germany"], styles=["dove"] * 2) == (21, 31)


@pytest.mark.parametrize(("decider", "nukes"), [("K", (4, 2)), ("4", (2, 4))])
def test_a_kamikaze_war_destroys_its_cards_and_its_winner_steals_a_nuke(decider, nukes):
    hands = f"2 3 3 3 {decider} 5", "A 6 6 6 9 5"
    game = mad(*hands, styles="hawk dove", countries="japan none", give_up_after=1)
    assert (game.cards, game.graveyard, game.nukes) == ((1, 1), 10, nukes)
    assert (game.last_chain, game.kamikaze_wars, game.big_wars) == ("K", 1, 0)


def test_japan_declares_only_twice():
    hands = "2 K 2 K 2 K", "A 3 A 3 A 3"
    game = mad(
        *hands,
        styles="hawk dove",
        countries="japan none",
        war_down=0,
        radiation="off",
        give_up_after=3,
    )
    assert (game.chains, game.power_uses, game.launches) == ({"K": 2}, (2, 0), (1, 0))


@pytest.mark.parametrize(("nukes", "doses"), [(2, (0, 1)), (1, (1, 2)), (0, (2, 3))])
def test_italy_is_safe_down_to_two_nukes(nukes, doses):
    hands = "A A A A", "2 2 2 2"
    game = mad(*hands, styles="dove dove", countries="italy none", nukes=nukes, give_up_after=1)
    assert (game.irradiated, game.power_uses) == (doses, (1, 0))
