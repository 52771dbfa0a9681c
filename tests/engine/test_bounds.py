"""Compiled code doesn't check its indexes unless asked, so an overrun can pass for a right result."""

import os
import subprocess
import sys
from pathlib import Path

PROPERTIES = Path(__file__).with_name("test_properties.py")


def test_the_properties_hold_with_array_bounds_checked():
    # Numba reads this variable as it is imported: hence a new process.
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-x", "-p", "no:cacheprovider", PROPERTIES],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        cwd=PROPERTIES.parents[2],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
