"""The screenful at other stops of the deck's slider, which an idle browser fetches ahead of need.

It can then show a move as it is made, or dragged, without waiting for the page to run.
"""

import copy
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from dashboard import streamlit_internals
from dashboard.errands import Offer
from dashboard.results import Asked, compared
from dashboard.state.bench import Bench
from dashboard.state.decks import DeckSize, deck_sizes, jokers_step
from dashboard.state.session import session
from dashboard.views.compare.screenful import Screenful, heading
from engine import InputError
from pipelines.charts import screen
from pipelines.runs.simulate import DEFAULT_GAMES
from pipelines.runs.store import StoreError
from pipelines.runs.workers import Progress

Move = tuple[str, dict[str, Any]]  # the slider's label, or none for another control; the change


@dataclass(frozen=True)
class Previewer:
    """It works away from the session, so it has its own copy of the bench."""

    screenful: Screenful
    bench: Bench
    slot: int
    asked: Asked

    def preview(self, change: dict[str, Any], progress: Progress) -> str | None:
        """Whatever fails here fails again if that move is made, where it can be read."""
        with suppress(InputError, StoreError):
            screenful = self.after(change, progress)
            parts = [
                screenful.answer(),
                heading(chart := screenful.chart()),
                screenful.last_move(),
                screenful.figures(),
            ]
            return json.dumps(
                {"html": "".join(parts), "figure": screen.as_json(screen.figure(chart))}
            )
        return None

    def after(self, change: dict[str, Any], progress: Progress) -> Screenful:
        bench, now = copy.deepcopy(self.bench), self.screenful.comparison
        bench.drafts[self.slot].change(**change)
        if problem := bench.drafts[self.slot].problem:
            raise problem
        place, variants = list(bench.drafts).index(self.slot), list(bench.variants().values())
        runs = [
            replace(run, variant=each) for run, each in zip(now.summaries, variants, strict=True)
        ]
        runs[place] = compared(variants[place], self.asked, progress, ahead=True)
        moved = replace(now, summaries=runs, before={place: now.summaries[place]})
        return replace(self.screenful, comparison=moved)


def offer_previews(screenful: Screenful, slot: int) -> None:
    """Larger runs would keep the machine busy for too long."""
    asked, draft = Asked.on_the_page(), session().bench.drafts[slot]
    moves = [] if draft.problem or asked.games > DEFAULT_GAMES else list(likely_moves(draft.values))
    previewer = Previewer(screenful, copy.deepcopy(session().bench), slot, asked)
    offer = session().results["previews"] = Offer(
        [partial(previewer.preview, change) for _, change in moves]
    )
    addresses = [(label, offer.address(place)) for place, (label, _) in enumerate(moves)]
    streamlit_internals.preview_the_deck(DeckSize.of(draft.values).label(draft.values), addresses)


def likely_moves(values: dict[str, Any]) -> Iterator[Move]:
    """The nearest first. More decks take seconds to play, so they wait until they are next."""
    sizes, step = deck_sizes(values), jokers_step(values)
    here = sizes.index(DeckSize.of(values))
    away = {size: abs(place - here) for place, size in enumerate(sizes) if place != here}
    wanted = [
        size for size in sorted(away, key=away.__getitem__) if size.decks == 1 or away[size] == 1
    ]
    moves = [(size.label(values), size.settings(values)) for size in wanted]
    yield from moves[:3]
    yield from (("", {"jokers": values["jokers"] + more}) for more in (step, -step))
    yield from moves[3:]
