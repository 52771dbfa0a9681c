"""One variant's card: its deck, players and countries in sight, and the rest a click away."""

import streamlit as st

from dashboard.state.bench import Draft
from dashboard.state.session import session, undoable
from dashboard.widgets import display
from dashboard.widgets.controls import action, bound, dropdown, pick
from dashboard.widgets.drawer import IN_SIGHT, house_rules, is_on_show, is_open
from dashboard.widgets.settings import draft_problem, setting_control
from dashboard.widgets.variant_menus import variant_menu
from engine import Variant
from engine.rulebook.setting_up import cards_to_take_out
from engine.rules.choices import RANK_ORDER
from engine.rules.dials import Dial
from engine.rules.effects import idle_changes
from engine.rules.set_ups import SetUps
from engine.rules.settings import SETTINGS
from engine.rules.variant import in_words
from engine.words import count, quoted, series
from pipelines.reports import markup


def variant_card(slot: int) -> None:
    bench = session().bench
    draft, variant = bench.drafts[slot], bench.variants()[slot]
    with st.container(key=f"card-{slot}", border=True, gap="xsmall"):
        with st.container(key=f"head-{slot}", horizontal=True, wrap=False):
            display.show(markup.tag("h2", markup.chip(variant.name, draft.colour), "wl-name"))
            variant_menu(draft, variant)
        basics(draft)
        with st.container(key=f"remarks-{slot}", gap="xsmall"):
            if draft.problem and not is_on_show(draft, draft.last_changed):
                draft_problem(draft)
            if not is_open(draft):
                changes_note(variant)
            set_ups_note(variant)
            display.notice(*idle_changes(variant.rules, variant.changes(), every_country=True))
        with st.container(gap=None):
            house_rules(draft)
            set_ups(draft, variant)
            rules_in_words(draft)


def basics(draft: Draft) -> None:
    deck_slider(draft)
    lost = f"{count(len(draft.rules.missing), 'card')} missing." * bool(draft.rules.missing)
    display.note(f"{cards_to_take_out(draft.rules)} {lost}".strip() or "Nothing to take out.")
    values = draft.values
    with st.container(key=f"halves-{draft.slot}"):
        # Jokers that are shared out equally come one to a player.
        step = values["players"] if values["deal"] == "by_suit" else 1
        setting_control(draft, "jokers", help=None, step=step)
        key, sizes = f"v{draft.slot}-players", {n: str(n) for n in Dial("players").every_value()}
        pick(dropdown, "Players", key, sizes, values["players"], lambda n: draft.change(players=n))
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


def changes_note(variant: Variant) -> None:
    """Not over an open drawer, where each new line would move the controls under a finger."""
    changes = variant.changes()
    unseen = {k: v for k, v in changes.items() if k not in (*IN_SIGHT, "lowest", "highest")}
    display.note(" · ".join(in_words(unseen)))


def set_ups_note(variant: Variant) -> None:
    if not (sizes := variant.with_players):
        return
    said = f"It has {'set-ups of its own' if len(sizes) > 1 else 'a set-up of its own'}"
    said += f" for {series(sizes)} players."
    if (players := variant.rules.players) in sizes:
        keys = series((f"“{SETTINGS[key].label}”" for key in sizes[players]), "or")
        said += f" Here, changing {keys} changes only the one for {players}."
    display.note(said)


def set_ups(draft: Draft, variant: Variant) -> None:
    def drop() -> None:
        with undoable() as said:
            draft.try_out(draft.values, SetUps())
            said.append(f"{quoted(variant.name)} now has these rules for any number of players.")

    if variant.with_players:
        with st.expander("Set-ups by size of table", type="compact"):
            display.bullets(variant.set_ups_in_words())
            action("Use these rules at every size", "delete", drop, key=f"v{draft.slot}-one-set-up")


def rules_in_words(draft: Draft) -> None:
    key = f"words-{draft.slot}"
    panel = st.expander("The rules in words", key=key, on_change="rerun", type="compact")
    if panel.open:
        with panel:
            display.show(markup.rules_in_words(draft.rules) + markup.readings_in_words(draft.rules))
