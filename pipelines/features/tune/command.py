"""`tune`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from pipelines.features import options
from pipelines.features.tune import result
from pipelines.features.tune.classroom import MOST_CHILDREN, Lesson
from pipelines.features.tune.question import Question, read_minutes
from pipelines.features.tune.result import is_pdf, known_game, require_one_size
from pipelines.files import checked_destination


def tune(
    minutes: Annotated[str, typer.Option(metavar="M", help="The minutes that you have.")],
    players: Annotated[
        int | None, options.count_option("2 to 8, at each table. By default, as in --base.")
    ] = None,
    favour: Annotated[
        str | None,
        typer.Option(metavar="P", help="How often seat 1 should win, or each: 60% or 30%,25%."),
    ] = None,
    base: Annotated[str, typer.Option(metavar="RULES", help=options.RULES_HELP)] = "classic",
    names: Annotated[str | None, typer.Option(metavar="A,B", help="The players, by seat.")] = None,
    missing: Annotated[
        str | None,
        typer.Option(metavar="CARDS", help="All the lost cards, in place of --base's: A,7,7."),
    ] = None,
    flexible: Annotated[
        bool, typer.Option("--flexible", help="Let --base's own rules change. --set still holds.")
    ] = False,
    maths: Annotated[
        str, typer.Option(metavar="KIND", help="sum, product, difference, fraction or digits.")
    ] = "off",
    cards_up: Annotated[int | None, options.count_option("Cards in an answer, 2 to 5.")] = None,
    negatives: Annotated[bool, typer.Option("--negatives", help="Red cards are negative.")] = False,
    children: Annotated[
        int | None, options.count_option(f"Plan a lesson for a class of 2 to {MOST_CHILDREN}.")
    ] = None,
    decks: Annotated[
        int | None, options.count_option("Decks that you own, or the whole class has.")
    ] = None,
    jokers: Annotated[
        int | None, options.count_option("Jokers you own. By default, --base's.")
    ] = None,
    numbers_only: Annotated[bool, typer.Option("--numbers-only", help="Only 2 to 10.")] = False,
    simple: Annotated[bool, typer.Option("--simple", help="No Small Wars or second pile.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="Write the best: its rule cards if .pdf, else a rules file.")
    ] = None,
    explain: options.Explain = False,
    settings: options.Assignments = None,
    seed: options.Seed = 1,
    workers: options.Workers = None,
    pace: options.PaceName = "casual",
    think: options.Think = None,
    as_json: options.Json = False,
) -> None:
    """Find house rules that fit the time you have.

    Example: warlab tune --minutes 10 --pace child --favour 60% --out bedtime.toml

    Example: warlab tune --minutes 15 --names Mia,Leo,Dad --favour 45%,30% --missing A,7

    Example: warlab tune --minutes 20 --children 28 --maths sum --out stations.pdf
    """
    typed, out = options.changes_in(settings), out and checked_destination(out)
    if out and children is not None and not is_pdf(out):  # before the work, and not after it
        group = typed.get("players") if players is None else players
        question = Question(read_minutes(minutes), known_game(base, typed, group or 0))
        question = replace(question, negatives=negatives)  # with which tables can't share a deck
        require_one_size(Lesson(question, children, group, decks), "--out")
    found = options.passed_to(result.tune, locals(), rules=base, names=names or None)
    if out:
        found.save(out)
    options.show(found, as_json, out, found.explain(workers) if explain else None)
