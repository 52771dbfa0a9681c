"""What each change did, on any page that has an old variant and a new one."""

from collections.abc import Callable, Hashable
from functools import partial

import streamlit as st

from dashboard.results import Memory
from dashboard.widgets import display
from dashboard.widgets.jobs import stoppable
from pipelines.features.explain.result import ExplainResult

TITLE, DOING = "What each change did", "Playing each change"
explanations = Memory(8)  # each holds the lengths of up to a few hundred runs


def offer_to_explain(question: Hashable, explain: Callable[..., ExplainResult]) -> None:
    """For the rules that a search found. It takes games of its own, so it waits to be opened."""
    panel = st.expander(TITLE, key="each-change", on_change="rerun", type="compact")
    if panel.open:
        with panel, display.explaining():
            if found := stoppable(DOING, question, partial(explain, progress=False), explanations):
                show_explanation(found)


def show_explanation(found: ExplainResult) -> None:
    display.blocks(found.blocks(), found.made())
