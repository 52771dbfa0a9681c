"""The `warlab` command: the pipeline's commands, and the one that serves the dashboard."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from dashboard.serving import LOOPBACK, serve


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


def before_any_command(
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    if show_version:
        print(f"warlab {version('warlab')}")
        raise typer.Exit


def whole_app() -> typer.Typer:
    from pipelines.cli.app import build_app

    app = build_app()
    app.command()(dashboard)
    app.callback(invoke_without_command=True)(before_any_command)
    return app


def main() -> None:
    """The dashboard puts off the pipeline's imports until the browser is loading."""
    command, *arguments = sys.argv[1:] or ["dashboard"]
    if command == "dashboard" and not {"-h", "--help"} & set(arguments):
        alone = typer.Typer(add_completion=False, rich_markup_mode=None)
        alone.command()(dashboard)
        alone(arguments, prog_name="warlab dashboard")
    else:
        from pipelines.cli.app import run

        run(whole_app())
