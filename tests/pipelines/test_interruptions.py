"""Real processes, really killed, on a store that really refuses writes."""

import json
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from engine import Rules
from pipelines import simulate

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

WARLAB = Path(sys.executable).with_name("warlab")
RULES = Rules(lowest="Q")
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def start(games, *more, **options):
    command = [WARLAB, "simulate", "classic", "--set", "lowest=Q", "--games", str(games), "--json"]
    return subprocess.Popen([*command, *more], **PIPES, **options)


def games_stored(home):
    return sum(json.loads(path.read_text())["games"] for path in home.glob("runs/*/manifest.json"))


def wait_for_games(home, process, more_than=0):
    while games_stored(home) <= more_than:
        assert process.poll() is None, process.communicate()
        time.sleep(0.01)


def assert_holds_exactly(home, games):
    """Every file counts, as it would for someone who reads the store with a glob."""
    files = sorted(home.glob("runs/*/games/*"))
    stored = pl.concat(pl.read_parquet(path.read_bytes()) for path in files)
    assert_frame_equal(stored.drop("run"), simulate(RULES, games))


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_command_keeps_its_shards_and_resumes(home, warlab, blow):
    process = start(10**9, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    try:
        wait_for_games(home, process)
    finally:
        process.send_signal(blow)
    assert "Traceback" not in process.communicate()[1]
    (run,) = warlab("runs", "--json").json
    games = run["games"] + 12_345
    assert (
        warlab("simulate", "classic", "--set", "lowest=Q", "--games", games, "--json").json["games"]
        == games
    )
    assert_holds_exactly(home, games)


def test_a_disk_that_takes_no_more_loses_nothing(home, warlab):
    def no_large_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    warlab("simulate", "classic", "--set", "lowest=Q", "--games", 5000)
    process = start(100_000, preexec_fn=no_large_files)
    _, complaint = process.communicate()
    assert process.returncode == 1
    assert "Can't write to the store" in complaint
    assert "Traceback" not in complaint
    assert_holds_exactly(home, 5000)
    warlab("simulate", "classic", "--set", "lowest=Q", "--games", 100_000)
    assert_holds_exactly(home, 100_000)


def test_two_processes_share_one_run(home):
    processes = [start(600_000, "--workers", workers) for workers in "12"]
    one, other = (json.loads(process.communicate()[0]) for process in processes)
    assert one == other
    assert_holds_exactly(home, 600_000)
