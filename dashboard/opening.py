"""Opening another page from this one."""

import streamlit as st

from dashboard.state.params import DEAL, FOCUS, GAME, OPEN, TURN
from dashboard.state.session import session, undoable
from engine import Variant


def go_to(path: str) -> None:
    """For a callback. The switch is made at the start of the run that follows."""
    st.session_state["destination"] = path


def open_in_compare(*variants: Variant) -> list[int]:
    """All of them, or none, with the last one's card open. Returns their slots."""
    variant_set = session().variant_set
    with undoable():
        slots = [
            variant_set.include(each, list(map(variant_set.find, variants))) for each in variants
        ]
    OPEN.set(slots[-1])
    go_to("compare")
    return slots


def open_house_rules() -> None:
    """From the visitor's own game, if they have entered one."""
    if slot := next(iter(session().variant_set.own_games()), None):
        session().results["start from"] = f"v{slot}"
    go_to("tune")


def open_play(which: int | Variant) -> None:
    """A game by its rules that is under way goes on. Any other gives way to a new one."""
    FOCUS.set(which if isinstance(which, int) else session().variant_set.include(which))
    session().results["play this"] = True
    go_to("play")


def open_replay(slot: int, game: int, turn: int = 0, deal: str = "") -> None:
    for param, value in ((FOCUS, slot), (GAME, game), (TURN, turn)):
        param.set(value)
    DEAL.set(deal)
    go_to("replay")
