"""The ladder of players, and what each choice is worth, by restricted play."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine import Rules, progress
from engine.batch import play_batch
from engine.orders import KAMIKAZES, LAUNCHES, PICK, Decision
from engine.rules.seats import owners
from engine.words import capital
from pipelines.features.decisions.behaviour import Tendency, tendencies_in
from pipelines.stats.decisions import (
    ENOUGH,
    FIXED_STYLES,
    Edge,
    expert_against,
    experts_edge,
    habits_at,
)
from pipelines.stats.intervals import Estimate
from pipelines.stats.pairing import correlation_of
from pipelines.stats.strategies import EXPERT, Arena, Match, Strategy, offers_at

WATCHED = 500  # games at most, to see what experts are asked and what they do
NUKE_CHOICES = {
    "Launching at all": LAUNCHES,
    "Launching after a lost battle": (Decision.LAUNCH_AT_BATTLE,),
    "Launching as a war starts": (Decision.LAUNCH_AT_WAR,),
    "Launching after a lost war": (Decision.LAUNCH_AFTER_WAR,),
    "Stealing a nuke": (Decision.STEAL,),
    "Negating": (Decision.NEGATE,),
    "A Kamikaze War": KAMIKAZES,
    "Naming a wild low": (Decision.NAME_A_LOWER_RANK,),
}


class Choice(NamedTuple):
    label: str
    questions: tuple[int, ...]
    seats: tuple[int, ...]  # that have it
    times: float | None = None  # a game, for each of those, if it is one of nukes


class Restricted(NamedTuple):
    """One expert's share of the wins under a restriction, and without it on the same deals."""

    share: Estimate
    free: Estimate
    correlation: float
    stalled: float

    @classmethod
    def of(cls, match: Match, free: Match) -> "Restricted":
        correlation = correlation_of(match.scores, free.scores)
        return cls(match.share, free.share, correlation, float(match.is_stalled.mean()))

    @property
    def gain(self) -> Estimate:
        return self.share.minus(self.free, self.correlation)

    @property
    def is_real(self) -> bool:
        return self.share.differs_from(self.free, self.correlation)

    @property
    def does_as_well(self) -> bool:
        """No loss is measured, in games enough to have shown one that matters."""
        return self.gain.low > 0.5 - ENOUGH and not (self.is_real and self.gain.value < 0)


@dataclass(frozen=True)
class Study:
    edge: Edge
    ladder: Sequence[Edge]  # the expert against each habit and style
    worth: dict[Choice, dict[str, Restricted]]  # by `always` and `never`
    choosing_last: Restricted | None
    tendencies: Sequence[Tendency]
    unskilled: dict[str, list[str]]  # optional effects, and which of `always` and `never` will do


def study(rules: Rules, seed: int, games: int) -> Study:
    """Of rules that have decisions. `games` is for each match."""
    with progress.step(0.45):
        edge = experts_edge([rules], seed, games)
    arena, expert = Arena([rules], seed, games), Strategy()
    experts = rules.change(styles=EXPERT, choosing=EXPERT)
    free = cache(lambda seats: arena.match(expert, expert, seats))

    def restricted(choice: Choice, how: str) -> Restricted:
        asked = choice.questions
        bound = Strategy(always=asked) if how == "always" else Strategy(never=asked)
        with progress.step(0.5):
            match = arena.match(bound, expert, choice.seats)
        return Restricted.of(match, free(choice.seats))

    with progress.step(0.2):
        ladder = [expert_against(rung, arena) for rung in progress.steps(rungs(rules, edge.rival))]
    with progress.step(0.05):
        is_in_turn = rules.choose_from > 1 and rules.showing == "in_turn"
        last = restricted(Choice("", (PICK,), ()), "always") if is_in_turn else None
    worth = {
        choice: {how: restricted(choice, how) for how in ("always", "never")}
        for choice in progress.steps([*choices_in(experts, seed, min(games, WATCHED))])
    }
    unskilled = {
        offer.name: will_do
        for offer, ways in zip(offers_at([experts]), worth.values(), strict=False)  # those lead
        if (will_do := [how for how in ways if ways[how].does_as_well])
    }
    seen = tendencies_in(experts, seed, min(games, WATCHED), but_for=unskilled)
    return Study(edge, ladder, worth, last, seen, unskilled)


def rungs(rules: Rules, best: Strategy) -> list[Strategy]:
    """With both nukes and other choices, only the best rival is fixed in both."""
    habits = [Strategy(habit=habit) for habit in habits_at([rules])]
    styles = [Strategy(style) for style in FIXED_STYLES if rules.mad]
    return list(dict.fromkeys([*habits, *styles, best]))


def choices_in(experts: Rules, seed: int, games: int) -> Iterator[Choice]:
    for offer in offers_at([experts]):
        seats = tuple(seat.number for seat in owners(experts, experts.effects[offer.number - 1]))
        yield Choice(capital(offer.name), (offer.question,), seats)
    if experts.mad:
        answers = play_batch(experts, seed, range(games)).answers[: experts.players]
        for label, questions in NUKE_CHOICES.items():
            if seats := tuple(n for n, own in enumerate(answers, 1) if own[[*questions]].any()):
                times = answers[:, [*questions], :, 1].sum() / (games * len(seats))
                yield Choice(label, questions, seats, float(times))
