"""Real processes, really killed, on a store that really refuses writes."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import polars as pl
import psutil
import pytest
from polars.testing import assert_frame_equal

from dashboard.server.interruption import STOPPED
from engine import Rules, Variant
from pipelines import simulate
from pipelines.files import export
from pipelines.store.columns import FIRST_COLUMNS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

WARLAB = Path(sys.executable).with_name("warlab")
RULES = Rules(lowest="Q")
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def start(games, *more, **options):
    command = [WARLAB, "simulate", "classic", "--set", "lowest=Q", "--games", str(games), "--json"]
    return subprocess.Popen([*command, *more], **PIPES, **options)


@contextmanager
def started(*command, **environment):
    """As from a terminal, where Ctrl-C isn't ignored."""
    with subprocess.Popen(
        [*map(str, command)],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        env=os.environ | environment,
        **PIPES,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(find, process):
    while not (found := find()):
        assert process.poll() is None, process.communicate()
        time.sleep(0.01)
    return found


def assert_stopped_calmly(process, code=130):
    lines = process.communicate(timeout=60)[1].splitlines()
    said = [line for line in lines if "Uvicorn server started" not in line]
    assert (said, process.returncode) == ([STOPPED], code)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def games_stored(home):
    return sum(json.loads(path.read_text())["games"] for path in home.glob("runs/*/manifest.json"))


def assert_holds_exactly(home, games):
    """Every file counts, as it would for someone who reads the store with a glob."""
    files = sorted(home.glob("runs/*/games/*"))
    stored = pl.concat(pl.read_parquet(path.read_bytes()) for path in files)
    assert_frame_equal(stored.drop("run"), simulate(RULES, games).select(FIRST_COLUMNS))


@pytest.mark.slow
@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_a_stopped_command_keeps_its_shards_and_resumes(home, warlab, blow):
    process = start(10**9, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    try:
        wait_for(lambda: games_stored(home), process)
    finally:
        process.send_signal(getattr(signal, blow))
    assert "Traceback" not in process.communicate()[1]
    (run,) = warlab("runs", "--json").json
    assert run["kept"]
    games = run["games"] + 12_345
    assert (
        warlab("simulate", "classic", "--set", "lowest=Q", "--games", games, "--json").json["games"]
        == games
    )
    assert_holds_exactly(home, games)


DURING_AN_IMPORT = """
import signal, sys, time

class Destroyed:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def converted():
    try:
        signal.raise_signal(signal.SIGINT)
    except KeyboardInterrupt:
        raise ImportError from None

def swallowed():
    from dashboard.server import interruption
    interruption.PATIENCE = 0.1
    Destroyed()
    time.sleep(100)

class Finder:
    def find_spec(name, *rest):
        if name == "typer":
            {how}()

sys.meta_path.insert(0, Finder)
from dashboard.launch import main
main()
"""


@pytest.mark.parametrize("how", ["converted", "swallowed"])
@pytest.mark.parametrize("command", ["runs", "dashboard"])
def test_ctrl_c_during_the_first_import_is_calm_whatever_becomes_of_it(command, how):
    with started(sys.executable, "-c", DURING_AN_IMPORT.format(how=how), command) as process:
        assert_stopped_calmly(process)


@pytest.mark.slow
@pytest.mark.parametrize("blow", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stopped_export_leaves_no_draft_that_outlasts_the_next(store, tmp_path, blow):
    store.run(Variant("", "classic", RULES), 500_000)
    (out := tmp_path / "out").mkdir()
    asked = ["classic?lowest=Q"] * 4
    with started(WARLAB, "report", *asked, "--games", "500k", "--out", out / "a.csv") as process:
        wait_for(lambda: list(out.iterdir()), process)
        process.send_signal(getattr(signal, blow))
        if blow == "SIGKILL":
            process.wait()
            export(out / "b.csv", b"next")
        else:
            assert_stopped_calmly(process, 128 + getattr(signal, blow))
    assert [path.name for path in out.iterdir()] == (["b.csv"] if blow == "SIGKILL" else [])


@pytest.mark.slow
@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_a_stopped_query_leaves_no_process_and_nothing_spilled(tmp_path, blow):
    sql = "SELECT count(DISTINCT range) FROM range(10000000000)"
    with started(WARLAB, "sql", sql, "--memory", 200, TMPDIR=str(tmp_path)) as process:
        wait_for(lambda: list(tmp_path.glob("warlab-query-*/*")), process)
        (child,) = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, blow))
        assert_stopped_calmly(process) if blow == "SIGINT" else process.wait()
    for _ in range(1000 if blow == "SIGKILL" else 0):
        if not has_ended(child):
            time.sleep(0.01)
    assert has_ended(child)
    assert not list(tmp_path.glob("warlab-query-*"))


@pytest.mark.slow
def test_a_disk_that_takes_no_more_loses_nothing(home, warlab):
    resource = pytest.importorskip("resource")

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


@pytest.mark.slow
def test_two_processes_share_one_run(home):
    processes = [start(600_000, "--workers", workers) for workers in "12"]
    one, other = (json.loads(process.communicate()[0]) for process in processes)
    assert one == other
    assert_holds_exactly(home, 600_000)
