import numpy as np
import pytest

from engine import InputError, Rules, Variant
from pipelines import balance, compare, design, patch, simulate, sweep, tactics, tune
from pipelines.features.arguments import pace_from, variant_of

OURS = Variant.preset("20xx", jokers=4)


@pytest.fixture
def each_way(tmp_path):
    (file := tmp_path / "ours.toml").write_text(OURS.to_toml(), "utf-8")
    return ["20xx?jokers=4", file, str(file), OURS.rules, OURS]


def test_rules_may_come_in_any_form(each_way):
    assert {variant_of(way) for way in each_way} == {OURS}
    changed = {variant_of(way, {"war_down": 1}).rules for way in each_way}
    assert changed == {OURS.rules.change(war_down=1)}
    assert all(simulate(way, 5).equals(simulate(OURS.rules, 5)) for way in each_way)
    assert tactics(each_way[1], 2).rules == OURS.rules


@pytest.mark.parametrize("name", ["classic", "20xx", "mad", "pyanitsa"])
def test_bare_rules_are_named_after_their_game(name):
    assert variant_of(Rules.preset(name)).name == Variant.preset(name).name


def test_a_chosen_name_outlasts_a_change():
    assert variant_of(OURS.called("Ours"), {"jokers": 0}).name == "Ours"


def test_rules_and_variants_follow_their_presets_decks():
    assert Rules.preset("mad").change(players=4).decks == 3
    assert Variant.preset("mad").change(players=4).rules == Rules.preset("mad", players=4)
    assert variant_of(Rules.preset("mad"), {"players": 4}).rules.decks == 3
    assert variant_of(Rules(mad=True, players=4)).rules.decks == 1


def test_a_pace_may_be_a_number():
    assert pace_from(10.0, 0.0) == pace_from(10, 0) == pace_from("10", "0")
    assert pace_from(np.float64(10 / 3), None) == pace_from("3.333", None)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: compare(), "number of variants"),
        (lambda: compare("clasic"), "Did you mean classic"),
        (lambda: compare("classic", 5000), "needs a preset .* not “5000”"),
        (lambda: compare("classic", settings="jokers=2"), "settings must be a dict"),
        (lambda: compare("classic", settings={"jokrs": 2}), "jokers"),
        (lambda: compare("classic", games=1e4), "games must be a whole number"),
        (lambda: compare("classic", pace=float("nan")), "pace must be"),
        (lambda: compare("classic", progress="yes"), "progress must be"),
        (lambda: simulate("classic", think=3), "think is part of a pace"),
        (lambda: simulate("classic", pace=0), "A turn must take"),
        (lambda: sweep("classic", "jokers"), "vary must be a dict"),
        (lambda: sweep("classic", {}), "one setting, or two"),
        (lambda: sweep("classic", {"jokers": 2}), "must be a list"),
        (lambda: sweep("classic", {"jokers": []}), "needs values"),
        (lambda: sweep("classic", {"jokers": [1.5]}), "not “1.5”"),
        (lambda: sweep("classic", {"turn_limit": range(10**12)}), "too many cells"),
        (lambda: balance("classic"), "no countries"),
        (lambda: patch(locks="jokers"), "“jokers” needs no lock"),
        (lambda: tune(minutes=-1.0), "half a minute"),
        (lambda: tune(minutes=5, favour=[0.7, 0.7]), "add up to 140%"),
        (lambda: design("20xx", minutes=10), "must be a pair"),
        (lambda: design("20xx", minutes=range(8, 10)), "must be a pair"),
        (lambda: design("20xx", seats_within=3), "not 300"),
    ],
)
def test_bad_input_is_named_before_anything_is_stored(ask, cause, home):
    with pytest.raises(InputError, match=cause):
        ask()
    assert not home.exists()


def test_a_setting_without_effect_is_warned_of_once(caplog):
    compare(Rules(nukes=7), games=5)
    assert ["no effect" in message for message in caplog.messages] == [True]
