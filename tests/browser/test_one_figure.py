"""The pages have the commands' figures, under the same labels."""

import pytest

from pipelines.stats.measures import MEASURES
from tests.pipelines.printed_figures import disagreements, old_and_new, says, values_in

pytestmark = pytest.mark.slow

LINK = "games=600&seed=3&pace=child"
ASKED = ("--games", 600, "--seed", 3, "--pace", "child")
ROWS = """rows => rows.map(row =>
    [...row.querySelectorAll("th, td .wl-value")].map(each => each.innerText.trim()))"""


def column_on(user, place=-1):
    return {row[0]: row[place] for row in user.main.locator("tbody tr").evaluate_all(ROWS)}


@pytest.mark.parametrize(
    ("base", "settings"),
    [("20xx", ["wars_to_win=5", "turn_limit=30"]), ("mad", ["countries=usa,japan", "nukes=2"])],
)
def test_compare_and_its_rule_sheet(visit, warlab, base, settings):
    line = f"{base}?{'&'.join(settings)}"
    values = values_in(warlab("simulate", line, *ASKED, "--json").json)
    user = visit(f"?v1={base}&{'&'.join(f'v1.{each}' for each in settings)}&{LINK}")
    user.open_panel("All the figures")
    user.shows("Endless games")
    assert not disagreements(column_on(user), values, least=14)
    user.press("Rule sheet", user.card(1))
    user.page.get_by_role("button", name="Markdown").wait_for()
    assert not disagreements(old_and_new(user.download("Markdown").decode())[1], values, least=6)


def test_a_sweep(visit, warlab):
    values = values_in(warlab("simulate", "20xx", *ASKED, "--json").json)
    for key in ("comebacks", "routs"):
        asked = f"across=jokers&across_values=2&down=none&measure={key}&cell_games=600"
        label, _, figure = visit(f"sweep?v1=20xx&{asked}&{LINK}").answer.inner_text().partition(":")
        assert label.endswith(MEASURES[key].label)
        assert says(figure, values[key])


def test_balance(visit, warlab):
    lab = warlab("balance", "mad", *ASKED, "--json").json
    user = visit(f"balance?v1=mad&pairing_games=600&{LINK}")
    user.shows("Over all lineups, decisions")
    shares = {name.lower(): share for name, share in column_on(user, 2).items()}
    assert all(says(shares[country], rate) for country, rate in lab["win_rate"].items())
    said = user.main.inner_text().partition("the expert takes")[2]
    assert says(said, lab["decisions"]["expert_wins"]["value"])
