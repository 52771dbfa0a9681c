"""How the variant that was last changed used to be.

A move lasts until another control is touched, so that three quick taps on a button are one move.
"""

from dataclasses import dataclass, field, replace

from dashboard.results import Asked, compared
from dashboard.state.session import session
from dashboard.state.variant_set import VariantSet
from engine import Variant
from pipelines.stats.comparison import Comparison
from pipelines.store.manifest import run_id


@dataclass(frozen=True)
class Shown:
    asked: Asked
    variants: dict[int, Variant]  # by slot
    before: dict[int, Variant] = field(default_factory=dict)
    setting: str = ""  # that was moved

    def then(self, variant_set: VariantSet, asked: Asked) -> "Shown":
        """The move is forgotten when variants come or go, or when it needs other games."""
        now = Shown(asked, variant_set.variants())
        moved = [slot for slot, was in self.variants.items() if not now.plays_as(slot, was)]
        if now.variants.keys() != self.variants.keys() or asked[:2] != self.asked[:2] or moved[1:]:
            return now
        if not moved:
            return replace(now, before=self.before, setting=self.setting)
        (slot,) = moved
        setting, start = variant_set.drafts[slot].last_changed, self.before.get(slot)
        if not start or setting != self.setting or now.plays_as(slot, start):
            start = self.variants[slot]
        return replace(now, before={slot: start}, setting=setting)

    def plays_as(self, slot: int, other: Variant) -> bool:
        ours, seed = self.variants.get(slot, other), self.asked.seed
        return run_id(ours.rules, seed) == run_id(other.rules, seed)

    def with_last_move(self, comparison: Comparison) -> Comparison:
        places = {list(self.variants).index(slot): was for slot, was in self.before.items()}
        before = {place: compared(was, self.asked) for place, was in places.items()}
        return replace(comparison, before=before)


def now_shown() -> Shown:
    results, asked = session().results, Asked.on_the_page()
    shown: Shown = results.get("shown", Shown(asked, {})).then(session().variant_set, asked)
    results["shown"] = shown
    return shown
