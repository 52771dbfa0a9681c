"""`tune`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pipelines.features.options import (
    RULES_HELP,
    Assignments,
    Json,
    PaceName,
    Seed,
    Think,
    Workers,
    changes_in,
    count_option,
)
from pipelines.features.tune import result
from pipelines.features.tune.advice import Advice, Option
from pipelines.features.tune.classroom import MOST_CHILDREN, Lesson, LessonPlan
from pipelines.features.tune.question import Question, read_minutes
from pipelines.features.tune.result import is_pdf, known_game, require_one_size
from pipelines.files import checked_destination
from pipelines.render.terminal import print_blocks, print_json, say
from pipelines.stats.figures import summary_data
from pipelines.stats.intervals import Estimate


def tune(
    minutes: Annotated[str, typer.Option(metavar="M", help="The minutes that you have.")],
    players: Annotated[
        int | None, count_option("2 to 8, at each table. By default, as in --base.")
    ] = None,
    favour: Annotated[
        str | None,
        typer.Option(metavar="P", help="How often seat 1 should win, or each: 60% or 30%,25%."),
    ] = None,
    base: Annotated[str, typer.Option(metavar="RULES", help=RULES_HELP)] = "classic",
    names: Annotated[str | None, typer.Option(metavar="A,B", help="The players, by seat.")] = None,
    missing: Annotated[
        str | None,
        typer.Option(metavar="CARDS", help="All the lost cards, in place of --base's: A,7,7."),
    ] = None,
    flexible: Annotated[
        bool, typer.Option("--flexible", help="Let --base's own rules change. --set still holds.")
    ] = False,
    maths: Annotated[
        str, typer.Option(metavar="KIND", help="sum, product, difference or fraction.")
    ] = "off",
    children: Annotated[
        int | None, count_option(f"Plan a lesson for a class of 2 to {MOST_CHILDREN}.")
    ] = None,
    decks: Annotated[
        int | None, count_option("Decks that you own, or the whole class has.")
    ] = None,
    jokers: Annotated[int | None, count_option("Jokers you own. By default, --base's.")] = None,
    numbers_only: Annotated[bool, typer.Option("--numbers-only", help="Only 2 to 10.")] = False,
    simple: Annotated[bool, typer.Option("--simple", help="No Small Wars or second pile.")] = False,
    out: Annotated[
        Path | None, typer.Option(help="Write the best: its rule cards if .pdf, else a rules file.")
    ] = None,
    settings: Assignments = None,
    seed: Seed = 1,
    workers: Workers = None,
    pace: PaceName = "casual",
    think: Think = None,
    as_json: Json = False,
) -> None:
    """Find house rules that fit the time you have.

    Example: warlab tune --minutes 10 --pace child --favour 60% --out bedtime.toml

    Example: warlab tune --minutes 15 --names Mia,Leo,Dad --favour 45%,30% --missing A,7

    Example: warlab tune --minutes 20 --children 28 --maths sum --out stations.pdf
    """
    typed, out = changes_in(settings), out and checked_destination(out)
    if out and children is not None and not is_pdf(out):  # before the work, and not after it
        group = typed.get("players") if players is None else players
        question = Question(read_minutes(minutes), known_game(base, typed, group or 0))
        require_one_size(Lesson(question, children, group, decks), "--out")
    found = result.tune(
        base,
        minutes=minutes,
        players=players,
        favour=favour,
        names=names or None,
        missing=missing,
        flexible=flexible,
        maths=maths,
        children=children,
        decks=decks,
        jokers=jokers,
        numbers_only=numbers_only,
        simple=simple,
        settings=typed,
        seed=seed,
        workers=workers,
        pace=pace,
        think=think,
    )
    if out:
        found.save(out)
    if as_json:
        print_json(plan_data(found.plan) if found.plan else advice_data(found.advice))
        return
    print_blocks(found.blocks(flexible="--flexible"))
    if out:
        say(f"Wrote {out}")


def advice_data(advice: Advice) -> dict[str, Any]:
    return {"fits": advice.fits, "options": [option_data(each, advice) for each in advice.options]}


def ends(estimate: Estimate) -> list[float]:
    return [estimate.low, estimate.high]


def plan_data(plan: LessonPlan) -> dict[str, Any]:
    options = [
        option_data(station.option, Advice([station.option]))
        | {"tables": station.tables, "sums_each": station.sums_each and station.sums_each.value}
        for station in plan.stations
    ]
    return {
        "fits": plan.fits,
        "children": plan.lesson.children,
        "decks": plan.decks,
        "all_finish": plan.all_finish.value,
        "all_finish_interval": ends(plan.all_finish),
        "options": options,
    }


def option_data(option: Option, advice: Advice) -> dict[str, Any]:
    return {
        "title": option.title,
        "gist": option.gist,
        "misses": option.misses,
        "gives_up": option.gives_up(advice.others(option)),
        "in_time": option.in_time.value,
        "in_time_any_pickup": option.least_in_time.value,
        "left_watching": option.run.left_watching().value,
        "notes": advice.notes(option),
        "is_short": option.is_short,
        "if_short": option.if_short,
        "rout_rate": option.routs.value,
    } | summary_data(option.run)
