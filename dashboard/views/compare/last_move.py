"""How the variant that was last changed used to be."""

from dataclasses import dataclass, replace

from dashboard.results import Asked, compared
from dashboard.state.session import session
from engine import Variant
from pipelines.analysis.comparison import Comparison
from pipelines.runs.manifest import run_id
from pipelines.runs.workers import Progress


@dataclass(frozen=True)
class Shown:
    variants: dict[int, Variant]  # by slot
    games_and_seed: tuple[int, int]
    before: dict[int, Variant]


def with_last_move(comparison: Comparison, progress: Progress) -> Comparison:
    """It is forgotten when variants come or go, or when its games would have to be played anew."""
    variants, asked = session().bench.variants(), Asked.on_the_page()
    last: Shown | None = session().results.get("shown")
    before: dict[int, Variant] = {}
    if last and (last.variants.keys(), last.games_and_seed) == (variants.keys(), asked[:2]):
        moved = {
            slot: was
            for slot, was in last.variants.items()
            if run_id(was.rules, asked.seed) != run_id(variants[slot].rules, asked.seed)
        }
        before = (moved or last.before) if len(moved) < 2 else {}
    session().results["shown"] = Shown(variants, asked[:2], before)
    places = {list(variants).index(slot): was for slot, was in before.items()}
    return replace(
        comparison, before={n: compared(was, asked, progress) for n, was in places.items()}
    )
