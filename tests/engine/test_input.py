"""Settings, files, hands and chains as people type them."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InputError, Rules, Variant, play
from engine.chains import chain_name, read_chain
from engine.dials import Dial
from engine.effects import idle_changes
from engine.hands import hands_in_deal, read_hands
from engine.rules import SETTINGS
from tests.engine.strategies import any_rules, examples

CLEAN = """\
name = "Zoë's game"
base = "mad"
lowest = "7"
highest = "Q"
small_wars = true
countries = ["britain", "usa"]
war_down = 2
"""
BY_HAND = """```toml
Name = “Zoë's game”

Base = M.A.D. Wars
LOWEST = 7
highest: Queen
Small Wars = Yes
countries = Great Britain, U.S.A.
war-down = "2"   # one fewer
```
"""
EXPECTED = Variant(
    "Zoë's game",
    "mad",
    Rules(
        mad=True, lowest="7", highest="Q", small_wars=True, countries=("britain", "usa"), war_down=2
    ),
)


@pytest.mark.parametrize("text", [CLEAN, BY_HAND], ids=["clean", "by hand"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_rules_file_reads_the_same_however_it_was_saved(tmp_path, text, newline, encoding):
    path = tmp_path / "règles de Zoë" / "my rules.toml"
    path.parent.mkdir()
    path.write_bytes(text.replace("\n", newline).encode(encoding))
    assert Variant.load(path) == Variant.from_bytes(path.read_bytes()) == EXPECTED


def test_python_takes_what_a_file_takes():
    typed = {"Small Wars": "yes", "war-down": "2", "countries": "UK; United States"}
    assert Rules.preset("MAD", lowest=7, highest="queen", **typed) == EXPECTED.rules
    assert Rules.preset("War 20XX") == Rules.preset("20xx")


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"jokrs": 2}, ["jokrs", "jokers"]),
        ({"deck size": 36}, ["deck size", "lowest"]),
        ({"jokers": 9}, ["jokers", "0 to 8"]),
        ({"jokers": 1.5}, ["jokers"]),
        ({"players": 5}, ["players", "2 to 4"]),
        ({"pickup": "winer_first"}, ["pickup", "winner_first?"]),
        ({"lowest": "K", "highest": "5"}, ["lowest", "highest"]),
        ({"deal": "by_suit", "head_start": 4}, ["deal", "head_start"]),
        ({"deal": "by_suit", "players": 3}, ["deal", "players"]),
        ({"countries": "usa,japan,italy"}, ["countries", "players"]),
        ({"extra_cards": {"spain": 2}}, ["extra_cards", "spain"]),
        ({"lowest": "K", "head_start": 20}, ["head_start"]),
    ],
)
def test_bad_rules_name_the_setting(settings, named):
    with pytest.raises(ValueError, match=named[0]) as refusal:
        Rules.preset("classic", **settings)
    assert all(word in str(refusal.value) for word in named)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"format = 2\njokers = 2", "newer Warlab"),
        (b"jokers = 2\nJokers = 4", "twice"),
        (b"jokers 2", "Line 1"),
        (b"", "no rules"),
        (b"\x89PNG\0\0\0\0\1\2", "plain text"),
        (b"#" * 200_000, "limit"),
        (b"name = '" + b"x" * 400 + b"'", "at most 300"),
    ],
    ids=range(7),
)
def test_a_bad_file_says_why(data, cause):
    with pytest.raises(InputError, match=cause):
        Variant.from_bytes(data)


def test_one_style_is_everyones_and_countries_may_face_each_other():
    rules = Rules.preset(
        "mad", players=3, styles="Raider", countries="USA vs Japan v. Great Britain"
    )
    assert (rules.styles, rules.countries) == (("raider",) * 3, ("usa", "japan", "britain"))


def test_the_decks_of_mad_follow_its_players_until_they_are_set():
    assert (
        Rules.preset("mad", players=4).decks
        == Variant.preset("mad").change(players=4).rules.decks
        == 3
    )
    assert Variant.preset("mad", decks=2).change(players=4).rules.decks == 2


def test_a_setting_without_effect_is_a_warning():
    variant = Variant.preset("classic", nukes=5, war_joins="everyone", jokers=2)
    assert idle_changes(variant.rules, variant.changes()) == [
        "“Who fights a war” has no effect, because there are only two players.",
        "“Starting nukes” has no effect, because these rules have no nukes or countries.",
    ]


@examples(60)
@given(any_rules, st.sampled_from(["classic", "20xx", "mad"]), st.text(max_size=30))
def test_a_variant_survives_its_file_and_its_line(rules, base, name):
    variant = Variant(name, base, rules)
    assert Variant.from_bytes(variant.to_toml().encode()) == variant
    assert Variant.from_line(variant.to_line()) == variant
    assert all(f"\n{key} = " in variant.to_toml() for key in SETTINGS)


@pytest.mark.parametrize(
    "deal",
    [
        "A 10 Q\nK 2 7",
        "Game 2\nAnn A-10-Q\nBo K-2-7",
        "Deal 7\nATQ\nK27",
        "AS, 10H, Q♠\r\nKd; 2c; 7♥\r\n",
        "Our game on Sunday\n\nPlayer 1: a Td queen\nPlayer 2: k 2 7\n",
        "Ann\tA\t10\tQ\nBo: King of hearts, 2 of clubs, 7 ♦",
        '["A", "10", "Q"]\n["K", "2", "7"]  # the loser',
    ],
)
def test_a_deal_reads_the_same_however_it_was_typed(deal):
    assert read_hands(Rules(), hands_in_deal(deal)) == [("A", "10", "Q"), ("K", "2", "7")]


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        ("A 11 Q\nK 2", "“11”"),
        ("Quen King 3\n4 5 6", "“Quen”"),
        ("Quen 3\n4 5", "“Quen”"),
        ("A K", "1 hand"),
        ("A\nK\nQ", "players=3"),
        ("W\n2", "wild"),
    ],
)
def test_a_bad_deal_says_why(deal, cause):
    with pytest.raises(InputError, match=cause):
        play(Rules(), hands=hands_in_deal(deal))


@pytest.mark.parametrize(
    ("typed", "chain"),
    [
        ("bbbb", "BBBB"),
        ("QUAD BIG WAR", "BBBB"),
        ("Small War > Big War > Triple Small War", "SBSSS"),
        ("Double Small > Big > Small > Big", "SSBSB"),
        ("S, s → B", "SSB"),
        ("double war", "BB"),
        ("“Kamikaze War › 7× Big War”", "KBBBBBBB"),
    ],
)
def test_a_chain_reads_as_letters_or_names(typed, chain):
    assert read_chain(typed) == chain


@pytest.mark.parametrize("typed", ["", "BXB", "Big War > Double", "99 big", "Tiny War"])
def test_a_bad_chain_is_refused(typed):
    with pytest.raises(InputError):
        read_chain(typed)


@given(st.text("SBK", min_size=1, max_size=64))
def test_a_chain_survives_its_name(chain):
    assert read_chain(chain_name(chain)) == chain


WORDS = [
    *SETTINGS,
    "base",
    "name",
    "usa",
    "A",
    "10",
    "war",
    "big",
    *"=:,.[]{}\"'#\n -²٣",
    "1e9",
    "nan",
]
any_text = st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=14).map("".join)


@examples(400)
@given(any_text, st.sampled_from(list(SETTINGS)), st.binary(max_size=30))
def test_any_text_gives_a_result_or_a_clear_error(text, key, data):
    parsers = [
        (Variant, lambda: Variant.from_bytes(text.encode(errors="replace"))),
        (Variant, lambda: Variant.from_bytes(data)),
        (Variant, lambda: Variant.from_line(f"mad?{text}")),
        (Rules, lambda: Rules.preset("mad", **{key: text})),
        (Rules, lambda: Rules.preset("mad", **{text: 1})),
        (list, lambda: read_hands(Rules(), hands_in_deal(text))),
        (str, lambda: read_chain(text)),
        (Dial, lambda: Dial.named(text)),
    ]
    for kind, parse in parsers:
        with contextlib.suppress(InputError):
            assert isinstance(parse(), kind)
