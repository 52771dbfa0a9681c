"""`tune`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

import polars as pl

from engine import InputError, Variant
from engine.rules.settings import SETTINGS
from pipelines.features.arguments import (
    Changes,
    RulesLike,
    as_typed,
    checked_changes,
    one_or_more,
    pace_from,
    variant_of,
    warn_of_idle,
)
from pipelines.features.result import MEASURED, Result, frame
from pipelines.features.tune import tuner
from pipelines.features.tune.advice import Advice, Option
from pipelines.features.tune.card import card_of, card_pdf, lesson_cards
from pipelines.features.tune.chances import UNSAID, Chances, read_chances, read_favour
from pipelines.features.tune.classroom import Lesson, LessonPlan, plan_lesson
from pipelines.features.tune.question import Question, checked_minutes, decks_of, read_minutes
from pipelines.features.tune.tables import options_table
from pipelines.files import export
from pipelines.render.charts.comparison import length_distribution, over_within
from pipelines.render.charts.model import Chart
from pipelines.render.document import Block, lead, listed, notes
from pipelines.render.progress_bars import Progress, watching
from pipelines.stats.comparison import Comparison
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import MEASURES
from pipelines.store.store import Store

Favour = str | float | Sequence[str | float | None]


@dataclass(frozen=True, repr=False, eq=False)
class TuneResult(Result):
    """House rules to order: `variant` is the best, and `fits` says if it does all that you asked.

    `variants` has every option by its title: for a class, one for each size of table. `table` has a
    row for each `option` and `measure`. `save(path)` writes the rules or their cards.
    """

    advice: Advice
    plan: LessonPlan | None = None

    @property
    def variant(self) -> Variant:
        """The best rules. For a class, those of its smaller tables."""
        return self.advice.best.variant

    @property
    def variants(self) -> dict[str, Variant]:
        """Every option by its title, the best first. `compare` takes this as it is."""
        return {option.title: option.variant for option in self.advice.options}

    @property
    def fits(self) -> bool:
        """False if these rules only come nearest to what was asked."""
        return (self.plan or self.advice).fits

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the best: its rule cards if the name ends in .pdf, or else a rules file."""
        if is_pdf(out := Path(path)):
            cards = lesson_cards(self.plan) if self.plan else [card_of(self.advice.best)]
            export(out, card_pdf(*cards))
            return
        if self.plan:
            require_one_size(self.plan.lesson, "it")
        export(out, self.variant.to_toml().encode())

    def blocks(self, flexible: str = "flexible=True") -> list[Block]:
        """`flexible` is how the reader would ask for that."""
        best = self.advice.best
        return [
            *(for_a_class(self.plan) if self.plan else for_a_family(self.advice, flexible)),
            options_table(self.advice),
            *notes(f"Minutes assume {best.run.pace.describe(best.rules)}."),
        ]

    def _table(self) -> pl.DataFrame:
        rows = (
            [option.title, key, estimate]
            for option in self.advice.options
            for key, estimate in figures_of(option).items()
        )
        return frame({"option": str, **MEASURED}, rows)

    def _charts(self) -> Iterator[Chart]:
        options = self.advice.options
        titled = Comparison([replace(o.run, variant=o.variant.called(o.title)) for o in options])
        yield over_within(titled, mark=self.advice.best.question.minutes)
        yield length_distribution(titled)


def figures_of(option: Option) -> dict[str, Estimate]:
    timely = {"in_time": option.in_time, "in_time_any_pickup": option.least_in_time}
    timely["rout_rate"] = option.routs
    return timely | {key: m.of(option.run) for key, m in MEASURES.items() if m.matters(option.run)}


def for_a_family(advice: Advice, flexible: str) -> list[Block]:
    best, mend = advice.best, f"Your own rules were kept. With {flexible} they may change."
    remarks = [*best.misses, *best.if_short, *([mend] if advice.could_fit_otherwise else [])]
    choices = (f"{o.title}: {o.gist} {o.gives_up(advice.others(o))}" for o in advice.options)
    return [
        *lead(advice.headline(best), *remarks, *advice.notes(best)),
        *how_to_play(best),
        *listed("The choices", choices),
    ]


def for_a_class(plan: LessonPlan) -> list[Block]:
    remarks = [*filter(None, [plan.spare_decks, plan.dealing]), *plan.misses, *plan.early_finishes]
    cards = (block for station in plan.stations for block in how_to_play(station.option))
    return [*lead(plan.headline, *remarks, *plan.details), *cards]


def how_to_play(option: Option) -> list[Block]:
    card = card_of(option)
    return listed(card.title, [card.promise, *(f"{s.title}: {s.text}" for s in card.sections)])


def is_pdf(out: Path) -> bool:
    return out.suffix.lower() == ".pdf"


def require_one_size(lesson: Lesson, file: str) -> None:
    if len(lesson.groups()) > 1:
        raise InputError(
            "Tables of two sizes have different rules, and a rules file holds one set. Give "
            f"{file} a name that ends in .pdf, for their station cards."
        )


def tune(
    rules: RulesLike = "classic",
    *,
    minutes: str | float,
    players: int | None = None,
    favour: Favour | None = None,
    names: str | Iterable[str] | None = None,
    missing: str | Iterable[str | int] | None = None,
    flexible: bool = False,
    maths: str = "off",
    children: int | None = None,
    decks: int | None = None,
    jokers: int | None = None,
    numbers_only: bool = False,
    simple: bool = False,
    settings: Changes | None = None,
    seed: int = 1,
    workers: int | None = None,
    pace: str | float = "casual",
    think: str | float | None = None,
    progress: Progress = True,
) -> TuneResult:
    """Finds house rules by which 9 games in 10 end within the time that you have.

    >>> found = tune(minutes=10, pace="child", names=["Mia", "Dad"], favour=0.6)
    >>> found.save("bedtime.pdf")

    Args:
        rules: The game that you know: a preset or a named game, a file, `Rules` or a `Variant`.
        minutes: The time that you have.
        players: At each table. By default, as in `rules`.
        favour: How often the first seat should win, or a list by seat, with None for no wish.
        names: The players, by seat.
        missing: All the lost cards, such as `["A", 7, 7]`.
        flexible: Lets the house rules in `rules` change too. `settings` still hold.
        maths: "sum", "product", "difference" or "fraction", for Maths War.
        children: Plans a lesson for a class of this many, from 2 to 200.
        decks: That you own, or that the whole class has.
        jokers: That you own. By default, as in `rules`.
        numbers_only: Only 2 to 10.
        simple: No Small Wars or second pile.

    The other arguments are as in `compare`.
    """
    typed, chances = checked_changes(settings), chances_in(favour)
    named = setting("names", names) or typed.get("names", ())
    players = typed.get("players") if players is None else players
    known = warn_of_idle(known_game(rules, typed, players or len(named)))
    question = Question(
        checked_minutes(minutes) if isinstance(minutes, float) else read_minutes(str(minutes)),
        known,
        max(known.rules.players, len(named), len(chances)) if players is None else players,
        pace_from(pace, think),
        decks=decks_of(known) if decks is None or children else decks,
        jokers=known.rules.jokers if jokers is None else jokers,
        numbers_only=numbers_only,
        simple=simple,
        favour=chances or None,
        seed=seed,
        names=named or None,
        missing=setting("missing", missing),
        maths=SETTINGS.read({"maths": maths})["maths"],
        keep=frozenset(typed) - {"players", "names"},
        flexible=flexible,
    )
    if children is None:
        with watching(progress, "Trying house rules"):
            advice = tuner.tune(question, Store(), kept=True, workers=workers)
        return TuneResult(advice)
    lesson = Lesson(question, children, players, decks)
    with watching(progress, "Planning the lesson"):
        plan = plan_lesson(lesson, Store(), kept=True, workers=workers)
    return TuneResult(plan.advice, plan)


def setting(key: str, given: str | Iterable[object] | None) -> tuple[str, ...] | None:
    typed = given if given is None or isinstance(given, str) else one_or_more(given)
    return None if typed is None else tuple(SETTINGS.read({key: typed})[key])


def chances_in(favour: Favour | None) -> Chances:
    if favour is None or isinstance(favour, str):
        return () if favour is None else read_chances(favour)
    each = one_or_more(favour)
    return tuple(None if one in (None, *UNSAID) else read_favour(as_typed(one)) for one in each)


def known_game(rules: RulesLike, changes: Changes, players: int) -> Variant:
    """A setting for each seat can be read only at a table of the right size."""
    is_by_seat = players > 1 and changes.keys() & SETTINGS.per_seat.keys()
    at_their_table = {**changes, "players": players}
    known = variant_of(rules, at_their_table if is_by_seat else changes)
    return variant_of(rules, at_their_table) if known.with_players and players > 1 else known
