"""All that the pages, commands, reports and searches know of some games."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine import Rules, Variant
from engine.columns import OUTCOMES, Array
from engine.rules.seats import seats
from engine.rules.settings import Settings
from engine.words import abridged
from pipelines.stats import intervals, quantities
from pipelines.stats.course import Course
from pipelines.stats.decisions import Edge
from pipelines.stats.distribution import Distribution
from pipelines.stats.goals import far_behind, goes_by_cards_held
from pipelines.stats.intervals import Estimate
from pipelines.stats.pace import Pace
from pipelines.stats.quantities import Quantity

FAIR_WITHIN = 0.03  # of an even share of the wins
COMEBACK_THRESHOLD = 0.5  # of an even share
LONGEST_NAME_IN_A_SENTENCE = 60
ROUT_MINUTES = 5
MOST_WATCHED = 0.25  # of a game's turns


@dataclass(frozen=True)
class ChainCount:
    chain: str
    times: int  # turns with exactly this chain
    games: int  # with at least one such turn
    first_game: int


class Culprit(NamedTuple):
    """Invented rules that keep games from ending, and the games that were played without them."""

    numbers: tuple[int, ...]
    stuck: int  # that still didn't end
    games: int


@dataclass(frozen=True, eq=False)
class Sample:
    """Games of one set of rules, whether they are stored or were just played."""

    rules: Rules
    games: int
    pace: Pace
    of: Callable[[Quantity], Distribution]
    comeback_threshold: float = field(default=COMEBACK_THRESHOLD, kw_only=True)

    @property
    def players(self) -> int:
        return self.rules.players

    @property
    def winner(self) -> Distribution:
        return self.of(quantities.WINNER)

    @property
    def minutes(self) -> Distribution:
        return self.of(quantities.MINUTES_TAKEN)

    @property
    def turns(self) -> Distribution:
        return self.of(quantities.TURNS_TAKEN)

    @property
    def lead_changes(self) -> Distribution:
        return self.of(quantities.LEAD_CHANGES)

    @property
    def wars(self) -> Distribution:
        return self.of(quantities.WARS)

    def count(self, outcome: str) -> int:
        return self.of(quantities.OUTCOME).count_of(OUTCOMES.index(outcome))

    def rate(self, *outcomes: str) -> Estimate:
        return intervals.share(sum(map(self.count, outcomes)), self.games)

    def comebacks(self, threshold: float | None = None) -> Estimate:
        """By the goal. Only those in cards held have a threshold to set."""
        if not goes_by_cards_held(self.rules):
            return self.race_comebacks()
        threshold = self.comeback_threshold if threshold is None else threshold
        return self.of(quantities.LOWEST_SHARE).share_up_to(comeback_share(self.players, threshold))

    def race_comebacks(self) -> Estimate:
        return self.of(quantities.RACE_DEFICIT).share_from(far_behind(self.rules))

    def wins_from_behind(self, depth: float) -> Estimate:
        """Under any goal. A `depth` of 1 is that of a comeback."""
        if goes_by_cards_held(self.rules):
            return self.comebacks(1 - depth * (1 - COMEBACK_THRESHOLD))
        deficit = math.ceil(round(depth * far_behind(self.rules), 6))
        return self.of(quantities.RACE_DEFICIT).share_from(deficit)

    def felt_comebacks(self) -> Estimate:
        """In a race, players watch the wars won and not the cards held."""
        return self.race_comebacks() if self.rules.wars_to_win else self.comebacks()

    def felt_lead_changes(self) -> Distribution:
        is_a_race = self.rules.wars_to_win
        return self.of(quantities.RACE_LEAD_CHANGES) if is_a_race else self.lead_changes

    def routs(self, budget: float | None = None) -> Estimate:
        return self.minutes.share_up_to(rout_minutes(budget))

    def left_watching(self) -> Estimate:
        """Games in which someone sat out more than `MOST_WATCHED` of the turns."""
        watched = self.of(quantities.WATCHED)
        return intervals.share(watched.counted - int(watched.count_up_to(MOST_WATCHED)), self.games)

    def wins(self, seat: int) -> Estimate:
        return self.winner.share_of(seat) if seat <= self.players else intervals.UNKNOWN

    def share_of_wins(self, seat: int) -> Estimate:
        """Of the games that someone won."""
        return intervals.share(self.winner.count_of(seat), self.winner.counted)

    @property
    def favoured_seat(self) -> int | None:
        even = 1 / self.players
        seat = max(range(1, self.players + 1), key=self.winner.count_of)
        wins = self.share_of_wins(seat)
        return seat if wins.value > even + FAIR_WITHIN and wins.excludes(even) else None


@dataclass(frozen=True, eq=False)
class Summary(Sample):
    """Of a stored run. `variant` is what its rules are known as."""

    variant: Variant
    run: str
    seed: int
    chains: list[ChainCount]  # the commonest first
    # From games played on the side, by `side_games`.
    course: Course | None = None
    edge: Edge | None = None
    asked_round: Estimate | None = None  # the favoured seat's wins, if asking round would mend them
    culprits: tuple[Culprit, ...] = ()
    by_block: Mapping[str, Array] = field(default_factory=dict)  # each figure, for `pairing`

    @property
    def name(self) -> str:
        return self.variant.name


def rout_minutes(budget: float | None) -> float:
    return ROUT_MINUTES if budget is None else budget / 4


def comeback_share(players: int, threshold: float = COMEBACK_THRESHOLD) -> float:
    """A winner who held this share or less came back. The hair's breadth is for rounding."""
    return threshold / players + 1e-9


def short_name(run: Summary) -> str:
    return abridged(run.name, LONGEST_NAME_IN_A_SENTENCE)


def player_name(rules: Settings, number: int) -> str:
    """`Ann` or `Player 2`, or `Sam (seat 2)` beside another Sam. It is users' text: escape it."""
    seat, names = seats(rules)[number - 1], [each.name.casefold() for each in seats(rules)]
    is_shared = seat.given_name and names.count(seat.name.casefold()) > 1
    return f"{seat.name} (seat {number})" if is_shared else seat.name


def with_names(rules: Settings, text: str, escape: Callable[[str], str] = str) -> str:
    """Warlab's own words about `Player 2`, with that player's name."""
    at_the_table = rf"\bPlayer ([1-{rules.players}])\b"
    return re.sub(at_the_table, lambda found: escape(player_name(rules, int(found[1]))), text)
