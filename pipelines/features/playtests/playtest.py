"""A log, set against the simulation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import Variant
from engine.rules.seats import choosers
from engine.words import series
from pipelines.features.playtests.fitting import Fit, fit_pace
from pipelines.features.playtests.lengths import far_out, p_of_times, p_of_turns
from pipelines.features.playtests.log import Flaw, Log, read_log, unit_question
from pipelines.features.playtests.questions import Ambiguity, AmbiguityError, Answers
from pipelines.features.playtests.seating import seat_winners
from pipelines.features.playtests.simulated import Pair, mixture, with_simulations
from pipelines.features.playtests.winners import Winners, compare_winners
from pipelines.stats.distribution import Distribution
from pipelines.stats.pace import FASTEST_TURN, SLOWEST_TURN
from pipelines.stats.timing import QUICKEST, SLOWEST

LEVEL = 0.01  # of each test, so that a true log is seldom doubted by any


@dataclass(frozen=True, eq=False)
class Playtest:
    log: Log
    pairs: Sequence[Pair]
    fit: Fit
    p_of_turns: float | None  # p-values, where the log allows the test
    p_of_times: float | None
    winners: Winners | None
    flaws: Sequence[Flaw]
    readings: Sequence[str]
    question: Ambiguity | None  # one that only the winners wait on

    @property
    def games(self) -> int:
        return len(self.pairs)

    @property
    def variants(self) -> Counter[str]:
        return Counter(game.variant.name for game, _ in self.pairs)

    @property
    def is_believable(self) -> bool:
        pace = self.fit.pace
        is_a_pace = FASTEST_TURN <= pace.value <= SLOWEST_TURN
        return is_a_pace and pace.high >= QUICKEST and pace.low <= SLOWEST

    @property
    def has_sums(self) -> bool:
        return any(game.variant.rules.maths != "off" for game, _ in self.pairs)

    @property
    def has_choices(self) -> bool:
        return any(choosers(game.variant.rules) for game, _ in self.pairs)

    @property
    def p_of_lengths(self) -> float | None:
        """Of both tests together, by Bonferroni."""
        tests = [p for p in (self.p_of_turns, self.p_of_times) if p is not None]
        return min(1, len(tests) * min(tests)) if tests else None

    @property
    def lengths_agree(self) -> bool | None:
        """A pace that nobody plays at is a disagreement too."""
        if not self.is_believable:
            return False
        return None if self.p_of_lengths is None else self.p_of_lengths > LEVEL

    @property
    def winners_agree(self) -> bool | None:
        return self.winners.p_value > LEVEL if self.winners else None

    @cached_property
    def minutes(self) -> tuple[Distribution, Distribution]:
        """Real, and simulated at the fitted pace."""
        real = np.array([game.seconds / 60 for game, _ in self.pairs])
        simulated = mixture(self.pairs, lambda like: like.work * self.fit.pace.value / 60)
        return Distribution.of(real, len(real)), simulated

    @cached_property
    def turns(self) -> tuple[Distribution, Distribution] | None:
        if not (counted := [pair for pair in self.pairs if pair[0].turns]):
            return None
        real = np.array([game.turns for game, _ in counted])
        return Distribution.of(real, len(real)), mixture(counted, lambda like: like.turns)


def playtest(
    text: str,
    variant: Variant,
    answers: Answers,
    others: Sequence[Variant] = (),
    seed: int = 1,
) -> Playtest:
    """`others` are variants that the log's rows may name."""
    log = read_log(text, variant, answers, others)
    found = compared(log, with_simulations(log.games, seed), answers.get("names", ""))
    if log.clock.other_units and not QUICKEST <= (pace := found.fit.pace.value) <= SLOWEST:
        games = series(list(found.variants))
        reason = f"As they were read, the times make {pace:,.2f} seconds a turn of {games}."
        raise AmbiguityError(unit_question(reason, log.clock.other_units))
    return found


def compared(log: Log, pairs: Sequence[Pair], names: str) -> Playtest:
    seating = seat_winners(pairs, names)
    odd = "Its time is far out of line with the others. It is counted, so check it."
    flaws = [*log.flaws, *seating.flaws, *(Flaw(row, odd, False) for row in far_out(pairs))]
    tests = p_of_turns(pairs), p_of_times(pairs), compare_winners(pairs, seating)
    readings = [*log.readings, *seating.readings]
    return Playtest(log, pairs, fit_pace(pairs), *tests, sorted(flaws), readings, seating.question)
