import signal
import socket
import sys
from http.client import HTTPConnection

import pytest

from tests.pipelines.store.test_interruptions import WARLAB, assert_stopped_calmly, started


def test_a_port_in_use_is_named(warlab):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = warlab("dashboard", "--port", taken.getsockname()[1])
    assert refusal.code == 2
    assert "is in use" in refusal.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_it_names_its_own_address_answers_to_localhost_too_and_stops_calmly():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with started(WARLAB, "dashboard", "--port", port, "--no-browser") as process:
        assert f"Warlab is at http://127.0.0.1:{port} " in process.stdout.readline()
        for name in ("127.0.0.1", "localhost"):
            visit = HTTPConnection("127.0.0.1", port)
            visit.request("GET", "/", headers={"Host": f"{name}:{port}"})
            assert visit.getresponse().status == 200
            visit.close()
        process.send_signal(signal.SIGINT)
        assert_stopped_calmly(process)
