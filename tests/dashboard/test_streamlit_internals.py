"""What an upgrade of Streamlit may break. The pieces that need a page are in tests/browser."""

import re
import subprocess
import sys
from contextvars import Context
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import pytest
import streamlit as st
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.scriptrunner import RerunData, StopException
from streamlit.runtime.scriptrunner_utils import script_requests
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.runtime.state.common import WidgetMetadata
from streamlit.testing.v1 import AppTest

from dashboard import streamlit_internals as internals

DASHBOARD = Path(internals.__file__).parent
KNOWING = [*DASHBOARD.glob("scripts/*.js"), DASHBOARD / "assets" / "streamlit.css"]
# Its test ids, classes, attributes, and the values of those.
NAME = re.compile(r"""\bst[A-Z]\w+|(?<=\[)data-[a-z-]+|(?<=[a-z$]=)(?!st[A-Z])\w*[A-Z]\w+(?=])""")
OUR_OWN = set(re.findall(r"data-[a-z-]+", (DASHBOARD / "pages/card/card.html").read_text("utf-8")))
KINDS = {"jokers": "int_value", "players": "int_value", "reset": "trigger_value"}


def names_in(*paths):
    return {name for path in paths for name in NAME.findall(path.read_text("utf-8"))} - OUR_OWN


def test_every_name_in_a_selector_is_in_streamlits_bundle():
    scripts = (path.read_bytes() for path in Path(st.__file__).parent.glob("static/static/js/*.js"))
    words = {word.decode() for script in scripts for word in set(re.findall(rb"[\w-]+", script))}
    assert names_in(*KNOWING) - words == set()


def test_no_other_file_names_streamlits_markup():
    sources = [path for path in DASHBOARD.rglob("*") if path.suffix in (".py", ".css", ".html")]
    assert {path for path in sources if names_in(path)} <= set(KNOWING)


def test_the_server_starts_without_the_engine_or_plotly_which_can_still_be_had():
    program = """
import sys
from dashboard.server.serving import load_streamlit
load_streamlit()
import dashboard.server.app
assert "streamlit" in sys.modules and not {"plotly", "engine"} & sys.modules.keys()
import plotly.graph_objects
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_container_has_the_type_that_the_pages_declare():
    assert isinstance(st.container(), internals.Container)


def test_a_running_page_is_known_by_its_thread(monkeypatch):
    def page(notes):
        import threading

        from dashboard.streamlit_internals import running_pages

        notes.append(threading.current_thread() in running_pages())

    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # AppTest replaces it
    AppTest.from_function(page, args=[notes := []], default_timeout=60).run()
    assert notes == [True]


class Page:
    """Two numbers and a button, which notes whose callbacks are called."""

    def __init__(self):
        self.called, self.check, self.requests = [], Mock(), script_requests.ScriptRequests()
        self.run = SafeSessionState(state := SessionState(), self.check)
        for name, kind in KINDS.items():
            callback = partial(self.callback, name)
            described = WidgetMetadata(name, lambda sent: sent or 0, int, kind, callback=callback)
            state.register_widget(described, None)

    def callback(self, name):
        self.run["last"] = name
        self.called.append(name)

    def ask(self, **values):
        states = [WidgetState(id=name, **{KINDS[name]: value}) for name, value in values.items()]
        self.requests.request_rerun(RerunData(widget_states=WidgetStates(widgets=states)))

    def answer(self):
        sent, thread = self.requests.on_scriptrunner_ready().rerun_data.widget_states, Context()
        thread.run(ThreadState.initialize)
        thread.run(self.run.on_script_will_rerun, sent)
        return self.called


@pytest.fixture
def page(monkeypatch):
    # So that they are put back.
    monkeypatch.setattr(SafeSessionState, "on_script_will_rerun", internals.call_back)
    monkeypatch.setattr(script_requests, "_coalesce_widget_states", internals.merge)
    internals.lose_no_action()
    return Page()


def test_actions_that_wait_together_are_made_in_their_own_order(page):
    page.ask(jokers=0, players=3)
    page.ask(jokers=0, players=3, reset=True)
    page.ask(jokers=2, players=3)
    assert page.answer() == ["players", "reset", "jokers"]


def test_a_run_that_is_overtaken_makes_all_its_changes_and_then_stops(page):
    page.check.side_effect = StopException
    page.ask(reset=True, jokers=2)
    assert page.answer() == ["reset", "jokers"]
    with pytest.raises(StopException):
        page.run["last"]
