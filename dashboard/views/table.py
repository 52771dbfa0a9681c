"""My table: from the cards that each player holds now, who wins and how long it takes."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dashboard.navigation import open_replay
from dashboard.state import params
from dashboard.state.params import FOCUS, PACE, SEED
from dashboard.state.session import Param
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, bound, choose, control, guarded, segments
from dashboard.widgets.focus import focus, focus_control
from dashboard.widgets.jobs import stoppable
from engine import Rules
from engine.cards import card_name, deck
from engine.deals import Deal
from engine.hands import MOST_CARDS, hands_in_deal, read_hands
from engine.kinds import Number
from engine.spelling import items
from engine.text_files import decode
from pipelines.analysis.commentary import result
from pipelines.analysis.units import duration
from pipelines.charts.forecast import forecast_table, time_left
from pipelines.explore import endless, my_table

Counts = tuple[int, ...]
KNOWN = {"counts": "How many", "cards": "Which cards"}


def counts_param(key: str) -> Param[Counts]:
    def read(typed: str) -> Counts:
        return tuple(map(Number(0, MOST_CARDS).read, items(typed)[:4]))

    return Param(key, (), read, lambda counts: ",".join(map(str, counts)))


KNOWS = params.choice("known", KNOWN)
CARDS, ACES = counts_param("cards"), counts_param("aces")
HANDS = params.text("hands")
IN_ORDER = params.switch("in_order", True)
PARAMS = (FOCUS, KNOWS, CARDS, ACES, HANDS, IN_ORDER, PACE, SEED)


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus()
    rules, is_counted = variant.rules, KNOWS.value == "counts"
    with controls:
        choose(segments, "What do you know of the hands?", KNOWS, KNOWN, width="stretch")
        count_controls(rules) if is_counted else hand_controls(rules)
        focus_control(slot)
        assumptions.pace_control()
    with answer, display.explaining():
        if is_counted:
            deal = my_table.deal_of_counts(rules, *counted(rules))
        else:
            deal = Deal.of_hands(
                read_hands(rules, hands_in_deal(typed_hands(rules))), IN_ORDER.value
            )
        if my_table.is_settled(rules, deal):
            settled(rules, deal)
        else:
            likely(rules, deal, slot - 1, detail)
        if deal.in_order:
            action(
                "Watch it played",
                "play_arrow",
                open_replay,
                slot,
                0,
                0,
                typed_hands(rules),
                type="primary",
            )


def in_the_deck(rules: Rules) -> tuple[int, int]:
    """Its cards, and its aces."""
    return len(deck(rules)), rules.suits * rules.decks


def counted(rules: Rules) -> tuple[Counts, Counts]:
    """What was entered, if it is for this many players; otherwise as even as can be."""
    cards, aces = (
        param.value
        if len(param.value) == rules.players
        else tuple(len(range(seat, total, rules.players)) for seat in range(rules.players))
        for param, total in zip((CARDS, ACES), in_the_deck(rules), strict=True)
    )
    return cards, aces


def count_controls(rules: Rules) -> None:
    def change(param: Param[Counts], counts: Counts, seat: int, number: int) -> None:
        changed, last = [*counts[:seat], number, *counts[seat + 1 :]], rules.players - 1
        # Without a graveyard, one seat holds whatever the others don't.
        if not rules.mad and (seat != last or rules.players == 2):
            rest, total = 0 if seat == last else last, in_the_deck(rules)[param is ACES]
            changed[rest] = max(0, total - sum(changed) + changed[rest])
        param.set(tuple(changed))

    nouns = ("cards", f"{card_name(rules.highest)}s")
    with st.container(key="halves-counts"):
        for seat in range(rules.players):
            for param, counts, noun in zip((CARDS, ACES), counted(rules), nouns, strict=True):
                label, key = f"Player {seat + 1}'s {noun}", f"{param.key}-{seat}"
                on_change = partial(change, param, counts, seat)
                bound(
                    st.number_input,
                    label,
                    key,
                    counts[seat],
                    on_change,
                    min_value=0,
                    max_value=MOST_CARDS,
                )


def typed_hands(rules: Rules) -> str:
    """Until something is typed, a small deal to start from."""
    cards = list(dict.fromkeys(deck(rules))) * 2
    hands = (cards[seat :: rules.players][:5][:: (-1) ** seat] for seat in range(rules.players))
    return HANDS.value or "\n".join(" ".join(hand) for hand in hands)


def hand_controls(rules: Rules) -> None:
    def load() -> None:
        if file := st.session_state["deal-file"]:
            HANDS.set(HANDS.read(decode(file.getvalue())))

    label, hint = "A line for each player, top card first", "Such as: A 10 7 K. Suits are ignored."
    bound(st.text_area, label, HANDS.key, typed_hands(rules), HANDS.set, help=hint)
    control(st.toggle, "They are in this exact order", IN_ORDER)
    with st.expander("Or load a deal file", type="compact"):
        st.file_uploader(
            "Deal file", key="deal-file", on_change=guarded(load), label_visibility="collapsed"
        )


def settled(rules: Rules, deal: Deal) -> None:
    game = endless.played_out(rules, deal)
    if game.outcome == "endless":
        display.answer("My table", "This game never ends.", endless.proof(rules, game, deal))
        display.notice(endless.way_out(rules, deal), kind="good")
    else:
        minutes = duration(PACE.value.minutes_of(game))
        left = f"These rules leave nothing to chance. It will take about {minutes}."
        display.answer("My table", result(rules, game), left)


def likely(rules: Rules, deal: Deal, colour: int, detail: DeltaGenerator) -> None:
    asked = (rules, deal, SEED.value, PACE.value)
    found = stoppable(
        "Playing on", ("forecast", *asked), lambda p: my_table.forecast(*asked, progress=p)
    )
    if found:
        fresh = "Nukes and powers are taken to be as at the start." * rules.mad
        display.answer("My table", my_table.forecast_headline(rules, found), fresh)
        with detail, display.side_by_side("forecast"):
            display.chart(time_left(found, colour), "time-left")
            display.table(forecast_table(rules, found))
