"""Getting the first page ready while the browser is still loading Streamlit's scripts."""

import gc
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from dashboard.server.readiness import compiled, imported, prepared, visited


def load_streamlit() -> None:
    """The collector stays off until the warm-up has loaded the rest."""
    gc.disable()
    # NumPy's threads would spin on a core that the browser needs, for sums too small to share.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # If it found Plotly's Python package, it would build a theme for charts that we don't use.
    with hiding("plotly"):
        import streamlit  # noqa: F401


@contextmanager
def hiding(package: str) -> Iterator[None]:
    modules: dict[str, Any] = sys.modules
    modules.setdefault(package, None)
    yield
    if modules[package] is None:
        del modules[package]


@cache
def warm_up() -> None:
    threading.Thread(target=prepare, name="warm-up", daemon=True).start()


def prepare() -> None:
    # Whatever fails here fails again on the page, where it can be read.
    with loading():
        with finishing(imported):
            pass
        with finishing(compiled):
            from engine import Rules, play

            play(Rules())
    with finishing(prepared):
        from dashboard.results import prepare_the_presets

        prepare_the_presets(until=visited)


@contextmanager
def loading() -> Iterator[None]:
    """What is loaded stays, so the collector needn't walk it. The server gets its turns sooner."""
    usual = sys.getswitchinterval()
    gc.disable()
    sys.setswitchinterval(usual / 10)
    yield
    sys.setswitchinterval(usual)
    gc.freeze()
    gc.enable()


@contextmanager
def finishing(step: threading.Event) -> Iterator[None]:
    with suppress(Exception):
        yield
    step.set()
