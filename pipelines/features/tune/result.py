"""`tune`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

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
from pipelines.features.explain.result import ExplainResult, explained
from pipelines.features.result import MEASURED, Result, frame
from pipelines.features.tune import tuner
from pipelines.features.tune.card import lesson_cards, rule_card
from pipelines.features.tune.classroom import Lesson, LessonPlan, plan_lesson
from pipelines.features.tune.option import Option
from pipelines.features.tune.question import (
    UNSAID,
    Chances,
    Question,
    checked_minutes,
    decks_of,
    read_chances,
    read_favour,
    read_minutes,
)
from pipelines.features.tune.tables import options_table
from pipelines.files import export
from pipelines.render.comparison import length_distribution, over_within
from pipelines.render.document import Block, Pair, Steps, Text, listed, notes
from pipelines.render.pdf import write_pdf
from pipelines.render.progress_bars import Progress, running
from pipelines.stats.attribution import Asked
from pipelines.stats.comparison import Comparison
from pipelines.stats.figures import summary_data
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import MEASURES
from pipelines.store.store import Store

Favour = str | float | Sequence[str | float | None]

LET_THEM_CHANGE = "Your own rules were kept. Letting them change (flexible) may give a better fit."


@dataclass(frozen=True, repr=False, eq=False)
class TuneResult(Result):
    """House rules to order: `variant` is the best, and `fits` says if it does all that you asked.

    `variants` has every option by its title: for a class, one for each size of table. `table` has a
    row for each `option` and `measure`. `save(path)` writes the rules or their cards.
    """

    options: Sequence[Option]  # the best first
    plan: LessonPlan | None = None
    choice: int = 0  # the option that it tells of

    @property
    def variant(self) -> Variant:
        """The best rules. For a class, those of its smaller tables."""
        return self.option.variant

    @property
    def variants(self) -> dict[str, Variant]:
        """Every option by its title, the best first. `compare` takes this as it is."""
        return {option.title: option.variant for option in self.options}

    @property
    def fits(self) -> bool:
        """False if these rules only come nearest to what was asked."""
        return self.plan.fits if self.plan else not self.option.misses

    def explain(self, workers: int | None = None, progress: Progress = True) -> ExplainResult:
        """What each change from the game that they know did."""
        run, known = self.option.run, self.option.question.base
        asked = Asked(run.games, run.seed, run.pace)
        return explained(known, self.variant, asked, workers, progress)

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the best: its rule cards if the name ends in .pdf, or else a rules file."""
        out = Path(path)
        if self.plan and not is_pdf(out):
            require_one_size(self.plan.lesson, "it")
        export(out, self.pdf() if is_pdf(out) else self.variant.to_toml().encode())

    @property
    def option(self) -> Option:
        return self.options[self.choice]

    def pdf(self) -> bytes:
        return write_pdf(*lesson_cards(self.plan) if self.plan else [rule_card(self.option)])

    def answer(self) -> list[str]:
        if self.plan:
            return [f"{self.plan.seating} {self.plan.timing}", *self.warnings()]
        mend = [LET_THEM_CHANGE] if self.option.could_fit_otherwise else []
        return [self.option.headline, *self.warnings(), *mend]

    def warnings(self) -> list[str]:
        if self.plan:
            return [*self.plan.misses, *self.plan.early_finishes]
        return [*self.option.misses, *self.option.if_short]

    def details(self) -> Iterator[Block]:
        for card in map(rule_card, self.options if self.plan else [self.option]):
            yield from (Text(card.title, "heading"), Text(card.subtitle))
            yield from (block for block in card.blocks if isinstance(block, Steps))
        if not self.plan:
            yield from listed("The choices", map(": ".join, self.choices().items()))
        yield from self.checks()
        titled = [replace(o.run, variant=o.variant.called(o.title)) for o in self.options]
        comparison, minutes = Comparison(titled), self.option.question.minutes
        yield Pair([over_within(comparison, mark=minutes), length_distribution(comparison)])

    def choices(self) -> dict[str, str]:
        """What each option changes and what that costs, by its title."""
        return {o.title: f"{o.summary} {o.gives_up(self.options)}".strip() for o in self.options}

    def checks(self) -> list[Block]:
        """A teacher gets no intervals."""
        return [
            *listed("Good to know", (self.plan or self.option).notes),
            options_table(self.options, with_intervals=not self.plan),
            *notes(f"Minutes assume {self.option.run.pace.describe(self.option.rules)}."),
        ]

    def data(self) -> dict[str, Any]:
        if not (plan := self.plan):
            options = [option_data(option, self.options) for option in self.options]
            return {"fits": self.fits, "options": options}
        stations = [
            option_data(each.option, ())
            | {"tables": each.tables, "sums_each": each.sums_each and each.sums_each.value}
            for each in plan.stations
        ]
        return {
            "fits": self.fits,
            "children": plan.lesson.children,
            "decks": plan.decks,
            "all_finish": plan.all_finish.value,
            "all_finish_interval": [plan.all_finish.low, plan.all_finish.high],
            "options": stations,
        }

    def _table(self) -> pl.DataFrame:
        rows = ([o.title, *figure] for o in self.options for figure in figures_of(o).items())
        return frame({"option": str, **MEASURED}, rows)


def timeliness(option: Option) -> dict[str, Estimate]:
    return {
        "in_time": option.in_time,
        "in_time_any_pickup": option.least_in_time,
        "rout_rate": option.routs,
    }


def figures_of(option: Option) -> dict[str, Estimate]:
    measured = {key: m.of(option.run) for key, m in MEASURES.items() if m.matters(option.run)}
    return timeliness(option) | measured


def option_data(option: Option, others: Sequence[Option]) -> dict[str, Any]:
    return {
        "title": option.title,
        "gist": option.summary,
        "misses": option.misses,
        "gives_up": option.gives_up(others),
        **{key: share.value for key, share in timeliness(option).items()},
        "left_watching": option.run.left_watching().value,
        "notes": option.notes,
        "is_short": option.is_short,
        "if_short": option.if_short,
    } | summary_data(option.run)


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
    cards_up: int | None = None,
    negatives: bool = False,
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
        maths: "sum", "product", "difference", "fraction" or "digits", for Maths War.
        cards_up: The cards in an answer, from 2 to 5.
        negatives: Makes the red cards negative.
        children: Plans a lesson for a class of this many, from 2 to 200.
        decks: That you own, or that the whole class has.
        jokers: That you own. By default, as in `rules`.
        numbers_only: Only 2 to 10.
        simple: No Small Wars or second pile.

    The other arguments are as in `compare`.
    """
    typed, chances = dict(checked_changes(settings)), chances_in(favour)
    cards_up = typed.pop("cards_up", None) if cards_up is None else cards_up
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
        cards_up=cards_up,
        negatives=negatives,
        keep=frozenset(typed) - {"players", "names"},
        flexible=flexible,
    )
    if children is None:
        with running("Trying house rules", progress, workers):
            return TuneResult(tuner.tune(question, Store(), kept=True))
    lesson = Lesson(question, children, players, decks)
    with running("Planning the lesson", progress, workers):
        plan = plan_lesson(lesson, Store(), kept=True)
    return TuneResult(plan.options, plan)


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
