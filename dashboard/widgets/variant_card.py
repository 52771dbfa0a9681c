"""One variant's card: its deck, players and countries in sight, and the rest a click away."""

import streamlit as st

from dashboard.state.decks import DeckSize, deck_sizes, jokers_step, quick_or_next
from dashboard.state.session import session, undoable
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import action, bound, dropdown, pick
from dashboard.widgets.drawer import IN_SIGHT, house_rules, is_on_show, is_open
from dashboard.widgets.next_moves import Change, may_move_to
from dashboard.widgets.rule_sheet import card_sheet_menu
from dashboard.widgets.settings import draft_problem, setting_control
from dashboard.widgets.variant_menus import variant_menu
from engine import Variant
from engine.rulebook.countries import countries_in_play
from engine.rulebook.setting_up import cards_to_take_out
from engine.rules.idle import idle_changes
from engine.rules.parameters import Parameter
from engine.rules.set_ups import SetUps
from engine.rules.settings import SETTINGS
from engine.rules.variant import in_words
from engine.words import count, quoted, series
from pipelines.render import markup

ON_THE_SLIDER = ("lowest", "highest", "decks")


def variant_card(slot: int) -> None:
    variant_set = session().variant_set
    draft, variant = variant_set.drafts[slot], variant_set.variants()[slot]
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
            rules_in_words(draft, variant)
            card_sheet_menu(draft, variant)


def basics(draft: Draft) -> None:
    deck_slider(draft)
    lost = f"{count(len(draft.rules.missing), 'card')} missing." if draft.rules.missing else ""
    decks = f"Shuffle {draft.rules.decks} decks together." if draft.rules.decks > 1 else ""
    steps = filter(None, (decks, cards_to_take_out(draft.rules), lost))
    display.note(" ".join(steps) or "Nothing to take out.")
    values = draft.values
    with st.container(key=f"halves-{draft.slot}"):
        setting_control(draft, "jokers", help=None, step=jokers_step(values))
        players_control(draft)
    if values["mad"]:
        setting_control(draft, "countries")


def players_control(draft: Draft) -> None:
    key, players = f"v{draft.slot}-players", draft.values["players"]
    sizes = {n: str(n) for n in Parameter("players").every_value()}
    key = pick(dropdown, "Players", key, sizes, players, lambda n: draft.change(players=n))
    may_move_to(key, list(sizes), players, lambda n: {"players": n})


def deck_slider(draft: Draft) -> None:
    """Its key outlasts a change of stops, so that it keeps the keyboard's focus."""
    values = draft.values
    sizes = {size.label(values): size for size in deck_sizes(values)}
    key, stop = f"v{draft.slot}-deck-{values['suits']}-{values['jokers']}", DeckSize.of(values)

    def moved_to(label: str) -> Change:
        return sizes[label].settings(draft.values)

    def change(label: str) -> None:
        draft.change(**moved_to(label))

    bound(st.select_slider, "Deck", key, stop.label(values), change, options=list(sizes))
    stops = [size.label(values) for size in quick_or_next(list(sizes.values()), stop)]
    may_move_to(key, stops, stop.label(values), moved_to)


def changes_note(variant: Variant) -> None:
    """Not over an open drawer, where each new line would move the controls under a finger."""
    changes = variant.changes()
    unseen = {k: v for k, v in changes.items() if k not in (*IN_SIGHT, *ON_THE_SLIDER)}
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


def rules_in_words(draft: Draft, variant: Variant) -> None:
    key = f"words-{draft.slot}"
    panel = st.expander("The rules in words", key=key, on_change="rerun", type="compact")
    if panel.open:
        in_play = countries_in_play(variant)
        with panel:
            display.show(
                markup.rules_in_words(draft.rules, in_play)
                + markup.readings_in_words(draft.rules, in_play)
            )
