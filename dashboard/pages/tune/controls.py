"""What the page asks a family or a teacher."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from dashboard.pages.tune import choices
from dashboard.pages.tune.choices import CHILDREN, FAVOUR, NAMES, PLAYERS, Listed
from dashboard.pages.tune.timing import timing_controls
from dashboard.results import store
from dashboard.state.session import Param, session, tell
from dashboard.widgets import assumptions, display
from dashboard.widgets.controls import bound, choose, control, dropdown, literal, pick, segments
from engine import Rules, Variant
from engine.limits import MOST_DECKS, MOST_SEATS
from engine.rules.choices import MATHS
from engine.rules.variant import named_apart
from engine.words import count, quoted, series
from pipelines.features.tune.classroom import MOST_CHILDREN
from pipelines.features.tune.question import trimmed, write_chances
from pipelines.store.saved import saved

WHO = {"fast": "Quick players", "casual": "Older children or adults", "child": "A young child"}
TABLES = {players: str(players) for players in range(2, MOST_SEATS + 1)}
USUAL_CLASS = 28
OF_MORE_CARDS = ("sum", "product", "digits")
WITH_NEGATIVES = ("off", "sum", "product", "difference")


def questions() -> None:
    with st.container(key="main-questions"):
        main_questions()
    base_control()
    if CHILDREN.value:
        about_the_class()
    else:
        about_the_family()
    with st.expander("Your cards, and what may change", type="compact"):
        about_the_game()


def main_questions() -> None:
    """On a phone, only these come before the card."""
    who = {False: "A family", True: "A class"}
    look: dict[str, Any] = {"width": "stretch", "label_visibility": "collapsed"}
    pick(segments, "Rules for", "audience", who, bool(CHILDREN.value), set_audience, **look)
    with st.container(key="halves-questions"):
        minutes = "Minutes of play" if CHILDREN.value else "Minutes you have"
        control(st.number_input, minutes, choices.MINUTES, step=1.0, format="%g")
        if CHILDREN.value:
            control(st.number_input, "Children", CHILDREN, min_value=1, max_value=MOST_CHILDREN)
        else:
            pick(dropdown, "Players", PLAYERS.key, TABLES, PLAYERS.value, set_players)
    assumptions.pace_control("Who is playing", WHO)
    if choices.MATHS.value == "off":  # or else it is with the sums
        assumptions.think_control(choices.game_known().rules)
    if assumptions.has_own_pace():
        timing_controls()


def set_audience(is_a_class: bool) -> None:
    """A family's sums are in a closed drawer, where a lesson's would stay on unseen."""
    CHILDREN.set(USUAL_CLASS if is_a_class else 0)
    if not is_a_class:
        set_sums(choices.MATHS.default)
        choices.NEGATIVES.set(False)


def base_control() -> None:
    if brought := session().results.pop("start from", None):
        set_base(brought)
    games, kept = choices.games_to_start_from(), saved_games()
    own = {key: f"{game.name} (yours)" for key, game in games.items() if key not in choices.GAMES}
    labels = own | {key: f"{game.name} (saved)" for key, game in kept.items()} | choices.GAMES

    def change(key: str) -> None:
        set_base(brought_in(kept[key]) if key in kept else key)

    pick(dropdown, "Start from", choices.BASE.key, labels, choices.base(), change)


def saved_games() -> dict[str, Variant]:
    """But for those that are among the visitor's own already."""
    own = session().variant_set.own_games().values()
    kept = {
        path.name: game
        for path, game in saved(store().home).items()
        if not any(game.name == each.name and game.plays_as(each) for each in own)
    }
    return dict(zip(kept, named_apart(kept.values()), strict=True))


def brought_in(game: Variant) -> str:
    """It joins the visitor's variants, so that the page's link holds its rules."""
    variant_set = session().variant_set
    slot = variant_set.include(game)
    variant_set.drafts[slot].rename(game.name)
    tell(f"{quoted(game.name)} is now in Compare too.", "good")
    return f"v{slot}"


def set_players(players: int) -> None:
    """Chances mean something else at a table of another size."""
    if FAVOUR.value:
        chances = write_chances(FAVOUR.value)
        tell(f"The win chances ({chances}) were for {PLAYERS.value} players, and are even again.")
    PLAYERS.set(players)
    FAVOUR.set(())


def set_base(key: str) -> None:
    choices.BASE.set(key)
    players = choices.games_to_start_from()[key].changes().get("players", PLAYERS.value)
    if players != PLAYERS.value:
        set_players(players)


def about_the_family() -> None:
    if left_out := choices.names_without_a_seat():
        display.notice(f"{PLAYERS.value} are playing, so these rules leave out {series(left_out)}.")
    chance_control(0)
    with st.expander("Names, and the others' chances", type="compact"):
        typed("Names, in seat order", NAMES, "Mia, Leo, Dad", seat_everyone)
        for place in range(1, PLAYERS.value):
            chance_control(place)


def chance_control(place: int) -> None:
    chance = dict(enumerate(FAVOUR.value)).get(place) or 0.0
    even = 1 / PLAYERS.value
    shares = sorted({n / 100 for n in range(5, 91, 5)} | {chance} - {0.0})
    others = any(share for seat, share in enumerate(FAVOUR.value) if seat != place)
    odds = {
        0.0: "An even share of the rest" if others else f"As often as anyone (even, {even:.0%})"
    }
    odds |= {
        share: f"{100 * share:g}% of games" + (" (even)" if share == even else "")
        for share in shares
    }
    label = f"{who_sits_at(place)} should win"
    pick(dropdown, label, f"favour-{place}", odds, chance, partial(set_chance, place))


def who_sits_at(place: int) -> str:
    """For a label. Two players with one name are told apart by seat."""
    names = choices.names()
    if not (name := dict(enumerate(names)).get(place)):
        return f"Player {place + 1}{', the child,' if place == 0 else ''}"
    return literal(name) + (f" (seat {place + 1})" if names.count(name) > 1 else "")


def set_chance(place: int, chance: float) -> None:
    chances = dict(enumerate(FAVOUR.value)) | {place: chance or None}
    FAVOUR.set(trimmed(tuple(map(chances.get, range(PLAYERS.value)))))


def seat_everyone(names: tuple[str, ...]) -> None:
    """As on the command line, the table grows to hold all who are named."""
    needed = max((seat for seat, name in enumerate(names, start=1) if name), default=0)
    if min(needed, MOST_SEATS) > PLAYERS.value:
        set_players(min(needed, MOST_SEATS))
        tell(f"There are now {PLAYERS.value} players, for the names that you gave.", "good")


def typed(
    label: str,
    param: Param[Listed],
    example: str,
    then: Callable[[tuple[str, ...]], None] | None = None,
) -> None:
    """It starts with what the game to start from has, so that typing adds to that."""
    known = getattr(choices.game_known().rules, param.key)

    def take(text: str) -> None:
        # In “Mia, Leo and Dad”, the last two are two.
        items = param.read(re.sub(r",? and (?=[^,]+$)", ", ", text))
        param.set(None if items == known else items)
        if then:
            then(items or ())

    shown = ", ".join(known if param.value is None else param.value).rstrip(", ")
    bound(st.text_input, label, param.key, shown, take, placeholder=example)


def sums_control() -> None:
    pick(dropdown, "Sums to practise", "maths", MATHS.labels, choices.MATHS.value, set_sums)
    if choices.MATHS.value in OF_MORE_CARDS or choices.CARDS_UP.value != choices.CARDS_UP.default:
        choose(segments, "Cards in an answer", choices.CARDS_UP, {n: str(n) for n in range(2, 6)})
    if choices.MATHS.value in WITH_NEGATIVES or choices.NEGATIVES.value:
        control(st.toggle, "Red cards are negative", choices.NEGATIVES)
    if choices.MATHS.value != "off":  # every kind is allowed as long
        assumptions.think_control(Rules(maths="sum", cards_up=choices.CARDS_UP.value))


def set_sums(kind: str) -> None:
    """What can't be played with it goes, with its control."""
    choices.MATHS.set(kind)
    if kind not in OF_MORE_CARDS:
        choices.CARDS_UP.set(choices.CARDS_UP.default)
    if kind not in WITH_NEGATIVES:
        choices.NEGATIVES.set(False)


def about_the_class() -> None:
    sums_control()
    sizes = {size: f"{size} children" for size in TABLES}
    choose(dropdown, "Groups of", choices.GROUP, {0: "As few children as the decks allow"} | sizes)
    decks = {0: "As many as it takes"} | {decks: count(decks, "deck") for decks in range(1, 21)}
    choose(dropdown, "Decks in the class", choices.CLASS_DECKS, decks)


def about_the_game() -> None:
    hint = "Otherwise, every rule in which the game to start from differs from Classic War is kept."
    control(st.toggle, "Our own rules may change", choices.FLEXIBLE, help=hint)
    if not CHILDREN.value:
        sums_control()
        decks = {decks: count(decks, "deck") for decks in range(1, MOST_DECKS + 1)}
        choose(dropdown, "We have", choices.DECKS, decks)
        typed("Cards we have lost", choices.MISSING, "Ace of spades, two 7's")
    control(st.toggle, "We have jokers", choices.JOKERS)
    control(st.toggle, "Number cards only", choices.NUMBERS_ONLY)
    control(
        st.toggle, "Simple rules only", choices.SIMPLE, help="No Small Wars, and no second pile."
    )
