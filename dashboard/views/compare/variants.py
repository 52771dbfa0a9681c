"""Choosing a variant, and its card."""

import streamlit as st

from dashboard.opening import open_house_rules
from dashboard.state.bench import Draft
from dashboard.state.params import OPEN
from dashboard.state.session import session
from dashboard.widgets.controls import action, literal, pick, segments
from dashboard.widgets.variant_card import variant_card
from dashboard.widgets.variant_menus import add_menu
from pipelines.charts.palette import colour


def controls() -> Draft:
    """Returns the variant whose card is open."""
    bench = session().bench
    slot = bench.slot_or_first(OPEN.value)
    names = {
        each: f':color[●]{{foreground="{colour(bench.drafts[each].colour)}"}} {literal(of.name)}'
        for each, of in bench.variants().items()
    }
    with st.container(key="variants"):
        if len(names) > 1:
            look = {"label_visibility": "collapsed", "width": "stretch"}
            pick(segments, "Variant to change", OPEN.key, names, slot, OPEN.set, **look)
    variant_card(slot)
    with st.container(horizontal=True):
        add_menu()
        action("Rules for a time limit", "timer", open_house_rules, key="to-tune", type="tertiary")
    return bench.drafts[slot]
