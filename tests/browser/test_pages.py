import csv
import io
import re

import pytest
from playwright.sync_api import expect

from engine import Rules, Variant, play
from pipelines.store.store import Store


@pytest.mark.slow
def test_a_replay_steps_plays_and_reveals(visit):
    game = play(Rules.preset("20xx"), 1, 4, record=True)
    war = next(event.turn for event in game.events if event.kind == "big_war")
    user = visit(f"replay?variant=2&game=4&turn={war}", phone=True)
    winner = ("Black", "Red")[game.winner - 1]
    expect(user.answer).to_contain_text(f"{winner} wins after {game.turns} turns")
    user.shows("stakes 2 cards face down")
    user.page.get_by_text("Reveal face-down cards").click()
    expect(user.page.locator(".wl-back")).to_have_count(0)
    user.press("Next")
    user.shows(f"Turn {war + 1}")
    assert f"turn={war + 1}" in user.page.url
    user.press("Play", user.main)
    user.shows(f"Turn {war + 3}")
    user.press("Pause")
    expect(user.main.get_by_role("button", name="Play")).to_be_visible()
    assert user.fits_its_width()


@pytest.mark.slow
def test_a_game_of_20000_turns_can_be_stepped_through(visit):
    rules = Rules(decks=4, war_down=0, pickup="seat_order", turn_limit=20_000)
    number = next(game for game in range(50) if play(rules, 1, game).turns == 20_000)
    link = "v1=classic&v1.decks=4&v1.war_down=0&v1.pickup=seat_order&v1.turn_limit=20000"
    user = visit(f"replay?{link}&game={number}&turn=19999")
    user.press("Next")
    user.shows("Turn 20,000")
    user.click_point("held", 0, 300)
    expect(user.page).not_to_have_url(re.compile("turn=20000"))


@pytest.mark.slow
def test_my_table_forecasts_from_counts_and_proves_a_deal_endless(visit):
    user = visit("table?v1=classic&v1.pickup=winner_first", dark=True)
    user.enter("Player 1's cards", 53)
    user.shows("That is 53 cards, but the deck has 52")
    user.enter("Player 1's cards", 30)
    expect(user.page.get_by_label("Player 2's cards", exact=True)).to_have_value("22")
    user.enter("Player 1's aces", 4)
    expect(user.answer).to_contain_text("Player 1 wins")
    user.choose("Which cards")
    user.enter("A line for each player, top card first", "Ann: 6♠ 4♥\nBo: 3, 5, 17")
    user.shows("“17”, which isn't a card")
    user.enter("A line for each player, top card first", "Ann: 6♠ 4♥\nBo: 3, 5, 2")
    expect(user.answer).to_have_text("With just these 5 cards, this game never ends.")
    user.shows("Pick up won cards another way")
    user.press("Watch it played")
    user.shows("Replay · Your deal")
    user.enter("Game number", 7)
    user.shows("Replay · Game 7")


@pytest.mark.slow
def test_my_table_takes_the_whole_position(visit):
    user = visit("table?v1=20xx&v1.wars_to_win=3&known=cards&hands=5+9%0A5+3", touch=True)
    expect(user.answer).to_contain_text("With just these 4 cards")
    user.enter("Black's won pile, top card first", "2 2 2")
    user.enter("Red's won pile, top card first", "4 A 7 K")
    user.enter("Red's wars won", 2)
    expect(user.answer).to_contain_text("Red wins after 1 more turn, by winning the race")
    user.press("Watch it played")
    user.shows("Replay · Your deal")
    user.reload()
    expect(user.answer).to_contain_text("Red wins after 1 turn, by winning the race")


@pytest.mark.slow
def test_a_sweep_of_one_setting_marks_what_cannot_be_played(visit):
    user = visit("sweep?variant=2&across=jokers&across_values=0..2&down=none&cell_games=1000")
    user.shows("1 joker can't be shared equally")
    assert [y is None for y in user.traces("sweep")[0]["y"]] == [False, True, False]
    user.enter("Jokers: values", "0..99")
    user.shows("must be a whole number from 0 to 8")
    user.choose("One change")
    expect(user.answer).to_contain_text("single changes")
    user.choose("The deal")
    expect(user.answer).to_contain_text("always gets as many")


@pytest.mark.slow
def test_rules_without_countries_get_a_way_into_the_lab(visit):
    user = visit("balance?v1=classic&pairing_games=200&view=tips")
    expect(user.answer).to_contain_text("no countries")
    user.press("Use M.A.D. Wars")
    expect(user.answer).to_contain_text("strongest")
    user.shows("the expert")


def test_a_large_run_reopens_without_playing_other_variants(visit, server):
    store = Store(server.home)
    run = store.run(Variant.preset("classic", lowest="Q"), 100_001, seed=78)
    user = visit(f"data?run={run.id}")
    user.press("Open by itself")
    expect(user.card(1)).to_contain_text("12 cards")
    user.settle()
    assert "games=100001&seed=78" in user.page.url
    assert [each.id for each in store.runs() if each.seed == 78] == [run.id]


@pytest.mark.slow
def test_runs_are_named_reopened_and_deleted(visit, server):
    store = Store(server.home)
    run = store.run(Variant.preset("classic", jokers=7), 123, seed=77)
    user = visit(f"data?run={run.id}")
    user.enter("Its name (naming a run keeps it)", "=Seven")
    expect(user.page.get_by_role("button", name="Kept")).to_be_disabled()
    user.press("Open in Compare")
    expect(user.card(4)).to_contain_text("=Seven")
    assert "games=123&seed=77" in user.page.url
    user.go_to("Data")
    user.choose("SQL")
    user.enter("Query", "SELECT name, games FROM runs WHERE jokers = 7")
    user.shows("1 row.")
    rows = csv.reader(io.StringIO(user.download("Download CSV").decode("utf-8-sig")))
    assert list(rows) == [["name", "games"], ["'=Seven", "123"]]
    user.enter("Query", "DROP TABLE runs")
    user.shows("read-only")
    user.choose("Runs")
    user.press("Delete")
    user.confirm("Delete", "has 123 games from seed 77. It is a kept run.")
    expect(user.page.locator(".wl-table")).not_to_contain_text("=Seven")
    assert not run.folder.exists()


@pytest.mark.slow
def test_the_html_report_draws_its_charts_offline(browser, warlab, tmp_path):
    warlab(
        "report", "classic?name=<script>alert(1)</script>", "mad", "--games", 200, "--out", "r.html"
    )
    page, events = browser.new_context(offline=True).new_page(), []
    for kind in ("request", "pageerror", "dialog"):
        page.on(kind, lambda event: events.append(event))
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.locator(".js-plotly-plot")).to_have_count(9)
    expect(page.locator(".subtitle")).to_contain_text("<script>alert(1)</script>")
    assert len(events) == 1  # the file itself
    page.context.close()


def test_a_damaged_shard_is_named_on_the_page_and_played_again(visit, server):
    shard = Store(server.home).run(Variant.preset("classic"), 900, seed=900).files("games")[0]
    shard.write_bytes(b"")
    visit("?v1=classic&games=900&seed=900").shows(f"{shard.name} is damaged")
    assert shard.stat().st_size


@pytest.mark.slow
def test_an_own_pace_works_for_rules_that_need_another_deal(visit):
    user = visit("tune?base=20xx&players=3&pace=6&minutes=2")
    expect(user.answer).to_contain_text("no jokers")
    expect(user.answer).to_contain_text("a shuffled deal")
