"""What can be done with new rules, however they were come by."""

import streamlit as st

from dashboard.opening import open_in_compare, open_play
from dashboard.pages.compare.before_and_after import AFTER
from dashboard.state.params import BASELINE
from dashboard.state.session import undoable
from dashboard.widgets import display
from dashboard.widgets.controls import action
from dashboard.widgets.rule_sheet import USUAL, sheet_menu
from dashboard.widgets.variant_menus import offer_to_save, rules_download
from engine import Variant
from engine.rules.choices import PRESET
from engine.rules.countries import NO_COUNTRY
from engine.rules.idle import effective_settings
from pipelines.lineups import Lineup, seated, title_of
from pipelines.render import markup


def say_again(headline: str) -> None:
    """On a phone, the answer is out of sight of the button that began the search."""
    display.show(markup.tag("p", headline, "wl-lead wl-narrow"))


def take_away(old: Variant, new: Variant, tables: tuple[int, ...], lineup: Lineup = ()) -> None:
    """The rules were made for those sizes of table. A `lineup` is one at which the change shows."""
    players = new.rules.players

    def compare() -> None:
        was = old if old.rules.players == players else old.change(players=players)
        both = at_one_table(was, new, lineup) if lineup else (was, new)
        with undoable() as said:
            before, after = open_in_compare(*both)
            BASELINE.set(before)
            AFTER.set(after)
            said.append("The rules before the change are now the baseline.")
            if lineup:
                said.append(f"The change shows at this table: {title_of(both[1].rules.countries)}.")

    with st.container(horizontal=True):
        action("Open in Compare", "compare_arrows", compare, type="primary")
        action("Play this", "playing_cards", open_play, new)
        action("Save", "bookmark", offer_to_save, new)
        sheet_menu("sheet-new", new, lambda: {USUAL: old}, only=tables)
        rules_download(new, "new")


def at_one_table(old: Variant, new: Variant, lineup: Lineup) -> tuple[Variant, ...]:
    """Powers count only for countries that are seated. The visitor's stay, if the change shows."""
    shows = effective_settings(old.rules) != effective_settings(new.rules)
    if shows and NO_COUNTRY not in old.rules.countries:
        lineup = old.rules.countries
    stem = old.name if old.is_named else PRESET.say(old.base)
    return tuple(
        each.called(stem).with_rules(seated(each.rules, lineup), when)
        for each, when in ((old, "before"), (new, "after"))
    )
