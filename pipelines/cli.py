"""The commands, and how they fail."""

import logging
import sys
from importlib.metadata import version
from typing import Annotated, NoReturn

import typer

from engine import InputError
from pipelines.features.balance.command import balance
from pipelines.features.combos.command import combo
from pipelines.features.compare.command import compare, simulate
from pipelines.features.data.command import runs, sql
from pipelines.features.decisions.command import decisions
from pipelines.features.editions.command import design
from pipelines.features.explain.command import explain
from pipelines.features.history.command import history
from pipelines.features.playtests.command import playtests
from pipelines.features.publish.command import publish
from pipelines.features.replay.command import replay
from pipelines.features.report.command import report
from pipelines.features.sheet.command import rules
from pipelines.features.sweep.command import sweep
from pipelines.features.tactics.command import tactics
from pipelines.features.tune.command import tune
from pipelines.store.cluster import ClusterError
from pipelines.store.store import StoreError

BAD_INPUT, FAILED = 2, 1
COMMANDS = (
    simulate,
    compare,
    explain,
    history,
    tune,
    balance,
    design,
    sweep,
    combo,
    decisions,
    tactics,
    playtests,
    replay,
    report,
    publish,
    rules,
    runs,
    sql,
)


def before_any_command(
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if show_version:
        print(f"warlab {version('warlab')}")
        raise typer.Exit


def build_app() -> typer.Typer:
    app = typer.Typer(
        name="warlab",
        help="Simulate and balance the card game War. No command opens the dashboard.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for command in COMMANDS:
        app.command()(command)
    app.callback(invoke_without_command=True)(before_any_command)
    return app


def run(app: typer.Typer) -> None:
    warnings = logging.StreamHandler()
    warnings.setFormatter(logging.Formatter("Warning: %(message)s"))
    logging.getLogger("warlab").handlers = [warnings]
    prepare_streams()
    try:
        app(prog_name="warlab")
    except InputError as error:
        fail(error, BAD_INPUT)
    except (StoreError, ClusterError) as error:
        fail(error, FAILED)


def prepare_streams() -> None:
    """Windows gives a file or a pipe a code page without “−”. An old console may lack it too."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def fail(error: Exception, code: int) -> NoReturn:
    print(f"Error: {error}", file=sys.stderr)
    sys.exit(code)
