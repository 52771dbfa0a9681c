"""Head starts that give each seat the win chance asked for.

There are thousands, and it takes thousands of games to tell two apart. So a model of what a hand is
worth is fitted to the few that were played, and picks the next to play.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray

from engine import Rules
from engine.rules.cards import deck
from engine.rules.ranges import RANGES
from engine.rules.seats import seats
from pipelines.features.tune.house_rules import HouseRules
from pipelines.features.tune.question import HEAD_STARTS
from pipelines.features.tune.trial import Trial

Counts = NDArray[np.int64]
Floats = NDArray[np.float64]

FEWEST_DEALT = 2
DRAWN = 8_000
TOP_RANKS = 3
# What each of a hand's `features` adds to the logarithm of its wins, before any game is played.
PRIOR_MEAN, PRIOR_SPREAD = (0.5, 0, 1, 0.3, 0.1), (0.5, 1, 0.8, 0.5, 0.3)
SEAT_SPREAD, COUNTRY_SPREAD = 0.03, 0.5
MISFIT = 0.15  # the model's error, as a share of how far a trial was from the chances wanted
CARD_COST = 0.0003  # in win chance, so that the smaller of two head starts is preferred

# All of the rules but who is dealt what.
game_of = attrgetter(*(key for key in Rules.model_fields if key not in {"deal", *HEAD_STARTS}))


@dataclass(frozen=True)
class Handicaps:
    """A row for each, and a column for each seat."""

    extra: Counts
    best: Counts

    @classmethod
    def of(cls, several: Iterable[Rules]) -> "Handicaps":
        cards = np.array([[(s.head_start, s.best_cards) for s in seats(r)] for r in several])
        return cls(cards[..., 0], cards[..., 1])

    def hand_sizes(self, cards: int) -> Counts:
        even = (cards - self.extra.sum(1, keepdims=True)) // self.extra.shape[1]
        return np.asarray(even + self.extra)

    def features(self, cards: Sequence[str]) -> Floats:
        """Each hand's size, in two ways, and the share that it expects of each top rank."""
        sizes = np.maximum(self.hand_sizes(len(cards)), 1)
        taken = self.best.cumsum(1)
        given = taken[:, -1:]
        of_stock = (sizes - self.best) / np.maximum(len(cards) - given, 1)
        found, higher = [np.log(sizes), sizes / len(cards)], 0
        for copies in [*reversed(Counter(cards).values()), 1, 1][:TOP_RANKS]:
            gone = np.clip(taken - higher, 0, copies)
            own = np.diff(gone, prepend=0)
            found.append((own + of_stock * (copies - gone[:, -1:])) / copies)
            higher += copies
        seat = np.broadcast_to(np.eye(sizes.shape[1]), (*sizes.shape, sizes.shape[1]))
        return np.concatenate([np.stack(found, axis=-1), seat], axis=-1)


def best_last(rules: Rules) -> tuple[str, ...]:
    return deck(rules)[:: -1 if rules.lowest_wins else 1]


def drawn(wanted: Sequence[float]) -> Handicaps:
    """A fixed sample, mostly of small ones, in which a seat's help goes roughly with its need.

    Seats that want the same get the same extra cards. Best cards differ, so their numbers may too.
    """
    rng = np.random.default_rng(0)
    shares, group = np.unique(np.round(wanted, 6), return_inverse=True)
    need = np.sqrt((shares - shares[0]) / max(np.ptp(shares), 1e-6))

    def amounts(most: int) -> Floats:
        scale = most * rng.uniform(-0.3, 1.2, (DRAWN, 1)).clip(0) ** 2
        by_group = scale * need * rng.uniform(0, 1.3, (DRAWN, len(need)))
        return np.asarray(by_group.clip(0, most)[:, group])

    extra, best = (
        amounts(RANGES["head_start"].most).round(),
        amounts(RANGES["head_start_best"].most),
    )
    best = np.floor(best + rng.uniform(size=best.shape))
    both = np.unique(np.hstack([extra, best]).astype(np.int64), axis=0)
    return Handicaps(*np.hsplit(both, 2))


def fitted(trials: Sequence[Trial], wanted: Sequence[float]) -> Floats:
    """Bayesian least squares on the logarithms of wins. Trials near those wanted count for most."""
    rules = trials[0].rules
    games = np.array([[trial.games] for trial in trials])
    won = np.array([trial.wins for trial in trials]) * games + 0.5
    distance = np.ptp(np.log(won / wanted), axis=1, keepdims=True)
    weights = 1 / (1 / won + (MISFIT * distance) ** 2)
    features = Handicaps.of(trial.rules for trial in trials).features(best_last(rules))
    # Only the differences between the hands at a table matter.
    features -= np.einsum("ts,tsf->tf", weights / weights.sum(1, keepdims=True), features)[:, None]
    seat_spread = COUNTRY_SPREAD if rules.mad else SEAT_SPREAD
    mean = np.array([*PRIOR_MEAN, *[0] * rules.players]) * (-1 if rules.goal == "no_cards" else 1)
    precision = np.array([*PRIOR_SPREAD, *[seat_spread] * rules.players]) ** -2.0
    normal = np.einsum("ts,tsf,tsg->fg", weights, features, features) + np.diag(precision)
    seen = np.einsum("ts,tsf,ts->f", weights, features, np.log(won))
    return np.asarray(np.linalg.solve(normal, seen + precision * mean), dtype=np.float64)


class Handicapper:
    def __init__(self, space: HouseRules) -> None:
        self.space, self.wanted = space, space.question.wanted_wins
        self.decks: dict[tuple[str, ...], tuple[Handicaps, Floats]] = {}

    @cached_property
    def pool(self) -> Handicaps:
        """A kind of head start that the family has set stays as it is."""
        pool, own = drawn(self.wanted), self.space.question.own
        if self.space.start.goal != "cards":  # more cards, or better ones, may be a burden
            reverse = drawn([1 - share for share in self.wanted])
            pool = Handicaps(
                np.vstack([pool.extra, reverse.extra]), np.vstack([pool.best, reverse.best])
            )
        theirs = Handicaps.of([self.space.start])
        extra = theirs.extra if "head_start" in own else pool.extra
        best = theirs.best if "head_start_best" in own else pool.best
        return Handicaps(*np.broadcast_arrays(extra, best))

    def dealt_from(self, cards: tuple[str, ...]) -> tuple[Handicaps, Floats]:
        """Those that this deck allows, and their features."""
        if cards not in self.decks:
            sizes = self.pool.hand_sizes(len(cards))
            rows = (sizes >= np.maximum(self.pool.best, FEWEST_DEALT)).all(1)
            pool = Handicaps(self.pool.extra[rows], self.pool.best[rows])
            self.decks[cards] = pool, pool.features(cards)
        return self.decks[cards]

    def suggestions(self, found: Iterable[Rules], trials: Iterable[Trial]) -> list[Rules]:
        """For each game found. It must be among the trials, with some head start or none."""
        games: dict[object, dict[Rules, Trial]] = {game_of(rules): {} for rules in found}
        # In an order that threads don't affect. A longer trial includes the games of a shorter.
        for trial in sorted(trials, key=lambda trial: (trial.games, trial.wins)):
            games.get(game_of(trial.rules), {})[trial.rules] = trial
        return [rules for own in games.values() for rules in self.likeliest([*own.values()])]

    def likeliest(self, trials: Sequence[Trial]) -> Iterator[Rules]:
        """Of extra cards, of best cards, and of any. Each changes the game in its own way."""
        rules = trials[0].rules
        pool, features = self.dealt_from(best_last(rules))
        strengths = np.exp(features @ fitted(trials, self.wanted))
        gaps = np.abs(strengths / strengths.sum(1, keepdims=True) - self.wanted).max(1)
        cost = gaps + CARD_COST * (pool.extra.max(1) + pool.best.sum(1))
        kinds = (~pool.best.any(1), ~pool.extra.any(1), np.full(len(cost), True))
        rows = (np.where(kind, cost, np.inf).argmin() for kind in kinds if kind.any())
        for row in dict.fromkeys(rows):
            extra, best = pool.extra[row].tolist(), pool.best[row].tolist()
            yield from self.space.changed(rules, head_start=extra, head_start_best=best)
