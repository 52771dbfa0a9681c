"""What Windows does differently, imitated."""

import io
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine import Variant
from pipelines import files
from pipelines.cli import prepare_streams
from pipelines.store.manifest import Checksum

CLASSIC = Variant.preset("classic")


def refusing_at_first(method):
    """As Windows does while another process has the file open."""
    tries = Counter()

    def refusing(path, *arguments):
        tries[path] += 1
        if path.suffix != ".parquet" and tries[path] % 3:
            raise PermissionError(13, "Access is denied")
        return method(path, *arguments)

    return refusing


def test_a_file_in_use_is_waited_for(store, monkeypatch, caplog):
    for name in ("replace", "read_bytes"):
        monkeypatch.setattr(Path, name, refusing_at_first(getattr(Path, name)))
    store.run(Variant("Ours", "classic", CLASSIC.rules), 10, kept=True)
    store.run(CLASSIC, 20)
    assert [(run.variant.name, run.games) for run in store.runs()] == [("Ours", 20)]
    assert not caplog.text


def test_a_file_that_stays_in_use_is_given_up_on(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PAUSES", [0])
    monkeypatch.setattr(Path, "replace", refusing_at_first(Path.replace))
    with pytest.raises(PermissionError):
        files.write_whole(tmp_path / "open in Excel.csv", b"new")
    assert not list(tmp_path.iterdir())


def test_damage_is_seen_where_ctime_is_creation_time(tmp_path, monkeypatch):
    def stat(path):
        real = os.stat(path)  # noqa: PTH116
        same = {name: getattr(real, name) for name in ("st_ino", "st_size", "st_mtime_ns")}
        return SimpleNamespace(st_ctime_ns=1, **same)

    (path := tmp_path / "shard").write_bytes(b"whole")
    os.utime(path, (1, 1))
    with monkeypatch.context() as windows:
        windows.setattr(Path, "stat", stat)
        before = Checksum.of(b"whole").matches(path)
        path.write_bytes(b"whale")
        after = Checksum.of(b"whole").matches(path)
    assert (before, after) == (True, False)


def test_redirected_output_is_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(file := io.BytesIO(), "cp1252"))
    prepare_streams()
    print("−2.1 ♠", end="", flush=True)
    assert file.getvalue().decode() == "−2.1 ♠"


@pytest.mark.slow
def test_the_tests_of_processes_load_without_posix():
    script = """
import distributed, signal, sys
sys.modules["resource"] = None
del signal.SIGKILL
import tests.pipelines.store.test_cluster, tests.pipelines.store.test_interruptions
"""
    checkout = Path(__file__).parents[3]
    loaded = subprocess.run([sys.executable, "-c", script], cwd=checkout, capture_output=True)
    assert loaded.returncode == 0, loaded.stderr
