"""The pace of play, and how many games are played."""

from collections.abc import Mapping

import streamlit as st

from dashboard.results import store
from dashboard.state.params import GAMES, OWN_PACE, PACE, SEED, THINK, current_pace
from dashboard.state.session import session, tell
from dashboard.widgets.controls import action, bound, choose, dropdown, pick
from engine import InputError, Rules
from engine.rules.seats import choosers
from pipelines.features.playtests.storage import kept_pace
from pipelines.stats.pace import FASTEST_TURN, PACES, SLOWEST_STEP, SLOWEST_TURN, Pace

GAME_COUNTS = (20_000, 100_000, 1_000_000, 5_000_000, 20_000_000)
OWN, FITTED = "own", "fitted"


def has_own_pace() -> bool:
    return OWN_PACE.value or PACE.value.name not in PACES


def set_own_pace(pace: Pace) -> None:
    PACE.set(pace)
    OWN_PACE.set(pace.name in PACES)


def pace_control(label: str = "Pace", names: Mapping[str, str] | None = None) -> None:
    paces, called = dict(PACES), {FITTED: "Our playtests", **(names or {})}
    if fitted := kept_pace(store().home):
        paces[FITTED] = fitted
    labels = {
        name: f"{called.get(name, name.title())}: {pace.turn:g} s a turn"
        for name, pace in paces.items()
    }
    chosen = (name for name, pace in paces.items() if pace == PACE.value and not OWN_PACE.value)
    current = next(chosen, OWN)

    def choose_pace(name: str) -> None:
        """Their own starts as it is, so that the rules on the page stay the ones to time."""
        PACE.set(paces.get(name, PACE.value))
        OWN_PACE.set(name == OWN)

    hint = "Minutes are an estimate, from the steps of each game at this pace."
    pick(dropdown, label, PACE.key, labels | {OWN: "Our own pace"}, current, choose_pace, help=hint)
    if current == OWN:
        seconds_control()


def start_at_the_fitted_pace() -> None:
    if pace := kept_pace(store().home):
        set_own_pace(pace)
        tell(f"Minutes are at the pace of your playtests: {pace.turn:g} seconds a turn.", "good")


def offer_the_fitted_pace() -> None:
    """A link without a pace is at the usual one, so that it means the same to everyone."""
    if not has_own_pace() and PACE.value == PACE.default and (pace := kept_pace(store().home)):
        label = f"Use the pace of our playtests: {pace.turn:g} s a turn"
        action(label, "timer", set_own_pace, pace, key="fitted-pace", type="tertiary")


def seconds_control() -> None:
    least, most = float(FASTEST_TURN), float(SLOWEST_TURN)
    bound(
        st.number_input,
        "Seconds a turn",
        f"{PACE.key}-seconds",
        float(min(max(PACE.value.turn, least), most)),
        lambda seconds: set_own_pace(Pace.of_turn(seconds)),
        min_value=least,
        max_value=most,
        step=0.5,
        format="%g",
    )


def think_control(*rules: Rules) -> None:
    """Only where there are sums to think about, or choices."""
    pace, has_sums = current_pace(), any(each.maths != "off" for each in rules)
    if has_sums or any(map(choosers, rules)):
        bound(
            st.number_input,
            "Seconds to think",
            THINK.key,
            float(max(map(pace.thinking_for, rules)) if has_sums else pace.choice),
            THINK.set,
            min_value=0.0,
            max_value=float(SLOWEST_STEP),
            step=1.0,
            format="%g",
            help="For each choice, or the sums of Maths War. Until set, it follows the pace.",
        )


def games_control() -> None:
    labels = {games: f"{games:,}" for games in GAME_COUNTS}
    choose(dropdown, "Games", GAMES, labels, help="For each variant. More narrow the intervals.")


def seed_control() -> None:
    """As text, because a browser's numbers can't hold 64 bits."""
    hint = "The same seed gives the same games."
    bound(st.text_input, "Seed", "seed", str(SEED.value), set_seed, help=hint)


def set_seed(typed: str) -> None:
    try:
        SEED.set(SEED.read(typed))
    except InputError as error:
        raise InputError(f"The seed {error}") from None


def fewer_games() -> None:
    """Back to as many as were last on the page."""
    shown = session().results.get("games", GAMES.default)
    GAMES.set(shown if shown < GAMES.value else min(GAMES.value, GAMES.default))
    tell(f"Stopped. Showing {GAMES.value:,} games.")
