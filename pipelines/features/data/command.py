"""`runs` and `sql`."""

import logging
import math
from typing import Annotated

import typer

from engine import InputError
from engine.words import quoted
from pipelines.features import options
from pipelines.features.data.query import MEGABYTES, ROWS, SECONDS, query
from pipelines.features.data.tables import answer_table, runs_table, unreadable_table
from pipelines.render.terminal import print_json, print_table, say
from pipelines.store.inventory import Unreadable, inventory
from pipelines.store.run import Run
from pipelines.store.run_table import run_rows
from pipelines.store.store import Store

log = logging.getLogger("warlab")

ROWS_ON_SCREEN = 200


def runs(
    delete: Annotated[
        str | None, typer.Option(metavar="RUN", help="Delete the run with this id first.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List the stored runs, the latest used first.

    Example: warlab runs
    """
    store = Store()
    if delete is not None:
        store.delete(run_with_id(store, delete))
    if as_json:
        print_json(run_rows(store.runs()))  # and warns of the unreadable ones
        return
    stored, unreadable = store.runs(warn=False), store.unreadable()
    if stored:
        print_table(runs_table(stored, len(stored)))
    if unreadable:
        print_table(unreadable_table(unreadable))
        say("To delete one: warlab runs --delete RUN")
    if stored or unreadable:
        say(f"In {store.home}")
    else:
        say(f"No runs are stored in {store.home} yet. Try: warlab simulate classic")


def run_with_id(store: Store, typed: str) -> Run | Unreadable:
    """As it is: a run that is about to be deleted isn't worth mending."""
    for run in inventory(store.folder):
        if run.id.lower() == typed.strip().lower():
            return run
    raise InputError(f"There is no run {quoted(typed)}. `warlab runs` lists them.")


def sql(
    text: Annotated[
        str, typer.Argument(metavar="QUERY", help="One SELECT query, in DuckDB's SQL.")
    ],
    limit: Annotated[int, options.count_option("The most rows to return.")] = ROWS,
    timeout: Annotated[int, options.count_option("Seconds before the query is stopped.")] = SECONDS,
    memory: Annotated[
        int,
        typer.Option(
            help="The most memory to use, in megabytes.", parser=options.number, metavar="MB"
        ),
    ] = MEGABYTES,
    as_json: options.Json = False,
) -> None:
    """Query the store, read-only. The views runs, measures, games and chains join on run.

    Example: warlab sql "SELECT run, count(*), avg(turns) FROM games GROUP BY run"
    """
    answer = query(Store(), text, rows=limit, seconds=timeout, megabytes=memory)
    if answer.is_cut:
        log.warning("There are more than %s rows, and the rest are left out. See --limit.", limit)
    if as_json:
        print_json(
            [dict(zip(answer.columns, map(for_json, row), strict=True)) for row in answer.rows]
        )
    else:
        print_table(answer_table(answer, ROWS_ON_SCREEN))


def for_json(value: object) -> object:
    """It has no infinity."""
    return None if value in (math.inf, -math.inf) else value
