"""The `warlab` command: the pipeline's commands, and the one that serves the dashboard.

Its imports are put off, so that Ctrl-C is already in hand while they take their time.
"""

import sys
from typing import TYPE_CHECKING

from dashboard.server.interruption import stopping_calmly

if TYPE_CHECKING:
    import typer


def whole_app() -> "typer.Typer":
    from dashboard.server.serving import dashboard
    from pipelines.cli import build_app

    app = build_app()
    app.command()(dashboard)
    return app


def main() -> None:
    """The dashboard puts off the pipeline's imports until the browser is loading."""
    with stopping_calmly():
        command, *arguments = sys.argv[1:] or ["dashboard"]
        if command == "dashboard" and not {"-h", "--help"} & set(arguments):
            from dashboard.server.serving import run_alone

            run_alone(arguments)
        else:
            from pipelines.cli import run

            run(whole_app())
