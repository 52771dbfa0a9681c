"""Saying so when a null means that a run is older than its column."""

import logging
from collections.abc import Sequence

from engine.words import count, series
from pipelines.store.later import may_read
from pipelines.store.run import Run

log = logging.getLogger("warlab")

MOST_NAMED = 3


def warn_of_unknown(runs: Sequence[Run], query: str = "FROM games") -> str:
    """Gives the warning too, which is empty unless the query may read what isn't known."""
    unknown = {run.id: run.unknown_columns() for run in runs}
    read = sorted(name for name in set().union(*unknown.values()) if may_read(query, name))
    ids = [run for run, columns in unknown.items() if columns.intersection(read)]
    if not ids:
        return ""
    named = ", ".join(ids[:MOST_NAMED]) + (", …" if len(ids) > MOST_NAMED else "")
    warning = (
        f"Not known, and so null, in games of {count(len(ids), 'run')} that an earlier Warlab "
        f"stored ({named}): {series(read)}. Asking for a run's rules and seed again fills them "
        "in, if the store can be written to and the rules version is the same."
    )
    log.warning(warning)
    return warning
