"""Whatever a visitor names, saves or chooses is kept, until they knowingly remove it."""

import re

import pytest
from playwright.sync_api import expect

from dashboard.pages.playtests.entering import LABEL
from engine import Rules, Variant
from pipelines.store import saved
from pipelines.store.store import Store


@pytest.mark.slow
def test_saving_asks_before_it_replaces_and_forgetting_asks_too(visit, server):
    def families():
        found = saved.saved(server.home).values()
        return {each.name: each.rules.jokers for each in found if "Family" in each.name}

    saved.save(server.home, Variant("Family", "20xx", Variant.preset("20xx").rules))
    user = visit("?v1=20xx&v1.jokers=4&v1.name=Family&games=100")
    for choice, expected in (("Keep both", {"Family": 2}), ("Replace", {"Family": 4})):
        user.press("Edit")
        user.type("Name", "Family")
        user.press("Save")
        user.confirm(choice, "Other rules are saved as “Family”")
        assert families() == expected | {"Family (2)": 4}
    user.press("Add a variant")
    user.press("Forget", user.page.locator("[class*=st-key-forget-family-2-]"))
    user.confirm("Forget", "“Family (2)” will be gone for good")
    assert families() == {"Family": 4}
    user.select("Players", "3", user.card(1))
    user.shows("can't be shared equally")
    user.press("Edit")
    expect(user.page.get_by_role("button", name="Save")).to_be_disabled()
    user.press("Reset to War 20XX")
    user.press("Undo")
    expect(user.field("Jokers")).to_have_value("4")


@pytest.mark.slow
def test_back_and_reload_lose_nothing(visit):
    shared = "games=300&seed=5&pace=child&unit=turns&baseline=2&threshold=30"
    user = visit(f"sweep?v1=classic&v2=20xx&across=jokers&down=none&cell=1&cell_games=50&{shared}")
    user.press("Open in Compare")
    expect(user.card(3)).to_contain_text("54 cards")
    user.page.go_back()
    expect(user.answer).to_contain_text("Typical game: ")
    user.choose("The deal")
    user.go_to("Data")  # it has a `view` too
    user.reload()
    user.go_to("Compare")
    expect(user.open_card(3)).to_contain_text("54 cards")
    assert user.page.url.endswith(shared)


@pytest.mark.slow
def test_text_that_was_still_being_typed_outlasts_a_reload(visit):
    user = visit("playtests", touch=True)
    user.type(LABEL, "12:30\n8:15")
    user.reload()
    expect(user.field(LABEL)).to_have_value("12:30\n8:15")
    user.press("Check these games")
    user.shows("Your 2 games")


@pytest.mark.slow
def test_a_page_offers_the_plain_and_saved_games_that_compare_lacks(visit, server):
    saved.save(server.home, Variant("Jokers wild", "classic", Rules(jokers=3)))
    user = visit("replay?v1=classic&v1.lowest=6")
    user.select("Variant", "Jokers wild (saved)")
    expect(user.page).to_have_url(re.compile("v2.jokers=3.*variant=2"))
    user.select("Variant", "Classic War (plain)")
    expect(user.page).to_have_url(re.compile("v1.lowest=6.*v3=classic&variant=3"))
    user.settle()
    expect(user.field("Variant")).to_have_value("Classic War")
    saved.forget(saved.path_of(server.home, "Jokers wild"))


@pytest.mark.slow
def test_play_stops_with_its_replay(visit):
    user = visit("replay?v1=classic")
    user.press("Play", user.main)
    user.shows("Turn 2")
    user.enter("Game number", 3)
    user.shows("Game 3")
    expect(user.main.get_by_role("button", name="Play")).to_be_visible()
    user.shows("The cards are dealt")


@pytest.mark.slow
def test_an_answer_in_sql_does_not_outlive_its_run(visit, server):
    run = Store(server.home).run(Variant.preset("classic"), 5, seed=555)
    user = visit(f"data?run={run.id}&view=sql&sql=FROM+runs+WHERE+seed=555")
    user.shows("1 row.")
    user.choose("Runs")
    user.press("Delete")
    user.confirm("Delete", run.id)
    user.choose("SQL")
    user.shows("0 rows.")


@pytest.mark.slow
def test_a_timed_game_is_the_one_on_the_card(visit):
    parent = visit("tune?minutes=10", touch=True)
    card = parent.answer.inner_text()
    typical = float(parent.row("Typical game")[0].split()[0])
    parent.select("Who is playing", "Our own pace")
    expect(parent.field("Seconds a turn")).to_have_value("3.5")
    assert parent.answer.inner_text() == card
    parent.press("Time 10 real turns")
    parent.press("Stop after 10 turns")
    expect(parent.page.get_by_role("alert")).to_contain_text("real play takes 1 to 30")
    expect(parent.page.get_by_role("alert")).to_be_in_viewport()
    parent.enter("Or the minutes that a whole game took", 14)
    parent.shows("The game timed was the card's")
    pace = float(re.search(r"makes your pace ([\d.]+)", parent.main.inner_text())[1])
    assert abs(pace - 3.5 * 14 / typical) < 0.15
    parent.enter("Seconds a turn", 3.5)
    parent.shows("a casual pace")
    expect(parent.field("Seconds a turn")).to_be_visible()


def test_a_run_that_cannot_be_read_is_announced_and_can_be_deleted(visit, server):
    run = Store(server.home).run(Variant.preset("classic"), 5, seed=556)
    (run.folder / "manifest.json").unlink()
    user = visit("data")
    user.press("Delete it")
    user.confirm("Delete", f"Run {run.id} can't be read. Its manifest.json is missing.")
    assert not run.folder.exists()
