"""A whole class: who sits with whom, and rules by which every table finishes in the lesson."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from engine import InputError, Rules, Variant, progress, threads
from engine.batch import checked, play_batch
from engine.limits import MOST_MAD_SEATS, MOST_SEATS
from engine.rules.choices import MATHS
from engine.rules.suits import suits_matter
from engine.words import count, series
from pipelines.features.tune.findings import shortness
from pipelines.features.tune.house_rules import USUAL_RESCUE, HouseRules
from pipelines.features.tune.option import HABIT_GAMES, Option
from pipelines.features.tune.question import IN_TIME, MOST_BOXES, Question
from pipelines.features.tune.trial import Trial, shortfall, try_rules
from pipelines.features.tune.tuner import confirmed, turn_limits
from pipelines.stats.intervals import Estimate
from pipelines.stats.measuring import sample_of, summarise
from pipelines.stats.quantities import Quantity
from pipelines.stats.units import COUNT, ROUGH_SHARE, exact_duration
from pipelines.store.shards import DEFAULT_GAMES
from pipelines.store.store import Store
from pipelines.store.workers import each_of

MOST_CHILDREN = 200
SUITS_IN_A_DECK = 4
FINAL = 2_500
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
            checked("Children in a group", self.group, 2, self.largest_group)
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
        return self.spread_over(tables)

    def spread_over(self, tables: int) -> dict[int, int]:
        sizes = Counter(len(range(table, self.children, tables)) for table in range(tables))
        return dict(sorted(sizes.items()))

    def decks_for(self, tables: dict[int, int]) -> int:
        """Tables that use only some suits share a deck, unless it matters which."""
        rules = self.question.base.rules
        any_will_do = not (suits_matter(rules) or self.question.negatives)
        sharing = SUITS_IN_A_DECK // rules.suits if any_will_do else 1
        return math.ceil(sum(tables.values()) / sharing) * rules.decks

    def has_decks_for(self, tables: dict[int, int]) -> bool:
        return self.decks is None or self.decks_for(tables) <= self.decks

    def seatings(self) -> list[dict[int, int]]:
        """That would do if there were decks enough, the smallest groups first."""
        if self.group:
            return [self.seated(self.group)]
        fewest = math.ceil(self.children / self.largest_group)
        return [self.spread_over(n) for n in range(self.children // 2, fewest - 1, -1)]

    def groups(self) -> dict[int, int]:
        if fitting := next(filter(self.has_decks_for, self.seatings()), None):
            return fitting
        tried = self.group or self.largest_group
        needed = count(self.decks_for(self.seatings()[-1]), "deck")
        larger = range(tried + 1, self.largest_group + 1)
        enough = next((n for n in larger if self.has_decks_for(self.seated(n))), None)
        raise InputError(
            f"{self.children} children in groups of {tried} need {needed}, and the class has only "
            f"{self.decks}. Find {needed}"
            + (f", or make groups of {enough}." if enough else ", or let fewer play at once.")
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

    @property
    def game(self) -> str:
        sums = self.sums_each
        work = f" Sums for each child: about {COUNT.say(sums.value)}." if sums else ""
        return self.option.summary + work


@dataclass(frozen=True)
class LessonPlan:
    lesson: Lesson
    stations: list[Station]
    decks: int

    @property
    def all_finish(self) -> Estimate:
        return self.at_every_table([option.in_time for option in self.options])

    @property
    def all_finish_at_worst(self) -> Estimate:
        """If every table picks up in the slowest way."""
        return self.at_every_table([option.least_in_time for option in self.options])

    def at_every_table(self, chances: list[Estimate]) -> Estimate:
        """Tables are independent. Multiplying the intervals' ends errs on the wide side."""
        each = [c for c, s in zip(chances, self.stations, strict=True) for _ in range(s.tables)]
        ends = zip(*((one.value, one.low, one.high) for one in each), strict=True)
        return Estimate(*map(math.prod, ends))

    @property
    def options(self) -> list[Option]:
        return [station.option for station in self.stations]

    @property
    def misses(self) -> list[str]:
        return [f"At {s.seating}: {miss}" for s in self.stations for miss in s.option.misses]

    @property
    def fits(self) -> bool:
        return not self.misses and self.all_finish_at_worst.value >= IN_TIME

    @property
    def minutes(self) -> str:
        return exact_duration(self.lesson.question.minutes)

    @property
    def seating(self) -> str:
        seating = series(station.seating for station in self.stations)
        return f"Make {seating}, with {count(self.decks, 'deck')}."

    @property
    def timing(self) -> str:
        return (
            f"The chance that every table finishes within {self.minutes} of play is "
            f"{chance(self.all_finish.value)}."
        )

    @property
    def dealing(self) -> str:
        return f"Explaining, shuffling, dealing and packing away come on top of the {self.minutes}."

    @property
    def spare_decks(self) -> str:
        owned, group = self.lesson.decks, self.lesson.group
        if not owned or owned == self.decks:
            return ""
        tables = sum(station.tables for station in self.stations)
        if group:
            why = f"groups of {group} make only {count(tables, 'table')}"
        elif tables == self.lesson.children // 2:
            why = "the groups can't be any smaller"
        else:
            why = f"another table would take {count(self.lesson.question.base.rules.decks, 'deck')}"
        return f"That leaves {owned - self.decks} of your {owned} decks spare, because {why}."

    @property
    def early_finishes(self) -> list[str]:
        return [
            f"At {station.seating}: {shortness(option.run, option.question)} "
            + " ".join(option.if_short)
            for station in self.stations
            if (option := station.option).is_short
        ]

    @property
    def picking_up(self) -> str:
        worst = chance(self.all_finish_at_worst.value)
        return f"If the children pick up in the slowest way, the chance that all finish is {worst}."

    @property
    def notes(self) -> list[str]:
        games = (f"At {station.seating}: {station.game}" for station in self.stations)
        return [*filter(None, [self.spare_decks]), self.dealing, *games, self.picking_up]


def chance(share: float) -> str:
    """Without an interval, 100% would claim too much, and 99.995% too exactly."""
    return "over 99%" if share > 0.99 else ROUGH_SHARE.say(share)


def game_name(rules: Rules) -> str:
    return "War" if rules.maths == "off" else f"{MATHS.say(rules.maths).removesuffix('s')} War"


def station_rules(space: HouseRules) -> Rules:
    """The whole deck and the usual wars, so that there is nothing to sort before the lesson."""
    start = space.start
    # A table that finishes early has nothing to do, so nobody is let run out if that can be helped.
    shapes = space.changed(start, rescue=USUAL_RESCUE, turn_limit=MOST_BOXES)
    if not any(shape.rescue for shape in shapes):
        shapes = [start, *space.changed(start, stop_at_first_out=start.players > 2)]
    limited = [] if start.won_cards == "aside" else shapes
    found = [*shapes, *(rules for shape in limited for rules in turn_limits(space, shape))]

    def loss(trial: Trial) -> float:
        return shortfall(trial) + 0.1 * trial.changes + trial.unused

    candidates = list(dict.fromkeys(found))
    trials = each_of(candidates, lambda r: try_rules(space, r, FINAL), threads.allowed())
    return min(trials, key=loss).rules


def sums_each(option: Option) -> Estimate | None:
    if option.rules.maths == "off":
        return None
    batch = play_batch(option.rules, option.run.seed, range(HABIT_GAMES))
    return sample_of([batch], option.run.pace).of(SUMS_EACH).mean()


def plan_lesson(lesson: Lesson, store: Store, *, kept: bool = False) -> LessonPlan:
    """Like `tune`, it searches on a seed of its own and reports on the question's."""
    groups, stations, base = lesson.groups(), [], lesson.question.base
    for players, tables in progress.steps(groups.items()):
        asked = replace(
            lesson.question,
            players=players,
            decks=base.rules.decks,
            names=(),
            tables=sum(groups.values()),
        )
        space = HouseRules(asked)
        with progress.step(0.5):
            rules = station_rules(space)
        variant = Variant(f"{game_name(rules)} for {players}", base.base, rules)
        run = store.run(variant, DEFAULT_GAMES, asked.seed, kept=kept)
        option = confirmed(f"Tables of {players}", summarise(run, variant, asked.pace), space)
        stations.append(Station(tables, option, sums_each(option)))
    return LessonPlan(lesson, stations, lesson.decks_for(groups))
