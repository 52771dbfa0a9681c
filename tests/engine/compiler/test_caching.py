import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import engine
from engine.kernel.compiler.functions import fingerprint

TINY_KERNEL = """
from engine.kernel.compiler.functions import entry_point
print(entry_point(lambda number: number + 1)(41))
"""


def test_line_endings_do_not_change_the_fingerprint(tmp_path):
    copy = shutil.copytree(Path(engine.__file__).parent, tmp_path / "engine")
    for source in copy.rglob("*.py"):
        source.write_bytes(source.read_bytes().replace(b"\r", b"").replace(b"\n", b"\r\n"))
    assert fingerprint(copy / "kernel") == fingerprint()
    (copy / "limits.py").write_text("MOST_SEATS = 5")
    assert fingerprint(copy / "kernel") != fingerprint()


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_an_emptied_cache_file_is_compiled_again(tmp_path, suffix):
    (script := tmp_path / "tiny.py").write_text(TINY_KERNEL)
    settings = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    subprocess.check_output([sys.executable, script], env=settings)
    (cached,) = tmp_path.rglob(f"*.{suffix}")
    cached.write_bytes(b"")
    assert int(subprocess.check_output([sys.executable, script], env=settings)) == 42
    assert cached.stat().st_size
