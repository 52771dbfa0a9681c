import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import Visit, launch, serving


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes them all, so that one server and one browser are enough."""
    for item in items:
        if "tests/browser" in item.nodeid:
            item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        if chromium is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("These tests drive a real browser, and there is no Chromium or Chrome on PATH.")
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("store")) as running:
        yield running


@pytest.fixture(scope="session")
def spare_tabs():
    """A used tab opens the dashboard in less than half the time that a new one takes."""
    return {False: [], True: []}  # by whether it is touched


@pytest.fixture
def visit(browser, server, spare_tabs):
    """Opens a page as a new visitor. No page may raise, or ask anything of another host."""
    visits = []

    def open_page(path="", **options):
        # Each in a window of its own, since a tab behind another draws few frames.
        spare = spare_tabs[touch := options.get("touch", False)]
        tab = spare.pop() if spare else browser.new_page(has_touch=touch, is_mobile=touch)
        visits.append(Visit(tab, server.url, path, **options))
        return visits[-1]

    yield open_page
    faults = [fault for each in visits for fault in each.faults()]
    for each in reversed(visits):
        spare_tabs[each.touch].append(each.leave())
    assert not faults
