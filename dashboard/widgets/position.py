"""Entering what a game in progress has besides its hands, and showing what was understood."""

import re
from functools import partial

import streamlit as st

from dashboard.state.position import PILES, SO_FAR, TypedPosition, has_won_piles, typed_piles
from dashboard.widgets import display
from dashboard.widgets.controls import bound, literal
from engine import Rules
from engine.rules.position import counts, counts_in
from pipelines.features.replay.commentary import hands_as_read
from pipelines.render import markup
from pipelines.stats.comparison import seat_name


def pile_controls(rules: Rules) -> None:
    def change(seat: int, typed: str) -> None:
        piles = typed_piles(rules)
        PILES.set(PILES.read("\n".join([*piles[:seat], typed, *piles[seat + 1 :]]).rstrip()))

    for seat, typed in enumerate(typed_piles(rules) if has_won_piles(rules) else ()):
        label, key = (
            f"{literal(seat_name(rules, seat + 1))}'s won pile, top card first",
            f"{PILES.key}-{seat}",
        )
        bound(st.text_input, label, key, typed, partial(change, seat), placeholder="Empty")


def with_seats(rules: Rules, label: str) -> str:
    """By its country too, since a hand that was labelled so needn't have been typed first."""
    return re.sub("Player ([1-9])", lambda found: seat_name(rules, int(found[1])), label)


def so_far_controls(rules: Rules) -> None:
    def change(key: str, value: int) -> None:
        SO_FAR.set({**SO_FAR.value, key: value})

    with st.container(key="halves-so-far"):
        for count in counts(rules):
            value, on_change = SO_FAR.value.get(count.key, count.start), partial(change, count.key)
            label = literal(with_seats(rules, count.label))
            key, least = f"so-far-{count.key}", min(count.least, value)
            bound(st.number_input, label, key, value, on_change, min_value=least)


def position_as_read(rules: Rules, typed: TypedPosition) -> None:
    so_far = counts_in(rules, typed.deal)
    counted = [
        f"{with_seats(rules, count.label)}: {so_far[count.key]:,}." for count in counts(rules)
    ]
    with st.container(key="as-read", gap="xsmall"):
        hands = markup.terms(hands_as_read(rules, typed.deal, typed.labels))
        order = "Top card first." if typed.deal.in_order else "In any order."
        display.show(markup.heading("The cards, as they were read", order) + hands)
        display.note(" ".join([*counted, *typed.passed_over]))
