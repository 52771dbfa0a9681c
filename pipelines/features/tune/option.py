"""The tuner's options, as measured on fresh games, and what each misses or gives up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from engine import Rules, Variant
from engine.rules.seats import seats
from engine.words import capital, count, series
from pipelines.features.tune import findings
from pipelines.features.tune.findings import WATCHING, typical
from pipelines.features.tune.habits import Habit
from pipelines.features.tune.question import (
    HABIT_SEAT_TOLERANCE,
    LEAST_LONG,
    LEAST_TYPICAL,
    MOST_LEFT_WATCHING,
    MOST_ROUTS,
    MOST_STUCK,
    SEAT_TOLERANCE,
    Question,
)
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import LONG
from pipelines.stats.summary import Sample, Summary, rout_minutes
from pipelines.stats.units import ROUGH_SHARE, SHARE, exact_duration, span

EXCITING, FAMILIAR, PREDICTABLE = "Most exciting", "Closest to the original", "Most predictable"
EASIEST = "Easiest to learn"
HABIT_GAMES = 5_000
NOTICEABLE = 1.15  # times as much


@dataclass(frozen=True)
class Option:
    title: str
    run: Summary
    question: Question
    changes: int  # to the game that they know
    habits: list[Habit] = field(default_factory=list)

    @property
    def variant(self) -> Variant:
        return self.run.variant

    @property
    def rules(self) -> Rules:
        return self.run.variant.rules

    @property
    def in_time(self) -> Estimate:
        return self.run.minutes.share_up_to(self.question.minutes)

    @property
    def least_in_time(self) -> Estimate:
        """However the players pick up."""
        return min([self.in_time, *(h.in_time for h in self.habits)], key=lambda e: e.value)

    @property
    def routs(self) -> Estimate:
        return self.run.routs(self.question.minutes)

    @property
    def is_short(self) -> bool:
        """For the time that was asked for."""
        minutes, long = self.question.minutes, self.run.minutes.quantile(LONG).value
        return typical(self.run) < LEAST_TYPICAL * minutes or long < LEAST_LONG * minutes

    @property
    def name(self) -> str:
        """After the time asked for only if it fills that, and otherwise after a typical game."""
        if not self.is_short:
            return f"{self.question.minutes:g}-minute War"
        minutes = typical(self.run)
        return f"{round(minutes)}-minute War" if minutes >= 0.75 else "Quick War"

    @property
    def comebacks(self) -> Estimate:
        return self.run.felt_comebacks()

    @property
    def spread(self) -> float:
        return self.run.minutes.quantile(LONG).value - self.run.minutes.quantile(1 - LONG).value

    @property
    def summary(self) -> str:
        """How it differs from the game they know, in a line."""
        base = self.question.base
        return findings.changes_in_a_line(base.rules, self.rules) or f"{base.name}, just as it is."

    @property
    def headline(self) -> str:
        short = f"{findings.shortness(self.run, self.question)} " if self.is_short else ""
        if self.misses:
            return f"Nothing fits all that you asked. This comes nearest. {short}{self.summary}"
        return f"{short}{self.summary} {findings.promise(self.run, self.habits)}"

    @property
    def if_short(self) -> list[str]:
        """What holds it back, and the remedy."""
        sayings = (findings.hindrance, findings.rounds) if self.is_short else ()
        return [say(self.run, self.question) for say in sayings]

    @property
    def could_fit_otherwise(self) -> bool:
        """If the family's own rules could be changed."""
        asked = self.question
        is_held_back = self.is_short and findings.own_limits(self.run, asked)
        can_change = asked.own - asked.keep - {"players", "names", "missing"}
        return bool((is_held_back or self.misses) and can_change)

    @property
    def misses(self) -> list[str]:
        """Of what is required."""
        return [*self.lateness(), *self.watching(), *self.unfairness()] or [*self.frailty()][:1]

    def lateness(self) -> Iterator[str]:
        if self.in_time.value < self.question.in_time:
            yield (
                f"Only {SHARE.say(self.in_time.value)} of games end within "
                f"{exact_duration(self.question.minutes)}."
            )
        never = self.run.rate("endless", "unfinished").value
        if self.run.count("endless") or never > MOST_STUCK:
            yield f"{SHARE.say(never)} of games never end."

    def watching(self) -> Iterator[str]:
        if (share := self.run.left_watching().value) > MOST_LEFT_WATCHING:
            yield f"In {SHARE.say(share)} of games {WATCHING}."

    def unfairness(self) -> Iterator[str]:
        gaps = self.question.seat_gaps(self.run)
        for seat, gap, wanted in zip(
            seats(self.rules), gaps, self.question.wanted_wins, strict=True
        ):
            if gap > SEAT_TOLERANCE:
                wins = SHARE.say(self.run.wins(seat.number).value)
                yield f"{capital(seat.name)} wins {wins} of games, not {wanted:.0%}."

    def frailty(self) -> Iterator[str]:
        """What a habit of picking up would undo."""
        for habit in self.habits:
            when = f"If won cards are always picked up one way ({habit.name}),"
            if habit.never_ends.value > MOST_STUCK:
                yield f"{when} {SHARE.say(habit.never_ends.value)} of games never end."
            if habit.in_time.value < self.question.in_time:
                yield f"{when} only {SHARE.say(habit.in_time.value)} of games end in time."
            if habit.left_watching.value > MOST_LEFT_WATCHING:
                yield f"{when} {WATCHING} in {SHARE.say(habit.left_watching.value)} of games."
            if (gap := max(habit.seat_gaps)) > HABIT_SEAT_TOLERANCE:
                yield f"{when} a win chance is {100 * gap:.1f} points from what you asked."

    @property
    def notes(self) -> list[str]:
        """What else was checked, with the figures, and what was kept."""
        said = [
            *findings.outcomes(self.run, self.question, SHARE.with_interval),
            self.picking_up,
            *findings.what_was_kept(self.rules, self.question),
        ]
        mend = "Without simple rules only, won cards can be shuffled, which no habit spoils."
        return [*said, mend] if self.question.simple and any(self.frailty()) else said

    @property
    def picking_up(self) -> str:
        if not self.habits:
            return "The order in which won cards are picked up makes no difference to these rules."
        verdict = "Not all of it holds" if any(self.frailty()) else "It holds"
        least = min((habit.in_time for habit in self.habits), key=lambda share: share.value)
        loops = max((habit.never_ends for habit in self.habits), key=lambda share: share.value)
        first = span(ROUGH_SHARE.say, (habit.wins[0].value for habit in self.habits))
        endless = f", and the rest include {SHARE.with_interval(loops)} that never end"
        return (
            f"{verdict} however you pick up: in the worst of {len(self.habits)} fixed habits, "
            f"{SHARE.with_interval(least)} of games end in time"
            f"{endless if loops.value else ', and none went on for ever'}. Across them, "
            f"{seats(self.rules)[0].name} wins {first}."
        )

    def gives_up(self, others: Sequence["Option"]) -> str:
        costs = series(self.costs(others))
        return f"The price: {costs}." if costs else ""

    def costs(self, others: Sequence["Option"]) -> Iterator[str]:
        if self.routs.value > MOST_ROUTS:
            quick = exact_duration(rout_minutes(self.question.minutes))
            yield f"{ROUGH_SHARE.say(self.routs.value)} of games are over within {quick}"
        if any(other.changes < self.changes for other in others):
            yield f"{count(self.changes, 'change')} to learn"
        # A comeback in a race is another thing than one in cards held.
        alike = [o for o in others if bool(o.rules.wars_to_win) == bool(self.rules.wars_to_win)]
        if any(o.comebacks.value > NOTICEABLE * self.comebacks.value for o in alike):
            yield "fewer comebacks"
        if any(o.run.wars.mean().value > NOTICEABLE * self.run.wars.mean().value for o in others):
            yield "fewer wars"
        if any(NOTICEABLE * other.spread < self.spread for other in others):
            yield "a less certain length"
        if any(typical(other.run) > NOTICEABLE * typical(self.run) for other in others):
            yield "shorter games"


def suspense(run: Sample) -> float:
    """Each counts about equally in Classic War. The hundredth war thrills less than the first."""
    swings, wars = math.log1p(run.felt_lead_changes().average), math.log1p(run.wars.average)
    return 3 * run.felt_comebacks().value + 0.4 * swings + 0.3 * wars


def earns_its_title(option: Option, options: list[Option]) -> bool:
    others = [each for each in options if each is not option]
    if option.title == FAMILIAR:
        return (
            all(option.changes <= o.changes for o in others) and option.changes < others[0].changes
        )
    if option.title == EXCITING:
        return all(suspense(option.run) > suspense(other.run) for other in others)
    return all(option.spread < other.spread for other in others)


def worth_offering(options: list[Option]) -> list[Option]:
    """Those that fresh games bear out, the best first, or else the nearest alone."""
    fitting = [option for option in options if not option.misses]
    fitting = [option for option in fitting if not option.is_short] or fitting
    if fitting and fitting[0].question.is_for_a_young_child:
        fitting.sort(key=lambda option: option.changes)
        fitting = [
            replace(fitting[0], title=EASIEST),
            *(o for o in fitting[1:] if o.title != EASIEST),
        ]
    fitting = fitting[:1] + [each for each in fitting[1:] if earns_its_title(each, fitting)]
    if len(fitting) == 1:
        return [replace(fitting[0], title="Best fit")]
    return fitting or [replace(options[0], title="Nearest")]
