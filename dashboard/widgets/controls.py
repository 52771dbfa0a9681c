"""Controls that show a value kept elsewhere, and report changes to it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from dashboard.results import store_warnings
from dashboard.state.params import vacate
from dashboard.state.session import Confirmation, Param, session, tell, undoable
from dashboard.state.variant_set import SLOTS, FullError
from engine import InputError
from engine.words import quoted
from pipelines.store.store import StoreError

Value = TypeVar("Value")
Chosen = TypeVar("Chosen")  # one option, or a list of them

MARKDOWN_SIGNS = re.compile(r"[!#$&*+\-./:<=>@\[\\\]_`|~]")
WORD_JOINER = "\u2060"


def literal(text: str) -> str:
    """For a label, which is Markdown. Emoji codes, arrows and links outlast a backslash alone."""
    text = re.sub(r"(?i)(?<=www)(?=\.)", WORD_JOINER, text)
    return MARKDOWN_SIGNS.sub(lambda sign: f"\\{sign[0]}{WORD_JOINER}", text)


def guarded(action: Callable[..., object], *arguments: Any) -> Callable[[], None]:
    """A callback whose refusal becomes a notice on the page, or an offer to make room."""

    def callback() -> None:
        # An earlier Undo would discard this action too. One from a run cut short is still pending.
        state = session()
        state.on_show, state.notices = [], [each for each in state.notices if not each.undo]
        with store_warnings() as warnings:
            try:
                action(*arguments)
            except FullError as full:
                offer_to_replace(full, partial(action, *arguments))
            except (InputError, StoreError) as error:
                tell(getattr(error, "problem", str(error)), "error")
        for warning in dict.fromkeys(warnings):
            tell(warning)

    return callback


def offer_to_replace(full: FullError, action: Callable[[], object]) -> None:
    """The action is tried again with one variant fewer. If that isn't enough, nothing is removed
    until another has been chosen too."""

    def replace(slot: int) -> None:
        with undoable() as said:
            vacate(slot)
            action()
            said.append(f"{quoted(full.joining)} replaced {quoted(full.others[slot])} in Compare.")

    session().confirmation = Confirmation(
        "Replace a variant?",
        f"Compare holds {len(SLOTS)} variants. Which should make room for {quoted(full.joining)}?",
        {f"Replace {name}": partial(replace, slot) for slot, name in full.others.items()},
    )


@dataclass
class Drawn:
    """A control as the browser has it."""

    value: Any
    labels: object
    edition: int = 0

    def holds(self, value: object) -> bool:
        """Several options may have been chosen in any order."""
        if isinstance(value, list) and isinstance(self.value, list):
            return set(value) == set(self.value)
        return bool(value == self.value)


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Value,
    on_change: Callable[[Value], object],
    labels: object = None,
    /,
    **options: Any,
) -> str:
    """Gives the key under which it was drawn.

    With every request the browser sends all its controls' values, perhaps from before the page's
    last answer. So the page never changes a control: it draws a new one in its place. Whatever
    differs from what the browser last sent is then the visitor's own doing.
    """
    controls: dict[str, Drawn] = session().results.setdefault("controls", {})
    drawn = controls.setdefault(key, Drawn(value, labels))
    if not drawn.holds(value) or drawn.labels != labels:
        drawn = controls[key] = Drawn(value, labels, drawn.edition + 1)
    key = f"{key}--{drawn.edition}" if drawn.edition else key

    def changed() -> None:
        if not drawn.holds(sent := st.session_state[key]):
            drawn.value = sent
            guarded(on_change, sent)()

    if key not in st.session_state:  # a browser that has reconnected may have another value
        st.session_state[key] = value
    # It is the default too. That is all that a widget knows if its script loads after a rerun.
    widget(label, value=value, key=key, on_change=changed, **options)
    return key


def pick(
    widget: Callable[..., Any],
    label: str,
    key: str,
    labels: Mapping[Value, str],
    value: Chosen,
    on_change: Callable[[Chosen], object],
    /,
    **options: Any,
) -> str:
    """The browser knows an option by its label, so new labels make a new widget. Gives its key."""
    options |= {"options": list(labels), "format_func": labels.__getitem__}
    return bound(widget, label, key, value, on_change, list(labels.items()), **options)


def segments(label: str, value: object, **more: Any) -> None:
    st.segmented_control(label, default=value, required=True, **more)


def pills(label: str, value: list[Any], **more: Any) -> None:
    st.pills(label, selection_mode="multi", default=value, **more)


def radio(label: str, value: object, options: list[Any], **more: Any) -> None:
    st.radio(label, options, options.index(value), **more)


def search_box(label: str, value: object, options: list[Any], **more: Any) -> None:
    st.selectbox(label, options, options.index(value), **more)


def dropdown(label: str, **more: Any) -> None:
    """Without a search box, which would raise a phone's keyboard."""
    search_box(label, filter_mode=None, **more)


def several(label: str, value: list[Any], **more: Any) -> None:
    st.multiselect(label, default=value, **more)


def control(widget: Callable[..., Any], label: str, param: Param[Any], **options: Any) -> None:
    bound(widget, label, param.key, param.value, param.set, **options)


def choose(
    widget: Callable[..., Any],
    label: str,
    param: Param[Value],
    labels: Mapping[Value, str],
    **options: Any,
) -> str:
    """A link may hold a value that isn't on offer, which then joins the others. Gives its key."""
    value = param.value
    shown = f"{value:,}" if isinstance(value, int) else param.write(value)
    offered = labels if value in labels else {**labels, value: shown}
    return pick(widget, label, param.key, offered, value, param.set, **options)


def action(
    label: str, icon: str, does: Callable[..., object], /, *arguments: Any, **options: Any
) -> None:
    st.button(label, icon=f":material/{icon}:", on_click=guarded(does, *arguments), **options)


def download(label: str, data: Callable[[], bytes], file_name: str, **options: Any) -> None:
    """The file is built only when it is asked for, and away from the session."""
    options = {"icon": ":material/download:", "on_click": "ignore"} | options
    st.download_button(label, data, file_name, **options)
