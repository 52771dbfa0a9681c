"""What the page asks a family or a teacher."""

from functools import partial

import streamlit as st

from dashboard.state.session import Param, session, tell
from dashboard.views.tune import asking
from dashboard.views.tune.asking import CHILDREN, FAVOUR, NAMES, PLAYERS
from dashboard.widgets import assumptions
from dashboard.widgets.controls import bound, choose, control, dropdown, pick, segments
from dashboard.widgets.stopwatch import timing_controls
from engine import InputError, Rules, Variant
from engine.limits import MOST_DECKS, MOST_SEATS
from engine.rules.choices import MATHS
from engine.words import count
from pipelines.tuner.advice import Option
from pipelines.tuner.chances import trimmed, write_chances
from pipelines.tuner.classroom import MOST_CHILDREN
from pipelines.tuner.starting import starting_rules

WHO = {"fast": "Quick players", "casual": "Older children or adults", "child": "A young child"}
TABLES = {players: str(players) for players in range(2, MOST_SEATS + 1)}
USUAL_CLASS = 28


def questions() -> None:
    audiences = {False: "A family", True: "A class"}
    pick(
        segments,
        "Rules for",
        "audience",
        audiences,
        bool(CHILDREN.value),
        set_audience,
        width="stretch",
    )
    with st.container(key="halves-questions"):
        control(st.number_input, "Minutes you have", asking.MINUTES, step=1.0, format="%g")
        if CHILDREN.value:
            control(st.number_input, "Children", CHILDREN, min_value=1, max_value=MOST_CHILDREN)
        else:
            pick(dropdown, "Players", PLAYERS.key, TABLES, PLAYERS.value, set_players)
    assumptions.pace_control("Who is playing", WHO)
    if assumptions.has_own_pace():
        timing_controls({"card": game_on_the_card, "known": game_they_know})
    if CHILDREN.value:
        about_the_class()
    else:
        about_the_family()
    with st.expander("Your cards, and the game to start from", type="compact"):
        about_the_game()


def set_audience(is_a_class: bool) -> None:
    CHILDREN.set(USUAL_CLASS * is_a_class)


def set_players(players: int) -> None:
    """Chances mean something else at a table of another size."""
    if FAVOUR.value:
        chances = write_chances(FAVOUR.value)
        tell(f"The win chances ({chances}) were for {PLAYERS.value} players, and are even again.")
    PLAYERS.set(players)
    FAVOUR.set(())


def set_base(key: str) -> None:
    asking.BASE.set(key)
    players = asking.games_to_start_from()[key].changes().get("players", PLAYERS.value)
    if players != PLAYERS.value:
        set_players(players)


def about_the_family() -> None:
    chance_control(0)
    with st.expander("Names, and the others' chances", type="compact"):
        typed("Names, in seat order", NAMES, "Mia, Leo, Dad")
        for place in range(1, PLAYERS.value):
            chance_control(place)


def chance_control(place: int) -> None:
    chance = dict(enumerate(FAVOUR.value)).get(place) or 0.0
    shares = sorted({n / 100 for n in range(5, 91, 5)} | {chance} - {0.0})
    rest = "An even share of the rest" if FAVOUR.value else "As often as anyone"
    odds = {0.0: rest} | {share: f"{100 * share:g}% of games" for share in shares}
    # A label is read as Markdown, so it can't hold a name.
    label = f"Player {place + 1}{', the child,' * (place == 0)} should win"
    pick(dropdown, label, f"favour-{place}", odds, chance, partial(set_chance, place))


def set_chance(place: int, chance: float) -> None:
    chances = dict(enumerate(FAVOUR.value)) | {place: chance or None}
    FAVOUR.set(trimmed(tuple(map(chances.get, range(PLAYERS.value)))))


def typed(label: str, param: Param[tuple[str, ...]], example: str) -> None:
    def take(text: str) -> None:
        param.set(param.read(text))

    bound(st.text_input, label, param.key, ", ".join(param.value), take, placeholder=example)


def sums_control() -> None:
    choose(dropdown, "Sums to practise", asking.MATHS, MATHS.labels)
    assumptions.think_control(Rules(maths=asking.MATHS.value))


def about_the_class() -> None:
    sums_control()
    with st.container(key="halves-class"):
        choose(dropdown, "Groups of", asking.GROUP, {0: "Fewest"} | TABLES)
        decks = {0: "Enough"} | {decks: str(decks) for decks in range(1, 21)}
        choose(dropdown, "Decks in the class", asking.CLASS_DECKS, decks)


def about_the_game() -> None:
    names = {key: variant.name for key, variant in asking.games_to_start_from().items()}
    pick(dropdown, "Start from", asking.BASE.key, names, asking.base(), set_base)
    hint = "Otherwise, every rule in which it differs from Classic War is kept."
    control(st.toggle, "Its own rules may change", asking.FLEXIBLE, help=hint)
    if not CHILDREN.value:
        sums_control()
        decks = {decks: count(decks, "deck") for decks in range(1, MOST_DECKS + 1)}
        choose(dropdown, "We have", asking.DECKS, decks)
        typed("Cards we have lost", asking.MISSING, "A, 7, 7")
    control(st.toggle, "We have jokers", asking.JOKERS)
    control(st.toggle, "Number cards only", asking.NUMBERS_ONLY)
    control(
        st.toggle, "Simple rules only", asking.SIMPLE, help="No Small Wars, and no second pile."
    )


def game_they_know() -> tuple[Variant, str]:
    question = asking.asked()
    known = Variant("", question.base.base, starting_rules(question))
    return known, f"The game timed was {known.name}."


def game_on_the_card() -> tuple[Variant, str]:
    option: Option | None = session().results.get("card")
    if option is None:
        raise InputError("There is no card to time yet.")
    return option.variant, f"The game timed was the card's: {option.gist}"
