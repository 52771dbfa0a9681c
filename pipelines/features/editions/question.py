"""What a designer asks for: goals, sizes of table and locks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from engine import InputError, Rules, RulesError, Variant
from engine.batch import LARGEST_SEED, checked
from engine.limits import MOST_MAD_SEATS, MOST_SEATS
from engine.reading.spelling import unquoted
from engine.rules.conflicts import SHUFFLE_INSTEAD
from engine.rules.parameters import Parameter
from engine.words import quoted
from pipelines.lineups import at_a_table_of
from pipelines.search.space import locked_by
from pipelines.stats.decisions import ENOUGH
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.standings import AVERAGE_WITHIN, AVERAGE_WITHIN_A_CROWD

SHORTEST, LONGEST = 0.5, 120  # minutes
MOST_TABLES = 3
EFFORTS = {"quick": 0.12, "full": 1.0}
USUAL_TURNS = 350
NUMBER = r"([0-9]{1,4}(?:[.,][0-9]{1,2})?)"
RANGE = re.compile(rf"{NUMBER}\s*(?:\.\.|-|–|to)\s*{NUMBER}\s*(?:min\w*)?")


@dataclass(frozen=True)
class Goals:
    """Shares are of the wins. Against several rivals, they are against each of them."""

    minutes: tuple[float, float] = (15, 25)
    countries_within: float = AVERAGE_WITHIN
    countries_within_a_crowd: float = AVERAGE_WITHIN_A_CROWD
    seats_within: float = 0.03
    expert_wins: float = ENOUGH
    powers_win: float = 0.53
    most_changes: int = 12  # at any one table

    def __post_init__(self) -> None:
        low, high = self.minutes
        if not SHORTEST <= low < high <= LONGEST:
            raise InputError(
                f"The minutes must be a range within {SHORTEST} to {LONGEST}, the smaller first, "
                f"not {low:g} to {high:g}."
            )
        for gap in (self.countries_within, self.countries_within_a_crowd, self.seats_within):
            if not 0.01 <= gap <= 0.25:
                raise InputError(f"A gap from even must be 1 to 25 points, not {100 * gap:g}.")
        for share in (self.expert_wins, self.powers_win):
            if not 0.5 <= share <= 0.95:
                raise InputError(f"A share to reach must be 50% to 95%, not {100 * share:g}%.")
        checked("The most changes", self.most_changes, 1, 99)

    def within(self, players: int) -> float:
        return self.countries_within if players == 2 else self.countries_within_a_crowd


@dataclass(frozen=True)
class Question:
    rules_file: str  # of the variant to start from
    tables: tuple[int, ...]
    goals: Goals = field(default_factory=Goals)
    locks: tuple[str, ...] = ()  # settings, or countries
    pace: Pace = CASUAL
    seed: int = 1
    effort: str = "full"

    @cached_property
    def variant(self) -> Variant:
        return Variant.from_bytes(self.rules_file.encode())

    @property
    def share_of_games(self) -> float:
        """Of a full search's. Longer games get fewer, so that it takes about as long."""
        turns = 30 * sum(self.goals.minutes) / self.pace.turn
        return EFFORTS[self.effort] * min(1, USUAL_TURNS / turns)

    def rules_for(self, players: int) -> Rules:
        """As they stand, with no country seated and experts deciding."""
        if self.variant.rules.mad:
            return at_a_table_of(self.variant, players).rules.change(styles="expert")
        try:
            return self.variant.change(players=players).rules
        except RulesError as error:
            if error.remedy != SHUFFLE_INSTEAD or Parameter("deal") in self.locked:
                raise
            return self.variant.change(players=players, **SHUFFLE_INSTEAD).rules

    def as_written(self, players: int) -> dict[str, Any]:
        """What changes are counted from: a deal that had to be shuffled is one."""
        return dict(self.rules_for(players)) | {"deal": self.variant.rules.deal}

    def asks_the_same(self, other: "Question") -> bool:
        is_alike = replace(other, rules_file=self.rules_file, locks=self.locks) == self
        is_alike = is_alike and self.locked == other.locked
        return is_alike and all(self.rules_for(n) == other.rules_for(n) for n in self.tables)

    @cached_property
    def locked(self) -> frozenset[Parameter]:
        rules = self.variant.rules
        return frozenset(p for p in locked_by(self.locks, rules) if rules.mad or not p.country)


def question_for(
    variant: Variant,
    tables: Iterable[int],
    goals: Goals,
    locks: Iterable[str] = (),
    pace: Pace = CASUAL,
    seed: int = 1,
    effort: str = "full",
) -> Question:
    """Refuses at once what the search would stumble on."""
    most = MOST_MAD_SEATS if variant.rules.mad else MOST_SEATS
    sizes = tuple(sorted({checked("The players", each, 2, most) for each in tables}))
    if not 1 <= len(sizes) <= MOST_TABLES:
        raise InputError(f"Design for 1 to {MOST_TABLES} sizes of table, not {len(sizes)}.")
    seed, locks = checked("seed", seed, 0, LARGEST_SEED), tuple(sorted(set(locks)))
    question = Question(variant.to_toml(), sizes, goals, locks, pace, seed, effort)
    locked_by(locks, variant.rules)
    for players in sizes:
        try:
            question.rules_for(players)
        except InputError as error:
            raise InputError(f"{variant.name} can't be played by {players}. {error}") from None
    return question


def read_range(typed: str) -> tuple[float, float]:
    if not (match := RANGE.fullmatch(unquoted(typed).lower())):
        raise InputError(f"The minutes must be a range, such as 15..25, not {quoted(typed)}.")
    low, high = (float(end.replace(",", ".")) for end in match.groups())
    return low, high


def write_range(minutes: tuple[float, float]) -> str:
    return "{:g}..{:g}".format(*minutes)
