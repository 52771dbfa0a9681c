"""Labs and patches for the pages, remembered across visitors."""

import hashlib

from dashboard.results import remembered
from dashboard.state.locks import usable
from dashboard.state.params import (
    LOCKS,
    PATCHES,
    SEED,
)
from dashboard.state.session import session
from engine import Rules, Variant
from engine.reading.spelling import items
from pipelines.features.balance.lab import Lab, play_lab_unstored
from pipelines.features.patch.steps import Patch, find_patch
from pipelines.search.space import locked_by
from pipelines.stats.pace import Pace


def usable_locks(rules: Rules) -> list[str]:
    return usable(items(LOCKS.value), lambda lock: locked_by([lock], rules))


def patch_key(variant: Variant) -> str:
    """Of all that decides a patch. Short, since it goes in links."""
    inputs = repr((variant.rules, LOCKS.value, SEED.value))
    return hashlib.sha256(inputs.encode()).hexdigest()[:8]


def patch_of(variant: Variant) -> Patch | None:
    """The one that the visitor asked for, if any, at the length that they chose."""
    key, made = patch_key(variant), session().results.setdefault("patches", {})
    if key not in PATCHES.value:
        return None
    locked = locked_by(usable_locks(variant.rules), variant.rules)
    patch: Patch = made.get(key) or remembered(
        ("patch", key, variant), lambda: find_patch(variant, locked, SEED.value)
    )
    made[key], length = patch, PATCHES.value[key]
    return patch.choosing(length if length in patch.by_length else None)


def lab_for(variant: Variant, games: int, seed: int, pace: Pace) -> Lab:
    asked = (variant, games, seed, pace)
    return remembered(("lab", *asked), lambda: play_lab_unstored(*asked))
