"""Host, Origin and key, for a user whose own Streamlit settings would let anyone in.

Every request goes to the loopback address. Other names are only ever headers.
"""

import re
import socket
from contextlib import contextmanager
from types import SimpleNamespace

import psutil
import pytest

from dashboard.server.serving import free_place
from tests.browser.driver import free_port
from tests.dashboard.test_phone import SOCKET, ask
from tests.pipelines.store.test_interruptions import WARLAB, started

pytestmark = pytest.mark.xdist_group("door")
STREAM = "/_stcore/stream"
PATHS = ["/", "/data", "/favicon.png", "/_stcore/health", "/prefetch/a/0/", "/media/x.pdf"]
LAX = """
[server]
address = "0.0.0.0"
enableCORS = false
enableXsrfProtection = false
allowedHosts = ["elsewhere.invalid"]
corsAllowedOrigins = ["http://elsewhere.invalid"]
baseUrlPath = "apps"
sslCertFile = "theirs.pem"
[browser]
serverAddress = "elsewhere.invalid"
"""


@contextmanager
def dashboard(home, *options):
    (home / ".streamlit").mkdir()
    (home / ".streamlit" / "config.toml").write_text(LAX)
    port = free_port()
    with pytest.MonkeyPatch.context() as patch:
        for name in ("HOME", "WARLAB_HOME"):
            patch.setenv(name, str(home))
        patch.setenv("STREAMLIT_SERVER_ENABLE_CORS", "false")
        patch.setenv("STREAMLIT_SERVER_ADDRESS", "0.0.0.0")
        with started(WARLAB, "dashboard", "--port", port, "--no-browser", *options) as process:
            key = "".join(re.findall(r"key=(\S+)", process.stdout.readline()))
            cookie = f"warlab-key-{port}={key}"
            yield SimpleNamespace(port=port, key=key, cookie=cookie, pid=process.pid)
            process.kill()


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    with dashboard(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with dashboard(tmp_path_factory.mktemp("home"), "--host", "0.0.0.0") as running:
        yield running


@pytest.fixture(params=["private", "shared"])
def either(request):
    return request.getfixturevalue(request.param)


def statuses(server, **headers):
    """Of a page and of the socket, for one who has any key."""
    headers["Cookie"] = server.cookie
    return ask(server, "/", **headers).status, ask(server, STREAM, **SOCKET, **headers).status


@pytest.mark.parametrize("host", ["127.0.0.1:{}", "localhost:{}", "[::1]:{}", "localhost:9"])
def test_its_own_pages_get_in(either, host):
    host = host.format(either.port)
    assert statuses(either, Host=host, Origin=f"http://{host}") == (200, 101)


@pytest.mark.parametrize(
    "host", ["elsewhere.invalid", "localhost.elsewhere.invalid", "127.0.0.1.invalid", "[", ""]
)
def test_a_foreign_host_is_refused_everywhere_even_with_the_key(either, host):
    assert statuses(either, Host=host, Origin=f"http://{host}")[1] in (400, 403)
    for path in [*PATHS, f"/?key={either.key}"]:
        assert ask(either, path, Host=host, Cookie=either.cookie).status == 403


@pytest.mark.parametrize("origin", ["http://elsewhere.invalid", "http://127.0.0.1:9", "null"])
def test_a_foreign_origin_is_refused_even_with_the_key(either, origin):
    assert statuses(either, Origin=origin) == (403, 403)


@pytest.mark.parametrize("path", ["/", "/data"])
def test_no_other_site_may_frame_a_page(private, path):
    assert ask(private, path).getheader("Content-Security-Policy") == "frame-ancestors 'self'"


def test_by_default_it_listens_on_loopback_and_answers_to_no_other_address(private):
    sockets = psutil.Process(private.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert not private.key
    assert statuses(private, Host="192.0.2.7") == (403, 403)


def test_beyond_loopback_it_needs_the_key(shared):
    assert {ask(shared, path).status for path in PATHS} == {403}
    assert ask(shared, STREAM, **SOCKET).status == 403
    assert ask(shared, f"/?key={shared.key}").getheader("Set-Cookie").startswith(shared.cookie)


@pytest.mark.parametrize("host", ["192.0.2.7:8501", socket.gethostname()])
def test_with_the_key_it_answers_to_an_address_or_this_computers_name(shared, host):
    assert statuses(shared, Host=host, Origin=f"http://{host}") == (200, 101)


@pytest.mark.parametrize(("host", "meant"), [("", "0.0.0.0"), ("localhost", "127.0.0.1")])
def test_a_host_is_judged_by_the_address_that_it_means(host, meant):
    assert free_place(host, [port := free_port()]) == (meant, port)
