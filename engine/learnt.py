"""The expert that chooses under given rules: what it learns from, and what it has learnt."""

import threading
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import lru_cache

import numpy as np

from engine import progress
from engine.learning import Weights, learn
from engine.rules.catalogue import Group
from engine.rules.effects import EFFECTS, Effect
from engine.rules.idle import departures
from engine.rules.rules import Rules
from engine.rules.seats import choosers
from engine.rules.settings import SETTINGS

# One expert serves every table of a game, so that countries can be ranked.
OF_THE_TABLE = {"choosing", "styles", "countries", "head_start", "head_start_best", "give_up_after"}
OF_THE_TABLE |= {key for key, setting in SETTINGS.items() if setting.group == Group.POWERS}
OF_LEARNING = 0.6  # the share of a job's progress, when it has to learn first

known: dict[Rules, Weights] = {}  # by lesson; each is a few kilobytes
one_at_a_time = threading.Lock()  # learning uses all of a job's threads


def needs_an_expert(rules: Rules) -> bool:
    return any(seat.choosing == "expert" for seat in choosers(rules))


@lru_cache(maxsize=256)
def lesson_of(rules: Rules) -> Rules:
    """All that the expert learns from. A country's effect is anyone's there."""
    settings = {key: value for key, value in departures(rules).items() if key not in OF_THE_TABLE}
    return Rules(**settings | {EFFECTS: tuple(map(for_any_country, settings.get(EFFECTS, ())))})


def for_any_country(effect: Effect) -> Effect:
    return effect.change(only=None) if isinstance(effect.only, str) else effect


def has_learnt(rules: Rules) -> bool:
    return lesson_of(rules) in known


def must_learn(rules: Rules) -> bool:
    return needs_an_expert(rules) and not has_learnt(rules)


def as_text(rules: Rules) -> str | None:
    """Their expert, if they have one, to be stored or sent. The text holds its own checksum."""
    if not needs_an_expert(rules):
        return None
    return b64encode(zlib.compress(expert_for(rules).astype("<i2").tobytes())).decode()


def remember(rules: Rules, text: str | None) -> None:
    """From `as_text`. Text that is damaged is no loss: the expert learns the same again."""
    with suppress(ValueError, zlib.error):
        if text:
            known[lesson_of(rules)] = np.frombuffer(zlib.decompress(b64decode(text)), "<i2")


def expert_for(rules: Rules) -> Weights:
    """It learns them first, if it hasn't. That takes seconds, and gives the same every time."""
    while not has_learnt(rules):
        if not one_at_a_time.acquire(timeout=progress.HEARTBEAT):
            progress.report(0)
            continue
        try:
            if not has_learnt(rules):
                with progress.step(OF_LEARNING):
                    known[lesson_of(rules)] = learn(lesson_of(rules))
        finally:
            one_at_a_time.release()
    return known[lesson_of(rules)]
