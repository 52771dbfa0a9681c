"""One variant's card: its deck, players and countries in sight, and the rest a click away."""

import streamlit as st

from dashboard.state.bench import Draft
from dashboard.state.params import TABLE_SIZES
from dashboard.state.session import session
from dashboard.widgets import display
from dashboard.widgets.controls import bound, pick, segments
from dashboard.widgets.settings import draft_problem, setting_control
from dashboard.widgets.variant_menus import variant_menu
from engine import Variant
from engine.rulebook.setting_up import cards_to_take_out
from engine.rules.catalogue import Group
from engine.rules.choices import RANK_ORDER
from engine.rules.effects import idle_changes, why_idle
from engine.rules.settings import SETTINGS
from engine.rules.variant import in_words
from pipelines.reports import markup

IN_SIGHT = ("jokers", "players", "countries")


def variant_card(slot: int) -> None:
    bench = session().bench
    draft, variant = bench.drafts[slot], bench.variants()[slot]
    with st.container(key=f"card-{slot}", border=True, gap="xsmall"):
        with st.container(key=f"head-{slot}", horizontal=True, wrap=False):
            display.show(markup.tag("h2", markup.chip(variant.name, draft.colour), "wl-name"))
            variant_menu(draft, variant)
        basics(draft)
        with st.container(key=f"remarks-{slot}", gap="xsmall"):
            is_open = st.session_state.get(f"house-{slot}", False)
            if (
                not is_open
                or draft.last_changed in IN_SIGHT
                or is_hidden(draft, draft.last_changed)
            ):
                draft_problem(draft)
            remarks(variant)
        with st.container(gap=None):
            house_rules(draft)
            rules_in_words(draft)


def basics(draft: Draft) -> None:
    deck_slider(draft)
    display.note(cards_to_take_out(draft.rules) or "Nothing to take out.")
    values = draft.values
    with st.container(key=f"halves-{draft.slot}"):
        # Jokers that are shared out equally come one to a player.
        step = values["players"] if values["deal"] == "by_suit" else 1
        setting_control(draft, "jokers", help=None, step=step)
        key, players = f"v{draft.slot}-players", values["players"]
        pick(
            segments,
            "Players",
            key,
            TABLE_SIZES,
            players,
            lambda n: draft.change(players=n),
            width="stretch",
        )
    if values["mad"]:
        setting_control(draft, "countries")


def deck_slider(draft: Draft) -> None:
    """Shrinks the deck from its low end."""
    values = draft.values
    order, copies, jokers = (
        RANK_ORDER[values["ace"]],
        values["suits"] * values["decks"],
        values["jokers"],
    )
    top = order.index(values["highest"])

    def resize(cards: int) -> None:
        ranks = (cards - jokers) // copies
        bottom = max(0, top + 1 - ranks)
        draft.change(lowest=order[bottom], highest=order[bottom + ranks - 1])

    ranks = max(2, top + 1 - order.index(values["lowest"]))
    bound(
        st.slider,
        "Deck",
        f"v{draft.slot}-deck-{copies}-{jokers}",
        ranks * copies + jokers,
        resize,
        min_value=2 * copies + jokers,
        max_value=len(order) * copies + jokers,
        step=copies,
        format="%d cards",
    )


def remarks(variant: Variant) -> None:
    changes = variant.changes()
    unseen = {k: v for k, v in changes.items() if k not in (*IN_SIGHT, "lowest", "highest")}
    display.note(" · ".join(in_words(unseen)))
    display.notice(*idle_changes(variant.rules, changes, every_country=True))


def is_hidden(draft: Draft, key: str) -> bool:
    return key in IN_SIGHT or not key or bool(why_idle(draft.rules, key))


def house_rules(draft: Draft) -> None:
    panel = st.expander("House rules", key=f"house-{draft.slot}", on_change="rerun", type="compact")
    if not panel.open:
        return
    for group in Group:
        keys = [
            k for k, each in SETTINGS.items() if each.group == group and not is_hidden(draft, k)
        ]
        if group == Group.POWERS and set(draft.values["countries"]) == {"none"}:
            keys = []
        with panel:
            display.show(markup.tag("h3", group, "wl-eyebrow") if keys else "")
            for key in keys:
                with st.container(gap="xsmall"):
                    setting_control(draft, key)
                    if key == draft.last_changed:
                        draft_problem(draft)


def rules_in_words(draft: Draft) -> None:
    key = f"words-{draft.slot}"
    panel = st.expander("The rules in words", key=key, on_change="rerun", type="compact")
    if panel.open:
        with panel:
            display.show(markup.rules_in_words(draft.rules) + markup.readings_in_words(draft.rules))
