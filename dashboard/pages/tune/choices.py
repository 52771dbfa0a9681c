"""The page's choices, and the question that they add up to."""

from collections.abc import Callable
from typing import Any

from dashboard.state import params
from dashboard.state.params import SEED, current_pace
from dashboard.state.session import Param, session
from dashboard.state.variant_set import SLOTS
from engine import InputError, Variant
from engine.limits import MOST_DECKS, MOST_SEATS
from engine.rules.choices import MATHS as KINDS_OF_SUM
from engine.rules.choices import PRESET
from engine.rules.presets import NAMED_GAMES
from engine.rules.settings import SETTINGS
from pipelines.features.tune.classroom import MOST_CHILDREN, Lesson
from pipelines.features.tune.question import (
    Chances,
    Question,
    decks_of,
    read_chances,
    read_minutes,
    write_chances,
)

Listed = tuple[str, ...] | None  # None for those of the game to start from


def reader(key: str) -> Callable[[str], Any]:
    def read(typed: str) -> Any:
        try:
            return SETTINGS.read({key: typed})[key] if typed.strip() else ()
        except InputError as error:
            raise InputError(getattr(error, "problem", str(error))) from None

    return read


def of_the_base(key: str) -> Param[Listed]:
    return Param[Listed](key, None, reader(key), lambda items: ",".join(items or ()))


GAMES = {**PRESET.labels, **{key: game.name for key, game in NAMED_GAMES.items()}}

MINUTES = Param("minutes", 10.0, read_minutes, "{:g}".format)
PLAYERS = params.number("players", 2, 2, MOST_SEATS)
FAVOUR = Param[Chances]("favour", (), read_chances, write_chances)
NAMES, MISSING = of_the_base("names"), of_the_base("missing")
DECKS = params.number("decks", 1, 1, MOST_DECKS)
JOKERS = params.switch("jokers")
NUMBERS_ONLY = params.switch("numbers_only")
SIMPLE = params.switch("simple")
BASE = params.choice("base", {**GAMES, **{f"v{slot}": f"v{slot}" for slot in SLOTS}})
FLEXIBLE = params.switch("flexible")
MATHS = params.choice("maths", KINDS_OF_SUM.labels)
CARDS_UP = params.number("cards_up", 2, 2, 5)
NEGATIVES = params.switch("negatives")
CHILDREN = params.number("children", 0, 0, MOST_CHILDREN)  # 0 for a family
GROUP = params.number("group", 0, 0, MOST_SEATS)  # 0 for as few as the decks allow
CLASS_DECKS = params.number("class_decks", 0, 0, MOST_CHILDREN)  # 0 for as many as it takes
CHOICE = params.number("choice", 1, 1, 3)
CHOICES = (
    *(MINUTES, PLAYERS, FAVOUR, NAMES, MISSING, DECKS, JOKERS, NUMBERS_ONLY, SIMPLE),
    *(BASE, FLEXIBLE, MATHS, CARDS_UP, NEGATIVES, CHILDREN, GROUP, CLASS_DECKS, CHOICE),
)
JOKERS_A_DECK = 2


def games_to_start_from() -> dict[str, Variant]:
    own = {f"v{slot}": each for slot, each in session().variant_set.own_games().items()}
    return own | {name: Variant.preset(name) for name in GAMES}


def base() -> str:
    return BASE.value if BASE.value in games_to_start_from() else BASE.default


def game_known() -> Variant:
    return games_to_start_from()[base()]


def all_names() -> tuple[str, ...]:
    return game_known().rules.names if NAMES.value is None else NAMES.value


def names() -> tuple[str, ...]:
    return all_names()[: PLAYERS.value]


def names_without_a_seat() -> list[str]:
    return [name for name in all_names()[PLAYERS.value :] if name]


def asked() -> Question:
    """Names and chances are kept for a family that comes back, but a class has no use for them."""
    known, is_a_family = game_known(), not CHILDREN.value
    if known.with_players and is_a_family:
        known = known.change(players=PLAYERS.value).called(known.name)
    theirs = known.changes()  # a variant that they gave more cards shows that they have them
    return Question(
        MINUTES.value,
        known,
        PLAYERS.value,
        current_pace(),
        decks=max(DECKS.value, decks_of(known)),
        jokers=max(JOKERS_A_DECK * DECKS.value if JOKERS.value else 0, theirs.get("jokers", 0)),
        numbers_only=NUMBERS_ONLY.value,
        simple=SIMPLE.value,
        favour=FAVOUR.value if is_a_family else None,
        seed=SEED.value,
        names=names() if is_a_family else None,
        missing=MISSING.value if is_a_family else None,
        maths=MATHS.value,
        cards_up=None if CARDS_UP.value == CARDS_UP.default else CARDS_UP.value,
        negatives=NEGATIVES.value,
        flexible=FLEXIBLE.value,
    )


def lesson() -> Lesson:
    return Lesson(asked(), CHILDREN.value, GROUP.value or None, CLASS_DECKS.value or None)
