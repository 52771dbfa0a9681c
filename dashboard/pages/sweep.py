"""Sweeps: one or two settings varied, the single change that matters most, and the deal's say."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from dashboard.opening import go_to, open_in_compare
from dashboard.results import store
from dashboard.state import params
from dashboard.state.params import FOCUS, SEED, current_pace
from dashboard.state.session import Param, Params
from dashboard.streamlit_internals import Container
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import (
    action,
    bound,
    choose,
    download,
    dropdown,
    literal,
    pick,
    segments,
)
from dashboard.widgets.downloads import made_from
from dashboard.widgets.focus import focus, focus_control
from dashboard.widgets.jobs import stoppable
from dashboard.widgets.plot import Point
from engine import Rules, RulesError, Variant
from engine.learnt import needs_an_expert
from engine.reading.spelling import fold
from engine.rules.kinds import Number
from engine.rules.parameters import Parameter
from engine.words import capital
from pipelines.features.sweep import influence
from pipelines.features.sweep.deal import DealResult, wins_by_top_cards
from pipelines.features.sweep.findings import sweep_csv
from pipelines.features.sweep.ranges import MOST_CELLS
from pipelines.features.sweep.result import SweepResult
from pipelines.features.sweep.sweep import (
    DECK,
    GAMES_A_CELL,
    Sweep,
    Varied,
    hint_for,
    play_sweep,
    usual_items,
)
from pipelines.stats.measures import COMPARED, EXPERTS_EDGE, Measure, measure_named
from pipelines.stats.summary import with_names
from pipelines.store.shards import DEFAULT_GAMES

NOTHING, HAND = "none", "choose_from"
VIEWS = {"grid": "Sweep", "changes": "One change", "deal": "The deal"}


@dataclass(frozen=True)
class Cell:
    """A link has only its place, which is enough beside the link's own grid."""

    place: int
    values: Mapping[str, str] = field(default_factory=dict, compare=False)  # by what is varied

    @classmethod
    def at(cls, place: int, sweep: Sweep) -> "Cell":
        pairs = zip(sweep.varied, sweep.cells[place].values, strict=True)
        return cls(place, {varied.key: varied.write(value) for varied, value in pairs})

    def within(self, sweep: Sweep) -> "Cell":
        """At the first cell with most of its values. It keeps the others, in case they return."""
        cells = [Cell.at(place, sweep) for place in range(len(sweep.cells))]
        if not self.values:
            return cells[min(self.place, len(cells) - 1)] if self.place else self
        nearest = max(cells, key=lambda cell: len(cell.values.items() & self.values.items()))
        return replace(self, place=nearest.place)


def read_parameter(typed: str) -> str:
    name = fold(typed) or NOTHING
    return name if name in (NOTHING, DECK) else Parameter.named(typed).key


VIEW = params.choice("view", VIEWS)
ACROSS = Param("across", "", read_parameter)
DOWN = Param("down", "", read_parameter)
VALUES = {ACROSS.key: params.text("across_values"), DOWN.key: params.text("down_values")}
MEASURE = Param("measure", "typical_minutes", lambda typed: measure_named(typed, COMPARED).key)
CELL_GAMES = params.number("cell_games", GAMES_A_CELL, 1, 10_000_000)
CELL = Param(
    "cell",
    Cell(0),
    lambda typed: Cell(Number(0, MOST_CELLS - 1).read(typed)),
    lambda cell: str(cell.place),
)
DEALS = 5 * DEFAULT_GAMES
PARAMS: Params = (FOCUS, VIEW, ACROSS, DOWN, *VALUES.values(), MEASURE, CELL_GAMES, CELL)


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus()
    with controls:
        choose(segments, "Show", VIEW, VIEWS, label_visibility="collapsed", width="stretch")
        focus_control(slot)
        if VIEW.value != "deal":
            measure_controls(variant.rules)
    with answer, display.explaining():
        {"grid": grid, "changes": changes, "deal": deal}[VIEW.value](variant, slot - 1, detail)


def open_hand_sizes(slot: int) -> None:
    for param in PARAMS:
        param.set(param.default)
    FOCUS.set(slot)
    ACROSS.set(HAND)
    DOWN.set(NOTHING)
    MEASURE.set(EXPERTS_EDGE.key)
    go_to("sweep")


def axes_for(rules: Rules) -> dict[Param[str], str]:
    """What each varies. Unasked, a grid is too dear if an expert must learn every cell."""
    is_dear = needs_an_expert(rules) and not any(each.value for each in VALUES.values())
    across, down = (HAND, NOTHING) if is_dear else (DECK, "jokers")
    return {ACROSS: ACROSS.value or across, DOWN: DOWN.value or down}


def named_measure(key: str, rules: Rules) -> Measure:
    return replace(COMPARED[key], label=with_names(rules, COMPARED[key].label))


def measure_controls(rules: Rules) -> None:
    choose(dropdown, "Measure", MEASURE, {key: named_measure(key, rules).title for key in COMPARED})
    if VIEW.value == "grid":
        axis_controls("Vary", ACROSS, rules, {})
        axis_controls("And", DOWN, rules, {NOTHING: "Nothing else"})
    with st.container(key="halves-sweep"):
        counts = {games: f"{games:,}" for games in (1000, GAMES_A_CELL, 20_000, 100_000)}
        choose(dropdown, "Games for each", CELL_GAMES, counts)
        assumptions.pace_control()
        assumptions.think_control(rules)


def axis_controls(label: str, axis: Param[str], rules: Rules, others: dict[str, str]) -> None:
    def vary(key: str, typed: str = "") -> None:
        across, down = (axes_for(rules) | {axis: key}).values()
        ACROSS.set(across)
        DOWN.set(NOTHING if down == across else down)
        VALUES[axis.key].set(typed)

    key = axes_for(rules)[axis]
    chosen = [] if key in (NOTHING, DECK) else [Parameter.named(key)]
    with suppress(RulesError):  # an invented rule has its name only within the rules
        chosen = [parameter.within(rules) for parameter in chosen]
    labels = {
        parameter.key: parameter.label for parameter in influence.working_parameters(rules) + chosen
    }
    labels = others | {DECK: "Deck size"} | labels
    with st.container(gap="xsmall"):
        pick(dropdown, label, axis.key, labels | {key: labels.get(key, "Nothing")}, key, vary)
        if key != NOTHING:
            with suppress(RulesError):  # of a country that these rules lack, as the answer says
                values, hint = VALUES[axis.key], literal(hint_for(key, rules))
                title = chosen[0].labelled(literal) if chosen else labels[DECK]
                typed, retype = typed_values(axis, rules), partial(vary, key)
                bound(st.text_input, f"{title}: values", values.key, typed, retype, help=hint)


def typed_values(axis: Param[str], rules: Rules) -> str:
    if typed := VALUES[axis.key].value:
        return typed
    usual = usual_items(key := axes_for(rules)[axis], rules)
    return f"{usual[0]}..{usual[-1]}" if key == DECK else ", ".join(usual)


def grid(variant: Variant, colour: int, detail: Container) -> None:
    rules = variant.rules
    axes = [(axis, key) for axis, key in axes_for(rules).items() if key != NOTHING]
    varied = tuple(Varied.named(key, typed_values(axis, rules), rules) for axis, key in axes)
    asked = (CELL_GAMES.value, SEED.value, current_pace(), MEASURE.value == EXPERTS_EDGE.key)
    sweep = stoppable(
        "Playing every cell",
        ("sweep", variant, varied, *asked),
        lambda: play_sweep(variant, varied, store(), *asked),
    )
    if sweep is None:
        return
    found = SweepResult(sweep, named_measure(MEASURE.value, rules), colour)
    display.answer("Sweeps", *found.answer())
    display.notice(*sweep.warnings())
    with detail:
        made = made_from(f"{CELL_GAMES.value:,} games a cell", variant, is_timed=True)
        display.chart(found.chart(), "sweep", made, lambda point: CELL.set(cell_at(sweep, point)))
        cell_actions(sweep)
        display.blocks(found.cells())


def cell_at(sweep: Sweep, point: Point) -> Cell:
    if len(sweep.varied) == 1:
        return Cell.at(int(point["index"]), sweep)
    return Cell.at(int(point["x"]) * len(sweep.varied[1].values) + int(point["y"]), sweep)


def cell_actions(sweep: Sweep) -> None:
    def choose_cell(place: int) -> None:
        CELL.set(Cell.at(place, sweep))

    names = {place: capital(sweep.describe(cell)) for place, cell in enumerate(sweep.cells)}
    CELL.set(CELL.value.within(sweep))
    place = CELL.value.place
    run = sweep.cells[place].run
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pick(
            dropdown,
            "Pick one here, or on the chart",
            CELL.key,
            names,
            place,
            choose_cell,
            width=360,
        )
        action(
            "Open in Compare",
            "compare_arrows",
            open_in_compare,
            run and run.variant,
            disabled=not run,
        )
        download("Table (CSV)", lambda: sweep_csv(sweep), "sweep.csv")


def changes(variant: Variant, colour: int, detail: Container) -> None:
    asked = (CELL_GAMES.value, SEED.value, current_pace())
    measure = named_measure(MEASURE.value, variant.rules)
    is_for_one = needs_an_expert(variant.rules) or measure.key == EXPERTS_EDGE.key
    found = stoppable(
        "Playing each change",
        ("changes", variant, *asked, is_for_one and measure.key),
        lambda: influence.play_single_changes(variant, store(), *asked, measure),
    )
    if found:
        made = made_from(f"{CELL_GAMES.value:,} games a change", variant, is_timed=True)
        shown = influence.InfluenceResult(found, measure, colour)
        display.result("One change", shown, detail, made)


def deal(variant: Variant, colour: int, detail: Container) -> None:
    chances = stoppable(
        "Playing",
        ("deal", variant.rules, SEED.value),
        lambda: wins_by_top_cards(store().run(variant, DEALS, SEED.value)),
    )
    if chances is not None:
        made = made_from(f"{DEALS:,} games", variant)
        display.result("The deal", DealResult(variant.rules, chances, colour), detail, made)
