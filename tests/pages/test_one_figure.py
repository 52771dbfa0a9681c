"""The pages have the commands' figures, under the same labels."""

import pytest

from pipelines.stats.measures import MEASURES
from tests.pages.driver import text_of, with_class
from tests.pipelines.printed_figures import disagreements, old_and_new, says, values_in

LINK = "games=600&seed=3&pace=child"
ASKED = ("--games", 600, "--seed", 3, "--pace", "child")


def column_on(user, place=-1):
    rows = [row for body in user.html().iter("tbody") for row in body if len(row) > 1]
    cells = [
        [row[0], *(v for cell in row[1:] for v in with_class(cell, "wl-value"))] for row in rows
    ]
    return {text_of(each[0]): text_of(each[place]) for each in cells}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "settings"),
    [("20xx", ["wars_to_win=5", "turn_limit=30"]), ("mad", ["countries=usa,japan", "nukes=2"])],
)
def test_compare_and_its_rule_sheet(visit, warlab, base, settings):
    line = f"{base}?{'&'.join(settings)}"
    values = values_in(warlab("simulate", line, *ASKED, "--json").json)
    user = visit(f"?v1={base}&{'&'.join(f'v1.{each}' for each in settings)}&{LINK}")
    user.open_panel("All the figures")
    assert not disagreements(column_on(user), values, least=14)
    user.open_panel("Rule sheet", user.card(1))
    assert not disagreements(old_and_new(user.download("Markdown").decode())[1], values, least=6)


def test_a_sweep(visit, warlab):
    values = values_in(warlab("simulate", "20xx", *ASKED, "--json").json)
    for key in ("comebacks", "routs"):
        asked = f"across=jokers&across_values=2&down=none&measure={key}&cell_games=600"
        label, _, figure = visit(f"sweep?v1=20xx&{asked}&{LINK}").answer.partition(":")
        assert label.endswith(MEASURES[key].label)
        assert says(figure, values[key])


@pytest.mark.slow
def test_balance(visit, warlab):
    lab = warlab("balance", "mad", *ASKED, "--json").json
    user = visit(f"balance?v1=mad&pairing_games=600&{LINK}")
    shares = {name.lower(): share for name, share in column_on(user, 2).items()}
    assert all(says(shares[country], rate) for country, rate in lab["win_rate"].items())
    said = user.text.partition("the expert takes")[2]
    assert says(said, lab["decisions"]["expert_wins"]["value"])
