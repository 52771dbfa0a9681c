"""`tune`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from engine import InputError, Variant
from engine.rules.settings import SETTINGS
from pipelines.analysis.figures import summary_data
from pipelines.analysis.intervals import Estimate
from pipelines.cli.options import (
    RULES_HELP,
    Assignments,
    Json,
    PaceName,
    Seed,
    Think,
    Workers,
    changes_in,
    count_option,
    pace_from,
    variant_from,
    variant_named,
)
from pipelines.cli.printing import print_json, print_list, print_table, progress_bar, say
from pipelines.files import checked_destination, export
from pipelines.reports.card import card_of, card_pdf, station_cards
from pipelines.runs.store import Store
from pipelines.tables.advice import options_table
from pipelines.tuner import tuner
from pipelines.tuner.advice import Advice, Option
from pipelines.tuner.chances import read_chances
from pipelines.tuner.classroom import Lesson, LessonPlan, plan_lesson
from pipelines.tuner.question import Question, read_minutes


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
    missing: Annotated[str | None, typer.Option(metavar="CARDS", help="Lost cards: A,7,7.")] = None,
    flexible: Annotated[
        bool, typer.Option("--flexible", help="Let --base's own rules change. --set still holds.")
    ] = False,
    maths: Annotated[
        str, typer.Option(metavar="KIND", help="sum, product, difference or fraction.")
    ] = "off",
    children: Annotated[int | None, count_option("Plan a lesson for a class of this many.")] = None,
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
    typed, chances = changes_in(settings), () if favour is None else read_chances(favour)
    named = SETTINGS.read({"names": names})["names"] if names else typed.get("names", ())
    players = typed.get("players") if players is None else players
    known = known_game(base, settings or [], players or len(named))
    question = Question(
        read_minutes(minutes),
        known,
        max(known.rules.players, len(named), len(chances)) if players is None else players,
        pace_from(pace, think),
        decks=decks_of(known) if decks is None or children else decks,
        jokers=known.rules.jokers if jokers is None else jokers,
        numbers_only=numbers_only,
        simple=simple,
        favour=chances or None,
        seed=seed,
        names=named,
        missing=SETTINGS.read({"missing": missing})["missing"] if missing else (),
        maths=SETTINGS.read({"maths": maths})["maths"],
        keep=frozenset(typed) - {"players", "names"},
        flexible=flexible,
    )
    out = out and checked_destination(out)
    if children is None:
        for_a_family(question, workers, out, as_json=as_json)
    else:
        for_a_class(Lesson(question, children, players, decks), workers, out, as_json=as_json)
    say(*[f"Wrote {out}"] * bool(out and not as_json))


def known_game(base: str, settings: list[str], players: int) -> Variant:
    """A setting for each seat can be read only at a table of the right size."""
    is_by_seat = players > 1 and changes_in(settings).keys() & SETTINGS.per_seat.keys()
    at_their_table = [*settings, f"players={players}"]
    known = variant_from(base, at_their_table if is_by_seat else settings)
    has_set_ups = known.with_players and players > 1
    return variant_named(base, changes_in(at_their_table)) if has_set_ups else known


def decks_of(known: Variant) -> int:
    """A family that says it plays with several has them."""
    return known.rules.decks if "decks" in known.changes() else 1


def is_pdf(out: Path) -> bool:
    return out.suffix.lower() == ".pdf"


def for_a_family(
    question: Question, workers: int | None, out: Path | None, *, as_json: bool
) -> None:
    with progress_bar("Trying house rules") as progress:
        advice = tuner.tune(question, Store(), kept=True, workers=workers, progress=progress)
    if out:
        best = advice.best
        export(out, card_pdf(card_of(best)) if is_pdf(out) else best.variant.to_toml().encode())
    if as_json:
        options = [option_data(option, advice) for option in advice.options]
        print_json({"fits": advice.fits, "options": options})
    else:
        print_advice(advice)


def for_a_class(lesson: Lesson, workers: int | None, out: Path | None, *, as_json: bool) -> None:
    if out and not is_pdf(out) and len(lesson.groups()) > 1:
        raise InputError(
            "Tables of two sizes have different rules, and a rules file holds one set. Give --out "
            "a name that ends in .pdf, for their station cards."
        )
    with progress_bar("Planning the lesson") as progress:
        plan = plan_lesson(lesson, Store(), kept=True, workers=workers, progress=progress)
    if out:
        rules_file = plan.advice.best.variant.to_toml().encode()
        export(out, card_pdf(*station_cards(plan)) if is_pdf(out) else rules_file)
    if as_json:
        print_json(plan_data(plan))
        return
    say(plan.headline, *plan.misses, *plan.details)
    for station in plan.stations:
        print_card(station.option)
    print_figures(plan.advice)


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
        "rout_rate": option.routs.value,
    } | summary_data(option.run)


def print_card(option: Option) -> None:
    card = card_of(option)
    print_list(card.title, [card.promise, *(f"{s.title}: {s.text}" for s in card.sections)])


def print_advice(advice: Advice) -> None:
    mend = [
        "Your own rules were kept. With --flexible they may change."
    ] * advice.could_fit_otherwise
    say(advice.headline(advice.best), *advice.best.misses, *mend, *advice.notes(advice.best))
    print_card(advice.best)
    choices = (f"{o.title}: {o.gist} {o.gives_up(advice.others(o))}" for o in advice.options)
    print_list("The choices", choices)
    print_figures(advice)


def print_figures(advice: Advice) -> None:
    print_table(options_table(advice))
    say(f"Minutes assume {advice.best.run.pace.describe(advice.best.rules)}.")
