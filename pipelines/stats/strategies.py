"""Ways to decide, and a match between two: one player's against everyone else's."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine import Rules, progress
from engine.batch import play_batch
from engine.columns import OUTCOMES, Array
from engine.learning import Weights
from engine.orders import OFFER, restricted
from engine.rules.cards import deck
from engine.rules.choices import CHOOSING, STYLE
from engine.rules.effects import in_force
from engine.rules.seats import choosers, owners
from engine.words import capital, series
from pipelines.stats import intervals
from pipelines.stats.intervals import Estimate

EXPERT, RANDOM = "expert", "random"
AT_A_TIME = 500  # games between reports of progress
LONGEST = 3000  # turns, or the square of the number of cards if that is more
STALLED = [OUTCOMES.index(outcome) for outcome in ("endless", "unfinished")]
PICKS = {
    "strongest": "the strongest card",
    "weakest": "the weakest card",
    "just_enough": "just enough to win",
}


class Offer(NamedTuple):
    """An optional effect."""

    number: int
    name: str

    @property
    def question(self) -> int:
        return OFFER + self.number - 1


def offers_at(tables: Sequence[Rules]) -> tuple[Offer, ...]:
    return tuple(
        Offer(number, f"“{effect.name}”" if effect.name else f"rule {number}")
        for number, effect in in_force(tables[0].effects).items()
        if effect.optional and any(owners(rules, effect) for rules in tables)
    )


@dataclass(frozen=True)
class Habit:
    """A way to pick held cards and answer optional effects that takes no thought."""

    picks: str = ""  # a value of `choosing`, unless there are only effects to answer
    in_war: str = ""  # another, if it picks differently there
    accepted: tuple[Offer, ...] = ()
    declined: tuple[Offer, ...] = ()

    @property
    def words(self) -> str:
        if self.picks == RANDOM:
            return "choosing at random"
        cards = f"always playing {PICKS[self.picks]}" if self.picks else ""
        if self.in_war:
            cards = f"playing {PICKS[self.picks]} in a battle and {PICKS[self.in_war]} in a war"
        answers = {"always": self.accepted, "never": self.declined}
        uses = (f"{how} using {series(o.name for o in of)}" for how, of in answers.items() if of)
        return series(filter(None, [cards, *uses]))

    @property
    def label(self) -> str:
        if self.in_war:
            return "The one trick"  # too long for a chart, so the verdict spells it out
        cards = CHOOSING.say(self.picks) if self.picks else ""
        if self.accepted and self.declined:
            offers = f"never {series((offer.name for offer in self.declined), 'or')}"
        else:
            offers = "never use" if self.declined else "always use" if self.accepted else ""
        return capital(", ".join(filter(None, [cards, offers])))


@dataclass(frozen=True)
class Strategy:
    """The expert's, but for what is given."""

    style: str = EXPERT  # with nukes
    habit: Habit | None = None
    always: tuple[int, ...] = ()  # questions, as `engine.orders` numbers them
    never: tuple[int, ...] = ()

    @property
    def choosing(self) -> str:
        return EXPERT if self.habit is None else self.habit.picks or "weakest"

    @property
    def label(self) -> str:
        style = "" if self.style == EXPERT else STYLE.say(self.style)
        habit = self.habit.label if self.habit else ""
        return " · ".join(filter(None, [habit, style]))

    def orders_for(self, seats: Collection[int]) -> Array | None:
        declined = self.habit.declined if self.habit else ()
        never = [*self.never, *(offer.question for offer in declined)]
        return restricted(seats, always=self.always, never=never) if self.always or never else None


@dataclass(frozen=True, eq=False)
class Match:
    """Of the one player, game by game."""

    players: int
    won: Array
    outcomes: Array
    launches: Array

    @property
    def is_stalled(self) -> Array:
        return np.isin(self.outcomes, STALLED)

    @property
    def is_drawn(self) -> Array:
        return np.asarray(self.outcomes == OUTCOMES.index("draw"))

    @property
    def scores(self) -> Array:
        return np.where(self.is_stalled | self.is_drawn, 1 / self.players, self.won)

    @property
    def share(self) -> Estimate:
        """Of the wins. A game that doesn't end is shared, so that stalling doesn't win."""
        counted = self.scores[~self.is_drawn]
        return intervals.share(float(counted.sum()), len(counted))


@dataclass(frozen=True)
class Arena:
    """All its matches are on the same deals, and each seat of each table has deals of its own."""

    tables: Sequence[Rules]
    seed: int
    games: int
    expert: Weights | None = None  # as for `play_batch`

    @property
    def players(self) -> int:
        return self.tables[0].players

    def match(self, one: Strategy, rest: Strategy, seats: Collection[int] = ()) -> Match:
        """The one takes each of those seats equally often, or else each of all."""
        seats = seats or range(1, self.players + 1)
        sittings = [(rules, seat) for rules in self.tables for seat in seats]
        each, parts = math.ceil(self.games / len(sittings)), []
        for place, (rules, seat) in enumerate(progress.steps(sittings)):
            games = range(place * each, (place + 1) * each)
            for first in progress.steps(range(0, each, AT_A_TIME)):
                parts.append(self.sit(rules, seat, one, rest, games[first : first + AT_A_TIME]))
                progress.report(1)
        return Match(self.players, *map(np.concatenate, zip(*parts, strict=True)))

    def sit(
        self, rules: Rules, seat: int, one: Strategy, rest: Strategy, games: range
    ) -> tuple[Array, Array, Array]:
        """At most one side may need orders."""
        seated = {n: one if n == seat else rest for n in range(1, self.players + 1)}
        rules = rules.change(
            styles=[each.style for each in seated.values()],
            choosing=[each.choosing for each in seated.values()],
        )
        if choosers(rules):  # Habits can hold each other for ever, which is dear to play out.
            longest = max(LONGEST, len(deck(rules)) ** 2)
            rules = rules.change(give_up_after=min(rules.give_up_after, longest))
        own, theirs = one.orders_for([seat]), rest.orders_for(seated.keys() - {seat})
        columns = play_batch(
            rules,
            self.seed,
            games,
            expert=self.expert,
            orders=theirs if own is None else own,
            in_wars={n: s.habit.in_war for n, s in seated.items() if s.habit and s.habit.in_war},
        ).columns
        launches = columns[f"launches_{seat}"] if rules.mad else np.zeros(len(games), int)
        return columns["winner"] == seat, columns["outcome"], launches
