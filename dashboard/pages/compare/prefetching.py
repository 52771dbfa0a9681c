"""The preview after each next move of a control, which an idle browser fetches ahead of need.

It can then show a move as it is made, or dragged, without waiting for the page to run.
"""

import copy
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from dashboard.pages.compare.last_move import Shown
from dashboard.pages.compare.preview import Preview
from dashboard.pages.compare.stage import CHART, LABELS
from dashboard.results import compared
from dashboard.server.prefetch import Offer, Task
from dashboard.state.session import session
from dashboard.state.variant_set import VariantSet
from dashboard.streamlit_internals import Previewed, preview_moves
from dashboard.widgets.next_moves import Change, next_moves
from dashboard.widgets.plot import stamps
from engine import InputError
from pipelines.store.simulate import DEFAULT_GAMES
from pipelines.store.store import StoreError


@dataclass(frozen=True)
class Previewer:
    """It works away from the session, so it has its own copy of the variant set."""

    preview: Preview
    variant_set: VariantSet
    slot: int
    shown: Shown

    def of_topic(self, topic: str) -> str:
        return replace(self.preview, topic=topic).as_json()

    def of_change(self, change: Change) -> str | None:
        """Whatever fails here fails again if that move is made, where it can be read."""
        with suppress(InputError, StoreError):
            return self.after(change).as_json()
        return None

    def of_typed(self, change: Callable[[str], Change], typed: str) -> Task:
        try:
            return partial(self.of_change, change(typed))
        except InputError:
            return lambda: None

    def after(self, change: Change) -> Preview:
        variant_set, now = copy.deepcopy(self.variant_set), self.preview.comparison
        variant_set.drafts[self.slot].change(**change)
        if problem := variant_set.drafts[self.slot].problem:
            raise problem
        place, variants = (
            list(variant_set.drafts).index(self.slot),
            list(variant_set.variants().values()),
        )
        runs = [
            replace(run, variant=each) for run, each in zip(now.summaries, variants, strict=True)
        ]
        shown = self.shown.then(variant_set, self.shown.asked)
        runs[place] = compared(variants[place], shown.asked, ahead=True)
        moved = shown.with_last_move(replace(now, summaries=runs))
        return replace(self.preview, comparison=moved)


def offer_previews(preview: Preview, shown: Shown, slot: int, topic_control: str) -> None:
    """Larger runs would keep the machine busy for too long, so their rules aren't played ahead."""
    draft = session().variant_set.drafts[slot]
    previewer = Previewer(preview, copy.deepcopy(session().variant_set), slot, shown)
    offer = session().results["previews"] = Offer()
    card = {} if draft.problem or shown.asked.games > DEFAULT_GAMES else next_moves()
    # Taking out any one of a rank's cards is the same change.
    changes = {repr(each): each for moves in card.values() for each in moves.changes.values()}
    address = {key: offer.add(partial(previewer.of_change, each)) for key, each in changes.items()}
    controls = {
        key: Previewed(
            reads,
            [(reading, address[repr(each)]) for reading, each in moves.items()],
            offer.add_for_text(partial(previewer.of_typed, if_typed)) if if_typed else "",
        )
        for key, (reads, moves, if_typed) in card.items()
    }
    others = [topic for topic in LABELS if topic != preview.topic]
    topics = [(LABELS[each], offer.add(partial(previewer.of_topic, each))) for each in others]
    controls[topic_control] = Previewed(LABELS[preview.topic], topics)
    preview_moves(controls, stamps()[CHART])
