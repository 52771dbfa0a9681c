import socket

import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from dashboard.serving import forgo_address_lookups


def test_refusing_a_foreign_page_opens_no_socket(monkeypatch):
    for lookup in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, lookup, lambda: pytest.fail("It looked up an address."))
    forgo_address_lookups()
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")


def test_a_port_in_use_is_named(warlab):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = warlab("dashboard", "--port", taken.getsockname()[1])
    assert refusal.code == 2
    assert "is in use" in refusal.err
