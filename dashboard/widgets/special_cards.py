"""Picking the cards that have rules of their own: war cards and upsets."""

from functools import partial

import streamlit as st

from dashboard.state.session import session
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import action, dropdown, pick, pills
from dashboard.widgets.next_moves import may_tap
from engine.rules.cards import whole_deck
from engine.rules.choices import CARD
from engine.rules.settings import SETTINGS
from pipelines.render import markup


def ranks_in(draft: Draft) -> list[str]:
    return list(dict.fromkeys(whole_deck(draft.settings)))


def war_cards_control(draft: Draft) -> None:
    setting, chosen = SETTINGS["war_cards"], list(draft.values["war_cards"])
    labels = {card: CARD.say(card) for card in (*ranks_in(draft), *chosen)}

    def change(cards: list[str]) -> None:
        draft.change(war_cards=cards)

    key = f"v{draft.slot}-war_cards"
    key = pick(pills, setting.label, key, labels, chosen, change, help=setting.help, wrap=True)
    may_tap(key, list(labels), chosen, lambda cards: {"war_cards": cards})


def upsets_control(draft: Draft) -> None:
    setting, key, upsets = SETTINGS["upsets"], f"v{draft.slot}-upsets", draft.values["upsets"]
    display.show(
        markup.tag("p", setting.label, "wl-label") + markup.tag("p", setting.help, "wl-note")
    )
    with st.container(horizontal=True, gap="xsmall"):
        for upset in upsets:
            remove = partial(draft.change, upsets=[each for each in upsets if each != upset])
            action(setting.say((upset,)), "close", remove, key=f"{key}-{upset}")
    if len(order := ranks_in(draft)) > 1:
        new_upset(draft, key, order)


def new_upset(draft: Draft, key: str, order: list[str]) -> None:
    """Only a higher card is on offer to be beaten."""
    picked = session().results.setdefault(key, {})

    def pair() -> tuple[str, str]:
        low = picked["low"] if picked.get("low") in order[:-1] else order[0]
        return low, picked["high"] if picked.get("high") in above(low) else order[-1]

    def above(card: str) -> list[str]:
        return order[order.index(card) + 1 :]

    def card_control(label: str, end: str, cards: list[str], value: str) -> None:
        labels = {card: CARD.say(card) for card in cards}
        pick(dropdown, label, f"{key}-{end}", labels, value, partial(picked.__setitem__, end))

    def add() -> None:
        draft.change(upsets=[*draft.values["upsets"], ">".join(pair())])

    low, high = pair()
    with st.container(key=f"halves-{key}"):
        card_control("This card", "low", order[:-1], low)
        card_control("Beats this one", "high", above(low), high)
    is_there = f"{low}>{high}" in draft.values["upsets"]
    action("Add this upset", "add", add, key=f"{key}-add", disabled=is_there)
