"""Choosing and editing the one variant that a page is about."""

from collections.abc import Callable

import streamlit as st

from dashboard.state.params import FOCUS
from dashboard.state.session import session
from dashboard.widgets.controls import dropdown, pick
from dashboard.widgets.variant_card import variant_card
from engine import Rules, Variant


def focus(suits: Callable[[Rules], bool] = lambda rules: True) -> tuple[int, Variant]:
    """The slot and variant that the visitor chose, or else the first that suits the page."""
    variants = session().bench.variants()
    suitable = (slot for slot, variant in variants.items() if suits(variant.rules))
    slot = FOCUS.value if FOCUS.value in variants else next(suitable, min(variants))
    return slot, variants[slot]


def focus_control(slot: int) -> None:
    names = {each: variant.name for each, variant in session().bench.variants().items()}

    def keep_in_focus() -> None:
        FOCUS.set(slot)

    with st.container(gap="xxsmall"):
        pick(dropdown, "Variant", FOCUS.key, names, slot, FOCUS.set)
        panel = st.expander("Change its rules", key="edit", on_change=keep_in_focus, type="compact")
    if panel.open:
        with panel:
            variant_card(slot)
