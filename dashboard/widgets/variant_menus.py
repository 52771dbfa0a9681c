"""Adding variants, and what can be done with one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from dashboard.results import store
from dashboard.state.params import OPEN, vacate
from dashboard.state.session import session, tell, undoable
from dashboard.state.variant_set import Draft
from dashboard.widgets import display
from dashboard.widgets.controls import action, bound, download, guarded
from dashboard.widgets.messages import confirm
from dashboard.widgets.saved_list import ask_to_forget, saved_list
from engine import InputError, Variant
from engine.rules.choices import PRESET
from engine.rules.presets import NAMED_GAMES, NamedGame
from engine.rules.variant import LONGEST_NAME
from engine.words import quoted
from pipelines.render import markup
from pipelines.store import saved
from pipelines.store.manifest import run_id


def variant_menu(draft: Draft, variant: Variant) -> None:
    key, variant_set = f"menu-{draft.slot}", session().variant_set
    menu = st.popover("Edit", key=key, on_change="rerun", type="tertiary")
    if not menu.open:
        return

    def item(label: str, icon: str, does: Callable[[], object], disabled: bool = False) -> None:
        def close_and_act() -> None:
            st.session_state[key] = False
            does()

        action(label, icon, close_and_act, key=f"{key}-{icon}", disabled=disabled, type="tertiary")

    with menu, st.container(gap="xsmall"):
        bound(
            st.text_input, "Name", f"{key}-name", variant.name, draft.rename, max_chars=LONGEST_NAME
        )
        if unplayable := draft.problem is not None:
            display.note("These rules can't be played. Mend them to copy, save or download them.")
        item("Duplicate", "content_copy", lambda: duplicate(draft), unplayable)
        item("Save", "bookmark", lambda: offer_to_save(draft, variant), unplayable)
        rules_download(variant, key, type="tertiary", disabled=unplayable)
        item(f"Reset to {PRESET.say(draft.base)}", "restart_alt", lambda: reset(draft, variant))
        item("Remove", "delete", lambda: remove(draft.slot, variant), len(variant_set.drafts) == 1)


def duplicate(draft: Draft) -> None:
    OPEN.set(session().variant_set.duplicate(draft.slot))


def reset(draft: Draft, variant: Variant) -> None:
    with undoable() as said:
        draft.reset()
        said.append(f"{quoted(variant.name)} has the rules of {PRESET.say(draft.base)} again.")


def remove(slot: int, variant: Variant) -> None:
    with undoable() as said:
        vacate(slot)
        said.append(f"Removed {quoted(variant.name)}.")


def rules_download(variant: Variant, key: str, **options: Any) -> None:
    name, key = f"{saved.file_stem(variant.name)}.toml", f"{key}-rules-file"
    download("Rules file", variant.to_toml().encode, name, key=key, **options)


def offer_to_save(draft: Draft, variant: Variant) -> None:
    home = store().home
    if (path := saved.namesake(home, variant)) is None:
        save(variant)
        return
    old, other_name = Variant.load(path), saved.free_name(home, variant)
    confirm(
        "Replace the saved variant?",
        f"Other rules are saved as “{variant.name}”: {old.in_brief()} If you keep both, "
        f"these are saved as “{other_name}”.",
        Replace=lambda: save(variant, path),
        **{"Keep both": lambda: draft.rename(save(variant).name)},
    )


def save(variant: Variant, replacing: Path | None = None) -> Variant:
    """Its rules, and the games that are on the page."""
    named = saved.save(store().home, variant, replacing)
    said = f"Saved as “{named.name}”. Find it under “Add a variant”."
    for run in session().results.get("runs", {}).values():
        if run.id == run_id(named.rules, run.seed):
            # A preset's own run keeps the preset's name.
            keep_as = named if named.changes() else Variant("", named.base, named.rules)
            store().run(keep_as, run.games, run.seed, kept=True)
            tell(f"{said} Its games are kept on Data.", "good")
            return named
    tell(said, "good")
    return named


def add_menu() -> None:
    menu = st.popover("Add a variant", key="add", on_change="rerun", icon=":material/add:")
    if menu.open:
        with menu, st.container(gap="xsmall"):
            saved_list("Saved", saved.saved_files(store().home), ("Add", add), offer_to_forget)
            for key, label in PRESET.labels.items():
                add_button(key, label)
            named_games({key: game for key, game in NAMED_GAMES.items() if game.made_by})
            with st.expander("Games that people play", type="compact"):
                named_games({key: game for key, game in NAMED_GAMES.items() if not game.made_by})
            upload()


def add_button(key: str, label: str) -> None:
    st.button(label, f"add-{key}", on_click=guarded(add, Variant.preset(key)), width="stretch")


def named_games(games: dict[str, NamedGame]) -> None:
    for key, game in games.items():
        with st.container(gap="xxsmall"):
            add_button(key, game.name)
            display.show(markup.tag("p", f"{game.about} {game.credit}", "wl-note wl-about"))


def add(variant: Variant) -> None:
    st.session_state["add"] = False
    OPEN.set(session().variant_set.add(variant))


def offer_to_forget(path: Path, name: str, found: Variant | InputError) -> None:
    def has_changed() -> bool:
        return isinstance(found, Variant) and saved.opened(path) != found

    st.session_state["add"] = False
    about = found.in_brief() if isinstance(found, Variant) else "It can't be opened."
    text = f"“{name}” will be gone for good, though not its runs on Data. {about}"
    ask_to_forget("Forget this variant?", text, path, name, has_changed)


def upload() -> None:
    def load(name: str, content: bytes) -> None:
        st.session_state["add"] = False
        try:
            variant = Variant.from_bytes(content, name)
        except InputError as error:
            raise InputError(f"{quoted(name)} wasn't loaded. {error}") from None
        add(variant)

    def chosen() -> None:
        if file := st.session_state["upload"]:
            guarded(load, file.name, file.getvalue())()

    st.file_uploader("Or load a rules file", key="upload", on_change=chosen)
