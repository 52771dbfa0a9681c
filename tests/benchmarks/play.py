"""A move on Play against a bare Streamlit page, early in a game and late in a long one."""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from dashboard.pages.play.link import write_answers
from engine import Rules
from pipelines.features.play.sitting import Sitting
from tests.benchmarks.moves import SCREEN, move, moves, serving_bare, tell
from tests.browser.driver import launch, serving

LINK = "play?v1=classic&v1.choose_from=5&v1.decks=4&against=strongest&game=0"
RULES = Rules(choose_from=5, decks=4, choosing="strongest")
LATE = 1000  # decisions
MOVES = 6


def a_long_game():
    """The strongest card each time, like its opponent."""
    sitting = Sitting(RULES, 1, 0, (1,))
    for _ in range(LATE):
        sitting = sitting.at(sitting.unanswered.turn).answering(max(sitting.unanswered.options))
    return f"{LINK}&turn={sitting.turn}&moves={write_answers(sitting.answers)}"


def taps(browser, url):
    with browser.new_context(viewport=SCREEN) as profile:
        page = profile.new_page()
        page.goto(url)
        (card := page.locator(".wl-in-hand button").last).wait_for()
        time.sleep(1)
        return [move(page, card.click, ".wl-board") for _ in range(MOVES)]


def main():
    links = {"early in a game": LINK, f"after {LATE:,} decisions": a_long_game()}
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as server,
        serving_bare(home) as yardstick,
    ):
        browser = launch(playwright)
        bare = moves(browser, yardstick.url, steps=MOVES)
        tell("a move on the bare page", bare)
        for when, link in links.items():
            tell(f"a card played {when}", taps(browser, server.url + link), bare)
