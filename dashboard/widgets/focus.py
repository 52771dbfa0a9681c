"""Choosing and editing the one variant that a page is about."""

from collections.abc import Callable

import streamlit as st

from dashboard.results import store
from dashboard.state.params import FOCUS
from dashboard.state.session import session
from dashboard.widgets import display
from dashboard.widgets.controls import action, dropdown, pick
from dashboard.widgets.variant_card import variant_card
from dashboard.widgets.variant_menus import told_apart
from engine import Rules, Variant
from engine.rules.choices import PRESET
from engine.rules.variant import named_apart
from engine.words import quoted
from pipelines.store import saved


def focus(suits: Callable[[Rules], bool] = lambda rules: True) -> tuple[int, Variant]:
    """The slot and variant that the visitor chose, or else the first that suits the page."""
    variants = session().variant_set.variants()
    suitable = (slot for slot, variant in variants.items() if suits(variant.rules))
    slot = FOCUS.value if FOCUS.value in variants else next(suitable, min(variants))
    store().recall_expert(variants[slot].rules)  # since such a page may store nothing itself
    return slot, variants[slot]


def focus_control(slot: int) -> None:
    def keep_in_focus() -> None:
        FOCUS.set(slot)

    with st.container(gap="xxsmall"):
        variant_list(slot)
        panel = st.expander("Change its rules", key="edit", on_change=keep_in_focus, type="compact")
    if panel.open:
        with panel:
            variant_card(slot)


def variant_list(slot: int) -> None:
    """The visitor's variants, by slot, and then those that join it when they are chosen."""
    here, others = session().variant_set.variants(), not_in_the_set()
    marked = (each.with_rules(each.rules, kind) for kind, each in others)
    names = [each.name for each in named_apart([*here.values(), *marked])]
    joining = {name: each for name, (_, each) in zip(names[len(here) :], others, strict=True)}

    def choose(chosen: int | str) -> None:
        if isinstance(chosen, str):
            chosen = session().variant_set.include(told_apart(joining[chosen]))
        FOCUS.set(chosen)

    labels = dict[int | str, str](zip([*here, *joining], names, strict=True))
    pick(dropdown, "Variant", FOCUS.key, labels, slot, choose)


def not_in_the_set() -> list[tuple[str, Variant]]:
    plain = [("plain", Variant.preset(name)) for name in PRESET.labels]
    kept = [("saved", each) for each in saved.saved(store().home).values()]
    return [(kind, each) for kind, each in plain + kept if not session().variant_set.has(each)]


def use_rules(played: Variant) -> None:
    FOCUS.set(session().variant_set.include(played))


def offer_the_card(variant: Variant) -> None:
    """For a page about real games, which may well be of the card that House rules last made."""
    option = session().results.get("card")
    # Under a new pace House rules makes other rules of the same name, which weren't played.
    if option and (card := option.variant).name != variant.name:
        made = f"{quoted(card.name)}, for {card.rules.players} players"
        display.notice(f"This is for {variant.name}. Your last card in House rules was {made}.")
        action("We play by that card", "style", use_rules, card)
