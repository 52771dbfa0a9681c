"""A variant's rule sheet, to download from its card."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import streamlit as st

from dashboard.results import remembered
from dashboard.state.params import GAMES, SEED, current_pace
from dashboard.state.session import session
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import download, dropdown, pick
from dashboard.widgets.jobs import working
from engine import Variant
from engine.rulebook.changes import rule_changes
from pipelines.features.sheet.changes import what_changed
from pipelines.features.sheet.command import WRITERS
from pipelines.features.sheet.result import rule_sheet
from pipelines.features.sheet.revision import (
    FEWEST_REVISION_GAMES,
    MOST_REVISION_GAMES,
    try_revision,
)
from pipelines.render.document import Block
from pipelines.store import saved

FORMATS = {".pdf": "PDF", ".md": "Markdown"}
NOTHING, USUAL = "nothing", "usual"


def card_sheet_menu(draft: Draft, variant: Variant) -> None:
    versions = partial(older_versions, draft.slot, variant)
    sheet_menu(f"sheet-{draft.slot}", None if draft.problem else variant, versions, "tertiary")


def sheet_menu(
    key: str,
    variant: Variant | None,
    versions: Callable[[], dict[str, Variant]],
    kind: Literal["secondary", "tertiary"] = "secondary",
    only: tuple[int, ...] = (),
) -> None:
    """It lists the changes since the version under `USUAL`, until another is chosen."""
    menu = st.popover("Rule sheet", key=key, on_change="rerun", type=kind, icon=":material/print:")
    if not menu.open:
        return
    with menu, st.container(gap="small", width=300), display.explaining():
        if variant is None:
            display.note("These rules can't be played. Mend them to get their rule sheet.")
            return
        display.note("The rules to print and play from, with the set-up for each size of table.")
        old = chosen_version(key, versions())
        sheet = rule_sheet(variant, changes_since(old, variant, only, key) if old else (), only)
        if old:
            display.note(f"It lists what changed since {old.name}, and what that did to the game.")
        with st.container(key=f"halves-{key}"):
            for extension, label in FORMATS.items():
                download(
                    label,
                    partial(WRITERS[extension], sheet),
                    f"{saved.file_stem(variant.name)}-rules{extension}",
                    key=key + extension,
                    type="primary" if extension == ".pdf" else "secondary",
                    width="stretch",
                )


def older_versions(slot: int, variant: Variant) -> dict[str, Variant]:
    """Its preset, if they differ in more than who is seated, and the others in the comparison."""
    preset = Variant.preset(variant.base)
    versions = {USUAL: preset} if rule_changes(preset, variant) else {}
    for other, each in session().variant_set.variants().items():
        if other != slot and each not in versions.values():
            versions[str(other)] = each
    return versions


def chosen_version(key: str, versions: dict[str, Variant]) -> Variant | None:
    chosen = session().results.setdefault("since", {})
    labels = {NOTHING: "Don't list changes"} | {k: each.name for k, each in versions.items()}
    default = USUAL if USUAL in versions else NOTHING
    choice = chosen[key] if chosen.get(key) in labels else default
    choose = partial(chosen.__setitem__, key)
    pick(dropdown, "List changes since", f"since-{key}", labels, choice, choose)
    return versions.get(choice)


def changes_since(old: Variant, new: Variant, only: tuple[int, ...], key: str) -> list[Block]:
    games = min(max(GAMES.value, FEWEST_REVISION_GAMES), MOST_REVISION_GAMES)
    asked = (old, new, games, SEED.value, current_pace())
    with working("Playing both versions", key=key):
        return remembered(
            ("changes", *asked, only),
            lambda: what_changed(old, new, try_revision(*asked, only=only)),
        )
