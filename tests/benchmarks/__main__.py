"""Every figure in docs/performance.md: `python -m tests.benchmarks [kernel jobs scale pages]`."""

import sys

from tests.benchmarks import jobs, kernel, pages, scale

PARTS = {"kernel": kernel.main, "jobs": jobs.main, "scale": scale.main, "pages": pages.main}

for name in sys.argv[1:] or PARTS:
    PARTS[name]()
