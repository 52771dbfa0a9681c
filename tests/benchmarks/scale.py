"""Very large runs, through the real command."""

import os
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.browser.driver import WARLAB


def measured(home, *arguments):
    """Seconds, and the most memory in MB."""
    start, peak = time.perf_counter(), 0
    settings = os.environ | {"WARLAB_HOME": str(home)}
    process = psutil.Popen([WARLAB, *arguments], env=settings, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    assert process.returncode == 0
    return f"{time.perf_counter() - start:.1f} s, {peak / 1e6:.0f} MB of memory"


def main():
    for games in ("10M", "100M"):
        with tempfile.TemporaryDirectory() as home:
            cost = measured(home, "simulate", "classic", "--games", games)
            size = sum(path.stat().st_size for path in Path(home).rglob("*.parquet"))
            print(f"{games} games: {cost}, {size / 1e6:,.0f} MB on disk")
            for extension in ("parquet", "csv", "duckdb") if games == "10M" else ():
                out = ["--games", games, "--out", f"{home}/rows.{extension}"]
                print(f"exporting them as {extension}: {measured(home, 'report', 'classic', *out)}")
