import json
from contextvars import Context
from functools import partial
from unittest.mock import Mock

import pytest
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.scriptrunner import StopException
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.runtime.state.common import WidgetMetadata

from dashboard.streamlit_changes import NUMBERS, act_once_on_each_change

KINDS = {"jokers": "int_value", "players": "int_value", "reset": "trigger_value"}


class Page:
    """Two numbers and a button, which notes whose callbacks are called."""

    def __init__(self):
        self.state, self.called, self.check = SessionState(), [], Mock()
        self.run = SafeSessionState(self.state, self.check)
        for name, kind in KINDS.items():
            callback = partial(self.callback, name)
            described = WidgetMetadata(name, lambda sent: sent or 0, int, kind, callback=callback)
            self.state.register_widget(described, None)

    def callback(self, name):
        self.run["last"] = name
        self.called.append(name)

    def ask(self, numbers, **values):
        states = [WidgetState(id=name, **{KINDS[name]: value}) for name, value in values.items()]
        if numbers is not None:
            states.append(WidgetState(id=NUMBERS, string_value=json.dumps(numbers)))
        self.called, thread = [], Context()
        thread.run(ThreadState.initialize)
        thread.run(self.run.on_script_will_rerun, WidgetStates(widgets=states))
        return self.called


@pytest.fixture
def page(monkeypatch):
    for owner, name in (
        (SafeSessionState, "on_script_will_rerun"),
        (SessionState, "_widget_changed"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))  # so that it is put back
    act_once_on_each_change()
    return Page()


def test_only_a_new_number_is_a_change(page):
    assert page.ask({"jokers": 1}, jokers=2, players=3) == ["jokers"]
    assert page.ask({"jokers": 1, "players": 2}, jokers=4, players=5) == ["players"]
    assert page.ask({"jokers": 3, "players": 2}, jokers=2, players=5) == ["jokers"]


def test_a_press_that_is_sent_again_is_no_press(page):
    assert page.ask({"reset": 1}, reset=True) == ["reset"]
    assert page.ask({"reset": 1}, reset=True) == []
    assert not page.state["reset"]
    assert page.ask({"reset": 2}, reset=True) == ["reset"]


def test_changes_that_arrive_together_are_made_in_their_own_order(page):
    numbers = {"players": 1, "reset": 2, "jokers": 3}
    assert page.ask(numbers, jokers=2, players=3, reset=True) == list(numbers)


def test_a_request_without_numbers_is_taken_as_it_is(page):
    assert page.ask(None, jokers=2, players=0) == ["jokers"]


def test_a_run_that_was_overtaken_leaves_its_changes_to_the_next(page):
    page.check.side_effect = [StopException, None]
    with pytest.raises(StopException):
        page.ask({"reset": 1}, reset=True)
    assert page.ask({"reset": 1, "jokers": 2}, reset=True, jokers=2) == ["reset", "jokers"]


def test_a_run_that_is_overtaken_among_its_changes_makes_them_all_and_then_stops(page):
    page.check.side_effect = [None, StopException]
    assert page.ask({"reset": 1, "jokers": 2}, reset=True, jokers=2) == ["reset", "jokers"]
    with pytest.raises(StopException):
        page.run["last"]
