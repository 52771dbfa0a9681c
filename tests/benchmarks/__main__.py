"""Every figure in docs/reference/performance.md: `python -m tests.benchmarks [PART…]`."""

import sys

from tests.benchmarks import families, jobs, kernel, learning, moves, pages, play, scale

PARTS = {"kernel": kernel.main, "jobs": jobs.main, "scale": scale.main, "pages": pages.main}
PARTS |= {"moves": moves.main, "load": pages.under_load, "families": families.main}
PARTS |= {"play": play.main}
PARTS |= {"learning": learning.main}

for name in sys.argv[1:] or PARTS:
    PARTS[name]()
