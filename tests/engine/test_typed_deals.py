"""Deals as people type them: each is read rightly, or refused with the word at fault."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InputError, Rules, play
from engine.reading.hands import read_hands
from engine.rules.cards import faces
from engine.rules.position import beyond_the_deck


def read(text, rules=None):
    return [" ".join(hand) for hand in read_hands(rules or Rules(), text).hands]


@pytest.mark.parametrize(
    "deal",
    [
        "A 10 Q\nK 2 7",
        "a t q\nk 2 7",
        "Game 2\nAnn A-10-Q\nBo K-2-7",
        "Deal 7\nATQ\nK27",
        "a10q\nk27",
        "AS, 10H, Q♠\r\nKd; 2c; 7♥\r\n",
        "As 10s Qh\nKs 2s 7d",
        "A♦10♣Q♥\nK♣2♠7♠",
        "AhTdQc\nKs2h7d",
        "♠A ♥10 ♦Q\nSK H2 D7",
        "H-A C-10 S-Q\nD-K H-2 C-7",
        "🂱 🃊 🂭\n🂮 🃒 🃇",
        "Our game on Sunday\n\nPlayer 1: a Td queen\nPlayer 2: k 2 7\n",
        "Ann\tA\t10\tQ\nBo: King of hearts, 2 of clubs, 7 ♦",
        "ace spades, ten hearts, queen clubs\nking hearts, two clubs, seven spades",
        "an ace, a ten and a queen\nA king, a 2, a 7",
        "Ann has an ace, a 10, then a queen.\nBo has a king, a two and a seven.",
        '["A", "10", "Q"]\n["K", "2", "7"]  # the loser',
        '[["A", "10", "Q"], ["K", "2", "7"]]',
        '{"north": ["A", 10, "Q"], "south": ["K", 2, 7]}',
        '{\n "player2": ["K", "2", "7"],\n "player1": ["A", "10", "Q"]\n}',
        "14 10 12\n13 2 7",
        "P2 K 2 7\nP1 A 10 Q",
        "Player #2: K 2 7\nPlayer #1: A 10 Q",
        "2. K 2 7\n1. A 10 Q",
        "Player 2 (Bo): K 2 7\nAnn, player one: A 10 Q",
        "**Ann:** A 10 Q\n**Bo:** K 2 7",
        "the ace of spades, ten of hearts, Q\nking of hearts, two of clubs, 7",
        "Seat 1\nA 10 Q\nSeat 2\nK 2 7",
        "Hands:\nA 10 Q\nK 2 7",
        "Top card first:\nAnn: A 10 Q\n  K 2 7",
        "A. 10. Q.\nK. 2. 7.",
        "Deal:\nAnn: A 10 Q\nBo: K 2 7",
        "Date: 2026-12-10\nGame: 2\nAnn: A 10 Q\nBo: K 2 7",
        "25/12/2026\nA 10 Q\nK 2 7",
        "Ann:\nA\n10\nQ\nBo:\nK\n2\n7",
        "Tuesday night\nAnn\nA 10 Q\nMary Jo\nK 2\n7",
        "A\n10\nQ\n\nK\n2\n7",
        "Ann: A 10\n     Q\nBo:  K\n     2 7",
        "Ann: A 10 Q\nK 2 7",
        "Ann (3 cards): A 10 Q\nBo: K 2 7 (3 cards)",
        "3\nAD\n10C\nQC\n3\nKH\n2S\n7C",
        "Mum;Kit\nA;K\n10;2\nQ;7",
        "Mum,Kit,\nA,K,\n10,2,\nQ,,\n,7,",
        "Player 2\tPlayer 1\nK\tA\n2\t10\n7\tQ",
        "| Ann | Bo |\n|---|---|\n| A | K |\n| 10 | 2 |\n| Q | 7 |",
        "Name,Card 1,Card 2,Card 3\nMary Jo,A,10,Q\nKat,K,2,7",
        "```\n- Ann: A 10 Q\n* Bo: K 2 7\n```",
        "A 10 Q vs K 2 7",
        "A/10/Q\nK | 2 | 7",
    ],
)
def test_a_deal_reads_the_same_however_it_was_typed(deal):
    assert read(deal) == ["A 10 Q", "K 2 7"]


@pytest.mark.parametrize(
    ("hand", "cards"),
    [
        ("3 aces, 2 kings", "A A A K K"),
        ("two jacks 9 three fives", "J J 9 5 5 5"),
        ("a pair of queens and one king", "Q Q K"),
        ("1 ace, 2 sixes", "A 6 6"),
        ("two 7s, 3 9's", "7 7 9 9 9"),
        ("Kx2 3xA 2 x Q J × 2", "K K A A A Q Q J J"),
        ("QQQ 4 JJ 888", "Q Q Q 4 J J 8 8 8"),
        ("9TJK2", "9 10 J K 2"),
        ("23456", "2 3 4 5 6"),
        ("JK 5", "JK 5"),
        ("5 to 8, K..J", "5 6 7 8 K Q J"),
        ("A king 7", "A K 7"),
        ("a 7", "A 7"),
        ("A 7, a 9, a king", "7 9 K"),
        ("I have a 9", "9"),
        ("none", ""),
        ("9, 8 and a 2", "9 8 2"),
        ("K 7 3 and a 9", "K 7 3 9"),
        ("2 king 3 queen", "2 K 3 Q"),
        ("two three four", "2 3 4"),
    ],
)
def test_counts_runs_and_ranges(hand, cards):
    assert read(f"{hand}\n4 5")[0] == cards


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        ("A 11 Q\nK 2", "“11”"),
        ("1 5 13\n4 2", "“1”"),
        ("A 23 Q\nK 2", "“23”"),
        ("A 26 K\n4 2", "“26”"),
        ("26 K\n4 2", "“26”"),
        ("Quen King 3\n4 5 6", "“Quen”"),
        ("Quen 3\n4 5", "“Quen”"),
        ("D 7 9\nB 8 7", "“D”"),
        ("Roi 7 9\nDame 8 7", "“Roi”"),
        ("A K\nQ J\nAnn won easily", "“Ann”"),
        ("Ann: A K Bo: Q J", "“Bo:”"),
        ("aces, kings\n4 5", "“aces”, but not how many"),
        ("3 ace, 2 king\n4 5", "“3 ace”, which could be"),
        ("3 7s\n4 5", "“3 7s”, which could be"),
        ("9, a 2, 8\n4 5", "“a 2”, which could be"),
        ("4 x 7\n4 5", "“4 x 7”, which could be"),
        ("9 a king 3\n4 5", "“a king”, which could be"),
        ("Ann (4 cards): A K\nBo: 4 5", "has 2 cards, and not 4"),
        ("A K (3 cards)\n4 5", "has 2 cards, and not 3"),
        ("Player 1: A\nPlayer 1: K", "a seat that another has taken"),
        ("Player 1: A\nPlayer 3: K", "“Player 3”"),
        ("Ann: A\nAnn's won pile: 3\nBo: K", "Won cards have boxes"),
        ("2\nA K\nQ J", "count of cards"),
        ("A K", "1 hand"),
        ("", "0 hands"),
        ("A\nK\nQ", "players=3"),
        ("W\n2", "wild"),
        ("A K ...\n4 5", "“...”"),
        ("A king, 7\n4 5", "“A king”, which could be"),
        ("fıve aces\n4 5", "“fıve”"),
        ("Jack\nA K\n4 5", "If Jack is a player"),
        ("999 aces\n2", "252"),
    ],
)
def test_a_bad_deal_says_why(deal, cause):
    with pytest.raises(InputError, match=cause):
        read(deal)


def test_the_rules_settle_some_words():
    assert read("1 13\n5 2", Rules(ace="low")) == ["A K", "5 2"]
    assert read("7 / 7 / 7 / 3 sevens and a 2", Rules(players=4))[2:] == ["7", "7 7 7 2"]
    with pytest.raises(InputError, match="JK could be a joker"):
        read("9TJK2\n4 5", Rules(jokers=2))


@pytest.mark.parametrize(
    ("deal", "remark"),
    [
        ("2 K 9\n2 J 4", "first number was read as a card"),
        ("3-9\nK Q", "“3-9” was read as two cards"),
        ("Jack 7 9\nBo 4 2", "read as a player's"),
        ("Quen Kng 3\nA K\nQ J", "taken for a title"),
        ("Ann,Bo\nA,K\n2,3", "a column for each player"),
    ],
)
def test_what_could_be_meant_otherwise_is_remarked_on(deal, remark):
    (made,) = read_hands(Rules(), deal).remarks
    assert remark in made


def test_cards_that_the_deck_cannot_hold_are_remarked_on():
    assert beyond_the_deck(Rules(), [("A",) * 3, ("A", "A", "JK")]) == [
        "That is more than the deck holds: five aces (it has 4) and one joker (it has none)."
    ]
    assert beyond_the_deck(Rules.preset("mad", countries="france,usa"), [("W", "W"), ("A",)]) == []


MAD = Rules.preset("mad", players=3)
hands = st.lists(
    st.lists(st.sampled_from(faces(MAD)), min_size=1, max_size=30), min_size=3, max_size=3
)


@given(
    hands, st.sampled_from([" ", ", ", ";", "\t"]), st.sampled_from(["", "Ann: "]), st.booleans()
)
def test_plain_hands_are_never_misread(dealt, between, label, lower_case):
    text = "\n".join(label + between.join(hand) for hand in dealt)
    expected = [" ".join(hand) for hand in dealt]
    assert read(text.lower() if lower_case else text, MAD) == expected
    assert read([", ".join(hand) for hand in dealt], MAD) == expected


def test_python_takes_a_whole_deal_or_each_hand():
    assert play(Rules(), hands="Ann: 2 aces\nBo: K") == play(Rules(), hands=[["a", "ace"], "king"])
