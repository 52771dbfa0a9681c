"""Choosing a variant, and its card."""

import streamlit as st

from dashboard.opening import open_house_rules
from dashboard.state.params import BASELINE, OPEN
from dashboard.state.session import session
from dashboard.state.variant_set import Draft
from dashboard.widgets.controls import action, literal, pick, segments
from dashboard.widgets.variant_card import variant_card
from dashboard.widgets.variant_menus import add_menu
from engine import Variant
from pipelines.render.charts.palette import colour


def controls() -> Draft:
    """Returns the variant whose card is open."""
    variant_set = session().variant_set
    slot, drafts = variant_set.slot_or_first(OPEN.value), variant_set.drafts
    names = {
        each: f':color[●]{{foreground="{colour(drafts[each].colour)}"}} {literal(of.name)}'
        for each, of in variant_set.variants().items()
    }

    def open_card(other: int) -> None:
        session().variant_set.drafts[slot].in_hand = ""
        OPEN.set(other)

    with st.container(key="variants"):
        if len(names) > 1:
            look = {"label_visibility": "collapsed", "width": "stretch"}
            pick(segments, "Variant to change", OPEN.key, names, slot, open_card, **look)
    variant_card(slot)
    offer_the_original(variant_set.drafts[slot])
    with st.container(horizontal=True):
        add_menu()
        action("Rules for a time limit", "timer", open_house_rules, key="to-tune", type="tertiary")
    return variant_set.drafts[slot]


def offer_the_original(draft: Draft) -> None:
    """Changing a preset takes away the very game that it would be set against."""
    variant_set, original = session().variant_set, Variant.preset(draft.base)

    def add() -> None:
        BASELINE.set(session().variant_set.add(original, [draft.slot]))

    if all(each.rules != original.rules for each in variant_set.drafts.values()):
        label = f"Set it against plain {original.name}"
        action(label, "compare_arrows", add, key="add-the-original", type="tertiary")
