"""What only a browser shows of Play: Back, a double tap, the keyboard and a phone's screen."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

HAND = "play?v1=classic&v1.choose_from=5&against=weakest&game=1"
A_PAUSE = 450  # ms; a tap any sooner is the second of a double one
ROWS = "board => [...board.children].map(row => row.getBoundingClientRect().bottom)"


def test_a_game_on_a_phone(visit):
    user = visit(HAND, touch=True)
    page, board = user.page, user.page.locator(".wl-board")
    cards = board.get_by_role("group", name="Your cards").get_by_role("button")

    def is_at(turn):
        expect(board.get_by_role("heading")).to_have_text(f"Turn {turn}")
        page.wait_for_function("turn => location.search.includes(`turn=${turn}`)", arg=turn)
        user.settle()
        page.wait_for_timeout(A_PAUSE)

    is_at(1)
    rows = board.evaluate(ROWS)
    assert rows[-1] <= page.viewport_size["height"]
    assert user.fits_its_width()

    cards.last.evaluate("card => { card.click(); card.previousElementSibling.click() }")
    is_at(2)
    cards.last.tap()
    is_at(3)
    assert board.evaluate(ROWS) == rows

    page.go_back()
    is_at(2)
    page.go_forward()
    is_at(3)
    user.reload()
    is_at(3)
    user.press("Undo", board)
    is_at(2)
    page.go_back()
    is_at(1)

    cards.last.press("Enter")
    is_at(2)
    expect(cards.first).to_be_focused()
    expect(page.locator(".wl-spoken").first).to_contain_text("Player 2 chooses")

    user.press("New game", board)
    is_at(1)
    page.go_back()
    is_at(2)
