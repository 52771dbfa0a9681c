"""Compare against a bare Streamlit page, in turns, so that a slow spell slows both."""

import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.driver import IDLE, Server, free_port, launch, serving

BARE = Path(__file__).with_name("bare.py")
SCREEN = {"width": 1366, "height": 768}
DRAWN = "document.querySelector('.js-plotly-plot .scatterlayer .trace')"
# From a press until `part`, or else the chart and any table under it, has changed and been painted.
WATCH = """part => {
    const shown = () => part ? [document.querySelector(part).textContent] : [
        [...document.querySelector('.scatterlayer')?.querySelectorAll('.js-line') ?? []]
            .map(line => line.getAttribute('d')).join(),
        ...[document.querySelector('.wl-table')].filter(Boolean).map(table => table.textContent),
    ];
    const was = shown();
    const changed = new Promise(done => new MutationObserver((_, observer) => {
        const isNew = shown().every((now, place) => now && now != was[place]);
        const isRight = !window.awaited || document.body.textContent.includes(awaited);
        if (isNew && isRight) done(observer.disconnect());
    }).observe(document, { subtree: true, attributes: true, childList: true }));
    const pressed = new Promise(done => ['keydown', 'pointerdown']
        .forEach(name => addEventListener(name, done, { capture: true })));
    const painted = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const never = new Promise((_, fail) => setTimeout(fail, 30000, 'The move changed nothing.'));
    window.redrawn = Promise.all([pressed, Promise.race([changed, never])])
        .then(([press]) => painted().then(() => performance.now() - press.timeStamp));
}"""
LOOKING = 1.0  # seconds between moves
MOVES, STARTS = 8, 21


@contextmanager
def serving_bare(home):
    """With the dashboard's own configuration, which is read from the working directory."""
    port = free_port()
    command = [sys.executable, "-m", "streamlit", "run", BARE, f"--server.port={port}"]
    command += ["--logger.hideWelcomeMessage=true", "--logger.level=error"]
    with subprocess.Popen(command, cwd=BARE.parents[2]) as process:
        try:
            while not is_listening(port):
                time.sleep(0.05)
            yield Server(f"http://127.0.0.1:{port}/", home, process)
        finally:
            process.kill()


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def load(profile, url):
    """Without `Visit`, whose waiting and watching would be timed too."""
    page = profile.new_page()
    page.goto(url, wait_until="commit")
    page.wait_for_function(DRAWN, polling=50)
    return page


def deck(page, step):
    return partial(page.get_by_role("slider").first.press, "ArrowLeft")


def jokers(page, step):
    return page.locator("[class*=-jokers]").get_by_label("Increment").click


def typed_number(page, step):
    """Its last digit, too far from the present value to have been played ahead."""
    if not step:
        page.get_by_text("More rules").click()
        page.get_by_text("How does it end?").click()
    (field := page.locator("[class*=-turn_limit] input")).press("Tab")
    page.locator(IDLE).wait_for()
    field.fill(typed := str(11 + 5 * step))
    page.locator(".st-key-main-chart").scroll_into_view_if_needed()  # or it wouldn't be drawn
    # Taking down the preview of the digits so far changes the chart too.
    page.evaluate("text => window.awaited = text", f"→ {typed}0")
    return partial(field.press, "0")


def players(page, step):
    return opened(page, "Players", step + 1)


def country(page, step):
    return opened(page, "Player 1's country", step + 1)


def topic(page, step):
    return page.get_by_role("radio", name=["Fun", "Comebacks", "Chains", "Length"][step % 4]).click


def opened(page, label, place):
    page.get_by_role("combobox", name=label).click()
    (option := page.get_by_role("option").nth(place)).hover()
    return option.click


def missing_card(page, step):
    if not step:
        page.get_by_text("More rules").click()
        page.get_by_text("Which cards do we use?").click()
    (card := page.locator("[class*=-missing-] button").nth(4 * step)).hover()
    return card.click


def move(page, press, part=None):
    time.sleep(LOOKING)
    page.evaluate(WATCH, part)
    press()
    taken = page.evaluate("window.redrawn") / 1000
    page.locator(IDLE).wait_for()
    return taken


def moves(browser, url, reach_for=deck, steps=MOVES):
    """Each makes rules that nobody has asked for before."""
    with browser.new_context(viewport=SCREEN) as profile:
        page = load(profile, url)
        time.sleep(2)
        return [move(page, reach_for(page, step)) for step in range(steps)]


def start_up(browser, serve):
    """With an empty store, and nothing in the browser's cache."""
    with tempfile.TemporaryDirectory() as home, browser.new_context(viewport=SCREEN) as profile:
        start = time.perf_counter()
        with serve(Path(home)) as server:
            load(profile, server.url)
            return time.perf_counter() - start


def tell(what, times, bare=None):
    median = statistics.median(times)
    ratio = f", {median / statistics.median(bare):.2f} times the bare page" if bare else ""
    print(f"{what}: median {median:.2f} s, worst {max(times):.2f} s{ratio}")


def time_moves(browser):
    bare, ours = [], defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as server,
        serving_bare(home) as yardstick,
    ):
        for slot in (1, 2, 3):
            bare += moves(browser, yardstick.url)
            url = f"{server.url}?open={slot}"
            ours["the deck"] += moves(browser, url)
            ours["a topic"] += moves(browser, url, topic, 4)
            ours["jokers"] += moves(browser, url, jokers, 3)
            # More than the usual number of games aren't played ahead.
            ours["a move that wasn't played ahead"] += moves(browser, f"{url}&games=20001&seed=2")
        ours["players"] = moves(browser, server.url, players, 6) + moves(browser, url, players, 2)
        ours["a missing card"] = moves(browser, server.url, missing_card)
        ours["a typed number"] = moves(browser, server.url, typed_number)
        ours["a country"] = moves(browser, url, country, 7)
    tell("a move on the bare page", bare)
    for what, times in ours.items():
        tell(f"{what} ({len(times)} moves)", times, bare)


def time_starts(browser):
    rounds = [[start_up(browser, each) for each in (serving_bare, serving)] for _ in range(STARTS)]
    bare, ours = zip(*rounds, strict=True)
    tell("the bare page's start", bare)
    tell("start to first chart", ours, bare)


def main():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        time_moves(browser)
        time_starts(browser)
