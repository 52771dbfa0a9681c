"""My table: from the position of a game in progress, who wins and how long it takes."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby

import streamlit as st

from dashboard.opening import open_replay
from dashboard.pages.table import counting
from dashboard.state import params
from dashboard.state.params import FOCUS, SEED, current_pace
from dashboard.state.position import PILES, SO_FAR, typed_position
from dashboard.state.session import Param, undoable
from dashboard.streamlit_internals import Container
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, bound, choose, guarded, segments
from dashboard.widgets.downloads import made_from
from dashboard.widgets.focus import focus, focus_control, offer_the_card
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.position import pile_controls, position_as_read, so_far_controls
from engine import InputError, Rules, Variant
from engine.reading.cards import rank_of
from engine.reading.seating import SeatingError
from engine.reading.text_files import decode
from engine.rules.deals import Deal
from engine.rules.kinds import Switch
from engine.rules.suits import cards_to_deal, suits_matter
from engine.words import quoted
from pipelines.features.table.result import Forecast, SettledGame, forecast, is_settled, provisos

KNOWN = {"counts": "How many", "cards": "Which cards"}
KNOWS = params.choice("known", KNOWN)
HANDS = params.text("hands")
IN_ORDER = Param[bool | None](  # None leaves it to how the hands are written
    "in_order", None, Switch().read, lambda is_on: Switch().write(bool(is_on))
)
PARAMS = (FOCUS, KNOWS, *counting.PARAMS, HANDS, PILES, SO_FAR, IN_ORDER)


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus()
    rules, is_counted = variant.rules, KNOWS.value == "counts"
    with controls:
        focus_control(slot)
        choose(segments, "What do you know of the cards?", KNOWS, KNOWN, width="stretch")
        if is_counted:
            counting.follow_the_deck(rules)
            counting.controls(rules)
            so_far_controls(rules)
        else:
            hand_controls(rules)
        as_read = st.container()
        assumptions.pace_control()
        assumptions.think_control(rules)
    with answer:
        offer_the_card(variant)
    with answer, display.explaining(), asking_about_seats():
        if is_counted:
            deal, remarks = counting.deal(rules), list[str]()
        else:
            typed = typed_position(rules, typed_hands(rules), IN_ORDER.value)
            rules = typed.rules
            deal, remarks = typed.deal, typed.remarks
            with as_read:
                position_as_read(rules, typed)
        if not is_counted and not HANDS.value:
            display.note("A sample deal, until you type yours")
        if is_settled(rules, deal):
            display.answer("My table", *SettledGame.of(rules, deal, current_pace()).answer())
        else:
            likely(rules, deal, slot - 1, detail)
        display.notice(*remarks, *provisos(rules, deal))
        if deal.in_order:
            watched = (slot, 0, 0, typed_hands(rules))
            action("Watch it played", "play_arrow", open_replay, *watched, type="primary")


@contextmanager
def asking_about_seats() -> Iterator[None]:
    """With the likely answer ready."""
    try:
        yield
    except SeatingError as question:
        display.problem(question)
        action("Yes, seat them so", "check", relabel, question.likely_deal, type="primary")


def relabel(deal: str) -> None:
    with undoable() as said:
        said.append("Each hand's label now names its seat.")
        HANDS.set(HANDS.read(deal))


def typed_hands(rules: Rules) -> str:
    """Until something is typed, a small deal to start from."""
    # One of each rank, with the suits in turn if they matter.
    ranks = (list(copies) for _, copies in groupby(cards_to_deal(rules), rank_of))
    cards = [copies[place % len(copies)] for place, copies in enumerate(ranks)] * 2
    each = 5 if rules.choose_from == 1 else None  # so few, all in hand, might never meet in a war
    hands = (cards[seat :: rules.players][:each][:: (-1) ** seat] for seat in range(rules.players))
    return HANDS.value or "\n".join(" ".join(hand) for hand in hands)


def load_deal() -> None:
    if file := st.session_state["deal-file"]:
        with undoable() as said:
            if HANDS.value:
                said.append(f"{quoted(file.name)} replaced the hands.")
            HANDS.set(HANDS.read(decode(file.getvalue())))


def hand_controls(rules: Rules) -> None:
    label = "A line for each player, top card first"
    example = "Such as “A 10 7 K”, or “Ann: 3 aces, 2 kings”. Suits are ignored."
    if rules.choose_from > 1:
        label = "A line for each player: held cards, then the pile from the top"
    if suits_matter(rules):
        label, example = f"{label}, with suits", "Such as “AS 10H 7C KD”, or “Ann: A♠ 10♥”."
    hint = f"{example} A seat's number, name, colour or country before a hand puts it in that seat."
    bound(st.text_area, label, HANDS.key, typed_hands(rules), HANDS.set, help=hint)
    has_counts = False
    with suppress(InputError):  # which is shown in place of the answer
        typed = typed_position(rules, typed_hands(rules))
        rules, has_counts = typed.rules, typed.has_counts
    pile_controls(rules)
    order_control(as_written=not has_counts)
    with st.expander("Or load a deal file", type="compact"):
        st.file_uploader(
            "Deal file", key="deal-file", on_change=guarded(load_deal), label_visibility="collapsed"
        )
    so_far_controls(rules)


def order_control(as_written: bool) -> None:
    def change(is_on: bool) -> None:
        IN_ORDER.set(None if is_on == as_written else is_on)

    is_on = as_written if IN_ORDER.value is None else IN_ORDER.value
    bound(st.toggle, "They are in this exact order", IN_ORDER.key, is_on, change)


def likely(rules: Rules, deal: Deal, colour: int, detail: Container) -> None:
    asked = (rules, deal, SEED.value, current_pace())
    if games := stoppable("Playing on", ("forecast", *asked), lambda: forecast(*asked)):
        played = f"{games.games:,} games from the position that was entered"
        made = made_from(played, Variant("", focus()[1].base, rules), is_timed=True)
        display.result("My table", Forecast(rules, games, colour), detail, made)
