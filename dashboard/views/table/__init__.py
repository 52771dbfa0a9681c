"""My table: from the position of a game in progress, who wins and how long it takes."""

import streamlit as st

from dashboard.opening import open_replay
from dashboard.state import params
from dashboard.state.params import FOCUS, SEED, current_pace
from dashboard.state.position import PILES, SO_FAR, typed_position
from dashboard.state.session import undoable
from dashboard.streamlit_internals import Container
from dashboard.views.table import counting
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, bound, choose, control, guarded, segments
from dashboard.widgets.downloads import made_from
from dashboard.widgets.focus import focus, focus_control
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.position import pile_controls, position_as_read, so_far_controls
from engine import Rules, Variant
from engine.reading.text_files import decode
from engine.rules.cards import deck
from engine.rules.deals import Deal
from engine.words import capital, quoted
from pipelines.analysis.commentary import result
from pipelines.analysis.units import duration
from pipelines.charts.forecast import time_left
from pipelines.explore import endless, my_table
from pipelines.tables.forecast import forecast_table

KNOWN = {"counts": "How many", "cards": "Which cards"}
KNOWS = params.choice("known", KNOWN)
HANDS = params.text("hands")
IN_ORDER = params.switch("in_order", True)
PARAMS = (FOCUS, KNOWS, *counting.PARAMS, HANDS, PILES, SO_FAR, IN_ORDER)


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus()
    rules, is_counted = variant.rules, KNOWS.value == "counts"
    with controls:
        focus_control(slot)
        choose(segments, "What do you know of the hands?", KNOWS, KNOWN, width="stretch")
        counting.controls(rules) if is_counted else hand_controls(rules)
        so_far_controls(rules)
        as_read = st.container()
        assumptions.pace_control()
        assumptions.think_control(rules)
    with answer, display.explaining():
        if is_counted:
            deal, remarks = counting.deal(rules), list[str]()
        else:
            typed = typed_position(rules, typed_hands(rules), IN_ORDER.value)
            rules = typed.rules
            deal, remarks = typed.deal, typed.remarks
            with as_read:
                position_as_read(rules, typed)
        eyebrow = "My table" if is_counted or HANDS.value else "My table · A sample deal"
        if my_table.is_settled(rules, deal):
            settled(eyebrow, rules, deal)
        else:
            likely(eyebrow, rules, deal, slot - 1, detail)
        display.notice(*remarks, *my_table.provisos(rules, deal))
        if deal.in_order:
            watched = (slot, 0, 0, typed_hands(rules))
            action("Watch it played", "play_arrow", open_replay, *watched, type="primary")


def typed_hands(rules: Rules) -> str:
    """Until something is typed, a small deal to start from."""
    cards = list(dict.fromkeys(deck(rules))) * 2
    hands = (cards[seat :: rules.players][:5][:: (-1) ** seat] for seat in range(rules.players))
    return HANDS.value or "\n".join(" ".join(hand) for hand in hands)


def load_deal() -> None:
    if file := st.session_state["deal-file"]:
        with undoable() as said:
            said += [f"{quoted(file.name)} replaced the hands."] * bool(HANDS.value)
            HANDS.set(HANDS.read(decode(file.getvalue())))


def hand_controls(rules: Rules) -> None:
    label = "A line for each player, top card first"
    hint = "Such as “A 10 7 K”, or “Ann: 3 aces, 2 kings”. Suits are ignored."
    bound(st.text_area, label, HANDS.key, typed_hands(rules), HANDS.set, help=hint)
    pile_controls(rules)
    control(st.toggle, "They are in this exact order", IN_ORDER)
    with st.expander("Or load a deal file", type="compact"):
        st.file_uploader(
            "Deal file", key="deal-file", on_change=guarded(load_deal), label_visibility="collapsed"
        )


def settled(eyebrow: str, rules: Rules, deal: Deal) -> None:
    game, condition = endless.played_out(rules, deal), my_table.condition(rules, deal)
    if game.outcome == "endless":
        never = capital(f"{condition}this game never ends.")
        display.answer(eyebrow, never, endless.proof(rules, game, deal))
        display.notice(endless.way_out(rules, deal), kind="good")
    else:
        minutes = duration(current_pace().minutes_of(rules, game))
        left = f"These rules leave nothing to chance. It will take about {minutes}."
        outcome = result(rules, game, "more turn").replace("The game", "the game")
        display.answer(eyebrow, capital(condition + outcome), left)


def likely(eyebrow: str, rules: Rules, deal: Deal, colour: int, detail: Container) -> None:
    asked = (rules, deal, SEED.value, current_pace())
    found = stoppable(
        "Playing on", ("forecast", *asked), lambda p: my_table.forecast(*asked, progress=p)
    )
    if found:
        display.answer(eyebrow, my_table.forecast_headline(rules, found))
        with detail, display.side_by_side("forecast"):
            played = f"{found.games:,} games from the position that was entered"
            made = made_from(played, Variant("", focus()[1].base, rules), is_timed=True)
            display.chart(time_left(found, colour), "time-left", made)
            display.table(forecast_table(rules, found))
