"""Design: see what is uneven, choose goals and locks, get new rules, and take them away."""

from dashboard.pages.balance import editions, goals, patch, ranking, what_if
from dashboard.state import params
from dashboard.state.params import FOCUS
from dashboard.state.session import Param, session
from dashboard.widgets import display
from dashboard.widgets.controls import action, choose, pick, radio, segments
from dashboard.widgets.focus import focus, focus_control
from engine import Rules, Variant

WAYS = {"patch": "A patch", "edition": "A new edition", "what_if": "By hand"}
CAPTIONS = [
    "Evens the countries' powers. About a minute.",
    "Changes any rule to meet your goals. Up to 10 minutes.",
    "You change the powers. Seconds.",
]
VIEW = params.choice("view", ranking.VIEWS | WAYS)
CHOICES = (FOCUS, ranking.PAIRING_GAMES, what_if.CHANGES, *goals.CHOICES, editions.EDITION)
PARAMS = (VIEW, *CHOICES)


def render() -> None:
    show(VIEW)


def show(view: Param[str]) -> None:
    answer, controls, detail = display.page_frame()
    slot, variant = focus(lambda rules: rules.mad)
    shown = view.value if variant.rules.mad else "edition"
    goals.gather_the_locks()
    with controls:
        questions(view, shown, slot, variant.rules)
    with answer, display.explaining():
        if variant.rules.mad:
            step_control(view)
        if shown == "edition":
            editions.show(variant, detail)
        elif shown == "patch":
            patch.show(variant, slot - 1, detail)
        elif found := ranking.lead_with(variant, in_full=shown not in WAYS):
            with detail, display.explaining():
                if shown == "what_if":
                    what_if.show(found, slot - 1)
                else:
                    ranking.show(found, view, slot - 1)
    if shown == "edition":
        with detail:
            editions.earlier_designs()


def questions(view: Param[str], shown: str, slot: int, rules: Rules) -> None:
    focus_control(slot)
    if rules.mad and shown in WAYS:
        choose(radio, "How to get new rules", view, WAYS, captions=CAPTIONS)
    if shown in ("patch", "edition"):
        goals.lock_control(rules, is_for_a_patch=shown == "patch")
    if shown == "edition":
        goals.goal_controls(rules)
    else:
        ranking.table_controls(slot, rules, has_games=shown != "patch")
    if not rules.mad:
        display.note("These rules have no countries to rank or patch.")
        action("Use M.A.D. Wars", "flag", use_countries)


def step_control(view: Param[str]) -> None:
    """Each step opens where the visitor left it."""
    left_at = session().results.setdefault("design steps", {1: "ranking", 2: "patch"})
    step = 2 if view.value in WAYS else 1
    left_at[step] = view.value
    steps = {1: "See what is uneven", 2: "Get new rules"}
    look = {"label_visibility": "collapsed", "width": 440}
    pick(segments, "Step", "step", steps, step, lambda other: view.set(left_at[other]), **look)


def use_countries() -> None:
    variant_set = session().variant_set
    with_countries = (slot for slot, draft in variant_set.drafts.items() if draft.rules.mad)
    FOCUS.set(next(with_countries, None) or variant_set.add(Variant.preset("mad")))
