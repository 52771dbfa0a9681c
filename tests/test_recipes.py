"""The recipes of docs/architecture.md, followed on a copy of the source."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.rules.countries import COUNTRIES

ROOT = Path(__file__).parents[1]
PACKAGES = ("engine", "pipelines", "dashboard")
SOURCES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
CANADA = """
[canada]
name = "Canada"
powers = { negations = 1, nuke_every = 30, extra_cards = 2 }
"""
LUCKY_CHARM = """
    charms: Annotated[tuple[int, ...], Setting(
        DEAL, "Lucky charms", PerSeat(Number(0, 3), 0, "lucky charms"), "")] = (0, 0)
    # fmt: on
"""
STAKES = """
    average("stakes", "Stakes", "", Quantity(lambda games: games["staked"] / games["flips"])),
    *map(seat_wins"""
QUESTIONS = """
import json
from engine import Rules, Variant
from engine.rulebook import rulebook
from engine.rules.parameters import Parameter
from pipelines.stats.comparison import Comparison
from pipelines.stats.measuring import summarise
from pipelines.features.balance.tournament import play_tournament
from pipelines.search.space import patch_parameters
from pipelines.store.store import Store
from pipelines.features.balance.tables import powers_table

stored, mad = Store().runs(), Variant.preset("mad", countries="canada,usa", styles="raider")
lab = play_tournament(mad, Store(), 20)
print(json.dumps({
    "stored": sorted([run.id, run.variant.rules.players] for run in stored),
    "label": Parameter.named("charms.2").label,
    "charms": Rules(players=3, charms="1 0 2").change(players=4).charms,
    "rows": [row.measure.key for row in Comparison([summarise(Store().run(mad, 9), mad)]).rows()],
    "rules": [section.text for section in rulebook(mad.rules)],
    "ranked": list(lab.standings.win_rates),
    "built": lab.figures["canada"]["power_uses"].value,
    "patchable": [each.key for each in patch_parameters(mad.rules) if each.country == "canada"],
    "habits": len(powers_table(lab).rows),
}))
"""


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """What a Warlab says that has one more country, per-seat setting and measure."""
    copy = tmp_path_factory.mktemp("copy")
    for package in PACKAGES[:2]:
        shutil.copytree(ROOT / package, copy / package)  # the compiled kernel too
    shutil.copytree(ROOT / "tests/fixtures/format-1", copy / "store")
    edits = {
        "engine/rules/countries.toml": lambda text: text + CANADA,
        "engine/rules/settings.py": lambda text: text.replace("\n    # fmt: on\n", LUCKY_CHARM),
        "pipelines/stats/measures.py": lambda text: text.replace("\n    *map(seat_wins", STAKES),
    }
    for name, edit in edits.items():
        (copy / name).write_text(edit((copy / name).read_text("utf-8")), "utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARLAB_HOME", str(copy / "store"))
        return json.loads(subprocess.check_output([sys.executable, "-c", QUESTIONS], cwd=copy))


@pytest.mark.slow
@pytest.mark.xdist_group("recipes")
class TestRecipes:
    def test_a_country_is_an_entry_in_a_table(self, extended):
        assert (
            "Canada (Player 1) gains a nuke after every 30th turn, may cancel 1 launch by each "
            "enemy and is dealt 2 extra cards."
        ) in " ".join(extended["rules"])
        assert "canada" in extended["ranked"]
        assert extended["habits"] == len(COUNTRIES) + 1
        assert extended["built"] > 0
        assert extended["patchable"] == ["extra_cards.canada", "extra_nukes.canada"]

    def test_a_setting_for_each_seat_leaves_stored_runs_as_they_were(self, extended):
        assert extended["stored"] == [["a860248896f0b76d", 3], ["df012c7a06cc20f7", 2]]
        assert extended["label"] == "Player 2's lucky charms"
        assert extended["charms"] == [1, 0, 2, 0]

    def test_a_derived_measure_is_one_entry(self, extended):
        assert "stakes" in extended["rows"]


def test_few_files_name_a_country():
    a_country = re.compile(
        "|".join(rf"(?<![a-z]){key}(?![a-z])" for key in COUNTRIES), re.IGNORECASE
    )
    naming = [path for path in SOURCES if a_country.search(path.read_text("utf-8"))]
    assert len(naming) < 8, naming  # the table itself is one more
    assert not [path for path in naming if "kernel" in path.parts]
