"""Compare: move a control, and watch the chart.

Only one variant's controls and one topic's charts are drawn, so that a move redraws little.
"""

import streamlit as st

from dashboard.pages.compare import detail, stage, variants
from dashboard.pages.compare.last_move import now_shown
from dashboard.pages.compare.prefetching import offer_previews
from dashboard.pages.compare.preview import Preview
from dashboard.results import current_comparison
from dashboard.state.params import OPEN, UNIT
from dashboard.widgets import assumptions, display
from dashboard.widgets.jobs import working
from dashboard.widgets.next_moves import next_moves

PARAMS = (OPEN, stage.TOPIC)


def render() -> None:
    frame = st.container(key="instrument", gap="xsmall")
    answer, loop = (
        frame.container(key="answer", gap=None),
        frame.container(key="loop", gap="xsmall"),
    )
    in_sight, controls = (loop.container(key=key, gap="xsmall") for key in ("stage", "controls"))
    next_moves().clear()
    with controls:
        draft = variants.controls()
    with answer, working("Playing", assumptions.fewer_games):
        comparison, shown = current_comparison(), now_shown()
        comparison = shown.with_last_move(comparison)
    preview = Preview(comparison, stage.TOPIC.value, UNIT.value)
    with answer:
        display.show(preview.answer())
    with in_sight:
        topics = stage.topic_control()
        stage.show(preview)
    with frame.container(key="detail"):
        detail.show(preview)
    offer_previews(preview, shown, draft.slot, topics)
