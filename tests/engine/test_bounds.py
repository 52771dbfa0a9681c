"""Compiled code doesn't check its indexes unless asked, so an overrun can go unnoticed."""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
PROPERTIES = [HERE / "test_properties.py", HERE / "test_lanes.py"]


def test_the_properties_hold_with_array_bounds_checked():
    # Numba reads this variable as it is imported: hence a new process.
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-x", "-p", "no:cacheprovider", *PROPERTIES],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        cwd=HERE.parents[1],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr
