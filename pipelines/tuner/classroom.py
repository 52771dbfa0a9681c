"""A whole class: who sits with whom, and rules by which every table finishes in the lesson."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from engine import InputError, Rules, Variant
from engine.batch import checked, play_batch
from engine.limits import MOST_MAD_SEATS, MOST_SEATS
from engine.words import count, series
from pipelines.analysis.intervals import Estimate
from pipelines.analysis.measures import LONG
from pipelines.analysis.measuring import sample_of, summarise
from pipelines.analysis.quantities import Quantity
from pipelines.analysis.units import COUNT, ROUGH_SHARE
from pipelines.runs.shards import checked_workers
from pipelines.runs.simulate import DEFAULT_GAMES
from pipelines.runs.store import Store
from pipelines.runs.workers import Progress, each_of, part_of, unwatched
from pipelines.search.routine import private_seed
from pipelines.tuner.advice import HABIT_GAMES, Advice, Option
from pipelines.tuner.house_rules import USUAL_RESCUE, HouseRules
from pipelines.tuner.question import IN_TIME, Question
from pipelines.tuner.trial import Trial, shortfall, try_rules
from pipelines.tuner.tuner import confirmed

MOST_CHILDREN = 200
SUITS_IN_A_DECK = 4
MOST_TURNS_TICKED = 200  # on a station card
PILOT, FINAL = 300, 2_500
# Of the turns that would fill the lesson in a long game.
TURN_SHARES = (1, 0.96, 0.92, 0.85, 0.7)
# One for each turn that a child is in, and one for each of the two or more in a war.
SUMS_EACH = Quantity(
    lambda games: (
        games["turns"]
        + (2 * (games["flips"] - games["turns"]) - games.of_all_seats("sat_out"))
        / games.rules.players
    )
)


@dataclass(frozen=True)
class Lesson:
    question: Question  # its `players` and `decks` aren't used
    children: int
    group: int | None = None  # children at a table: by default, as few as the decks allow
    decks: int | None = None  # in the whole class: by default, as many as it takes

    def __post_init__(self) -> None:
        checked("Children", self.children, 2, MOST_CHILDREN)
        if self.group is not None:
            checked("Players", self.group, 2, self.largest_group)
        if self.decks is not None:
            checked("Decks", self.decks, 1, MOST_CHILDREN)
        if self.question.chances or self.question.names:
            raise InputError(
                "A class (children) plays even games at many tables, so it takes no win chances "
                "(favour) or names. Leave those out, or ask for one table without the class."
            )

    @property
    def largest_group(self) -> int:
        return MOST_MAD_SEATS if self.question.base.rules.mad else MOST_SEATS

    def seated(self, group: int) -> dict[int, int]:
        """How many tables there are of each size. Those left over join in, or make up a table."""
        tables = max(self.children // group, math.ceil(self.children / self.largest_group))
        if math.ceil(self.children / tables) > group + 1:
            tables += 1
        return dict(
            sorted(Counter(len(range(t, self.children, tables)) for t in range(tables)).items())
        )

    def decks_for(self, tables: dict[int, int]) -> int:
        """Tables that use only some suits share a deck."""
        rules = self.question.base.rules
        return math.ceil(sum(tables.values()) / (SUITS_IN_A_DECK // rules.suits)) * rules.decks

    def groups(self) -> dict[int, int]:
        sizes = range(self.group or 2, self.largest_group + 1)
        fitting = [n for n in sizes if self.decks_for(self.seated(n)) <= (self.decks or math.inf)]
        if fitting and self.group in (None, fitting[0]):
            return self.seated(fitting[0])
        tried = self.group or self.largest_group
        needed = count(self.decks_for(self.seated(tried)), "deck")
        raise InputError(
            f"{self.children} children in groups of {tried} need {needed}, and there are only "
            f"{self.decks}. Find {needed}"
            + (f", or set players to {fitting[0]}." if fitting else ", or let fewer play at once.")
        )


@dataclass(frozen=True)
class Station:
    """The tables of one size."""

    tables: int
    option: Option
    sums_each: Estimate | None

    @property
    def seating(self) -> str:
        return f"{count(self.tables, 'table')} of {self.option.rules.players}"


@dataclass(frozen=True)
class LessonPlan:
    lesson: Lesson
    stations: list[Station]
    decks: int

    @property
    def all_finish(self) -> Estimate:
        return self.at_every_table([station.option.in_time for station in self.stations])

    @property
    def all_finish_at_worst(self) -> Estimate:
        """If every table picks up in the slowest way."""
        return self.at_every_table([station.option.least_in_time for station in self.stations])

    def at_every_table(self, chances: list[Estimate]) -> Estimate:
        """Tables are independent. Multiplying the intervals' ends errs on the wide side."""
        each = [c for c, s in zip(chances, self.stations, strict=True) for _ in range(s.tables)]
        ends = zip(*((chance.value, chance.low, chance.high) for chance in each), strict=True)
        return Estimate(*map(math.prod, ends))

    @property
    def advice(self) -> Advice:
        """The stations' rules, to set side by side."""
        return Advice([station.option for station in self.stations])

    @property
    def misses(self) -> list[str]:
        return [f"At {s.seating}: {miss}" for s in self.stations for miss in s.option.misses]

    @property
    def fits(self) -> bool:
        return not self.misses and self.all_finish_at_worst.value >= IN_TIME

    @property
    def headline(self) -> str:
        seating = series(station.seating for station in self.stations)
        return (
            f"Make {seating}, with {count(self.decks, 'deck')}. The chance that every table "
            f"finishes within {self.lesson.question.minutes:g} minutes is "
            f"{ROUGH_SHARE.with_interval(self.all_finish)}."
        )

    @property
    def details(self) -> list[str]:
        lines = []
        for station in self.stations:
            sums = station.sums_each
            work = f" Sums for each child: {COUNT.with_interval(sums)}." if sums else ""
            lines.append(f"At {station.seating}: {station.option.gist}{work}")
        worst = ROUGH_SHARE.with_interval(self.all_finish_at_worst)
        return [
            *lines,
            f"However the children pick up, the chance that all finish is {worst} or more.",
        ]


def turn_limits(space: HouseRules, rules: Rules) -> list[Rules]:
    """Around as many turns as fit. A count of turns is the one ending whose time hardly varies."""
    asked = space.question
    most = min(MOST_TURNS_TICKED, math.ceil(60 * asked.minutes / asked.pace.turn))
    limited = (space.changed(rules, turn_limit=most) or [rules])[0]
    pilot = sample_of([play_batch(limited, private_seed(asked.seed), range(PILOT))], asked.pace)
    fitting = pilot.turns.quantile(LONG).value * asked.minutes / pilot.minutes.quantile(LONG).value
    if not math.isfinite(fitting):
        return [limited]
    limits = (max(1, int(min(most, fitting * share))) for share in TURN_SHARES)
    rounded = dict.fromkeys(turns - turns % 5 if turns > 40 else turns for turns in limits)
    return [each for turns in rounded for each in space.changed(rules, turn_limit=turns)]


def station_rules(space: HouseRules, workers: int, progress: Progress) -> Rules:
    """The whole deck and the usual wars, so that there is nothing to sort before the lesson."""
    start = space.start
    # A table that finishes early has nothing to do, so nobody is let run out if that can be helped.
    shapes = space.changed(start, rescue=USUAL_RESCUE, turn_limit=MOST_TURNS_TICKED)
    if not any(shape.rescue for shape in shapes):
        shapes = [start, *space.changed(start, stop_at_first_out=start.players > 2)]
    limited = [] if start.won_cards == "aside" else shapes
    found = [*shapes, *(rules for shape in limited for rules in turn_limits(space, shape))]

    def loss(trial: Trial) -> float:
        return shortfall(trial) + 0.1 * trial.changes + trial.unused

    candidates = list(dict.fromkeys(found))
    trials = each_of(candidates, lambda r, _: try_rules(space, r, FINAL), workers, progress)
    return min(trials, key=loss).rules


def sums_each(option: Option) -> Estimate | None:
    if option.rules.maths == "off":
        return None
    batch = play_batch(option.rules, option.run.seed, range(HABIT_GAMES))
    return sample_of([batch], option.run.pace).of(SUMS_EACH).mean()


def plan_lesson(
    lesson: Lesson,
    store: Store,
    *,
    kept: bool = False,
    workers: int | None = None,
    progress: Progress = unwatched,
) -> LessonPlan:
    """Like `tune`, it searches on a seed of its own and reports on the question's."""
    groups, stations, base = lesson.groups(), [], lesson.question.base
    for place, (players, tables) in enumerate(groups.items()):
        asked = replace(
            lesson.question, players=players, decks=base.rules.decks, tables=sum(groups.values())
        )
        space, watch = HouseRules(asked), part_of(progress, place, len(groups))
        rules = station_rules(space, checked_workers(workers), part_of(watch, 0, 2))
        game = "War" if rules.maths == "off" else "Maths War"
        variant = Variant(f"{game} for {players}", base.base, rules)
        run = store.run(
            variant,
            DEFAULT_GAMES,
            asked.seed,
            kept=kept,
            workers=workers,
            progress=part_of(watch, 1, 2),
        )
        option = confirmed(f"Tables of {players}", summarise(run, variant, asked.pace), space)
        stations.append(Station(tables, option, sums_each(option)))
    return LessonPlan(lesson, stations, lesson.decks_for(groups))
