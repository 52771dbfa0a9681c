"""`with_players`: a set-up for each size of table."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.state.link import read_variant_set, write_variant_set
from dashboard.state.variant_set import VariantSet
from engine import InputError, Rules, RulesError, Variant
from pipelines.lineups import at_a_table_of
from pipelines.store import saved
from pipelines.store.manifest import run_id
from tests.engine import strategies

FILE = """
base = "mad"
nukes = 5
extra_cards = { usa = 2 }

[with_players.3]
nukes = 4
extra_cards = { germany = 6 }

[with_players.4]
decks = 2
"""
MAD = Rules.preset("mad", nukes=5, extra_cards={"usa": 2})
TABLES = {
    2: MAD,
    3: MAD.change(players=3, decks=2, nukes=4, extra_cards={"germany": 6}),
    4: MAD.change(players=4, decks=2),
}
EDITION = Variant.from_bytes(FILE.encode(), "Edition.toml")


def by_link(variant):
    variant_set = VariantSet()
    variant_set.add(variant)
    again, warnings = read_variant_set(write_variant_set(variant_set))
    assert not warnings
    return again.variants()[1]


def copies(variant):
    yield variant
    yield Variant.from_bytes(variant.to_toml().encode())
    yield Variant.from_line(variant.to_line())
    yield by_link(variant)


@pytest.mark.parametrize("text", [FILE, FILE.replace('"mad"', "mad"), EDITION.to_toml()])
@pytest.mark.parametrize("players", TABLES)
def test_a_file_gives_each_table_its_rules(tmp_path, text, players):
    (path := tmp_path / "edition.toml").write_text(text)
    assert Rules.load(path, players=players) == TABLES[players]
    assert Variant.load(path, players=players).change(players=2).rules == MAD
    assert Rules.load(path, players=players, nukes=9).nukes == 9


@strategies.examples(15)
@given(st.data(), strategies.ANY_NEW_COUNTRIES)
@pytest.mark.slow
def test_any_tables_last_through_saving_links_and_changing_the_players(data, new):
    drawn = (data.draw(strategies.rules(True, st.just(n), new)) for n in (2, 3, 4))
    # A set-up can only say 0 of a country's extra cards, where another table leaves them unsaid.
    unsaid = dict.fromkeys(new, 0)
    tables = {r.players: r.change(extra_cards=unsaid | dict(r.extra_cards)) for r in drawn}
    edition = Variant.of_tables("Edition", "mad", tables)
    for here, there in product(tables, repeat=2):
        for copy in copies(moved := edition.change(players=here)):
            assert copy.plays_as(moved)
            assert copy.change(players=there).rules == tables[there]


def test_tables_with_different_countries_make_no_one_variant():
    tables = {2: Rules.preset("mad", new_countries="peru"), 3: Rules.preset("mad", players=3)}
    with pytest.raises(InputError, match="same new countries"):
        Variant.of_tables("Edition", "mad", tables)


def test_of_tables_overrides_only_what_differs():
    edition = Variant.of_tables("Edition", "mad", TABLES)
    expected = {3: {"nukes": 4, "extra_cards": {"germany": 6}}, 4: {"decks": 2}}
    assert dict(edition.with_players) == expected
    assert len({edition, EDITION, Variant("Edition", "mad", MAD, expected)}) == 1


def test_a_setting_is_edited_in_the_set_up_that_has_it_and_otherwise_for_every_table():
    edited = EDITION.change(players=3).change(nukes=7, jokers=2)
    found = [(r.nukes, r.jokers) for r in (edited.change(players=n).rules for n in TABLES)]
    assert found == [(5, 2), (7, 2), (5, 2)]


def test_a_draft_keeps_them_through_rules_that_cant_be_played():
    (variant_set := VariantSet()).add(EDITION)
    draft = variant_set.drafts[1]
    for players in (3, 5, 4, 3, 2):
        draft.change(players=players)
        assert draft.rules == TABLES.get(players, TABLES[3])


def test_they_reach_the_lab_and_no_run_id():
    assert at_a_table_of(EDITION, 3).rules == TABLES[3]
    assert run_id(EDITION.rules, 1) == run_id(MAD, 1)


def test_saving_never_takes_other_set_ups_for_the_same_variant(tmp_path):
    saved.save(tmp_path, EDITION)
    assert EDITION in saved.saved(tmp_path).values()
    first, _ = saved.save(tmp_path, Variant("Edition", "mad", MAD)).versions
    assert first.variant == EDITION


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("with_players = 3", "such as .with_players.3."),
        ("[with_players.9]\nnukes = 1", "2 to 8 players, not “9”"),
        ("[with_players.3]\nplayers = 4", "can't change their number"),
        ("[with_players.3]\nnukes = -1", "with_players.3.nukes: With 3 players"),
        ("[with_players.3]\nnuke = 1", "The nearest is nukes"),
    ],
)
def test_a_bad_set_up_is_refused_by_name(text, message):
    with pytest.raises(RulesError, match=message):
        Variant.from_bytes(text.encode())
