"""The pace that fits a log, with its 95% interval.

A game's time is the pace times its work, so each game gives a log pace: the log of its time, less
the log work expected of it. With its turns counted that is nearly exact, and without it is rough.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.columns import Array
from engine.rules.seats import choosers
from pipelines.features.playtests.simulated import Pair, Simulated, replicas
from pipelines.stats.intervals import Estimate, Z, student_t
from pipelines.stats.pace import FASTEST_TURN, SLOWEST_STEP, SLOWEST_TURN, Pace
from pipelines.store.shards import DEFAULT_GAMES

WOBBLE = 0.15  # assumed of a table's log pace from game to game, until the log can show its own
ENOUGH_TO_SHOW = 3  # counted games
ENOUGH_TO_SHOW_ROUNDING = 10  # games; a few may all be round by chance
SETTLED = 0.1  # a pace known to within this share needs no more games
GRAINS = (300, 60, 30, 6, 1)  # seconds that people round to
REPLICAS = 4000
TINY = 1e-9


@dataclass(frozen=True)
class Fit:
    pace: Estimate  # seconds for a turn without a war
    counted: int  # games with turns
    timed: int  # and without
    counted_scatter: float  # the standard deviation of one game's log pace
    timed_scatter: float

    @property
    def margin(self) -> float:
        """As a share of the pace."""
        return self.pace.margin / self.pace.value

    def more_games(self, *, counting: bool) -> int:
        """To settle the pace, if they scatter as these do."""
        wanted, so_far = math.log1p(SETTLED) ** -2, math.log1p(self.margin) ** -2
        if so_far >= wanted:
            return 0
        if not counting:
            return math.ceil((wanted - so_far) * (Z * self.timed_scatter) ** 2)
        before, more = counted_precision(self.counted, self.counted_scatter), 1
        while (
            so_far - before + counted_precision(self.counted + more, self.counted_scatter) < wanted
        ):
            more += 1 + more // 100
        return more


def fit_pace(pairs: Sequence[Pair]) -> Fit:
    counted = [pair for pair in pairs if pair[0].turns]
    timed = [pair for pair in pairs if not pair[0].turns]
    by_turns, by_time = log_paces(counted), log_paces(timed)
    # The weights don't depend on the times, or a lucky agreement would count for too much.
    parts = [(from_turns(by_turns), counted_precision(len(counted), WOBBLE))] if counted else []
    parts += [(from_times(timed), len(timed) / (Z * luck(timed)) ** 2)] if timed else []
    value, below, above = pooled(parts)
    # The simulation has luck of its own.
    below, above = (each * math.sqrt(1 + len(pairs) / DEFAULT_GAMES) for each in (below, above))
    pace, blur = math.exp(value), unseen_rounding([game.seconds for game, _ in pairs])
    low, high = pace * math.exp(-below) * (1 - blur), pace * math.exp(above) * (1 + blur)
    scatters = max(blur, counted_scatter(by_turns)), max(luck(timed or pairs), deviation(by_time))
    return Fit(Estimate(pace, low, high), len(counted), len(timed), *scatters)


@dataclass(frozen=True)
class ChoiceFit:
    seconds: Estimate  # for each choice
    rest: Pace  # that the other steps were taken to go at
    is_all_fitted: bool  # that too, from the log's games without choices

    @property
    def pace(self) -> Pace:
        return replace(self.rest, choose=round(self.seconds.value, 1))


def fit_choices(pairs: Sequence[Pair], usual: Pace) -> ChoiceFit | None:
    """What is left of the games' time after the other steps, shared among the choices.

    Every turn may have a choice, so those games alone can't tell slow choosing from slow play.
    The other steps go at the pace of the log's other games, or else at the `usual` one.
    None unless some time is surely left.
    """
    choosing = [pair for pair in pairs if choosers(pair[0].variant.rules)]
    plain = [pair for pair in pairs if not choosers(pair[0].variant.rules)]
    turn = fit_pace(plain).pace if plain else Estimate(usual.turn, usual.turn, usual.turn)
    if not (choosing and FASTEST_TURN <= turn.value <= SLOWEST_TURN):
        return None
    rest = Pace.of_turn(round(turn.value, 1)) if plain else Pace(*usual.steps)
    others = expected_seconds(at_pace(choosing, replace(rest, choose=0)))
    choices = expected_seconds(at_pace(choosing, replace(rest, choose=1))) - others
    if not choices:
        return None
    guess = rest
    for _ in range(2):  # a fit is biased by as much as its guess mistakes the steps' proportions
        guessed = at_pace(choosing, guess)
        spent = fit_pace(guessed).pace.times(expected_seconds(guessed))
        seconds = spent.minus(turn.times(others / turn.value)).times(1 / choices)
        if not 0 < seconds.low <= seconds.value <= SLOWEST_STEP:
            return None
        guess = replace(rest, choose=seconds.value)
    return ChoiceFit(seconds, rest, bool(plain))


def at_pace(pairs: Sequence[Pair], pace: Pace) -> list[Pair]:
    paced = {like: like.at(pace) for like in dict.fromkeys(like for _, like in pairs)}
    return [(game, paced[like]) for game, like in pairs]


def expected_seconds(pairs: Sequence[Pair]) -> float:
    logged = Counter(like for _, like in pairs)
    return sum(games * float(like.work.mean()) for like, games in logged.items())


def log_paces(pairs: Sequence[Pair]) -> Array:
    work = [
        like.log_work_of(game.turns) if game.turns else like.mean_log_work for game, like in pairs
    ]
    return np.asarray(log_times([game.seconds for game, _ in pairs]) - work)


def log_times(seconds: Sequence[float]) -> Array:
    """With Sheppard's correction: short times that were rounded have too low a mean logarithm."""
    grain = grain_of(seconds) if len(seconds) >= ENOUGH_TO_SHOW_ROUNDING else 0
    return np.asarray(np.log(seconds) + (grain / np.array(seconds)) ** 2 / 24)


def deviation(values: Array) -> float:
    return float(values.std(ddof=1)) if len(values) > 1 else 0


def luck(pairs: Sequence[Pair], of: Callable[[Simulated], Array] = lambda s: s.log_work) -> float:
    """The standard deviation that the cards alone give, within a set-up. Never quite 0."""
    logged = Counter(like for _, like in pairs)
    variance = np.average([of(like).var() for like in logged], weights=list(logged.values()))
    return math.sqrt(variance) + TINY


def counted_scatter(paces: Array) -> float:
    return deviation(paces) if len(paces) >= ENOUGH_TO_SHOW else max(WOBBLE, deviation(paces))


def counted_reach(games: int, scatter: float) -> float:
    return (student_t(games - 1) if games >= ENOUGH_TO_SHOW else Z) * scatter / math.sqrt(games)


def counted_precision(games: int, scatter: float) -> float:
    return (counted_reach(games, scatter) + TINY) ** -2 if games else 0


def from_turns(paces: Array) -> Estimate:
    """Student's interval, since what is left is the table's own unevenness."""
    value, reach = float(paces.mean()), counted_reach(len(paces), counted_scatter(paces))
    return Estimate(value, value - reach, value + reach)


def from_times(pairs: Sequence[Pair]) -> Estimate:
    """A parametric bootstrap-t, so that it holds for one game and for lopsided lengths.

    The scatter is never taken for less than the cards give, and is the log's own if that is more.
    """
    paces, least = log_paces(pairs), luck(pairs)
    steady = replicas([like.log_work for _, like in pairs], REPLICAS)
    steady -= [like.mean_log_work for _, like in pairs]
    tails = [np.quantile(studentised(each, least), [0.025, 0.975]) for each in either_table(steady)]
    value, scatter = float(paces.mean()), max(least, deviation(paces))
    return Estimate(
        value, value - float(np.max(tails)) * scatter, value - float(np.min(tails)) * scatter
    )


def either_table(steady: Array) -> tuple[Array, Array]:
    """Log times at a steady table and at an uneven one. A few games can't say which theirs is."""
    return steady, steady + np.random.default_rng(0).normal(0, WOBBLE, steady.shape)


def studentised(errors: Array, least: float) -> Array:
    """The mean of each row, over its scatter."""
    scatters = errors.std(axis=1, ddof=1) if errors.shape[1] > 1 else 0
    return np.asarray(errors.mean(axis=1) / np.maximum(least, scatters))


def pooled(parts: Sequence[tuple[Estimate, float]]) -> tuple[float, float, float]:
    """Their weighted mean, and its reach below and above by the method of variance recovery."""
    total = sum(weight for _, weight in parts)
    shares = [each.times(weight / total) for each, weight in parts]
    below = math.hypot(*(each.value - each.low for each in shares))
    above = math.hypot(*(each.high - each.value for each in shares))
    return sum(each.value for each in shares), below, above


def grain_of(seconds: Sequence[float]) -> int:
    return next(grain for grain in GRAINS if all(round(each) % grain == 0 for each in seconds))


def unseen_rounding(seconds: Sequence[float]) -> float:
    """As a share. Rounding averages out, unless games are so alike that all round one way."""
    half = grain_of(seconds) / 2
    return half / float(np.mean(seconds)) if np.std(seconds) < half else 0
