"""What a visitor chose outlasts a restart, a change of variant, a renaming and a slip."""

import re
from contextlib import ExitStack
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.driver import Visit, free_port, serving

pytestmark = pytest.mark.slow
SIX = (
    "v1=classic&v2=20xx&v3=mad&v4=classic&v4.jokers=2&v5=classic&v5.lowest=7&v5.war_down=1"
    "&v6=20xx&v6.name=Grandma's+*Sunday*+evening+game&games=100"
)
CANADA = "v1=mad&v1.new_countries=Canada.wilds:1&games=50"
COUNTRIES = "What can each country do?"


def link(user):
    return dict(parse_qsl(urlsplit(user.page.url).query))


def has(user, **wanted):
    """Waits for the link to say so. `v1_jokers` is `v1.jokers`, and None is absent."""
    wanted = {re.sub(r"^(v\d)_", r"\1.", key): value for key, value in wanted.items()}
    for _ in range(300):
        if (found := {key: link(user).get(key) for key in wanted}) == wanted:
            break
        user.page.wait_for_timeout(100)
    assert found == wanted
    user.settle()


def test_an_open_tab_outlasts_a_restart(browser, tmp_path):
    port, tab = free_port(), browser.new_page(has_touch=True, is_mobile=True)

    def restart():
        running.close()
        tab.wait_for_selector("[data-test-connection-state=CONNECTED]", state="detached")
        running.enter_context(serving(tmp_path, port))
        tab.wait_for_selector("[data-test-connection-state=CONNECTED]")

    with tab, ExitStack() as running:
        url = running.enter_context(serving(tmp_path, port)).url
        user = Visit(tab, url, "?v1=20xx&v1.name=Ours&games=100", touch=True)
        user.enter("Jokers", 4)
        has(user, v1_jokers="4")

        restart()
        user.enter("Jokers", 6)  # at once, while the server is still loading
        has(user, v1_jokers="6", v1_name="Ours")
        expect(user.field("Jokers")).to_have_value("6")

        restart()
        user.go_to("Report")
        has(user, v1_jokers="6", v1_name="Ours", games="100")

        restart()
        with tab.expect_download() as pending:
            user.press("JSON")
        assert b"Ours" in pending.value.path().read_bytes()

        user.go_to("Playtests")
        (log := tab.locator("textarea").first).fill("12:30\n8:15")
        restart()
        expect(log).to_be_focused()
        log.blur()
        has(user, log="12:30\n8:15")
        assert not user.faults()


def test_moves_are_undone_one_by_one_across_variants(visit):
    user = visit("?v1=classic&v2=20xx&games=100", touch=True)
    undo = user.page.get_by_role("button", name="Undo")
    expect(undo).to_have_count(0)
    line = user.page.locator(".st-key-last-move")
    height = line.bounding_box()["height"]
    for jokers in "24":
        user.enter("Jokers", jokers)
        has(user, v1_jokers=jokers)
    assert line.bounding_box()["height"] == height  # or controls would move under a finger
    user.open_card(2)
    user.enter("Jokers", 6)
    has(user, v2_jokers="6")
    user.hit(undo)
    has(user, v1_jokers="4", v2_jokers=None)
    user.hit(undo)
    has(user, v1_jokers=None)
    expect(user.field("Jokers", user.card(1))).to_have_value("0")
    expect(undo).to_have_count(0)


def test_a_sweep_keeps_its_cell_by_value(visit):
    user = visit("sweep?v1=classic&across=jokers&across_values=2,4&down=none&cell=1&cell_games=50")
    cell = user.field("Click a cell, or choose one")
    for values, shown, place in (("0,2,4", 4, "2"), ("6,8", 6, None), ("2,4,6", 4, "1")):
        user.enter("Jokers: values", values)
        has(user, across_values=values, cell=place)
        expect(cell).to_have_value(f"{shown} jokers")
    user.press("Open in Compare")
    has(user, v2_jokers="4")


def test_a_replays_address_keeps_up_with_play(visit):
    user = visit("replay?v1=classic", touch=True)
    entries = user.page.evaluate("history.length")
    user.press("Play", user.main)
    expect(user.page).to_have_url(re.compile("turn=[3-9]"), timeout=30_000)
    assert user.page.evaluate("history.length") == entries
    user.go_to("Combos")
    assert "turn" not in link(user)


def test_six_variants_can_be_read_on_a_phone(visit):
    user = visit(f"?{SIX}", touch=True)
    user.open_panel("All the figures")
    is_cut = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1 "
    is_cut += "|| e.scrollHeight > e.clientHeight + 3).map(e => e.textContent)"
    for part in (".st-key-variants button *", ".wl-scroll:visible", "thead .wl-chip span:visible"):
        assert user.page.locator(part).count() >= 4
        assert user.page.locator(part).evaluate_all(is_cut) == []
    assert user.page.locator("#wl-figures thead .wl-chip:visible").count() == 6
    assert user.fits_its_width()


def add_lock(user, name):
    box = user.page.get_by_role("combobox", name="What must stay")
    box.click()
    box.fill(name)
    user.page.get_by_role("option", name=name).first.click()
    user.page.keyboard.press("Escape")


def test_locks_wait_for_their_variant(visit):
    user = visit(f"design?{CANADA}&v2=20xx&quick=yes&tables=2&keep=Canada", touch=True)
    add_lock(user, "Germany: everything")
    has(user, keep="germany,Canada")
    user.select("Variant", "War 20XX")
    expect(user.answer).to_contain_text("As it stands, War 20XX", timeout=30_000)
    user.shows("Not in use: Germany: everything")
    add_lock(user, "Small Wars")
    has(user, keep="small_wars,germany,Canada")
    user.select("Variant", "M.A.D. Wars")
    user.shows("As it stands, M.A.D. Wars")
    expect(user.main).not_to_contain_text("Not in use")


def test_a_renamed_country_keeps_its_locks(visit):
    user = visit(f"?{CANADA}&lock=new_countries.Canada.wilds,extra_cards.japan", touch=True)
    user.open_question(COUNTRIES)
    user.enter("Country", "St. Lucia")
    has(user, lock="new_countries.St. Lucia.wilds,extra_cards.japan")
    user.press("Undo")
    has(user, lock="new_countries.Canada.wilds,extra_cards.japan")


def test_a_renamed_countrys_locks_stay_too_if_another_variant_has_it(visit):
    twin = "v2=mad&v2.new_countries=Canada.wilds:2"
    user = visit(f"design?{CANADA}&{twin}&quick=yes&tables=2&keep=Canada")
    user.open_panel("Change its rules")
    user.open_question(COUNTRIES)
    user.enter("Country", "Korea, South")
    has(user, keep="Canada,Korea%2C South")
    user.shows("Not in use: Canada: everything")
    expect(user.main).not_to_contain_text("Not in use: Korea")


@pytest.mark.parametrize("touch", [False, True])
def test_a_country_is_added_after_an_error(visit, touch):
    user = visit("?v1=mad&games=50", touch=touch)
    user.open_question(COUNTRIES)
    for added in ("Canada", "Canada,Peru", "Canada,Peru,Togo"):
        user.type("A new country's name", "Japan")
        user.press("Add this country")
        user.page.locator(".wl-error").wait_for()
        user.settle()
        user.type("A new country's name", added.split(",")[-1])
        user.press("Add this country")
        has(user, v1_new_countries=added)


def test_open_in_compare_offers_to_replace_a_variant(visit):
    sweep = "across=jokers&across_values=6&down=none&cell_games=50"
    user = visit(f"sweep?{SIX}&{sweep}&baseline=6", touch=True)
    user.press("Open in Compare")
    user.confirm("Cancel", "Which should make room for “Classic War (58 cards)”?")
    user.press("Open in Compare")
    user.confirm("Sunday", "Which should make room")
    has(user, v6="classic", v6_jokers="6", v6_name=None, open="6", baseline=None)
    user.shows("replaced “Grandma's *Sunday* evening game”")
    user.press("Undo")
    has(user, v6="20xx", baseline="6")


def test_so_does_every_other_way_of_joining(visit, tmp_path):
    user = visit(f"?{SIX}")
    user.press("Edit")
    user.press("Duplicate")
    user.confirm("Replace War 20XX", "Which should make room")
    has(user, v2="classic")
    user.press("Add a variant")
    (file := tmp_path / "ours.toml").write_text('base = "20xx"\njokers = 8')
    user.page.locator("input[type=file]").set_input_files(file)
    user.confirm("Replace M", "“ours”")
    has(user, v3="20xx", v3_jokers="8")
    user.go_to("Replay")
    user.select("Variant", "M.A.D. Wars")
    user.confirm("54 cards", "“M.A.D. Wars”")
    has(user, v4="mad", variant="4")


def test_two_that_join_replace_two_or_none(visit):
    what_if = "variant=3&view=what_if&what_if=extra_cards.japan:4&pairing_games=100"
    user = visit(f"balance?{SIX}&{what_if}")
    before, dialog = link(user), user.page.get_by_role("dialog")
    for second, slots in (("Cancel", ("20xx", "classic")), ("54 cards", ("mad", "mad"))):
        assert link(user) == before
        user.press("Open in Compare")
        user.press("Replace War 20XX", dialog)
        expect(dialog).not_to_contain_text("Replace War 20XX")
        user.confirm(second, "Which should make room")
        has(user, v2=slots[0], v4=slots[1])
    user.press("Undo")
    has(user, v2="20xx", v4="classic")
