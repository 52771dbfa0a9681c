"""Getting the first page ready while the browser is still loading Streamlit's scripts."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from dashboard.readiness import compiled, imported, visited


@cache
def warm_up() -> None:
    threading.Thread(target=prepare, name="warm-up", daemon=True).start()


def prepare() -> None:
    gc.disable()  # all that is made now stays, so each collection would only walk it again
    # Whatever fails here fails again on the page, where it can be read.
    with finishing(imported):
        import dashboard.shell
        import dashboard.views.compare  # noqa: F401
    with finishing(compiled):
        from engine import Rules, play

        play(Rules())
    gc.freeze()
    gc.enable()
    with suppress(Exception):
        from dashboard.results import prepare_the_presets

        prepare_the_presets(until=visited)


@contextmanager
def finishing(step: threading.Event) -> Iterator[None]:
    with suppress(Exception):
        yield
    step.set()
