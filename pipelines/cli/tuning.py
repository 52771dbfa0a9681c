"""`tune`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from pipelines.analysis.figures import summary_data
from pipelines.analysis.pace import Pace
from pipelines.cli.options import (
    RULES_HELP,
    Assignments,
    Json,
    PaceName,
    Seed,
    Workers,
    count_option,
    variant_from,
)
from pipelines.cli.printing import print_json, print_list, print_table, progress_bar, say
from pipelines.files import checked_destination, export
from pipelines.reports.card import card_of, card_pdf
from pipelines.runs.store import Store
from pipelines.tables.advice import options_table
from pipelines.tuner import tuner
from pipelines.tuner.advice import Advice, Option
from pipelines.tuner.question import Question, read_favour, read_minutes


def tune(
    minutes: Annotated[str, typer.Option(metavar="M", help="The minutes that you have.")],
    players: Annotated[int | None, count_option("2 to 4. By default, as in --base.")] = None,
    favour: Annotated[
        str | None, typer.Option(metavar="P", help="How often seat 1 should win: 60% or 0.6.")
    ] = None,
    base: Annotated[str, typer.Option(metavar="RULES", help=RULES_HELP)] = "classic",
    decks: Annotated[int, count_option("Decks that you own.")] = 1,
    jokers: Annotated[int | None, count_option("Jokers you own. By default, --base's.")] = None,
    numbers_only: Annotated[bool, typer.Option("--numbers-only", help="Only 2 to 10.")] = False,
    simple: Annotated[bool, typer.Option("--simple", help="No Small Wars or second pile.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="Write the best: its rule card if .pdf, else a rules file.")
    ] = None,
    settings: Assignments = None,
    seed: Seed = 1,
    workers: Workers = None,
    pace: PaceName = "casual",
    as_json: Json = False,
) -> None:
    """Find house rules that fit the time you have.

    Example: warlab tune --minutes 10 --pace child --favour 60% --out bedtime.toml
    """
    known = variant_from(base, settings)
    question = Question(read_minutes(minutes), known, pace=Pace.read(pace), seed=seed, decks=decks)
    question = replace(
        question,
        players=known.rules.players if players is None else players,
        jokers=known.rules.jokers if jokers is None else jokers,
        favour=None if favour is None else read_favour(favour),
        numbers_only=numbers_only,
        simple=simple,
    )
    out = out and checked_destination(out)
    with progress_bar("Trying house rules") as progress:
        advice = tuner.tune(question, Store(), kept=True, workers=workers, progress=progress)
    if out:
        best, is_card = advice.best, out.suffix.lower() == ".pdf"
        export(out, card_pdf(card_of(best)) if is_card else best.variant.to_toml().encode())
    if as_json:
        options = [option_data(option, advice) for option in advice.options]
        print_json({"fits": advice.fits, "options": options})
    else:
        print_advice(advice)
        say(*[f"Wrote {out}"] * bool(out))


def option_data(option: Option, advice: Advice) -> dict[str, Any]:
    return {
        "title": option.title,
        "gist": option.gist,
        "misses": option.misses,
        "gives_up": option.gives_up(advice.others(option)),
        "in_time": option.in_time.value,
        "rout_rate": option.routs.value,
    } | summary_data(option.run)


def print_advice(advice: Advice) -> None:
    card = card_of(advice.best)
    say(advice.headline(advice.best), *advice.best.misses)
    print_list(card.title, [card.promise, *(f"{s.title}: {s.text}" for s in card.sections)])
    choices = (f"{o.title}: {o.gist} {o.gives_up(advice.others(o))}" for o in advice.options)
    print_list("The choices", choices)
    print_table(options_table(advice))
    say(f"Minutes assume {advice.best.run.pace.describe()}.")
