"""`warlab dashboard --phone`, on the loopback address only."""

import re
import socket
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
import segno
import typer

from dashboard.server import phone
from dashboard.server.serving import invitation
from tests.pipelines.store.test_interruptions import WARLAB, started

pytestmark = pytest.mark.xdist_group("phone")
SOCKET = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
SOCKET["Sec-WebSocket-Key"] = "MDEyMzQ1Njc4OWFiY2RlZg=="


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ("dashboard", "--phone", "--host", "127.0.0.1", "--port", port, "--no-browser")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARLAB_HOME", str(tmp_path_factory.mktemp("store")))
        with started(WARLAB, *command) as process:
            said = [process.stdout.readline()]
            while said[-1] and "until you stop it" not in said[-1]:
                said.append(process.stdout.readline())
            link, key = re.search(r"scan this or open (\S+=(\S+))", "".join(said)).groups()
            yield SimpleNamespace(port=port, link=link, key=key, said=said)
            process.kill()


def ask(locked, path, method="GET", **headers):
    visit = HTTPConnection("127.0.0.1", locked.port)
    visit.request(method, path, headers=headers)
    response = visit.getresponse()
    visit.close()
    return response


@pytest.mark.parametrize(
    "path",
    ["/", "/data", "/favicon.png", "/media/x.pdf", "/_stcore/health", "/?key=", "/?key=%C3%A9"],
)
def test_without_the_key_there_is_nothing_to_see(locked, path):
    assert ask(locked, path).status == 403
    assert ask(locked, path, Cookie=f"warlab-key-{locked.port}=guess").status == 403


def test_without_the_key_nothing_can_be_done(locked):
    assert ask(locked, "/_stcore/stream", **SOCKET).status == 403
    assert ask(locked, "/_stcore/upload_file/a/b", "PUT").status == 403


def test_the_key_becomes_a_cookie_and_leaves_the_address(locked):
    welcome = ask(locked, f"/tune?minutes=10&key={locked.key}")
    assert welcome.getheader("Location") == f"http://127.0.0.1:{locked.port}/tune?minutes=10"
    cookie, *flags = welcome.getheader("Set-Cookie").split("; ")
    assert "HttpOnly" in flags
    assert ask(locked, "/", Cookie=cookie).status == 200
    assert ask(locked, "/_stcore/stream", Cookie=cookie, **SOCKET).status == 101


def test_the_code_that_is_printed_is_the_links(locked):
    assert locked.link in locked.said[0]
    assert len(locked.key) >= 22
    lines = [line.rstrip("\n") for line in locked.said[1:-2]]
    rows = [[int(c in half) for c in line] for line in lines for half in ("▀█", "▄█")]
    assert rows[:-1] == [list(row) for row in segno.make_qr(locked.link).matrix_iter(border=4)]


def with_adapters(monkeypatch, **addresses):
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in addresses}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in addresses.items()}
    monkeypatch.setattr(phone.psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(phone.psutil, "net_if_addrs", lambda: entries)


def test_the_wi_fis_address_comes_before_a_containers(monkeypatch):
    with_adapters(
        monkeypatch, lo="127.0.0.1", docker0="172.17.0.1", wlan0="192.168.1.7", unplugged="10.0.0.2"
    )
    assert phone.addresses_on_the_network("0.0.0.0") == ["192.168.1.7", "172.17.0.1"]


def test_being_on_no_network_is_said(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1")
    with pytest.raises(typer.BadParameter, match="on no network"):
        invitation("0.0.0.0", 8501, "/?key=k", phone=True)


def test_without_a_phone_no_network_is_needed(monkeypatch, capsys):
    with_adapters(monkeypatch, lo="127.0.0.1")
    invitation("0.0.0.0", 8501, "/?key=k", phone=False)()
    assert capsys.readouterr().out == f"{phone.WARNING}\n"
