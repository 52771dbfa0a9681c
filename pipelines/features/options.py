"""Arguments that several commands take, and what they mean."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from engine import InputError, Variant
from engine.rules.kinds import whole_number
from engine.rules.settings import SETTINGS
from engine.words import quoted
from pipelines.features.arguments import variant_of, warn_of_idle
from pipelines.features.result import Answer
from pipelines.render.document import Text, notes
from pipelines.render.terminal import print_blocks, print_json

Found = TypeVar("Found")

RULES_HELP = (
    "A preset (classic, 20xx, mad), a named game such as pyanitsa, a rules file, or a saved "
    "variant (Ours, or Ours@2 for its version 2)."
)


def number(typed: str | int) -> int:
    """Also `100,000`, `1e6`, `20k` and `5M`."""
    text = str(typed).strip().lower()
    for suffix, zeros in {"k": 3, "m": 6, **{f"e{n}": n for n in range(1, 19)}}.items():
        if text.endswith(suffix) and text.removesuffix(suffix).isdecimal():
            text = text.removesuffix(suffix) + "0" * zeros
    if (value := whole_number(text)) is None:
        raise typer.BadParameter(f"{quoted(typed)} isn't a whole number.")
    return value


def count_option(help: str) -> Any:
    return typer.Option(help=help, parser=number, metavar="N")


OneRules = Annotated[str, typer.Argument(metavar="RULES", help=RULES_HELP)]
ManyRules = Annotated[list[str], typer.Argument(metavar="RULES...", help=RULES_HELP)]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. May be repeated."),
]
Games = Annotated[int, count_option("Games to play.")]
Seed = Annotated[int, count_option("The same seed gives the same games.")]
Workers = Annotated[int | None, count_option("Threads to play on. By default, one for each core.")]
Title = Annotated[str, typer.Option(metavar="TEXT", help="Its title.")]
Byline = Annotated[str, typer.Option(metavar="TEXT", help="Who it is by.")]
Notes = Annotated[str, typer.Option(metavar="TEXT", help="Your own words, a line to a paragraph.")]
PaceName = Annotated[
    str, typer.Option("--pace", help="fast, casual, child, or the seconds that a turn takes.")
]
Think = Annotated[
    str | None,
    typer.Option(
        metavar="SECONDS",
        help="For each sum of Maths War (by pace, 2, 4 or 8), and each choice (1.5, 3 or 5).",
    ),
]
Locks = Annotated[
    list[str] | None,
    typer.Option("--lock", metavar="NAME", help="A setting or country that must stay."),
]
CHANGES = "Take the best patch with this many changes, and not the recommended one."
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Leading = Annotated[
    str | None, typer.Option("--measure", help="The measure to lead with, such as comebacks.")
]
Explain = Annotated[bool, typer.Option("--explain", help="Also say what each change did.")]
Countries = Annotated[bool, typer.Option("--countries", help="Also how even the countries are.")]
Decisions = Annotated[bool, typer.Option("--decisions", help="Also whether decisions matter.")]


def show(
    found: Answer, as_json: bool, wrote: Path | None = None, explained: Answer | None = None
) -> None:
    if as_json:
        print_json(found.data() | {"explained": explained.data()} if explained else found.data())
    else:
        more = [Text("What each change did", "section"), *explained.blocks()] if explained else []
        print_blocks([*found.blocks(), *more, *(notes(f"Wrote {wrote}") if wrote else ())])


def assignment(typed: str, flag: str) -> tuple[str, str]:
    key, equals, value = typed.partition("=")
    if not equals:
        raise InputError(f"{flag} takes key=value, as in {flag} jokers=2, not {quoted(typed)}.")
    return key.strip(), value.strip()


def changes_in(settings: Sequence[str] | None) -> dict[str, Any]:
    """A setting that is given twice takes its later value."""
    changes: dict[str, Any] = {}
    for typed in settings or ():
        key, value = SETTINGS.read_one(*assignment(typed, "--set"))
        changes = SETTINGS.merged(changes, {key: value})
    return SETTINGS.read(changes)


def passed_to(function: Callable[..., Found], given: Mapping[str, Any], **read: Any) -> Found:
    """Calls it with those of a command's `locals()` that it takes, and any that were `read`."""
    typed = {**given, "settings": changes_in(given.get("settings"))}
    taken = inspect.signature(function).parameters
    return function(**{name: value for name, value in typed.items() if name in taken} | read)


def variant_from(
    name: str, settings: Sequence[str] | None, *, every_country: bool = False
) -> Variant:
    return warn_of_idle(variant_of(name, changes_in(settings)), every_country=every_country)
