import re

import pytest
from playwright.sync_api import expect

from engine import Rules
from pipelines import tactics
from pipelines.features.tactics.findings import tactics_headline


@pytest.mark.slow
def test_tactics_answers_for_any_variant_on_a_phone(visit):
    link = "tactics?v1=20xx&v2=classic&v2.won_cards=aside&matchup_games=600"
    user, found = visit(link, touch=True), tactics(Rules.preset("20xx"), 600)
    expect(user.answer).to_have_text(tactics_headline(found))
    wins = found.matchups["random", "winner_first"].wins.value
    assert user.row("Winner's cards first")[1] == f"{wins:.1%}"
    assert sum(map(bool, user.traces("habit-against-habit")[1]["text"])) == len(found.matchups)
    columns = user.page.locator(".st-key-habit-against-habit .xtick text")
    expect(columns).to_have_text(list("ABCDEF"))
    assert not any(re.search(r"rotate\((?!0)", c.get_attribute("transform")) for c in columns.all())
    assert user.fits_its_width()
    user.select("Variant", "Classic War")
    user.shows("can't matter here")
    user.reload()
    expect(user.answer).to_contain_text("won cards are never played again")
