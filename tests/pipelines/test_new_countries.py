"""A designer's own country is treated like any other."""

import pytest

from engine import Rules, RulesError, Variant
from engine.rules.countries import COUNTRIES
from engine.rules.parameters import Parameter
from engine.rules.seats import own_powers
from pipelines import simulate
from pipelines.features.patch.result import find_patch
from pipelines.search.space import locked_by, patch_parameters

FILE = """base = "mad"
countries = ["canada", "japan"]

[new_countries.canada]
negations = 1
nuke_every = 30
"""
OURS = Variant.from_bytes(FILE.encode(), "ours.toml")
AWKWARD = '<b>A.B, "c": 1+1=2</b>'


@pytest.fixture
def ours(warlab, tmp_path):
    (tmp_path / "ours.toml").write_text(FILE)
    return "ours.toml"


@pytest.mark.parametrize("country", COUNTRIES)
def test_a_copy_of_a_country_plays_its_games(country):
    rules = Rules.preset("mad", countries=[country, "japan"])
    powers = own_powers(rules, country).items()
    amounts = {key: getattr(rules, n) if isinstance(n, str) else n for key, n in powers}
    copy = rules.change(new_countries={"copy": amounts}, countries=["copy", "japan"])
    assert simulate(copy, 200)["turns"].equals(simulate(rules, 200)["turns"])


@pytest.mark.parametrize("name", ["canada", "Trinidad and Tobago", "Éire", AWKWARD])
def test_it_lasts_through_files_and_links(name):
    variant = Variant.preset(
        "mad", new_countries={name: {"wilds": 3, "safe_level": 0}}, countries=[name, "usa"]
    )
    assert Variant.from_bytes(variant.to_toml().encode()) == variant
    assert Variant.from_line(variant.to_line()) == variant


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"new_countries": {"UK": {}}}, "that name is taken, by Britain"),
        ({"new_countries": {"canada": {"flight": 1}}}, "gives Canada a power, which"),
        ({"new_countries": {"canada": {"wilds": 9}}}, "from 0 to 8"),
        ({"new_countries": {name: {} for name in "abcdef"}}, "up to 5 new countries, not 6"),
        ({"new_countries": {"canada": {}}, "countries": "canda,usa"}, "canda"),
    ],
)
def test_a_fault_in_one_is_named(settings, cause):
    with pytest.raises(RulesError, match=cause):
        Rules.preset("mad", **settings)


def test_the_lab_ranks_and_explains_it(warlab, ours):
    lab = warlab("balance", ours, "--games", 200, "--json").json
    assert len(lab["win_rate"]) == len(COUNTRIES) + 1
    assert lab["matchups"]["canada"].keys() == COUNTRIES.keys()
    assert lab["why"]["canada"]["uses_power"] > 0.5
    assert lab["against_no_country"]["canada"] > 0.55


@pytest.mark.slow
def test_the_patch_weakens_it():
    strong = OURS.change(styles="hawk", **{"new_countries.canada.nuke_every": 5})
    free = Parameter.named("new_countries.canada.nuke_every")
    patch = find_patch(
        strong, [p.key for p in patch_parameters(strong.rules) if p != free], games=300
    )
    assert patch.notes[0].startswith("Canada: a nuke every")
    assert patch.variant.rules.new_countries["canada"]["nuke_every"] > 5
    assert free in locked_by(["Canada"], strong.rules)


@pytest.mark.slow
def test_replays_reports_and_rule_sheets_name_it(warlab, ours, tmp_path):
    assert "Canada" in warlab("replay", ours, "--game", 1).out
    warlab("report", ours, "--games", 100, "--out", "report.html")
    assert "gains a nuke after every 30th turn" in (tmp_path / "report.html").read_text()
    sheet = warlab("rules", ours, "--since", "mad", "--games", 200).out
    assert "Canada: not in the game → a nuke every 30 turns and 1 negation" in sheet
    assert "### Canada" in sheet


@pytest.mark.slow
def test_its_name_stays_text_in_a_report(warlab, tmp_path):
    variant = Variant.preset("mad", new_countries={AWKWARD: {"strikes": 1}}, styles="raider")
    warlab("report", variant.to_line(), "--games", 50, "--out", "report.html")
    report = (tmp_path / "report.html").read_text()
    assert "&lt;b&gt;A.B" in report
    assert "<b>A.B" not in report
