"""The page's choices, and the question that they add up to."""

from collections.abc import Callable
from typing import Any

from dashboard.state import params
from dashboard.state.bench import SLOTS
from dashboard.state.params import SEED, current_pace
from dashboard.state.session import Param, session
from engine import InputError, Variant
from engine.limits import MOST_DECKS, MOST_SEATS
from engine.rules.choices import MATHS as KINDS_OF_SUM
from engine.rules.choices import PRESET
from engine.rules.presets import NAMED_GAMES
from engine.rules.settings import SETTINGS
from pipelines.tuner.chances import Chances, read_chances, write_chances
from pipelines.tuner.classroom import MOST_CHILDREN, Lesson
from pipelines.tuner.question import Question, read_minutes


def reader(key: str) -> Callable[[str], Any]:
    def read(typed: str) -> Any:
        try:
            return SETTINGS.read({key: typed})[key] if typed.strip() else ()
        except InputError as error:
            raise InputError(getattr(error, "problem", str(error))) from None

    return read


GAMES = {**PRESET.labels, **{key: game.name for key, game in NAMED_GAMES.items()}}

MINUTES = Param("minutes", 10.0, read_minutes, "{:g}".format)
PLAYERS = params.number("players", 2, 2, MOST_SEATS)
FAVOUR = Param[Chances]("favour", (), read_chances, write_chances)
NAMES = Param[tuple[str, ...]]("names", (), reader("names"), ",".join)
MISSING = Param[tuple[str, ...]]("missing", (), reader("missing"), ",".join)
DECKS = params.number("decks", 1, 1, MOST_DECKS)
JOKERS = params.switch("jokers")
NUMBERS_ONLY = params.switch("numbers_only")
SIMPLE = params.switch("simple")
BASE = params.choice("base", {**GAMES, **{f"v{slot}": f"v{slot}" for slot in SLOTS}})
FLEXIBLE = params.switch("flexible")
MATHS = params.choice("maths", KINDS_OF_SUM.labels)
CHILDREN = params.number("children", 0, 0, MOST_CHILDREN)  # 0 for a family
GROUP = params.number("group", 0, 0, MOST_SEATS)  # 0 for as few as the decks allow
CLASS_DECKS = params.number("class_decks", 0, 0, MOST_CHILDREN)  # 0 for as many as it takes
CHOICE = params.number("choice", 1, 1, 3)
CHOICES = (
    *(MINUTES, PLAYERS, FAVOUR, NAMES, MISSING, DECKS, JOKERS, NUMBERS_ONLY, SIMPLE),
    *(BASE, FLEXIBLE, MATHS, CHILDREN, GROUP, CLASS_DECKS, CHOICE),
)
JOKERS_A_DECK = 2


def games_to_start_from() -> dict[str, Variant]:
    variants = session().bench.variants().items()
    own = {f"v{slot}": each for slot, each in variants if each.changes() or each.with_players}
    return {name: Variant.preset(name) for name in GAMES} | own


def base() -> str:
    return BASE.value if BASE.value in games_to_start_from() else BASE.default


def asked() -> Question:
    """Names and chances are kept for a family that comes back, but a class has no use for them."""
    known, is_a_family = games_to_start_from()[base()], not CHILDREN.value
    if known.with_players and is_a_family:
        known = known.change(players=PLAYERS.value).called(known.name)
    theirs = known.changes()  # a variant that they gave more cards shows that they have them
    return Question(
        MINUTES.value,
        known,
        PLAYERS.value,
        current_pace(),
        decks=max(DECKS.value, theirs.get("decks", 1)),
        jokers=max(JOKERS_A_DECK * DECKS.value * JOKERS.value, theirs.get("jokers", 0)),
        numbers_only=NUMBERS_ONLY.value,
        simple=SIMPLE.value,
        favour=FAVOUR.value if is_a_family else None,
        seed=SEED.value,
        names=NAMES.value[: PLAYERS.value] if is_a_family else (),
        missing=MISSING.value if is_a_family else (),
        maths=MATHS.value,
        flexible=FLEXIBLE.value,
    )


def lesson() -> Lesson:
    return Lesson(asked(), CHILDREN.value, GROUP.value or None, CLASS_DECKS.value or None)
