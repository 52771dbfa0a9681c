"""The commands, and how they fail."""

import logging
import os
import sys
from typing import NoReturn

import typer

from engine import InputError
from pipelines.cli import balancing, data, exploring, playing, replaying, reporting, tuning
from pipelines.runs.cluster import ClusterError
from pipelines.runs.store import StoreError

BAD_INPUT, FAILED = 2, 1
COMMANDS = (
    playing.simulate,
    playing.compare,
    tuning.tune,
    balancing.balance,
    exploring.sweep,
    exploring.combo,
    replaying.replay,
    reporting.report,
    data.runs,
    data.sql,
)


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
    return app


def run(app: typer.Typer) -> None:
    warnings = logging.StreamHandler()
    warnings.setFormatter(logging.Formatter("Warning: %(message)s"))
    logging.getLogger("warlab").handlers = [warnings]
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # an old console may lack “›” or a name's letters
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="warlab")
    except InputError as error:
        fail(error, BAD_INPUT)
    except (StoreError, ClusterError) as error:
        fail(error, FAILED)
    except SystemExit as leaving:
        if leaving.code == 130:
            stop_at_once()
        raise


def fail(error: Exception, code: int) -> NoReturn:
    print(f"Error: {error}", file=sys.stderr)
    sys.exit(code)


def stop_at_once() -> NoReturn:
    """After Ctrl-C. Python would wait for a thread that is compiling the kernel."""
    print("Stopped. Games already stored are kept, and the same command resumes.", file=sys.stderr)
    os._exit(130)
