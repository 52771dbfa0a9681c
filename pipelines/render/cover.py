"""The title, byline and notes of a report or a published page."""

from dataclasses import dataclass

from engine import InputError
from engine.reading.spelling import one_line

LONGEST = {"title": 150, "byline": 150, "notes": 4000}  # characters


@dataclass(frozen=True)
class Cover:
    """The author's own words. Whatever shows them must escape them."""

    title: str = ""
    byline: str = ""
    notes: str = ""  # a line for each paragraph

    def __post_init__(self) -> None:
        for key in LONGEST:
            lines = filter(None, map(one_line, checked_text(key, getattr(self, key)).splitlines()))
            object.__setattr__(self, key, ("\n" if key == "notes" else " ").join(lines))


def checked_text(key: str, typed: object) -> str:
    if not isinstance(typed, str) or len(typed) > LONGEST[key]:
        raise InputError(f"The {key} must be text of at most {LONGEST[key]:,} characters.")
    return typed
