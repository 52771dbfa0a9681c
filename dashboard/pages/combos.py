"""Combos: the hunt for a chain, the hall of fame, and the authors' claims."""

import streamlit as st

from dashboard.comparisons import run_in
from dashboard.opening import open_replay
from dashboard.results import remembered, store, summary_of
from dashboard.state import params
from dashboard.state.params import FOCUS, GAMES, MOST_GAMES_ON_A_PAGE, SEED, current_pace
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import action, bound
from dashboard.widgets.focus import focus, focus_control
from dashboard.widgets.jobs import stoppable, working
from engine import Variant
from engine.reading.chains import read_chain
from engine.words import count
from pipelines.features.combos.claims import claims
from pipelines.features.combos.following import follows_table
from pipelines.features.combos.hunt import ENOUGH, LIMIT, Hunt, hunt
from pipelines.features.combos.records import (
    Record,
    hall_of_fame,
    last_chains,
    last_chains_table,
    turn_of,
)
from pipelines.features.replay.result import ReplayResult
from pipelines.render import markup

CHAIN = params.text("chain", "Quad Big War")
HUNT_LIMIT = params.number("limit", LIMIT, 1, 10 * MOST_GAMES_ON_A_PAGE)
PARAMS = (FOCUS, CHAIN, HUNT_LIMIT)


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus(lambda rules: rules.small_wars)
    with controls:
        hint = "Letters, as in SSB, or names, as in Double Small War > Big War."
        bound(st.text_input, "The chain to hunt", CHAIN.key, CHAIN.value, set_chain, help=hint)
        focus_control(slot)
        with st.container(key="halves-combos"):
            assumptions.games_control()
            assumptions.seed_control()
    with answer, display.explaining():
        the_hunt(slot, variant)
    with detail:
        records(slot, variant)
        asked = (SEED.value, current_pace())
        if found := stoppable(
            "Testing the claims", ("claims", *asked), lambda: claims(store(), *asked)
        ):
            display.section(found.title)
            display.table(found)


def set_chain(typed: str) -> None:
    CHAIN.set(typed)
    HUNT_LIMIT.set(LIMIT)


def the_hunt(slot: int, variant: Variant) -> None:
    asked = (variant.rules, read_chain(CHAIN.value), SEED.value, GAMES.value, HUNT_LIMIT.value)
    found = stoppable("Hunting", ("hunt", *asked), lambda: hunt(*asked))
    if found is None:
        return
    display.answer("Combos", *found.answer())
    with st.container(horizontal=True):
        if found.example is not None:
            action("Watch one", "play_arrow", watch, slot, variant, found, type="primary")
        further = 10 * found.games
        if found.games and found.found < ENOUGH and further <= 10 * MOST_GAMES_ON_A_PAGE:
            action(f"Hunt on, up to {further:,} games", "search", HUNT_LIMIT.set, further)


def watch(slot: int, variant: Variant, found: Hunt) -> None:
    game = found.example or 0
    replay = ReplayResult(variant.rules, SEED.value, game).replay
    open_replay(slot, game, replay.first_turn_with(found.chain))


def watch_record(slot: int, variant: Variant, record: Record) -> None:
    game = ReplayResult(variant.rules, SEED.value, record.game)
    open_replay(slot, record.game, turn_of(record, game))


def records(slot: int, variant: Variant) -> None:
    with working("Playing", assumptions.fewer_games):
        run, pace = run_in(slot), current_pace()
    summary = summary_of(run, variant, pace)
    fame, endings = remembered(
        ("records", run.id, run.games, pace), lambda: (hall_of_fame(run, pace), last_chains(run))
    )
    display.section("Hall of fame", f"Of {count(run.games, 'game')} of {variant.name}.")
    with st.container(key="tiles-fame"):
        for record in fame:
            record_tile(slot, variant, record)
    display.section("How chains go on, and how games end")
    with display.side_by_side("chains"):
        display.table(follows_table(summary), titled=True)
        display.table(last_chains_table(endings), titled=True)


def record_tile(slot: int, variant: Variant, record: Record) -> None:
    with st.container(border=True, gap="xsmall", height="stretch"):
        display.show(
            markup.tag("h3", record.title, "wl-eyebrow") + markup.tag("p", record.feat, "wl-feat")
        )
        label, key = f"Game {record.game:,}", f"fame-{record.title}"
        action(label, "play_arrow", watch_record, slot, variant, record, key=key, type="tertiary")
