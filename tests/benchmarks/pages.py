"""The dashboard, in Chromium on the same machine."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

from engine import Variant
from pipelines.stats.measures import MEASURES
from pipelines.stats.measuring import summarise
from pipelines.store.store import Store
from tests.benchmarks.moves import DRAWN, load, tell
from tests.browser.driver import WARLAB, Visit, launch, serving

LARGE_RUN = "?v1=classic&games=20000000&seed=20"
CHANGES = 500
ROUNDS = 5


def first_charts(profile, url, path=""):
    user = Visit(profile.new_page(), url, path)
    user.page.wait_for_function(DRAWN)
    return user


def eight_at_once(browser, server, scratch):
    """Each has rules of its own and one variant in common, checked against another store."""
    contexts = [browser.new_context().new_page() for _ in range(8)]
    start, typical = time.perf_counter(), MEASURES["typical_minutes"]
    for jokers, page in enumerate(contexts, start=1):
        page.goto(f"{server.url}?v1=classic&v1.jokers={jokers}&v2=20xx&seed=8", wait_until="commit")
    for page in contexts:
        page.locator(".wl-table").first.wait_for(timeout=120_000)
    taken = time.perf_counter() - start
    for jokers, page in enumerate(contexts, start=1):
        for variant in (Variant.preset("classic", jokers=jokers), Variant.preset("20xx")):
            run = summarise(scratch.run(variant, 20_000, 8), variant)
            expect(page.locator(".wl-table tbody tr").first).to_contain_text(
                typical.unit.say(typical.of(run).value)
            )
        page.context.close()
    return taken


def memory_over_changes(user, server):
    """In MB, after every hundred new seeds."""
    user.open_measuring()
    readings, field = [], user.page.locator(".st-key-seed input")
    for seed in range(100, 100 + CHANGES):
        run_before = user.page.locator(".wl-table").first.inner_text()
        field.fill(str(seed))
        field.press("Enter")
        expect(user.page.locator(".wl-table").first).not_to_have_text(
            run_before, use_inner_text=True
        )
        user.settle()
        if seed % 100 == 99:
            readings.append(round(psutil.Process(server.process.pid).memory_info().rss / 1e6))
    return readings


def opening(profile, url):
    """In a new tab."""
    time.sleep(2)  # for the last tab to finish closing
    start = time.perf_counter()
    with load(profile, url):
        return time.perf_counter() - start


def openings(browser, home, pace):
    """From a server that has only just started, and so remembers nothing of the large run."""
    links = ["?v1=classic", LARGE_RUN, f"{LARGE_RUN}&pace={pace}"]
    with serving(home) as server, browser.new_context() as profile:
        load(profile, server.url).close()
        return [opening(profile, server.url + link) for link in links]


def reopening(browser, home):
    """The large run, by the Data page's button, in a tab that has drawn no chart yet."""
    [large] = [run for run in Store(home).runs() if run.kept]
    with serving(home) as server, browser.new_context() as profile:
        user = Visit(profile.new_page(), server.url, f"data?run={large.id}")
        time.sleep(2)  # as long as it takes to find the button
        start = time.perf_counter()
        user.press("Open by itself")
        user.page.wait_for_function(DRAWN, polling=50)
        return time.perf_counter() - start


@contextmanager
def dashboard():
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as server,
    ):
        yield launch(playwright), server


def main():
    with dashboard() as (browser, server):
        command = [WARLAB, "simulate", "classic", "--games", "20M", "--seed", "20"]
        settings = os.environ | {"WARLAB_HOME": str(server.home)}
        subprocess.run(command, env=settings, check=True, capture_output=True)
        tell("20M games, from Data", [reopening(browser, server.home) for _ in range(ROUNDS)])
        rounds = [openings(browser, server.home, pace) for pace in range(4, 4 + ROUNDS)]
        what = ("20,000 games, in a new tab", "20M games, in a new tab", "and at a new pace")
        for name, times in zip(what, zip(*rounds, strict=True), strict=True):
            tell(name, times)


def under_load():
    with dashboard() as (browser, server):
        taken = eight_at_once(browser, server, Store(server.home / "check"))
        print(f"eight browsers at once, each with the right figures: {taken:.1f} s")
        user = first_charts(browser.new_context(), server.url, "?v1=classic")
        print(f"MB after each 100 of {CHANGES} changes: {memory_over_changes(user, server)}")
