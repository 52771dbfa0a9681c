"""Getting the first page ready while the browser is still loading Streamlit's scripts."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module

imported, compiled = threading.Event(), threading.Event()


@cache
def warm_up() -> None:
    threading.Thread(target=prepare, name="warm-up", daemon=True).start()


def prepare() -> None:
    # Whatever fails here fails again on the page, where it can be read.
    with finishing(imported):
        import_module("dashboard.shell")
        import_module("dashboard.views.compare")
    with finishing(compiled):
        from engine import Rules, play

        play(Rules())
    with suppress(Exception):
        from dashboard.results import prepare_the_presets

        prepare_the_presets()


@contextmanager
def finishing(step: threading.Event) -> Iterator[None]:
    with suppress(Exception):
        yield
    step.set()
