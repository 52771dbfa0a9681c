"""One visitor's state, kept in step with the address bar."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from dashboard.state.bench import Bench
from dashboard.state.link import VARIANT_KEY, dropped, read_bench, write_bench
from engine import InputError
from engine.spelling import fold
from engine.words import capital

Value = TypeVar("Value")


@dataclass
class Session:
    bench: Bench = field(default_factory=Bench.of_presets)
    values: dict[str, Any] = field(default_factory=dict)  # of `Param`s
    notices: list[str] = field(default_factory=list)  # to show once
    page: str | None = None
    link: dict[str, str] | None = None  # of the state, as it was at the last run
    address: dict[str, str] = field(default_factory=dict)  # what was put in the address bar
    results: dict[str, Any] = field(default_factory=dict)  # of long jobs: the latest of each


def session() -> Session:
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    current: Session = st.session_state["session"]
    return current


@dataclass(frozen=True)
class Param(Generic[Value]):
    """A choice that belongs in a link. `read` raises `InputError` for a bad value."""

    key: str
    default: Value
    read: Callable[[str], Value]
    write: Callable[[Value], str] = str

    @property
    def value(self) -> Value:
        value: Value = session().values.get(self.key, self.default)
        return value

    def set(self, value: Value) -> None:
        session().values[self.key] = value


Params = Sequence[Param[Any]]


def link_of(params: Params) -> dict[str, str]:
    chosen = {each.key: each.write(each.value) for each in params if each.value != each.default}
    return write_bench(session().bench) | chosen


def follow_address(page: str, params: Params) -> None:
    """Opens the link that the visitor came by, or went back to, and shows the state's own."""
    state, address = session(), st.query_params.to_dict()
    if page != state.page:
        is_followed = state.page is None or bool(address)
    else:
        # A control that changed the state is newer than any address that came with it.
        is_followed = link_of(params) == state.link and address != state.address
    if is_followed:
        open_link(address, params)
    state.page = page
    show_address(params)


def show_address(params: Params) -> None:
    state = session()
    state.link = link_of(params)
    state.address = {} if state.link == write_bench(Bench.of_presets()) else state.link
    if st.query_params.to_dict() != state.address:
        st.query_params.from_dict(state.address)


def open_link(link: Mapping[str, str], params: Params) -> None:
    state, by_key = session(), {fold(param.key): param for param in params}
    state.bench, state.notices = read_bench(link)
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
            state.notices.append(dropped(key, typed, capital(subject + reason)))
