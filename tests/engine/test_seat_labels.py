"""A label that names a seat chooses that seat, and counts say nothing of order."""

from itertools import permutations

import pytest

from engine import InputError, Rules, play
from engine.game import only_game, play_one
from engine.reading.hands import read_hands
from engine.reading.seating import SeatingError, named_by
from engine.rules.position import with_won_piles

CLASSIC, WAR_20XX = Rules(), Rules.preset("20xx")
COLD_WAR = Rules.preset("mad", countries="ussr,usa")
FAMILY = Rules.preset("20xx", names="Mary Jo,Jack")
CANADA = Rules.preset("mad", countries="uk,New Zealand", new_countries="New Zealand.negations:1")
FIRST, SECOND = ("A", "10"), ("Q", "3")


@pytest.mark.parametrize("ending", ["", "'s hand", "’s cards", "'s", " hand", " (2 cards)"])
@pytest.mark.parametrize(
    ("rules", "first", "second"),
    [
        (CLASSIC, "Player 1", "Player 2"),
        (CLASSIC, "p1", "SEAT TWO"),
        (CLASSIC, "First player", "2nd player"),
        (CLASSIC, "1", "2"),
        (WAR_20XX, "Black", "Red"),
        (WAR_20XX, "Player 1", "team red"),
        (FAMILY, "mary jo", "Jack"),
        (FAMILY, "Black", "Red"),
        (COLD_WAR, "USSR", "USA"),
        (COLD_WAR, "The Soviet Union", "U.S.A."),
        (COLD_WAR, "Ann (Russia)", "Bo - United States of America"),
        (CANADA, "Great Britain", "new zealand"),
    ],
)
def test_a_label_chooses_its_seat_in_whichever_order_it_is_typed(rules, first, second, ending):
    for lines in permutations([f"{first}{ending}: A 10", f"{second}{ending}: Q 3"]):
        assert read_hands(rules, "\n".join(lines)).hands == [FIRST, SECOND]
        assert read_hands(rules, lines).hands == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("rules", "deal"),
    [
        (WAR_20XX, "Red Q 3\nBlack A 10"),
        (WAR_20XX, "Red's hand Q 3\nBlack's hand A 10"),
        (WAR_20XX, "Red has Q 3\nBlack has A 10"),
        (WAR_20XX, "Black v Red\nRed\nQ 3\nBlack\nA 10"),
        (WAR_20XX, "Red,Black\nQ,A\n3,10"),
        (WAR_20XX, "Red Black\nQ A\n3 10"),
        (WAR_20XX, '{"red": ["Q", 3], "black": ["A", 10]}'),
        (COLD_WAR, "United States Q 3\nSoviet Union A 10"),
        (FAMILY, "Jack Q 3\nMary Jo A 10"),
        (FAMILY, "Jack\nQ 3\nMary Jo\nA 10"),
    ],
)
def test_a_label_chooses_its_seat_in_any_layout(rules, deal):
    assert read_hands(rules, deal).hands == [FIRST, SECOND]


def test_won_piles_stay_with_their_seats():
    piles = read_hands(WAR_20XX, ["JK 4 5", "Red's won pile: K 8"], "won pile").hands
    for lines in permutations(["Red: Q 3 9 9 2", "Black: A 10 7 K"]):
        deal = with_won_piles(read_hands(WAR_20XX, "\n".join(lines)).hands, piles)
        game = only_game(play_one(WAR_20XX, 1, 0, deal))
        assert (game.winner, game.turns) == (1, 12)


@pytest.mark.parametrize(
    "hands", ["USA: Q 3\nUSSR: A 10", ["USA: Q 3", "USSR: A 10"], {"USA": SECOND, "USSR": "A 10"}]
)
def test_python_leaves_each_country_its_powers(hands):
    assert play(COLD_WAR, hands=hands) == play(COLD_WAR, hands=[FIRST, SECOND])


def test_seats_that_share_a_country_are_filled_in_the_order_typed():
    rules = Rules.preset("mad", players=3, countries="usa,japan,usa")
    assert read_hands(rules, "Japan: 2\nUSA: 3\nUSA: 4").hands == [("3",), ("2",), ("4",)]
    assert read_hands(rules, "Japan: 2\nUSA: 3\nPlayer 1: 4").hands == [("4",), ("2",), ("3",)]


@pytest.mark.parametrize("other", ["Ann: A 10", "A 10", "Ann\nA 10"])
def test_where_only_some_labels_name_seats_the_likely_answer_is_ready(other):
    with pytest.raises(SeatingError, match=r"” in Black's seat\?") as question:
        read_hands(WAR_20XX, f"Red: Q 3\n{other}")
    assert read_hands(WAR_20XX, question.value.likely_deal).hands == [FIRST, SECOND]


@pytest.mark.parametrize(
    ("rules", "deal", "cause"),
    [
        (COLD_WAR, "France: A\nJapan: K", "“France” fits no seat"),
        (WAR_20XX, "Player 1 (Red): A\nBlack: K", r"“Player 1 \(Red\)” fits no seat"),
        (WAR_20XX, "Red: A\nPlayer 2: K", "a seat that another has taken"),
    ],
)
def test_a_label_that_fits_no_free_seat_is_refused(rules, deal, cause):
    with pytest.raises(InputError, match=cause):
        read_hands(rules, deal)


@pytest.mark.parametrize(
    ("rules", "deal", "names"),
    [
        (WAR_20XX, "Red: Q 3\nBlack: A 10", ("", "")),
        (CLASSIC, "Red: A 10\nBlack: Q 3", ("Red", "Black")),
        (COLD_WAR, "Bo (USA): Q 3\nAnn (USSR): A 10", ("Ann", "Bo")),
        (CLASSIC, "Me: A 10\nMary Jo's hand: Q 3", ("", "Mary Jo")),
        (CLASSIC, "Jack: A 10\nAce: Q 3", ("Jack", "Ace")),
        (CLASSIC, "Jack A 10\nJill Q 3", ("Jack", "Jill")),
        (CLASSIC, "Jack and Jill\nJill\nA 10\nJack\nQ 3", ("Jill", "Jack")),
        (CLASSIC, "Jack's cards\nA 10\nJill's cards\nQ 3", ("Jack", "Jill")),
        (CLASSIC, "Jack,Jill\nA,Q\n10,3", ("Jack", "Jill")),
    ],
)
def test_other_words_name_the_players(rules, deal, names):
    typed = read_hands(rules, deal)
    assert (typed.hands, named_by(rules, typed.labels).names) == ([FIRST, SECOND], names)


def test_jack_is_a_card_where_no_one_else_has_a_name():
    assert read_hands(CLASSIC, "Jack Queen\nKing 3").hands == [("J", "Q"), ("K", "3")]


@pytest.mark.parametrize("empty", ["", "none", "None.", "(empty)", "no cards", "-", "0", "0 cards"])
def test_a_pile_may_have_nothing_in_it(empty):
    assert read_hands(WAR_20XX, [empty, "K"], "won pile").hands == [(), ("K",)]


@pytest.mark.parametrize(
    ("hand", "in_order"),
    [
        ("3 aces, 2 kings", False),
        ("a pair of 7's and a 9", False),
        ("9 Kx3", False),
        ("four aces", True),
        ("AAA KK", True),
        ("5 to 9", True),
        ("a king, one queen", True),
    ],
)
def test_counts_say_nothing_of_order(hand, in_order, caplog):
    assert read_hands(CLASSIC, f"4 5\n{hand}").in_order == in_order
    play(CLASSIC, hands=["4 5", hand])
    assert ("say nothing of order" in caplog.text) != in_order


def test_the_command_gives_a_winner_from_counts_only_for_the_order_typed(warlab, tmp_path):
    (tmp_path / "deal.txt").write_text("3 aces, 2 kings\n2 3\n")
    replayed = warlab("replay", "classic", "--deal", "deal.txt")
    assert "In the order typed, Player 1 wins after 2 turns." in replayed.out
    assert "say nothing of order" in replayed.err
    assert warlab("replay", "classic", "--deal", "deal.txt", "--json").json["in_order"] is False
