"""The real `warlab` command, and a visitor to it in a real browser."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect

from dashboard.navigation import JOBS

# WARLAB_UNDER_TEST names another installation's command, such as a wheel's.
WARLAB = os.environ.get("WARLAB_UNDER_TEST") or Path(sys.executable).with_name("warlab")
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-first-run",
    "--disable-gpu",
]
PATIENCE = 90_000  # ms; the first page may wait for the kernel to compile
PHONE, LAPTOP = {"width": 390, "height": 844}, {"width": 1400, "height": 900}
IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'
# The page says that it is idle also between an action and the news that its run has begun, so this
# asks Streamlit's own React component.
ANSWERED = """idle => {
    const root = document.querySelector(".stApp:not([inert])") ?? {};
    let fiber = root[Object.keys(root).find(key => key.startsWith("__reactFiber"))];
    while (fiber && !fiber.stateNode?.widgetMgr) fiber = fiber.return;
    const app = fiber?.stateNode;
    if (app && !("isAtWork" in app)) {
        const { handleNewSession: begin, handleSessionStatusChanged: note } = app;
        app.isAtWork = false;
        app.handleNewSession = (...news) => { begin(...news); app.isAtWork = {} };
        app.handleSessionStatusChanged = (status) => {
            const run = app.isAtWork, end = () => { if (app.isAtWork == run) app.isAtWork = false };
            note(status);
            if (!status.scriptIsRunning) app.setState({}, end);
        };
    }
    return app?.hasReceivedNewSession && !app.isAtWork && !app.widgetMgr.hasPendingFlush()
        && document.querySelector(idle);
}"""
# An expander that is opening moves what is in it. Tables' shadows follow a scroll, not the clock,
# and a control that is still loading pulses without end.
STILL = """() => !document.getAnimations()
    .filter(each => each.effect.getTiming().iterations != Infinity)
    .some(each => each.playState == 'running' && each.timeline == document.timeline)"""
HOLD_THE_PAGE_BACK = """() => {
    const send = WebSocket.prototype.send, held = (window.held = []);
    WebSocket.prototype.send = function (message) {
        const copy = message.slice();
        held.push(() => send.call(this, copy));
    };
    window.letGo = () => { WebSocket.prototype.send = send; held.forEach(each => each()) };
}"""

expect.set_options(timeout=PATIENCE)


def launch(playwright):
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    return program and playwright.chromium.launch(executable_path=program, args=QUIET)


@dataclass
class Server:
    url: str
    home: Path
    process: subprocess.Popen


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(home, port=None):
    port = port or free_port()
    command = [WARLAB, "dashboard", "--port", str(port), "--no-browser"]
    settings = os.environ | {"WARLAB_HOME": str(home)}
    with subprocess.Popen(
        command, env=settings, cwd=home, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert "Warlab is at" in process.stdout.readline()
            yield Server(f"http://127.0.0.1:{port}/", home, process)
        finally:
            process.kill()


class Visit:
    """Every loading of a page is a visitor of its own."""

    def __init__(self, tab, url, path="", phone=False, dark=False, touch=False):
        self.page, self.home, self.touch = tab, url, touch
        self.page.set_viewport_size(PHONE if phone or touch else LAPTOP)
        self.page.emulate_media(color_scheme="dark" if dark else "light")
        self.page.set_default_timeout(PATIENCE)
        self.strays = []
        self.page.on("request", self.note_request)
        self.page.on("dialog", self.note_dialog)
        self.page.goto(path if path.startswith(url) else url + path)
        self.wait_for_an_answer()

    def reload(self):
        self.page.reload()
        self.wait_for_an_answer()

    def wait_for_an_answer(self):
        self.page.locator(".wl-answer, .wl-error, [data-testid=stException]").first.wait_for()
        self.settle()

    def note_request(self, request):
        if not request.url.startswith((self.home, "data:", "blob:")):
            self.strays.append(request.url)

    def note_dialog(self, dialog):
        self.strays.append(f"dialog: {dialog.message}")

    def leave(self):
        """For an empty page of the same site, so that the tab keeps its compiled scripts."""
        self.page.remove_listener("request", self.note_request)
        self.page.remove_listener("dialog", self.note_dialog)
        self.page.goto(f"{self.home}_stcore/health")
        return self.page

    def faults(self):
        exceptions = self.page.get_by_test_id("stException").all_inner_texts()
        return self.strays + exceptions

    def settle(self):
        self.page.wait_for_function(ANSWERED, arg=IDLE)

    @property
    def answer(self):
        return self.page.locator(".wl-answer")

    @property
    def main(self):
        return self.page.get_by_test_id("stMain")

    def open_card(self, slot):
        """Of Compare's variants, whose slots must run from 1."""
        self.hit(self.page.locator(".st-key-variants").get_by_role("radio").nth(slot - 1))
        self.card(slot).wait_for()
        self.settle()
        return self.card(slot)

    def open_panel(self, title):
        self.unfold(self.main.locator("summary").filter(has_text=title))

    def open_measuring(self):
        self.open_panel("Pace, minutes or turns")

    def card(self, slot):
        return self.page.locator(f".st-key-card-{slot}")

    def shows(self, text):
        expect(self.main).to_contain_text(text)
        self.settle()

    def hit(self, target):
        target.tap() if self.touch else target.click()

    def go_to(self, title):
        job = next(job for job, pages in JOBS.items() if title in pages.values())
        if self.page.viewport_size == PHONE:
            self.hit(self.page.get_by_test_id("stExpandSidebarButton"))
        self.hit(self.page.get_by_role("link", name=job, exact=True).first)
        if len(JOBS[job]) > 1:
            tab = self.page.locator(".st-key-lead-in").get_by_role("link", name=title)
            tab.wait_for()
            self.settle()
            self.hit(tab)
        expect(self.page).to_have_title(f"{title} · Warlab")
        self.settle()

    def open_question(self, question, slot=1):
        """Of a variant's house rules."""
        if not self.page.locator(f".st-key-questions-{slot}").count():
            self.unfold(self.card(slot).get_by_text("More rules", exact=True))
        self.unfold(self.card(slot).get_by_text(question))

    def unfold(self, title):
        self.hit(title)
        self.settle()
        self.page.wait_for_function(STILL)

    def press(self, name, within=None):
        self.hit((within or self.page).get_by_role("button", name=name).first)

    def confirm(self, name, saying):
        dialog = self.page.get_by_role("dialog").filter(has_text="Cancel")
        expect(dialog).to_contain_text(saying)
        self.press(name, dialog)
        expect(dialog).to_have_count(0)
        self.settle()

    def choose(self, name):
        self.hit(self.page.get_by_role("radio", name=name, exact=True).first)

    def select(self, label, option, within=None):
        box = (within or self.page).get_by_role("combobox", name=label, exact=True).first
        box.wait_for()
        self.settle()
        self.page.wait_for_function(STILL)
        box.scroll_into_view_if_needed()
        self.page.wait_for_timeout(200)  # a scroll that is still going would close the list
        box.click()
        self.page.get_by_role("option", name=option).first.click()

    def field(self, label, within=None):
        labelled = (within or self.page).get_by_label(label, exact=True)
        return labelled.and_(self.page.locator(":is(input, textarea):not([data-retained] *)"))

    def type(self, label, text, within=None):
        """Without Enter, and without leaving the field."""
        self.field(label, within).fill(str(text))

    def enter(self, label, text, within=None):
        self.type(label, text, within)
        self.field(label, within).press("Tab")

    def download(self, name):
        self.settle()
        with self.page.expect_download() as pending:
            self.press(name)
        return Path(pending.value.path()).read_bytes()

    def row(self, label):
        """The figures in a table's row."""
        header = self.page.get_by_role("rowheader", name=label, exact=True).first
        return header.locator("..").locator("td .wl-value").all_inner_texts()

    def traces(self, key):
        chart = self.page.locator(f".st-key-{key} .js-plotly-plot")
        self.page.locator(f".st-key-{key}").scroll_into_view_if_needed()
        chart.locator(".scatterlayer .trace").first.wait_for(state="attached")
        return chart.evaluate("plot => plot.data.filter(trace => trace.name || !trace.fill)")

    def draws(self, key, is_as_wanted):
        """A chart is redrawn a moment after the text round it, or when it is scrolled to."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not is_as_wanted(traces := self.traces(key)):
            assert time.monotonic() < deadline, traces
            self.page.wait_for_timeout(50)

    def click_point(self, key, trace, point):
        chart = self.page.locator(f".st-key-{key}")
        chart.scroll_into_view_if_needed()
        marker = chart.locator(".trace:has(.point)").nth(trace).locator(".point").nth(point)
        marker.wait_for(state="attached")  # a chart is drawn only once it is in sight
        self.settle()
        self.page.wait_for_function(STILL)
        box = marker.bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        # Straight there: Plotly gives a click to the point last hovered, and throttles hovering.
        self.page.mouse.move(*spot)
        chart.locator(".hovertext, .hoverlayer .legend").first.wait_for(state="attached")
        self.page.mouse.click(*spot)

    def fits_its_width(self):
        return self.main.evaluate("main => main.scrollWidth <= main.clientWidth")
