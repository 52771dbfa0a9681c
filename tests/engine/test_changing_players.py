"""`Rules` follow their preset to another table, exactly as a `Variant` does."""

import pickle
from random import Random

import pytest

from engine import Rules, RulesError, Variant
from pipelines.features.arguments import variant_of

EDITS = {
    "players": (2, 3, 4),
    "decks": (1, 2, 3, 4),
    "war_down": (1, 3),
    "ask_order": ("seat", "round"),
    "ace": ("high", "low"),
    "extra_cards": ({"usa": 2}, {"germany": 0}, {"italy": 6}),
    "styles": ("hawk", "expert"),
}


def test_mad_wars_gains_a_deck_with_each_player_unless_decks_are_set():
    assert Rules.preset("mad").change(players=4).decks == 3
    assert Rules.preset("mad", players=4).change(nukes=5).change(players=2).decks == 1
    assert Rules.preset("mad", decks=2).change(players=4).decks == 2
    assert Rules(mad=True).change(players=4).decks == 1


@pytest.mark.parametrize("name", ["classic", "mad", "mad2"])
def test_however_they_were_made(name, tmp_path):
    variant = Variant.preset(name)
    (path := tmp_path / "ours.toml").write_text(variant.to_toml(), "utf-8")
    rules, wanted = Rules.preset(name), variant.change(players=4).rules
    copies = (pickle.loads(pickle.dumps(rules)), rules.model_copy())
    for each in (rules, Rules.load(path), variant.rules, *copies):
        assert each.change(players=4) == wanted == Rules.preset(name, players=4)
        assert variant_of(each, {"players": 4}).rules == wanted


def test_decks_that_were_set_beside_a_set_up_stay_set():
    variant = Variant.from_line("mad?with_players.3.nukes=5")
    rules, other = (x.change(decks=2).change(decks=1) for x in (variant.rules, variant))
    assert rules.change(players=4) == other.change(players=4).rules


def test_their_preset_is_no_part_of_their_value():
    assert len({Rules(mad=True), Rules.preset("mad"), Rules.preset("classic", mad=True)}) == 1


@pytest.mark.parametrize("line", ["mad", "mad2", "mad?with_players.3.nukes=5"])
def test_any_run_of_changes_gives_what_a_variant_gives(line):
    random = Random(line)
    for _ in range(60):
        rules = (variant := Variant.from_line(line)).rules
        for _ in range(6):
            keys = random.sample([*EDITS, "players", "decks"], random.randint(1, 2))
            changes = {key: random.choice(EDITS[key]) for key in keys}
            try:
                variant = variant.change(**changes)
            except RulesError:
                with pytest.raises(RulesError):
                    rules.change(**changes)
            else:
                rules = rules.change(**changes)
                assert rules == variant.rules
