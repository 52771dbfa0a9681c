"""The `warlab` command: the pipeline's commands, and the one that serves the dashboard."""

from importlib.metadata import version
from typing import Annotated

import typer

from dashboard.serving import LOOPBACK, serve
from pipelines.cli.app import build_app, run


def dashboard(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="By default, the first free one from 8501.")
    ] = None,
    host: Annotated[
        str, typer.Option(help="0.0.0.0 lets phones, and anyone else on your network, use it.")
    ] = LOOPBACK,
    browser: Annotated[bool, typer.Option(help="Open it in a browser.")] = True,
) -> None:
    """Open the dashboard.

    Example: warlab dashboard --port 8600
    """
    serve(host, port, browser)


def without_a_command(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if show_version:
        print(f"warlab {version('warlab')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        dashboard()


app = build_app()
app.command()(dashboard)
app.callback(invoke_without_command=True)(without_a_command)


def main() -> None:
    run(app)
