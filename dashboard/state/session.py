"""One visitor's state, kept in step with the address bar."""

import copy
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

import streamlit as st

from dashboard import streamlit_internals
from dashboard.server import scripts
from dashboard.state.link import VARIANT_KEY, dropped, read_variant_set, write_variant_set
from dashboard.state.variant_set import VariantSet
from engine import InputError
from engine.reading.spelling import fold
from engine.words import capital

Value = TypeVar("Value")


@dataclass(frozen=True)
class Notice:
    text: str
    kind: str = "warning"  # or good, or error
    undo: Callable[[], None] | None = None
    actions: Mapping[str, Callable[[], object]] = field(default_factory=dict)  # by label


@dataclass(frozen=True)
class Confirmation:
    """Its actions are bound to their target when it is asked, whatever the page shows later."""

    title: str
    text: str
    actions: Mapping[str, Callable[[], object]]  # by label, the main one first


@dataclass
class Session:
    variant_set: VariantSet = field(default_factory=VariantSet.of_presets)
    values: dict["Param[Any]", Any] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)  # yet to be shown
    on_show: list[Notice] = field(default_factory=list)  # until the next action or page
    confirmation: Confirmation | None = None
    page: str | None = None
    is_first_run: bool = True
    visit: int = 0  # how often the page has changed, or the visitor has gone Back
    may_have_a_bare_address: bool = True  # unless a reload of that would change the pace
    playing: object = None  # the replay that is playing by itself, on this visit to its page
    results: dict[str, Any] = field(default_factory=dict)  # of long jobs: the latest of each


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    current: Session = st.session_state["session"]
    return current


def tell(text: str, kind: str = "warning", **actions: Callable[[], object]) -> None:
    session().notices.append(Notice(text, kind, actions=actions))


@contextmanager
def showing_notices() -> Iterator[list[Notice]]:
    """All but errors outlast the run, so that a reconnection doesn't take an Undo away."""
    state = session()
    notices = [*state.on_show, *state.notices]
    yield notices
    state.on_show = [each for each in notices if each.kind != "error"]
    state.notices.clear()


@contextmanager
def undoable(in_the_store: Callable[[], None] = lambda: None) -> Iterator[list[str]]:
    """For a change that replaces something of the visitor's. Gives a list to describe it in.

    `in_the_store` undoes the part of it that isn't in the session.
    """
    state, said = session(), list[str]()
    variant_set, values, place = (
        copy.deepcopy(state.variant_set),
        dict(state.values),
        len(state.notices),
    )

    def undo() -> None:
        state.variant_set, state.values = variant_set, values
        in_the_store()

    try:
        yield said
    except InputError:
        undo()
        del state.notices[place:]
        raise
    if said:  # before those of any change within it, since the first Undo is the one offered
        state.notices.insert(place, Notice(" ".join(said), "good", undo))


@dataclass(frozen=True, eq=False)  # two pages may each have one of the same key
class Param(Generic[Value]):
    """A choice that belongs in a link. `read` raises `InputError` for a bad value."""

    key: str
    default: Value
    read: Callable[[str], Value]
    write: Callable[[Value], str] = str
    names_countries: bool = False  # it is a list of keys, which follow a country's renaming

    @property
    def value(self) -> Value:
        value: Value = session().values.get(self, self.default)
        return value

    def set(self, value: Value) -> None:
        session().values[self] = value


Params = Sequence[Param[Any]]


def link_of(params: Params) -> dict[str, str]:
    chosen = {each.key: each.write(each.value) for each in params if each.value != each.default}
    return write_variant_set(session().variant_set) | chosen


def follow_address(page: str, params: Params, shared: Params) -> None:
    """Opens the link that the visitor came by, or went back to. The navigation brings none.

    Back restores a page's own choices. The variants and the `shared` choices follow the visitor,
    so that going back never undoes work on them.
    """
    state, address = session(), st.query_params.to_dict()
    state.is_first_run = state.page is None
    if state.is_first_run:
        state.variant_set, warnings = read_variant_set(address)
        state.notices = list(map(Notice, warnings + open_link(address, params)))
    elif page != state.page or streamlit_internals.is_back_or_forward():
        state.playing = state.confirmation = None
        state.on_show = []
        state.visit += 1
        if address:
            open_link(address, [param for param in params if param not in shared])
    # After Back within a page, the browser may by now have gone on to another entry.
    is_stepping = page == state.page and streamlit_internals.is_back_or_forward()
    state.page = page
    show_address(params, again=not is_stepping)


def show_address(params: Params, *, again: bool = False) -> None:
    state, link = session(), link_of(params)
    is_bare = state.may_have_a_bare_address and link == link_of_the_presets()
    address = {} if is_bare else link
    is_new = st.query_params.to_dict() != address
    # Until `page.js` has been loaded, this would add an entry to the history.
    if is_new and not state.is_first_run:
        st.query_params.from_dict(address)
    if is_new or again:
        scripts.call("showAddress", state.page, urlencode(address), time.time())  # never the same


@cache
def link_of_the_presets() -> dict[str, str]:
    return write_variant_set(VariantSet.of_presets())


def open_link(link: Mapping[str, str], params: Params) -> list[str]:
    """Returns a warning for each value that had to be dropped."""
    by_key, warnings = {fold(param.key): param for param in params}, []
    for param in params:
        param.set(param.default)
    for key, typed in link.items():
        try:
            if fold(key) in by_key:
                by_key[fold(key)].set(by_key[fold(key)].read(typed))
            elif not VARIANT_KEY.fullmatch(key):
                raise InputError("this page has no such choice.")
        except InputError as error:
            reason = str(error)
            subject = "It " if reason.startswith("must") else ""
            warnings.append(dropped(key, typed, capital(subject + reason)))
    return warnings
