"""Playing the values next to a variant's while the server is idle, so that a move is quick."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from dashboard.results import Asked, compared
from dashboard.state.bench import Draft
from dashboard.state.decks import DeckSize, deck_sizes, jokers_step
from engine import InputError, Variant
from engine.batch import CancelledError
from pipelines.runs.simulate import DEFAULT_GAMES

PAUSE = 0.25  # seconds in which the browser draws the last move
worker = ThreadPoolExecutor(1, "ahead")
latest = [threading.Event()]  # set once the work last begun is no longer wanted


def stop() -> None:
    """Any visitor's page comes first."""
    latest[0].set()


def play_round(draft: Draft) -> None:
    """Whatever fails here fails again if that move is made, where it can be read."""
    stop()
    asked, latest[0] = Asked.on_the_page(), threading.Event()
    if asked.games == DEFAULT_GAMES and not draft.problem:
        worker.submit(play, neighbours(draft.variant), asked, latest[0])


def play(variants: Iterator[Variant], asked: Asked, is_unwanted: threading.Event) -> None:
    def stop_if_unwanted(done: int, total: int) -> None:
        if is_unwanted.is_set():
            raise CancelledError

    is_unwanted.wait(PAUSE)
    for variant in variants:
        stop_if_unwanted(0, 1)
        compared(variant, asked, stop_if_unwanted, ahead=True)


def neighbours(variant: Variant) -> Iterator[Variant]:
    """The likeliest moves first."""
    values = dict(variant.rules)
    sizes = deck_sizes(values)
    place, step = sizes.index(DeckSize.of(values)), jokers_step(values)
    near, further = (
        [sizes[n].settings(values) for n in (place - away, place + away) if 0 <= n < len(sizes)]
        for away in (1, 2)
    )
    jokers = [{"jokers": values["jokers"] + change} for change in (step, -step)]
    for change in (*near, *jokers, *further[:1]):
        with suppress(InputError):
            yield variant.change(**change)
