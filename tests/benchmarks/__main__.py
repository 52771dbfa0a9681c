"""Every figure in docs/reference/performance.md: `python -m tests.benchmarks [PART…]`."""

import sys

from tests.benchmarks import families, jobs, kernel, moves, pages, scale

PARTS = {"kernel": kernel.main, "jobs": jobs.main, "scale": scale.main, "pages": pages.main}
PARTS |= {"moves": moves.main, "load": pages.under_load, "families": families.main}

for name in sys.argv[1:] or PARTS:
    PARTS[name]()
