"""One variant's card: its deck, players and countries in sight, and the rest a click away.

The rest is under the questions that a family would ask. Only an open one's controls are drawn, so
that a rerun stays quick.
"""

import streamlit as st

from dashboard.opening import open_play
from dashboard.state.session import session, undoable
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.cards import deck_slider, jokers_step
from dashboard.widgets.controls import action, bound, dropdown, pick
from dashboard.widgets.invented_rules import invented_rules
from dashboard.widgets.next_moves import may_move_to
from dashboard.widgets.rule_sheet import card_sheet_menu
from dashboard.widgets.settings import draft_problem, setting_control
from dashboard.widgets.variant_menus import variant_menu
from engine import Variant
from engine.rulebook.countries import countries_in_play
from engine.rulebook.setting_up import cards_to_take_out
from engine.rules.catalogue import Group
from engine.rules.effects import EFFECTS
from engine.rules.idle import idle_changes, is_moot
from engine.rules.parameters import Parameter
from engine.rules.set_ups import SetUps, changes_from_preset
from engine.rules.settings import SETTINGS
from engine.rules.variant import in_words
from engine.words import count, quoted, series
from pipelines.render import markup

ON_THE_SLIDER = ("lowest", "highest", "decks")
OF_A_HAND = ("choose_from", "refill", "showing")
IN_SIGHT = ("jokers", "players", "countries", *OF_A_HAND, EFFECTS)  # on the card itself
FIRST = ("missing",)  # of their question's settings, since most families come for them
LAST = ("new_countries",)
USUAL_HAND = 5


def variant_card(slot: int) -> None:
    variant_set = session().variant_set
    draft, variant = variant_set.drafts[slot], variant_set.variants()[slot]
    with st.container(key=f"card-{slot}", border=True, gap="xsmall"):
        with st.container(key=f"head-{slot}", horizontal=True, wrap=False):
            display.show(markup.tag("h2", markup.chip(variant.name, draft.colour), "wl-name"))
            variant_menu(draft, variant)
        basics(draft)
        hand_controls(draft)
        invented_rules(draft)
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
            with st.container(horizontal=True, gap="medium"):
                card_sheet_menu(draft, variant)
                play_this(draft)


def play_this(draft: Draft) -> None:
    key, disabled = f"v{draft.slot}-play", draft.problem is not None
    action(
        "Play this",
        "playing_cards",
        open_play,
        draft.slot,
        key=key,
        type="tertiary",
        disabled=disabled,
    )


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


def hand_controls(draft: Draft) -> None:
    """A hand is what people most often add, so it is in sight. Maths War can't have one."""

    def switch(is_on: bool) -> None:
        without = {key: SETTINGS.defaults[key] for key in OF_A_HAND}
        draft.change(**{"choose_from": USUAL_HAND} if is_on else without)

    is_on = draft.values["choose_from"] > 1
    if is_on or draft.values["maths"] == "off":
        bound(st.toggle, "Choose from a hand", f"v{draft.slot}-hand", is_on, switch)
    if is_on:
        with st.container(key=f"halves-hand-{draft.slot}"):
            for key in OF_A_HAND:
                setting_control(draft, key, help=None)
            setting_control(draft, "choosing")


def players_control(draft: Draft) -> None:
    key, players = f"v{draft.slot}-players", draft.values["players"]
    sizes = {n: str(n) for n in Parameter("players").every_value()}
    key = pick(dropdown, "Players", key, sizes, players, lambda n: draft.change(players=n))
    may_move_to(key, list(sizes), players, lambda n: {"players": n})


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


def house_rules(draft: Draft) -> None:
    panel = st.expander("More rules", key=drawer_key(draft), on_change="rerun", type="compact")
    if panel.open:
        with panel, st.container(key=f"questions-{draft.slot}", gap="xxsmall"):
            for group in Group:
                if keys := settings_under(draft, group):
                    question(draft, group, keys)


def question(draft: Draft, group: Group, keys: list[str]) -> None:
    panel = st.expander(
        group.value, key=question_key(draft, group), on_change="rerun", type="compact"
    )
    for key in keys if panel.open else ():
        with panel, st.container(gap="xsmall"):
            setting_control(draft, key)
            if key == draft.last_changed:
                draft_problem(draft)


def drawer_key(draft: Draft) -> str:
    return f"house-{draft.slot}"


def question_key(draft: Draft, group: Group) -> str:
    return f"question-{draft.slot}-{group.name.lower()}"


def settings_under(draft: Draft, group: Group) -> list[str]:
    """One that does nothing is left out, unless it was changed and may need changing back."""
    if group == Group.POWERS and not draft.rules.mad:
        return []
    changed = changes_from_preset(draft.base, draft.values)
    keys = [key for key, each in SETTINGS.items() if each.group == group and key not in IN_SIGHT]
    keys = [] if group == Group.CHOICE and draft.values["choose_from"] > 1 else keys  # in sight
    useful = (key for key in keys if key in changed or not is_moot(draft.rules, key))
    return sorted(useful, key=lambda key: (key not in FIRST, key in LAST))


def is_open(draft: Draft) -> bool:
    return bool(st.session_state.get(drawer_key(draft)))


def is_on_show(draft: Draft, key: str) -> bool:
    if key not in SETTINGS:
        return False
    group = SETTINGS[key].group
    is_asked = is_open(draft) and st.session_state.get(question_key(draft, group))
    return bool(is_asked) and key in settings_under(draft, group)
