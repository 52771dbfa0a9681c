"""What an upgrade of Streamlit may break. The pieces that need a page are in tests/browser."""

import inspect
import re
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
import streamlit as st
from streamlit import env_util, net_util
from streamlit.testing.v1 import AppTest
from streamlit.web import bootstrap
from streamlit.web.server.server_util import is_url_from_allowed_origins

from dashboard import streamlit_bundle
from dashboard import streamlit_internals as internals

# Its test ids, classes, attributes, and the values of those.
NAME = re.compile(r"""\bst[A-Z]\w+|(?<=\[)data-[a-z-]+|(?<=[a-z$]=)(?!st[A-Z])\w*[A-Z]\w+(?=])""")


def names_in(*paths):
    return {name for path in paths for name in NAME.findall(path.read_text("utf-8"))}


@pytest.fixture(scope="module")
def words_of_the_bundle():
    scripts = (path.read_bytes() for path in streamlit_bundle.FOLDER.glob("*.js"))
    return {word.decode() for script in scripts for word in set(re.findall(rb"[\w-]+", script))}


@pytest.mark.parametrize("name", sorted(names_in(*internals.ASSETS.iterdir())))
def test_a_name_in_a_selector_is_in_streamlits_bundle(words_of_the_bundle, name):
    assert name in words_of_the_bundle


def test_no_other_file_names_streamlits_markup():
    files = Path(internals.__file__).parent.rglob("*")
    sources = [path for path in files if path.suffix in (".py", ".js", ".css", ".html")]
    assert {path.parent for path in sources if names_in(path)} == {internals.ASSETS}


def test_plotly_loses_only_the_setting_up_of_other_traces():
    whole, lean = (
        streamlit_bundle.script_of("PlotlyChart").read_bytes(),
        streamlit_bundle.lean_plotly(),
    )
    assert b"plotly_click" in lean
    assert 100 < len(whole) - len(lean) < 400


def test_streamlit_is_loaded_without_plotly_which_can_still_be_had():
    program = """
import sys
from dashboard.server.warm_up import load_streamlit
load_streamlit()
assert "streamlit" in sys.modules and "plotly" not in sys.modules
import plotly.graph_objects
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_container_has_the_type_that_the_pages_declare():
    assert isinstance(st.container(), internals.Container)


def test_refusing_a_foreign_page_looks_up_no_address(monkeypatch):
    lookup = Mock(return_value=None)
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lookup)
    is_url_from_allowed_origins("http://elsewhere.invalid")
    assert lookup.call_count == 2, "Streamlit no longer looks them up here."
    internals.forgo_address_lookups()
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert lookup.call_count == 2


def test_the_first_element_does_not_look_for_a_repl(monkeypatch):
    monkeypatch.setattr(env_util, "is_repl", look := Mock(return_value=False))
    for prepare in (lambda: None, internals.forgo_the_usage_check):
        monkeypatch.setattr(internals.delta_generator, "_use_warning_has_been_displayed", False)
        prepare()
        st.empty()
        assert look.call_count == 1


def test_the_servers_app_is_made_where_it_can_be_wrapped(monkeypatch):
    server = internals.starlette_server
    assert "app = create_starlette_app(self._runtime)" in inspect.getsource(server)
    monkeypatch.setattr(server, "create_starlette_app", lambda runtime: "app")
    internals.wrap_the_server(lambda app: f"wrapped {app}")
    assert server.create_starlette_app(None) == "wrapped app"


def test_ctrl_c_reaches_both_warlab_and_the_server(monkeypatch):
    assert "_set_up_signal_handler(server)" in inspect.getsource(bootstrap.run)
    handlers, told = {}, Mock()
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    monkeypatch.setattr(signal, "getsignal", handlers.__getitem__)
    monkeypatch.setattr(bootstrap, "_set_up_signal_handler", bootstrap._set_up_signal_handler)
    # A browser test may have left this thread a running loop, to which the stop would be put off.
    monkeypatch.setattr(bootstrap.asyncio, "get_running_loop", Mock(side_effect=RuntimeError))
    internals.share_ctrl_c(told.warlab)
    bootstrap._set_up_signal_handler(told.server)
    handlers[signal.SIGINT](signal.SIGINT, None)
    assert [name for name, *_ in told.mock_calls] == ["warlab", "server.stop"]


def run_as_a_page(page):
    """Returns what it noted. Only its source is run, so it makes its own imports."""
    notes, main = [], sys.modules["__main__"]
    try:
        assert not AppTest.from_function(page, args=[notes], default_timeout=60).run().exception
    finally:
        # Streamlit leaves the page as __main__, which a later test's Dask workers would run.
        sys.modules["__main__"] = main
    return notes


def test_a_page_is_not_left_as_the_main_module():
    def page(notes):
        notes.append(__name__)

    main = sys.modules["__main__"]
    assert run_as_a_page(page) == ["__main__"]
    assert sys.modules["__main__"] is main


def test_a_running_page_is_known_by_its_thread():
    def page(notes):
        import threading

        from dashboard.streamlit_internals import running_pages

        notes.append(threading.current_thread() in running_pages())

    assert run_as_a_page(page) == [True]


def test_a_run_is_stopped_where_it_asks_whether_it_is_out_of_date():
    def page(notes):
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from dashboard.streamlit_internals import stop_if_out_of_date

        stop_if_out_of_date()
        get_script_run_ctx().script_requests.request_stop()
        notes.append("told to stop")
        stop_if_out_of_date()
        notes.append("carried on")

    assert run_as_a_page(page) == ["told to stop"]
