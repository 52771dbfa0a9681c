"""Adding variants, and what can be done with one."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st

from dashboard.opening import go_to
from dashboard.results import store
from dashboard.state.params import OPEN, SAVED, vacate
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
from engine.words import count, quoted
from pipelines.render import markup
from pipelines.store import saved
from pipelines.store.manifest import run_id

NOTE = "Note to save with it, if any"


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
        bound(st.text_input, NOTE, f"{key}-note", draft.note, partial(setattr, draft, "note"))
        if unplayable := draft.problem is not None:
            display.note("These rules can't be played. Mend them to copy, save or download them.")
        own = draft.variant if draft.given_name else variant  # without a “(no. 2)”
        item("Save", "bookmark", lambda: offer_to_save(own, draft), unplayable)
        if path := saved.namesake(store().home, own.name):
            item("History", "history", lambda: open_history(Variant.load(path)))
        item("Duplicate", "content_copy", lambda: duplicate(draft), unplayable)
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


def offer_to_save(variant: Variant, draft: Draft | None = None) -> None:
    """It asks if other rules are saved under its name, or these under another."""

    def save_as(name: str) -> None:
        history = save(variant.called(name), draft.note if draft else "")
        if draft:
            draft.note = ""
            if history.name != variant.name:
                draft.rename(told_apart(variant.called(history.name)).name)

    def rename_and_save(path: Path) -> None:
        save_as(saved.rename(home, path, variant.name).name)

    files = saved.saved(home := store().home)
    path = saved.namesake(home, variant.name)
    twins = (at for at, each in files.items() if variant.is_named and each.plays_as(variant))
    if path and not (old := files[path]).plays_as(variant):
        number, other = len(saved.history_in(path).versions) + 1, saved.free_name(home, old.name)
        confirm(
            "Save a new version?",
            f"These rules differ from version {number - 1} of “{old.name}”, which stays in History "
            f"either way. A separate variant would be called “{other}”. "
            f"Version {number - 1} is {old.in_brief()}",
            **{f"Save as version {number}": partial(save_as, old.name)},
            **{"Save as a separate variant": partial(save_as, other)},
        )
    elif not path and (twin := next(twins, None)):
        confirm(
            "Rename the saved variant?",
            f"These rules are saved as “{files[twin].name}”. Renamed, it keeps its history.",
            Rename=partial(rename_and_save, twin),
            **{"Keep both": partial(save_as, variant.name)},
        )
    else:
        save_as(variant.name)


def save(variant: Variant, note: str) -> saved.History:
    """Its rules, and the games that are on the page."""
    history = saved.save(store().home, variant, note)
    named, number = variant.called(history.name), len(history.versions)
    said = f"Saved as “{named.name}”, version {number}."
    for run in session().results.get("runs", {}).values():
        if run.id == run_id(named.rules, run.seed):
            # A preset's own run keeps the preset's name.
            keep_as = named if named.changes() else Variant("", named.base, named.rules)
            store().run(keep_as, run.games, run.seed, kept=True)
            said += " Its games are kept too, under Export → Data."
            break
    tell(said, "good", **{"Open History": partial(open_history, named)})
    return history


def rename(path: Path, typed: str) -> None:
    """A saved variant, and the visitor's copies of it, so that they are saved as its versions."""
    was, now = saved.history_in(path).name, saved.rename(store().home, path, typed).name
    for draft in cards_called(was):
        draft.rename(now)
    SAVED.set(now)


def cards_called(name: str) -> list[Draft]:
    return [each for each in session().variant_set.drafts.values() if each.variant.name == name]


def told_apart(variant: Variant) -> Variant:
    """A saved variant, called by its version if a card has its name already."""
    if cards_called(variant.name) and (path := saved.namesake(store().home, variant.name)):
        history = saved.history_in(path)
        if numbers := history.numbers_of(variant):
            return history.variant(numbers[-1])
    return variant


def open_history(variant: Variant) -> None:
    st.session_state["add"] = False
    SAVED.set(variant.name)
    go_to("history")


def add_menu() -> None:
    menu = st.popover("Add a variant", key="add", on_change="rerun", icon=":material/add:")
    if menu.open:
        with menu, st.container(gap="xsmall"):
            buttons = {"Add": lambda each: add(told_apart(each)), "History": open_history}
            saved_list("Saved", saved.saved_files(store().home), buttons, offer_to_forget)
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
    def versions() -> Sequence[saved.Version]:
        with suppress(InputError):  # what is damaged can be forgotten too
            return saved.history_in(path).versions
        return ()

    st.session_state["add"], shown = False, versions()
    about = found.in_brief() if isinstance(found, Variant) else "It can't be opened."
    every = count(len(shown), "version") if shown else "versions"
    text = f"“{name}” and its {every} will be gone for good, though not its games. {about}"
    ask_to_forget("Forget this variant?", text, path, name, lambda: versions() != shown)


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
