"""The rules that a log was last checked against.

Games that have been played don't change with the variant, which another page may have edited or
swapped since. Fitted to other rules, they would give a wrong pace.
"""

from typing import NamedTuple

import streamlit as st

from dashboard.pages.playtests.state import LOG, NAME, are_one_log
from dashboard.results import store
from dashboard.state.params import FOCUS
from dashboard.state.session import Param, session
from dashboard.widgets import display
from dashboard.widgets.controls import action
from engine import Variant
from pipelines.features.playtests import storage

QUESTION = "The rules have changed since these games were checked. Which did you play?"
# In the link while that is unanswered, so that a reload asks it again.
EARLIER = Param[Variant | None](
    "log_rules", None, Variant.from_line, lambda variant: variant.to_line() if variant else ""
)


class Checked(NamedTuple):
    text: str
    against: Variant
    shown: Variant  # in the page's controls
    visit: int


def earlier_rules(variant: Variant) -> Variant | None:
    """Unless they are these. To change the rules on this page is to say which were played."""
    last: Checked | None = session().results.get("checked log")
    if last is None:
        against = EARLIER.value or rules_saved_with_it() or variant
    else:
        is_the_same_log = are_one_log(last.text, LOG.value)
        is_changed_here = last.visit == session().visit and not last.shown.plays_as(variant)
        against = last.against if is_the_same_log and not is_changed_here else variant
    remember(against, variant)
    return EARLIER.value


def rules_saved_with_it() -> Variant | None:
    saved = storage.find(store().home, NAME.value)
    return (
        saved.variant if isinstance(saved, storage.SavedLog) and saved.text == LOG.value else None
    )


def remember(against: Variant, shown: Variant) -> None:
    session().results["checked log"] = Checked(LOG.value, against, shown, session().visit)
    EARLIER.set(None if against.plays_as(shown) else against)


def ask_which_were_played(earlier: Variant, present: Variant) -> None:
    def go_back() -> None:
        FOCUS.set(session().variant_set.include(earlier))

    then, now = f"Earlier: {earlier.in_brief()}", f"Now: {present.in_brief()}"
    display.answer("Playtests", QUESTION, then, now)
    with st.container(horizontal=True):
        action("The earlier rules", "history", go_back, type="primary")
        action("The rules as they are now", "check", remember, present, present)
