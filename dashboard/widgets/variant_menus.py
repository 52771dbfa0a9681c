"""Adding variants, and what can be done with one."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dashboard.results import store
from dashboard.state.bench import Draft
from dashboard.state.params import BASELINE, FOCUS, GAMES, SEED
from dashboard.state.session import session
from dashboard.widgets import display
from dashboard.widgets.controls import action, bound, download, guarded
from engine import InputError, Variant
from engine.choices import PRESET
from engine.variant import LONGEST_NAME
from engine.words import quoted
from pipelines import saved
from pipelines.reports import markup


def variant_menu(draft: Draft, variant: Variant) -> None:
    key, bench = f"menu-{draft.slot}", session().bench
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
        item("Duplicate", "content_copy", lambda: bench.duplicate(draft.slot), bench.is_full)
        item("Save", "bookmark", lambda: save(bench.variants()[draft.slot]))
        rules_download(variant, key, type="tertiary")
        item(f"Reset to {PRESET.say(draft.base)}", "restart_alt", draft.reset)
        item("Remove", "delete", lambda: remove(draft.slot), len(bench.drafts) == 1)


def remove(slot: int) -> None:
    """Whatever takes its slot next mustn't inherit its part."""
    bench = session().bench
    bench.remove(slot)
    BASELINE.set(bench.slot_or_first(BASELINE.value))
    FOCUS.set(FOCUS.value if FOCUS.value in bench.drafts else FOCUS.default)


def rules_download(variant: Variant, key: str, **options: Any) -> None:
    name, key = f"{saved.file_stem(variant.name)}.toml", f"{key}-rules-file"
    download("Rules file", variant.to_toml().encode, name, key=key, **options)


def save(variant: Variant) -> None:
    """Its rules, and the games that are on the page."""
    store().run(variant, GAMES.value, SEED.value, kept=True)
    saved.save(store().home, variant)
    st.toast("Saved. Find it under “Add a variant”.", icon=":material/bookmark:")


def add_menu() -> None:
    is_full = session().bench.is_full
    hint = "Six is the most. Remove one first." if is_full else None
    menu = st.popover(
        "Add a variant",
        key="add",
        on_change="rerun",
        icon=":material/add:",
        disabled=is_full,
        help=hint,
    )
    if menu.open and not is_full:
        with menu, st.container(gap="xsmall"):
            for name, label in PRESET.labels.items():
                st.button(
                    label,
                    f"add-{name}",
                    on_click=guarded(add, Variant.preset(name)),
                    width="stretch",
                )
            saved_variants()
            upload()


def add(variant: Variant) -> None:
    st.session_state["add"] = False
    session().bench.add(variant)


def saved_variants() -> None:
    variants = saved.saved(store().home)
    display.show(markup.tag("h3", "Saved", "wl-eyebrow") if variants else "")
    for path, variant in variants.items():
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            display.show(markup.tag("p", variant.name, "wl-saved"))
            st.button("Add", f"add-{path.name}", on_click=guarded(add, variant), size="small")
            forget = guarded(path.unlink, True)
            st.button(
                "Forget", f"forget-{path.name}", on_click=forget, type="tertiary", size="small"
            )


def upload() -> None:
    def load() -> None:
        if file := st.session_state["upload"]:
            st.session_state["add"] = False
            try:
                add(Variant.from_bytes(file.getvalue(), file.name))
            except InputError as error:
                raise InputError(f"{quoted(file.name)} wasn't loaded. {error}") from None

    st.file_uploader("Or load a rules file", key="upload", on_change=guarded(load))
