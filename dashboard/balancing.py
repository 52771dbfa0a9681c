"""Patches for the pages, remembered across visitors."""

import hashlib

from dashboard.results import remembered
from dashboard.state.locks import locks_in_use
from dashboard.state.params import LOCKS, PATCHES, SEED
from dashboard.state.session import session
from engine import Variant
from engine.rules.earlier import text_to_hash
from pipelines.features.patch.result import PatchResult, find_patch
from pipelines.search.space import is_of_a_country


def patch_key(variant: Variant) -> str:
    """Of all that decides a patch. Short, since it goes in links."""
    inputs = f"({text_to_hash(variant.rules)}, {LOCKS.value!r}, {SEED.value})"
    return hashlib.sha256(inputs.encode()).hexdigest()[:8]


def patch_of(variant: Variant) -> PatchResult | None:
    """The one that the visitor asked for, if any, at the length that they chose."""
    key, made = patch_key(variant), session().results.setdefault("patches", {})
    if key not in PATCHES.value:
        return None
    locks = (lock for lock in locks_in_use(variant.rules) if is_of_a_country(lock, variant.rules))
    asked = (variant, tuple(locks), SEED.value)
    found: PatchResult = made.get(key) or remembered(("patch", *asked), lambda: find_patch(*asked))
    made[key], changes = found, PATCHES.value[key]
    return found.choose(changes if changes in found.patches else None)
