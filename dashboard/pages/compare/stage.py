"""The chart that stays in sight while the controls are moved."""

import streamlit as st

from dashboard.opening import open_replay
from dashboard.pages.compare.preview import Preview, heading
from dashboard.results import run_in
from dashboard.state.locks import follow_a_renaming
from dashboard.state.params import OPEN, UNIT, choice, current_pace
from dashboard.state.session import session
from dashboard.widgets import display
from dashboard.widgets.controls import action, choose, segments
from dashboard.widgets.plot import Point
from engine.rules.new_countries import NEW_COUNTRIES
from pipelines.features.combos.records import game_of_length
from pipelines.render import markup
from pipelines.stats.comparison import TOPICS

LABELS = {topic: topic.capitalize() for topic in TOPICS}
TOPIC = choice("show", LABELS)
CHART = "main-chart"


def topic_control() -> str:
    return choose(segments, "Show", TOPIC, LABELS, label_visibility="collapsed", width="stretch")


def show(preview: Preview) -> None:
    display.show(heading(chart := preview.chart()))
    display.plot_of(
        chart,
        CHART,
        preview.made(chart),
        remember_click if preview.topic == "length" else None,
    )
    if not offer_replay():
        with st.container(key="last-move"):
            display.show(preview.last_move())
            if session().variant_set.last_moved():
                st.button("Undo", key="undo-the-move", on_click=undo_the_move, size="small")


def undo_the_move() -> None:
    if draft := session().variant_set.last_moved():
        countries = draft.values[NEW_COUNTRIES]
        draft.undo()
        follow_a_renaming(countries, draft.values[NEW_COUNTRIES])
        OPEN.set(draft.slot)


def remember_click(point: Point) -> None:
    colour, start, end = point["customdata"]
    session().results["clicked"] = (on_show(), int(colour) + 1, float(start), float(end))


def on_show() -> object:
    return session().variant_set.variants(), TOPIC.value, UNIT.value, current_pace()


def offer_replay() -> bool:
    """For as long as the chart is the one that was clicked."""
    chart, slot, start, end = session().results.get("clicked", (None, 0, 0, 0))
    if chart != on_show():
        session().results.pop("clicked", None)
        return False

    def replay() -> None:
        game = game_of_length(run_in(slot), (start + end) / 2, UNIT.value, current_pace())
        open_replay(slot, game or 0)

    with display.row("clicked"):
        action(f"Replay a game of {start:g} to {end:g} {UNIT.value}", "play_arrow", replay)
        display.show(markup.chip(session().variant_set.variants()[slot].name, slot - 1))
    return True
