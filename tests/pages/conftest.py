import sys
from functools import cache

import pytest
import streamlit as st
from streamlit.components.v2 import manifest_scanner

from dashboard import comparisons, results
from dashboard.pages import compare
from tests.pages.driver import Visit

scan_once = cache(manifest_scanner.scan_component_manifests)


@pytest.fixture
def visit(monkeypatch):
    """Opens a page as a new visitor, on the test's own store: `visit("tactics?v1=20xx")`."""
    results.compiled.set()
    results.prepared.set()
    results.store.cache_clear()
    for memory in (results.remembered, results.measured, comparisons.in_blocks):
        memory.results.clear()

    monkeypatch.setattr(compare, "PAINTING", 0)  # there is no browser to wait for
    # Every AppTest would look through all the installed packages again.
    monkeypatch.setattr(manifest_scanner, "scan_component_manifests", scan_once)
    # AppTest leaves its script as __main__, which a later test's Dask workers would run.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])

    offer = st.download_button

    def offer_and_note(label, data, *arguments, **options):
        """AppTest forgets a download's data when the run ends."""
        st.session_state.setdefault("downloads offered", {})[label, options.get("key")] = data
        return offer(label, data, *arguments, **options)

    monkeypatch.setattr(st, "download_button", offer_and_note)
    yield Visit
    results.store.cache_clear()
