"""Choosing a variant, and its card."""

import streamlit as st

from dashboard.opening import open_house_rules
from dashboard.state.bench import Draft
from dashboard.state.params import BASELINE, OPEN
from dashboard.state.session import session
from dashboard.widgets.controls import action, literal, pick, segments
from dashboard.widgets.variant_card import variant_card
from dashboard.widgets.variant_menus import add_menu
from engine import Variant
from pipelines.render.charts.palette import colour


def controls() -> Draft:
    """Returns the variant whose card is open."""
    bench = session().bench
    slot = bench.slot_or_first(OPEN.value)
    names = {
        each: f':color[●]{{foreground="{colour(bench.drafts[each].colour)}"}} {literal(of.name)}'
        for each, of in bench.variants().items()
    }

    def open_card(other: int) -> None:
        session().bench.drafts[slot].in_hand = ""
        OPEN.set(other)

    with st.container(key="variants"):
        if len(names) > 1:
            look = {"label_visibility": "collapsed", "width": "stretch"}
            pick(segments, "Variant to change", OPEN.key, names, slot, open_card, **look)
    variant_card(slot)
    offer_the_original(bench.drafts[slot])
    with st.container(horizontal=True):
        add_menu()
        action("Rules for a time limit", "timer", open_house_rules, key="to-tune", type="tertiary")
    return bench.drafts[slot]


def offer_the_original(draft: Draft) -> None:
    """Changing a preset takes away the very game that it would be set against."""
    bench, original = session().bench, Variant.preset(draft.base)

    def add() -> None:
        BASELINE.set(session().bench.add(original, [draft.slot]))

    if all(each.rules != original.rules for each in bench.drafts.values()):
        label = f"Set it against plain {original.name}"
        action(label, "compare_arrows", add, key="add-the-original", type="tertiary")
