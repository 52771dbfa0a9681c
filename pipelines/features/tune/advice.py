"""The tuner's options, as measured on fresh games, and what each misses or gives up."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from engine import Rules, Variant
from engine.rulebook.setting_up import counted_cards
from engine.rules.seats import seats
from engine.rules.set_ups import changes_from_preset
from engine.rules.variant import in_words
from engine.words import capital, count, series
from pipelines.features.tune.gist import gist_of
from pipelines.features.tune.habits import Habit, by_name
from pipelines.features.tune.length import (
    hindrance,
    is_short,
    own_limits,
    rounds,
    shortness,
    typical,
)
from pipelines.features.tune.question import (
    HABIT_SEAT_TOLERANCE,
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
WATCHING = "someone sits out more than a quarter of the turns"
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
        return is_short(self.run, self.question)

    @property
    def if_short(self) -> list[str]:
        """What holds it back, and the remedy."""
        return [say(self.run, self.question) for say in (hindrance, rounds) if self.is_short]

    @property
    def comebacks(self) -> Estimate:
        return self.run.felt_comebacks()

    @property
    def spread(self) -> float:
        return self.run.minutes.quantile(LONG).value - self.run.minutes.quantile(1 - LONG).value

    @property
    def gist(self) -> str:
        """How it differs from the game they know, in a line."""
        base = self.question.base
        return gist_of(base.rules, self.rules) or f"{base.name}, just as it is."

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
    def promise(self) -> str:
        return promise(self.run, self.habits)

    @property
    def assurances(self) -> list[str]:
        """What else was checked, with the figures."""
        late = stalls(self.run, self.question.minutes)
        return list(filter(None, [odds(self.run), company(self.run), late, self.picking_up]))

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

    def gives_up(self, others: list["Option"]) -> str:
        costs = series(self.costs(others))
        return f"The price: {costs}." if costs else ""

    def costs(self, others: list["Option"]) -> Iterator[str]:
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


def promise(run: Summary, habits: Sequence[Habit] = ()) -> str:
    """It is the slowest habit's."""
    usual = run.minutes.quantile(LONG).value
    long = max([usual, *(habit.long_game for habit in habits)])
    if not math.isfinite(long):
        return "More than 1 game in 10 may never end, so keep an eye on the clock."
    slowest = ", however you pick up" if math.ceil(long) > math.ceil(usual) else ""
    return f"9 games in 10 finish within {count(math.ceil(long), 'minute')}{slowest}."


def odds(run: Summary) -> str:
    wins = [f"{s.name} {SHARE.with_interval(run.wins(s.number))}" for s in seats(run.rules)]
    draws = [f"draws {SHARE.with_interval(run.rate('draw'))}"] if run.count("draw") else []
    return f"Wins: {series([*wins, *draws])}."


def company(run: Summary) -> str:
    watched = SHARE.with_interval(run.left_watching())
    return f"{capital(WATCHING)} in {watched} of games." if run.players > 2 else ""


def stalls(run: Summary, minutes: float | None = None) -> str:
    """With the `minutes` allowed, it also says how they stand to the games that are late."""
    never = run.rate("endless", "unfinished")
    if not never.value:
        return ""
    stalled = f"{SHARE.with_interval(never)} of games would never end by themselves."
    if minutes is None:
        return f"{stalled} They count as not finishing in time."
    late = SHARE.say(1 - run.minutes.share_up_to(minutes).value)
    return f"{stalled} They are part of the {late} not over within {exact_duration(minutes)}."


def suspense(run: Sample) -> float:
    """Each counts about equally in Classic War. The hundredth war thrills less than the first."""
    swings, wars = math.log1p(run.felt_lead_changes().average), math.log1p(run.wars.average)
    return 3 * run.felt_comebacks().value + 0.4 * swings + 0.3 * wars


@dataclass(frozen=True)
class Advice:
    options: list[Option]  # the best first

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def fits(self) -> bool:
        return not self.best.misses

    def others(self, option: Option) -> list[Option]:
        return [each for each in self.options if each is not option]

    def headline(self, option: Option) -> str:
        short = f"{shortness(option.run, option.question)} " if option.is_short else ""
        if not self.fits:
            return f"Nothing fits all that you asked. This comes nearest. {short}{option.gist}"
        return f"{short}{option.gist} {option.promise}"

    def notes(self, option: Option) -> list[str]:
        kept = [f"Kept as you play it. {'; '.join(self.kept)}."] if self.kept else []
        is_frail = option.question.simple and any(option.frailty())
        mend = ["Without simple rules only, won cards can be shuffled, which no habit spoils."]
        return [*option.assurances, *kept, *self.lost_cards, *mend * is_frail]

    @property
    def could_fit_otherwise(self) -> bool:
        """If the family's own rules could be changed."""
        asked = self.best.question
        is_held_back = self.best.is_short and bool(own_limits(self.best.run, asked))
        can_change = asked.own - asked.keep - {"players", "names", "missing"}
        return (is_held_back or not self.fits) and bool(can_change)

    @property
    def lost_cards(self) -> list[str]:
        """Said apart from what was kept, if they aren't those of the game they know."""
        asked = self.best.question
        known, lost = asked.base.rules.missing, asked.lost_cards
        if sorted(lost) == sorted(known):
            return []
        now = f"without {counted_cards(lost)}" if lost else "with no cards missing"
        instead = f", where your game was without {counted_cards(known)}" if known else ""
        return [f"Played {now}{instead}."]

    @property
    def kept(self) -> list[str]:
        """The family's own rules, in words."""
        asked, rules = self.best.question, self.best.rules
        theirs = asked.keep | changes_from_preset("classic", dict(asked.base.rules)).keys()
        own = (theirs & asked.own) - {"players", "names", "missing", "give_up_after"}
        values = {k: v for k, v in rules if k in own and v == getattr(asked.base.rules, k)}
        is_theirs = rules.missing and not self.lost_cards
        said = in_words(values | ({"missing": rules.missing} if is_theirs else {}))
        return [by_name(words, rules) for words in said]


def earns_its_title(option: Option, options: list[Option]) -> bool:
    others = [each for each in options if each is not option]
    if option.title == FAMILIAR:
        return (
            all(option.changes <= o.changes for o in others) and option.changes < others[0].changes
        )
    if option.title == EXCITING:
        return all(suspense(option.run) > suspense(other.run) for other in others)
    return all(option.spread < other.spread for other in others)


def advise(options: list[Option]) -> Advice:
    """Those that fresh games bear out, or else the nearest alone."""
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
        return Advice([replace(fitting[0], title="Best fit")])
    return Advice(fitting or [replace(options[0], title="Nearest")])
