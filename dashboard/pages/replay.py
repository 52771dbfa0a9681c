"""Replay: any game, turn by turn, from the kernel's own record."""

import time
from functools import lru_cache

import streamlit as st

from dashboard.results import store
from dashboard.state import params
from dashboard.state.params import DEAL, FOCUS, GAME, SEED, TURN, current_pace, with_shared
from dashboard.state.position import PILES, SO_FAR, typed_position
from dashboard.state.session import session, show_address
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, bound, control
from dashboard.widgets.downloads import made_from, offer_downloads
from dashboard.widgets.felt import felt
from dashboard.widgets.focus import focus, focus_control
from dashboard.widgets.jobs import working
from dashboard.widgets.plot import plot
from dashboard.widgets.position import position_as_read
from engine import InputError, Variant
from engine.reading.chains import chain_name
from engine.rules.effects import in_force
from pipelines.experts import expert_of
from pipelines.features.replay.charts import held_caption, held_chart, held_figure, held_title
from pipelines.features.replay.commentary import commentary
from pipelines.features.replay.replay import Replay
from pipelines.features.replay.result import ReplayResult
from pipelines.render import markup
from pipelines.render.charts.model import place_of_seat
from pipelines.stats.comparison import seat_name
from pipelines.store.versions import warning_for_replay

REVEAL = params.switch("reveal")
PARAMS = (FOCUS, GAME, TURN, DEAL, PILES, SO_FAR, REVEAL)
LONGEST_REPLAY = 100_000  # turns
SECONDS_A_TURN = 1.2


game_of = lru_cache(maxsize=4)(ReplayResult)


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus()
    with controls:
        focus_control(slot)
        game_controls()
    with answer, display.explaining():
        typed = typed_position(variant.rules, DEAL.value) if DEAL.value else None
        rules = typed.rules if typed else variant.rules
        deal, condition = (typed.deal, typed.condition) if typed else (None, "")
        with working("Playing"):
            expert_of(rules)
        found = game_of(rules, SEED.value, GAME.value, deal, current_pace(), condition)
        if found.game.turns > LONGEST_REPLAY:
            raise InputError(
                f"That game has {found.game.turns:,} turns, and this page replays up to "
                f"{LONGEST_REPLAY:,}. `warlab replay` prints any game."
            )
        display.note("Your deal" if typed else f"Game {GAME.value:,}")
        display.answer("Replay", *found.answer())
        if typed:
            display.notice(*typed.remarks)
            with controls:
                position_as_read(rules, typed)
        else:
            display.notice(warning_for_replay(store().folder, rules, SEED.value, GAME.value))
        with detail:
            playing = is_playing(replay := found.replay)
            st.fragment(player, run_every=SECONDS_A_TURN if playing else None)(replay, playing)


def is_playing(replay: Replay) -> bool:
    """Another game, or another visit to this one, waits for Play."""
    if session().playing is not replay:
        session().playing = None
    return session().playing is replay


def set_playing(replay: Replay | None) -> None:
    session().playing, session().results["next step"] = replay, 0


def game_controls() -> None:
    def choose_game(number: int) -> None:
        GAME.set(number)
        TURN.set(0)
        DEAL.set("")

    with st.container(key="halves-game"):
        bound(
            st.number_input,
            "Game number",
            GAME.key,
            GAME.value,
            choose_game,
            min_value=0,
            max_value=10**15,
        )
        assumptions.seed_control()
    control(st.toggle, "Reveal face-down cards", REVEAL)
    if DEAL.value:
        action("Shuffle instead of my deal", "shuffle", DEAL.set, "")


def player(replay: Replay, was_playing: bool) -> None:
    results, last = session().results, len(replay.turns) - 1
    if is_playing(replay) and time.monotonic() >= results["next step"]:
        TURN.set(TURN.value + 1)
        results["next step"] = time.monotonic() + SECONDS_A_TURN / 2
    TURN.set(min(TURN.value, last))
    if TURN.value == last:
        set_playing(None)
    if was_playing != is_playing(replay):
        st.rerun()  # only a run of the whole page can start or stop the timer
    chart(replay)
    transport(replay, last)
    table(replay)
    show_address(with_shared(PARAMS))


def chart(replay: Replay) -> None:
    seats = range(1, replay.rules.players + 1)
    legend = markup.legend((seat_name(replay.rules, seat), place_of_seat(seat)) for seat in seats)
    title = held_title(replay)
    heading = markup.heading(
        title, f"{held_caption(replay)} Pick a point on a line to go to that turn."
    )
    with st.container(key="course", gap="xxsmall"):
        display.show(heading + legend)
        figure = held_figure(replay, TURN.value)
        played = "a deal that was typed" if DEAL.value else f"game {GAME.value:,}"
        made = made_from(played, Variant("", focus()[1].base, replay.rules))
        downloads = offer_downloads("held", title, lambda: held_chart(replay), made, figure)
        plot(
            figure,
            "held",
            f"{title}, by turn",
            downloads,
            lambda point: TURN.set(int(point["x"])),
        )


def transport(replay: Replay, last: int) -> None:
    now = TURN.value
    next_war = next((turn.number for turn in replay.turns[now + 1 :] if turn.chain), None)
    if last:
        bound(
            st.slider,
            "Turn",
            f"turn-{last}",
            now,
            TURN.set,
            min_value=0,
            max_value=last,
            label_visibility="collapsed",
            format="Turn %d",
        )
    with st.container(horizontal=True, gap="xsmall"):
        action("Back", "chevron_left", TURN.set, now - 1, disabled=now == 0)
        action("Next", "chevron_right", TURN.set, now + 1, disabled=now == last)
        if is_playing(replay):
            action("Pause", "pause", set_playing, None, type="primary")
        else:
            action("Play", "play_arrow", set_playing, replay, type="primary", disabled=now == last)
        action("Next war", "swords", TURN.set, next_war, disabled=next_war is None)
        if in_force(replay.rules.effects):
            fired = next((turn.number for turn in replay.turns[now + 1 :] if turn.has_firing), None)
            action("Next special rule", "bolt", TURN.set, fired, disabled=fired is None)
        point = replay.turning_point
        action("Turning point", "u_turn_right", TURN.set, point, disabled=point is None)


def table(replay: Replay) -> None:
    turn, rules = replay.turns[TURN.value], replay.rules
    title = f"Turn {turn.number:,}" if turn.number else "The deal"
    with display.side_by_side("turn"):
        heading = markup.heading(f"{title}: {chain_name(turn.chain)}" if turn.chain else title)
        display.show(heading + felt(rules, turn, REVEAL.value, open_hands=True))
        display.bullets(commentary(rules, turn, REVEAL.value))
