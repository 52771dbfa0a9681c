"""The first screen as it is, and as it would be after each next move of a control.

An idle browser fetches those previews ahead of need. It can then show a move as it is made, or
dragged, without waiting for the page to run.
"""

import copy
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from markupsafe import Markup

from dashboard.comparisons import Asked, compared
from dashboard.results import ahead_of_need, putting_off
from dashboard.server import scripts
from dashboard.server.prefetch import Offer
from dashboard.state.session import session
from dashboard.state.variant_set import VariantSet
from dashboard.widgets.display import WIDGETS, across_variants
from dashboard.widgets.next_moves import Change, next_moves
from engine import InputError, Variant
from engine.learnt import must_learn
from pipelines.features.compare.result import CompareResult
from pipelines.render import markup
from pipelines.render.charts import screen
from pipelines.render.charts.model import Chart
from pipelines.stats.comparison import TOPICS, Comparison
from pipelines.store.manifest import run_id
from pipelines.store.shards import DEFAULT_GAMES
from pipelines.store.store import StoreError

DECISIONS = "decisions"  # a topic that is too dear to have previews
LABELS = {topic: topic.capitalize() for topic in (*TOPICS, DECISIONS)}
NO_MOVE_YET = "Move a control, and see here what that changes."
# Streamlit makes a class of a key, and tells keys apart by only these of their characters.
PLAIN_KEY = re.compile(r"[\w-]+", re.ASCII)


@dataclass(frozen=True)
class Preview:
    """All on the first screen that a move changes."""

    found: CompareResult
    topic: str

    @cached_property
    def chart(self) -> Chart:
        return self.found.main_chart(self.topic)

    def parts(self) -> dict[str, Markup]:
        """Each is named, so that `preview.js` can put another preview's in its place."""
        found, comparison = self.found, self.found.comparison
        colours = [comparison.coloured[place][0] for place in comparison.before]
        parts = {
            "answer": WIDGETS.answer("Compare", found.headline, ()),
            "heading": markup.chart_heading(self.chart),
            "move": WIDGETS.last_move(found.last_move(self.topic) or NO_MOVE_YET, colours),
            "figures": across_variants(found.side_by_side(self.topic)),
        }
        return {name: Markup(WIDGETS.part(name, content)) for name, content in parts.items()}

    def as_json(self) -> str:
        figure = screen.as_json(screen.figure(self.chart))
        return json.dumps({"html": "".join(self.parts().values()), "figure": figure})


@dataclass(frozen=True)
class Shown:
    """The variants, and how the one that was last changed used to be.

    A move lasts until another control is touched, so that three quick taps on a button are one.
    """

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
        goes_on = setting and setting == self.setting  # an Undo has no setting
        if not (start and goes_on) or now.plays_as(slot, start):
            start = self.variants[slot]
        return replace(now, before={slot: start}, setting=setting)

    def plays_as(self, slot: int, other: Variant) -> bool:
        ours, seed = self.variants.get(slot, other), self.asked.seed
        return run_id(ours.rules, seed) == run_id(other.rules, seed)

    def with_last_move(self, comparison: Comparison) -> Comparison:
        places = {list(self.variants).index(slot): was for slot, was in self.before.items()}
        before = {place: compared(was, self.asked) for place, was in places.items()}
        return replace(comparison, before=before)


def now_shown(variant_set: VariantSet) -> Shown:
    results, asked = session().results, Asked.on_the_page()
    shown: Shown = results.get("shown", Shown(asked, {})).then(variant_set, asked)
    results["shown"] = shown
    return shown


@dataclass(frozen=True)
class Previewer:
    """It works away from the session, so it has its own copy of the variant set."""

    preview: Preview
    variant_set: VariantSet
    slot: int
    shown: Shown

    def of_topic(self, topic: str, _: str) -> str:
        return replace(self.preview, topic=topic).as_json()

    def of_change(self, change: Change, _: str = "") -> str | None:
        """Whatever fails here fails again if that move is made, where it can be read."""
        with suppress(InputError, StoreError), ahead_of_need():
            return preview.as_json() if (preview := self.after(change)) else None
        return None

    def of_typed(self, change: Callable[[str], Change], typed: str) -> str | None:
        putting_off.set()  # since someone is waiting for this one
        with suppress(InputError):
            return self.of_change(change(typed))
        return None

    def after(self, change: Change) -> Preview | None:
        """None if the expert would have to learn, which is too dear to do on a guess."""
        variant_set, found = copy.deepcopy(self.variant_set), self.preview.found
        variant_set.drafts[self.slot].change(**change)
        if problem := variant_set.drafts[self.slot].problem:
            raise problem
        if must_learn(variant_set.drafts[self.slot].rules):
            return None
        shown = self.shown.then(variant_set, self.shown.asked)
        runs = [
            compared(each, shown.asked) if at == self.slot else replace(run, variant=each)
            for run, (at, each) in zip(
                found.comparison.summaries, shown.variants.items(), strict=True
            )
        ]
        moved = shown.with_last_move(replace(found.comparison, summaries=runs))
        return replace(self.preview, found=replace(found, comparison=moved))


def offer_previews(
    preview: Preview, variant_set: VariantSet, shown: Shown, slot: int, topic_control: str
) -> None:
    """Larger runs would keep the machine busy for too long, so their rules aren't played ahead."""
    previewer = Previewer(preview, copy.deepcopy(variant_set), slot, shown)
    offer = session().results["previews"] = Offer()
    is_quick = shown.asked.games <= DEFAULT_GAMES and not variant_set.drafts[slot].problem
    card = {
        key: each for key, each in next_moves().items() if is_quick and PLAIN_KEY.fullmatch(key)
    }
    # Taking out any one of a rank's cards is the same change.
    changes = {repr(each): each for moves in card.values() for each in moves.changes.values()}
    address = {key: offer.add(partial(previewer.of_change, each)) for key, each in changes.items()}
    controls = {
        key: {
            "reads": reads,
            "moves": [(reading, address[repr(each)]) for reading, each in moves.items()],
            "ifTyped": if_typed and offer.add(partial(previewer.of_typed, if_typed)),
        }
        for key, (reads, moves, if_typed) in card.items()
    }
    others = [topic for topic in TOPICS if topic != preview.topic]
    topics = [(LABELS[each], offer.add(partial(previewer.of_topic, each))) for each in others]
    controls[topic_control] = {"reads": LABELS[preview.topic], "moves": topics}
    scripts.call("previewMoves", controls)


def offer_no_previews() -> None:
    scripts.call("previewMoves", {})
