"""Acting once on each change that a visitor makes, however quickly the next one follows.

With every request the browser sends all its controls' values, and Streamlit takes any that differs
from its own for a change. So a second action would undo what the first had done to other controls.
Streamlit also abandons a request that another has overtaken, with its press. `changes.js` numbers
the visitor's own changes and presses, and only a new number counts.
"""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.proto.WidgetStates_pb2 import WidgetState, WidgetStates
from streamlit.runtime.state import SafeSessionState, SessionState

NUMBERS, HEARD = "changes", "changes heard"  # an id in the request, and a key of the session


@dataclass
class Heard:
    numbers: dict[str, int] = field(default_factory=dict)  # the latest, by the control's id
    echoes: set[str] = field(default_factory=set)  # the last request's untouched controls
    lock: threading.Lock = field(default_factory=threading.Lock)

    def take(self, sent: WidgetStates) -> WidgetStates:
        """In the order in which they were changed, without the presses that were heard before."""
        states = {state.id: state for state in sent.widgets}
        if NUMBERS not in states:  # the page's scripts haven't run yet
            return sent
        numbers = json.loads(states.pop(NUMBERS).string_value)
        self.echoes = {each for each in states if numbers.get(each) == self.numbers.get(each)}
        self.numbers = numbers
        # An echoed value is let in, so that `bound` sees that the browser is behind, and mends it.
        kept = (each for each in states.values() if not (is_press(each) and each.id in self.echoes))
        return WidgetStates(widgets=sorted(kept, key=lambda each: numbers.get(each.id, 0)))


def is_press(state: WidgetState) -> bool:
    return str(state.WhichOneof("value")).endswith("trigger_value")


def heard_in(state: SessionState) -> Heard:
    if HEARD not in state:
        state[HEARD] = Heard()
    heard: Heard = state[HEARD]
    return heard


def changes_so_far() -> int | None:
    """The visitor's, presses included. None until the browser has begun to count them."""
    return max(st.session_state.get(HEARD, Heard()).numbers.values(), default=None)


@contextmanager
def uninterrupted(run: SafeSessionState) -> Iterator[None]:
    """A run that is already out of date ends here, and leaves its changes to the next."""
    stop_if_out_of_date = run._yield_callback
    stop_if_out_of_date()
    object.__setattr__(run, "_yield_callback", lambda: None)
    try:
        yield
    finally:
        object.__setattr__(run, "_yield_callback", stop_if_out_of_date)


def act_once_on_each_change() -> None:
    act, differs = SafeSessionState.on_script_will_rerun, SessionState._widget_changed

    def act_once(run: SafeSessionState, sent: WidgetStates | None, **options: Any) -> None:
        heard = heard_in(run._state)
        with heard.lock, uninterrupted(run):
            act(run, sent and heard.take(sent), **options)

    def was_changed(state: SessionState, control: str) -> bool:
        return control not in heard_in(state).echoes and differs(state, control)

    SafeSessionState.on_script_will_rerun = act_once  # type: ignore[assignment]
    SessionState._widget_changed = was_changed  # type: ignore[assignment]
