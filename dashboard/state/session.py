"""One visitor's state, kept in step with the address bar."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

import streamlit as st

from dashboard.state.bench import Bench
from dashboard.state.link import VARIANT_KEY, dropped, read_bench, write_bench
from engine import InputError
from engine.spelling import fold
from engine.words import capital

Value = TypeVar("Value")

ADDRESS_SCRIPT = files("dashboard").joinpath("assets/address.js").read_text("utf-8").strip()


@dataclass
class Session:
    bench: Bench = field(default_factory=Bench.of_presets)
    values: dict[str, Any] = field(default_factory=dict)  # of `Param`s
    notices: list[str] = field(default_factory=list)  # to show once
    page: str | None = None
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
    """Opens the link that the visitor came by, or went back to. The navigation brings none."""
    state, address = session(), st.query_params.to_dict()
    if state.page is None or (page != state.page and address):
        open_link(address, params)
    state.page = page
    show_address(params, again=True)


def show_address(params: Params, *, again: bool = False) -> None:
    state, link = session(), link_of(params)
    address = {} if link == write_bench(Bench.of_presets()) else link
    is_new = st.query_params.to_dict() != address
    if is_new:
        st.query_params.from_dict(address)
    if is_new or again:
        # The time makes it a new script, since the browser runs each only once.
        place = json.dumps({"path": state.page, "query": urlencode(address), "at": time.time()})
        st.html(f"<script>{ADDRESS_SCRIPT}({place})</script>", unsafe_allow_javascript=True)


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
