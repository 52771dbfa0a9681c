"""Play: any variant, against the expert or a habit, or passing one phone round the table."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from dashboard import streamlit_internals
from dashboard.pages.play import link
from dashboard.pages.play.board import BOARD, board, has_choices, mount, players_in_words, position
from dashboard.pages.play.link import HABIT, OTHERS_STYLE, PARAMS, PEOPLE, SINCE, STAMP
from dashboard.results import store
from dashboard.state.params import SEED, with_shared
from dashboard.state.session import Param, session, show_address, undoable
from dashboard.widgets import display
from dashboard.widgets.controls import dropdown, literal, pick, pills
from dashboard.widgets.downloads import made_from
from dashboard.widgets.focus import focus, focus_control, use_rules
from dashboard.widgets.jobs import stoppable, working
from engine import InputError, Rules, Variant
from engine.learnt import expert_for, needs_an_expert
from engine.rules.choices import CHOOSING, STYLE
from engine.rules.seats import choosers
from engine.words import count
from pipelines.features.play.review import review, with_experts
from pipelines.features.play.sitting import Sitting
from pipelines.features.play.view import View
from pipelines.stats.comparison import seat_name

__all__ = ["PARAMS", "render"]


def render() -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus(has_choices)
    if session().results.pop("play this", False) and not is_under_way(variant):
        link.new_game()
    sitting = link.linked_sitting(variant.rules)
    with answer, st.container(key="match"):
        display.answer("Play", f"{players_in_words(sitting)}: {variant.name}.")
    with controls:
        focus_control(slot)
        seat_controls(sitting)
    with detail:
        table(variant)


def is_under_way(variant: Variant) -> bool:
    last, sitting = session().results.get("sitting"), link.linked_sitting(variant.rules)
    return link.stamp_of(sitting) == STAMP.value and not (last and last.ending)


def seat_controls(sitting: Sitting) -> None:
    def choose(param: Param[Any], value: object) -> None:
        if not value:
            raise InputError("Somebody has to play. Choose another seat first.")
        with undoable() as said:
            said += ["That began a new game."] if link.WATCHED.value else []
            param.set(tuple(sorted(value)) if isinstance(value, list) else value)
            link.new_game()

    rules, has_others = sitting.rules, len(sitting.people) < sitting.rules.players
    names = {seat: seat_name(rules, seat) for seat in range(1, rules.players + 1)}
    labels = {seat: literal(name) for seat, name in names.items()}
    pick(pills, "Played by people", "people", labels, [*sitting.people], partial(choose, PEOPLE))
    for label, param, kind, matters in (
        ("How the others choose", HABIT, CHOOSING, choosers(rules)),
        ("How the others use nukes", OTHERS_STYLE, STYLE, rules.mad),
    ):
        if matters and has_others:
            pick(dropdown, label, param.key, kind.labels, param.value, partial(choose, param))


@st.fragment
def table(variant: Variant) -> None:
    """A move runs only this, unless it changes the notices or the variant too."""
    if session().results.pop("whole page", False) or variant != focus(has_choices)[1]:
        st.rerun()
    results, sitting = session().results, link.linked_sitting(variant.rules)
    has_begun = sitting.answers or sitting.watched > 1
    fits = STAMP.value in ("", link.stamp_of(sitting)) or not has_begun
    with st.container(key="table-notices"):
        if fits:
            learn(sitting.rules)
            sitting = fitted(sitting.after(results["sitting"]) if "sitting" in results else sitting)
            results |= {"sitting": sitting, "begun by": (variant, SEED.value)}
        show_address(with_shared(PARAMS), again=not streamlit_internals.is_back_or_forward())
    if fits:
        show(variant, sitting)
    else:
        offer_a_way_on()


def learn(rules: Rules) -> None:
    store().recall_expert(rules)
    with working("The expert is learning these rules"):
        if needs_an_expert(rules):
            expert_for(rules)


def fitted(sitting: Sitting) -> Sitting:
    if sitting.taken < len(sitting.answers):
        display.notice(
            f"The link's move {sitting.taken + 1:,} doesn't fit these rules, so the game stands "
            f"after {count(sitting.taken, 'move')}."
        )
    link.keep(sitting, SINCE.value)
    is_as_linked = (sitting.taken, sitting.turn) == (len(sitting.answers), sitting.watched)
    return sitting if is_as_linked else sitting.at(sitting.turn, link.ANSWERS.value)


def offer_a_way_on() -> None:
    def carry_on(_: int) -> None:
        variant, seed = results["begun by"]
        use_rules(variant)
        SEED.set(seed)

    results = session().results
    is_known = "sitting" in results and link.stamp_of(results["sitting"]) == STAMP.value
    moves = {"carry on": carry_on, "new": lambda _: link.new_game()}
    mount("board", BOARD.changed(is_known), moves)


def show(variant: Variant, sitting: Sitting) -> None:
    def leap(to: Callable[[], Sitting]) -> Callable[[int], None]:
        return lambda _: link.keep(to(), sitting.turn)

    # Not in the link, so that Back or a reload covers the cards again.
    results, moment = session().results, (session().visit, position())
    if results.get("uncovered") != moment:
        results["uncovered"] = None
    moves: dict[str, Callable[[int], object]] = {
        "answer": lambda answer: link.keep(sitting.answering(answer)),
        "next": lambda _: link.keep(sitting.at(sitting.turn + 1)),
        "run on": leap(sitting.run_on),
        "next decision": leap(lambda: sitting.at(len(sitting.turns))),
        "next war": leap(sitting.next_war),
        "undo": lambda _: link.keep(sitting.undone()),
        "new": lambda _: link.new_game(),
        "uncover": lambda _: results.update(uncovered=moment),
    }
    view = View(sitting, SINCE.value)
    html, spoken = board(view, bool(results["uncovered"]))
    mount("board", html, moves, spoken)
    if sitting.ending:
        look_back(variant, sitting)


def look_back(variant: Variant, sitting: Sitting) -> None:
    store().recall_expert(with_experts(sitting.rules, sitting.people))
    work = partial(review, sitting)
    if found := stoppable("Looking back over the game", ("review", sitting), work):
        display.section("Looking back", *found.answer())
        costly = [(each.place, found.in_words(each)) for each in found.mistakes]
        mount("costly", BOARD.costly(costly), {"again": lambda n: link.keep(sitting.back_to(n))})
        display.blocks(found.details(), made_from(f"game {sitting.number:,}, as played", variant))
