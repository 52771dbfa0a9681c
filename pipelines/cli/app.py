"""The commands, and how they fail."""

import logging
import sys
from importlib.metadata import version
from typing import Annotated, NoReturn

import typer

from engine import InputError
from pipelines.cli import (
    balancing,
    data,
    designing,
    exploring,
    playing,
    replaying,
    reporting,
    tuning,
)
from pipelines.cli.playtests import playtests
from pipelines.cli.rule_sheet import rules
from pipelines.cli.tactics import tactics
from pipelines.runs.cluster import ClusterError
from pipelines.runs.store import StoreError

BAD_INPUT, FAILED = 2, 1
COMMANDS = (
    playing.simulate,
    playing.compare,
    tuning.tune,
    balancing.balance,
    designing.design,
    exploring.sweep,
    exploring.combo,
    tactics,
    playtests,
    replaying.replay,
    reporting.report,
    rules,
    data.runs,
    data.sql,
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
