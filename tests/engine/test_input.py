"""Settings, files, hands and chains as people type them."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import InputError, Rules, Variant, play
from engine.reading.chains import chain_name, read_chain
from engine.reading.hands import read_hands
from engine.reading.text_files import decode
from engine.rules.idle import idle_changes
from engine.rules.parameters import Parameter
from engine.rules.settings import SETTINGS
from pipelines import simulate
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


def test_pictures_of_cards_are_read_as_utf_8():
    assert decode("🂡 🂢 🂺\n🃎 🃉 🃛".encode()) == "🂡 🂢 🂺\n🃎 🃉 🃛"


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
        ({"players": 9}, ["players", "2 to 8"]),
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
    unstated = [key for key in SETTINGS if f"\n{key} = " not in variant.to_toml()]
    assert unstated == [key for key in ("effects", "new_countries") if not getattr(rules, key)]


@pytest.mark.parametrize(
    ("typed", "chain"),
    [
        ("bbbb", "BBBB"),
        ("QUAD BIG WAR", "BBBB"),
        ("Small War > Big War > Triple Small War", "SBSSS"),
        ("Double Small > Big > Small > Big", "SSBSB"),
        ("S, s → B", "SSB"),
        ("double war", "BB"),
        ("Small War > War", "SB"),
        ("war, war and a small war", "BBS"),
        ("Big War x4", "BBBB"),
        ("Small ×2 > Bx3", "SSBBB"),
        ("2x Small War 3 x Big", "SSBBB"),
        ("Big War 3 times", "BBB"),
        ("“Kamikaze War › 7× Big War”", "KBBBBBBB"),
    ],
)
def test_a_chain_reads_as_letters_or_names(typed, chain):
    assert read_chain(typed) == chain


@pytest.mark.parametrize(
    "typed", ["", "BXB", "Big War > Double", "99 big", "Tiny War", "B x", "0 big S"]
)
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
        (list, lambda: read_hands(Rules(), text).hands),
        (str, lambda: read_chain(text)),
        (Parameter, lambda: Parameter.named(text)),
    ]
    for kind, parse in parsers:
        with contextlib.suppress(InputError):
            assert isinstance(parse(), kind)


def test_a_hint_is_given_only_for_a_likely_slip():
    with pytest.raises(InputError, match="The settings are lowest, ") as refusal:
        Rules(addition=True)
    assert "nearest" not in str(refusal.value)
    with pytest.raises(InputError, match="The nearest is war_down"):
        Rules(**{"cards staked in war": 1})


def test_a_file_that_was_cut_short_never_loads_as_other_rules():
    variant = Variant.preset("mad", countries="usa,japan", usa_every=35, extra_nukes={"japan": 12})
    whole = variant.to_toml().encode()
    for size in range(len(whole) - 1):
        with pytest.raises(InputError):
            Variant.from_bytes(whole[:size])
    _, *kept = whole.splitlines(keepends=True)[:6]
    assert Variant.from_bytes(b"".join(kept)).rules == Rules.preset("mad")


@pytest.mark.parametrize(
    "make",
    [
        lambda **bad: Rules().copy(update=bad),
        lambda **bad: Rules().model_copy(update=bad),
        lambda **bad: Rules.model_validate(bad),
        Rules.model_construct,
    ],
)
@pytest.mark.parametrize("bad", [{"players": 9}, {"lowest": "A"}])
def test_no_way_of_making_rules_skips_their_checks(make, bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        make(**bad)


def test_a_variant_is_played_like_its_rules():
    assert play(EXPECTED) == play(EXPECTED.rules)
    assert simulate(EXPECTED, 10).equals(simulate(EXPECTED.rules, 10))
    with pytest.raises(InputError, match="Rules or a Variant"):
        play("classic")
