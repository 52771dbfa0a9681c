"""Choices that several pages share, and ways to declare others."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from dashboard.state.session import Param, Params, session
from dashboard.state.variant_set import SLOTS
from engine import InputError
from engine.batch import LARGEST_SEED
from engine.limits import MOST_TURNS
from engine.reading.spelling import items
from engine.rules.kinds import Choice, Number, Switch
from engine.words import quoted
from pipelines.render.cover import LONGEST, Cover, checked_text
from pipelines.stats.comparison import LENGTH_UNITS
from pipelines.stats.pace import CASUAL, Pace, read_think
from pipelines.store.shards import DEFAULT_GAMES

MOST_GAMES_ON_A_PAGE = 100_000_000
LONGEST_TEXT = 20_000


def number(key: str, default: int, least: int, most: int) -> Param[int]:
    return Param(key, default, Number(least, most).read)


def switch(key: str, default: bool = False) -> Param[bool]:
    return Param(key, default, Switch().read, Switch().write)


def choice(key: str, labels: Mapping[str, str], default: str = "") -> Param[str]:
    return Param(key, default or next(iter(labels)), Choice(labels).read)


def text(key: str, default: str = "") -> Param[str]:
    def read(typed: str) -> str:
        if len(typed) > LONGEST_TEXT:
            raise InputError(f"must have at most {LONGEST_TEXT:,} characters: {quoted(typed)}.")
        return typed

    return Param(key, default, read)


def locks(key: str) -> Param[str]:
    """The keys that a search must leave, with commas."""
    return replace(text(key), names_countries=True)


def read_patches(typed: str) -> Mapping[str, int | None]:
    pairs = (item.partition(":") for item in items(typed))
    return {key: Number(0, 99).read(length) if length else None for key, _, length in pairs}


def write_patches(patches: Mapping[str, int | None]) -> str:
    return ",".join(key if n is None else f"{key}:{n}" for key, n in patches.items())


def read_slots(typed: str) -> list[int]:
    return [Number(1, len(SLOTS)).read(item) for item in items(typed)]


TABLE_SIZES = {2: "2", 3: "3", 4: "4"}

GAMES = number("games", DEFAULT_GAMES, 1, MOST_GAMES_ON_A_PAGE)
SEED = number("seed", 1, 0, LARGEST_SEED)
PACE = Param("pace", CASUAL, Pace.read, lambda pace: pace.name)
OWN_PACE = switch("own_pace")  # even if it equals a named one
THINK = Param[float | None]("think", None, read_think, "{:g}".format)  # if not the pace's own
UNIT = choice("unit", LENGTH_UNITS)
BASELINE = number("baseline", 1, 1, len(SLOTS))
THRESHOLD = number("threshold", 50, 0, 95)  # percent of an even share
FOCUS = number("variant", 0, 0, len(SLOTS))  # on pages about one variant; 0 lets the page choose
OPEN = number("open", 1, 1, len(SLOTS))  # the variant whose card Compare shows
# The variants that a report is about. If it names none of the set, that is all of them.
COVERED = Param[list[int]]("variants", [], read_slots, lambda slots: ",".join(map(str, slots)))
TITLE, BYLINE, NOTES = (Param(key, "", partial(checked_text, key)) for key in LONGEST)
GAME = number("game", 0, 0, 10**15)
TURN = number("turn", 0, 0, MOST_TURNS + 1)
DEAL = text("deal")  # a replay's hands, in place of a shuffle
SAVED = text("saved")  # the name of the variant whose history is shown
LOCKS = locks("lock")  # of a patch
# The patches asked for, by `patch_key`, each with the number of changes chosen, if one was.
PATCHES = Param[Mapping[str, int | None]]("patch", {}, read_patches, write_patches)

# They follow the visitor, so every page's link has them.
SHARED: Params = (GAMES, SEED, PACE, OWN_PACE, THINK, UNIT, BASELINE, THRESHOLD, LOCKS, PATCHES)


def current_pace() -> Pace:
    return PACE.value.thinking(THINK.value)


def current_cover() -> Cover:
    return Cover(TITLE.value, BYLINE.value, NOTES.value)


def vacate(slot: int) -> None:
    """Removes a variant. Whatever takes the slot next mustn't inherit its part."""
    variant_set = session().variant_set
    variant_set.remove(slot)
    BASELINE.set(variant_set.slot_or_first(BASELINE.value))
    OPEN.set(variant_set.slot_or_first(OPEN.value))
    FOCUS.set(FOCUS.value if FOCUS.value in variant_set.drafts else FOCUS.default)
    COVERED.set([each for each in COVERED.value if each != slot])


def with_shared(own: Params) -> Params:
    return (*own, *SHARED)
