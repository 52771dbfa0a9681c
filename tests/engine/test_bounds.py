"""Compiled code doesn't check its indexes unless asked, so an overrun can go unnoticed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PROPERTIES = [HERE / "test_properties.py", HERE / "test_fast_paths.py", HERE / "test_positions.py"]
NO_ROOM_FOR_CHAINS = """
from engine import Rules, play
from engine.kernel import calls
calls.FIRST_ROOM = 0
play(Rules())
"""


def python_with_bounds_checked(*arguments):
    # Numba reads this variable as it is imported: hence a new process.
    return subprocess.run(
        [sys.executable, *arguments],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        cwd=HERE.parents[1],
        capture_output=True,
        text=True,
    )


@pytest.mark.slow
def test_the_properties_hold_under_a_bounds_check_that_catches_overruns():
    run = python_with_bounds_checked(
        "-m", "pytest", "-q", "-x", "-n0", "-m", "", "-p", "no:cacheprovider", *PROPERTIES
    )
    assert run.returncode == 0, run.stdout + run.stderr
    # In the same test, since two side by side would each compile the checked kernel.
    assert "IndexError" in python_with_bounds_checked("-c", NO_ROOM_FOR_CHAINS).stderr
