"""Any deal or rules file within the limit is read or refused, with work in step with its size."""

import sys
from contextlib import suppress

import pytest
from hypothesis import example, given, seed
from hypothesis import strategies as st

from engine import InputError, Rules, Variant
from engine.reading.cards import plain
from engine.reading.hands import read_hands
from engine.reading.layout import LONGEST_DEAL
from engine.reading.rules_file import HEADING_LINE, MOST_SAID, parse_rules_file
from engine.reading.text_files import LARGEST_FILE
from engine.rules.set_ups import values_in
from tests.engine.strategies import examples

CLASSIC = Rules()
LETTERS_A_CALL = 100  # about as costly to scan as a call is to make
SKIMMING = 15  # calls a byte
SIGNS = [*" \n\t,;:=|-.'\"[]{}()#", "\u0301\u0316", "\ufdfa", "ı", "{n}"]
OF_A_DEAL = [
    *("a ", "K ", "7", "10", "s", "x", "♠", "🂮", "3 aces ", "0xA ", " of ", " to ", " and "),
    *("Ann", "Jack", "Player 2", "'s hand", " has ", "none", "2 cards", "Game "),
]
OF_RULES = [
    *("missing = [", "upsets = ", "lowest = ", "jokers = 0x", "name = ", "countries = ", "7"),
    *("extra_cards", "new_countries", "extra_nukes", "with_players.3.", "2>A", "k{n}", "a.", "1"),
]


def texts(words):
    """An opening, and something to repeat after it, in which `{n}` counts up."""
    piece = st.lists(st.sampled_from(words) | st.sampled_from(SIGNS), max_size=5).map("".join)
    return st.tuples(piece, piece.filter(bool))


def filled(opening, unit, size):
    repeated = (unit.replace("{n}", str(n)) for n in range(size // len(unit) + 1))
    return (opening + "".join(repeated)).encode()[:size].decode(errors="ignore")


def work(read, text):
    """Calls, and the text that is handed to regular expressions. Any crash fails the test."""
    done = 0

    def note(frame, event, _):
        nonlocal done
        done += event in ("call", "c_call")
        if event == "call" and frame.f_globals["__name__"] == "re":
            done += len(frame.f_locals.get("string", "")) / LETTERS_A_CALL

    with suppress(InputError):
        sys.setprofile(note)
        try:
            read(text)
        finally:
            sys.setprofile(None)
    return done


def read_deal(text):
    read_hands(CLASSIC, text)


def read_rules(text):
    Rules(**values_in(parse_rules_file(text), {})[0])


def assert_in_step(read, parts, limit, a_byte):
    """Up to the reader's own limit. Past that, the text need only be skimmed."""
    for size in (limit // 10, limit - 100, LARGEST_FILE):
        text = filled(*parts, size)
        letters = max(size, len(plain(text[:limit])))  # a ligature stands for several
        assert work(read, text) < a_byte * min(letters, limit) + SKIMMING * size


@pytest.mark.slow
@seed(1)
@examples(40)
@given(texts(OF_A_DEAL))
@example(("", "a K "))
@example(("", "Ab\n"))
@example(("", "\ufdfa"))
def test_a_deal_takes_work_in_step_with_its_size(parts):
    assert_in_step(read_deal, parts, LONGEST_DEAL, a_byte=300)


@pytest.mark.slow
@seed(1)
@examples(40)
@given(texts(OF_RULES))
@example(("missing = [\n", "7,\n"))
@example(("", "extra_cards.k{n}: 1\n"))
@example(("new_countries = ", "k{n},"))
@example(("", "[new_countries.k{n}]\n"))
@example(("jokers = 0x", "1"))
@example((HEADING_LINE, "#\n"))
def test_a_rules_file_takes_work_in_step_with_its_size(parts):
    assert_in_step(read_rules, parts, MOST_SAID, a_byte=100)


@seed(1)
@examples(200)
@given(st.lists(st.sampled_from(OF_A_DEAL + OF_RULES + SIGNS), max_size=16).map("".join))
def test_any_words_give_a_result_or_a_clear_error(text):
    for read in (read_deal, read_rules, lambda typed: Rules(missing=typed, upsets=typed)):
        with suppress(InputError):
            read(text)
    with suppress(InputError):
        assert len(read_hands(CLASSIC, f"{text}\nA K").hands) == 2


@pytest.mark.parametrize(
    ("read", "text", "limit"),
    [
        (read_deal, "A K\n2" + " , " * 4000, "limit of 10,000 characters"),
        (read_rules, "missing = [\n" + "7,\n" * 10_000, "limit of 20 kB"),
        (read_rules, "a." * 20_000 + "a = 1", "limit of 20 kB"),
        (read_rules, filled("extra_cards = ", "k{n}:1,", 500) + "0:1", "more than 20 countries"),
    ],
    ids=range(4),
)
def test_past_a_limit_the_refusal_names_it(read, text, limit):
    with pytest.raises(InputError, match=limit):
        read(text)


def test_the_largest_real_deal_and_long_comments_are_within_the_limits():
    hand, comments = "the queen of diamonds, and then " * 126, "# A remark...\n" * 5000
    assert read_hands(CLASSIC, f"{comments}{hand}\n{hand}").hands == [("Q",) * 126] * 2
    assert Variant.from_bytes(f"{comments}jokers = 2".encode()).rules.jokers == 2


def test_a_name_full_of_dots_outlasts_its_file():
    variant = Variant("Wait" + "." * 200, "mad", Rules.preset("mad", countries="usa,japan"))
    assert Variant.from_bytes(variant.to_toml().encode()) == variant
