from playwright.sync_api import expect

from engine import Variant
from pipelines import explain
from pipelines.features.publish.result import page_of
from pipelines.render.cover import Cover


def test_it_works_from_a_file_by_keyboard_on_a_phone(browser, tmp_path):
    new = Variant.preset("classic", jokers=2, turn_limit=30).called("W" * 200)
    found = explain("classic", new, games=400)
    (file := tmp_path / "page.html").write_bytes(page_of(found, Cover()))
    with browser.new_context(viewport={"width": 390, "height": 800}, offline=True) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(file.as_uri())
        typical = page.locator("dl:visible b").first
        expect(typical).to_have_text("1.9 min")
        bars = page.locator("#mix").inner_html()
        page.get_by_role("switch", name="Turn limit").press("Space")
        expect(typical).not_to_have_text("1.9 min")
        assert page.locator("#mix").inner_html() != bars
        page.get_by_role("button", name="Next turn").press("Enter")
        page.get_by_role("slider").press("ArrowRight")
        expect(page.locator("#turns figcaption:visible")).to_have_text("Turn 2")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert not faults
