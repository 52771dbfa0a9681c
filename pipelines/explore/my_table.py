"""A game in progress at a real table: who will win, how long it has left, and whether it ends."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine import InputError, Rules
from engine.batch import Watch, play_batch
from engine.cards import card_name, deck
from engine.deals import Deal
from engine.encoding import Records, has_chance
from engine.kernel.codes import Outcome
from engine.words import count
from pipelines.analysis import intervals
from pipelines.analysis.comparison import seat_name
from pipelines.analysis.distribution import Distribution
from pipelines.analysis.intervals import Estimate
from pipelines.analysis.measures import LONG, TYPICAL
from pipelines.analysis.pace import Pace
from pipelines.analysis.units import ROUGH_SHARE, duration
from pipelines.runs.shards import BATCH, checked_workers, cut
from pipelines.runs.simulate import DEFAULT_GAMES
from pipelines.runs.workers import Progress, in_order, unwatched


@dataclass(frozen=True)
class Forecast:
    wins: list[Estimate]  # by seat
    draws: Estimate
    without_an_end: Estimate
    minutes: Distribution


def deal_of_counts(rules: Rules, cards: Sequence[int], aces: Sequence[int]) -> Deal:
    """`aces` are cards of the highest rank. The others are drawn at random from the deck."""
    best, name = rules.highest, card_name(rules.highest)
    others = tuple(card for card in deck(rules) if card != best)
    copies = len(deck(rules)) - len(others)
    if sum(cards) > len(deck(rules)):
        raise InputError(f"That is {sum(cards)} cards, but the deck has {len(deck(rules))}.")
    for seat, (held, own) in enumerate(zip(cards, aces, strict=True), start=1):
        if own > held:
            raise InputError(
                f"Player {seat} can't have {count(own, name)} among {count(held, 'card')}."
            )
    if sum(aces) > copies:
        raise InputError(f"That is {count(sum(aces), name)}, but the deck has {copies}.")
    if sum(cards) - sum(aces) > len(others):
        missing = sum(cards) - sum(aces) - len(others)
        raise InputError(
            f"With {sum(cards)} cards in play, someone has {count(missing, f'more {name}')}."
        )
    rest = tuple(held - own for held, own in zip(cards, aces, strict=True))
    return Deal(others, rest, tuple((best,) * own for own in aces))


def forecast(
    rules: Rules,
    deal: Deal,
    seed: int,
    pace: Pace,
    games: int = DEFAULT_GAMES,
    progress: Progress = unwatched,
) -> Forecast:
    def play(batch: range, watch: Watch) -> Records:
        return play_batch(rules, seed, batch, deal=deal, watch=watch).tallies

    batches = list(cut(range(games), BATCH))
    tallies = np.concatenate(list(in_order(play, batches, checked_workers(None), progress)))
    has_ended = tallies["outcome"] <= Outcome.DRAW

    def share(games_like_that: Records) -> Estimate:
        return intervals.share(int(np.count_nonzero(games_like_that)), games)

    return Forecast(
        [share(tallies["winner"] == seat) for seat in range(rules.players)],
        share(tallies["outcome"] == Outcome.DRAW),
        share(~has_ended),
        Distribution.of(pace.minutes(tallies[has_ended].__getitem__), games),
    )


def is_settled(rules: Rules, deal: Deal) -> bool:
    """Whether the deal alone decides everything."""
    return deal.in_order and not has_chance(rules)


def forecast_headline(rules: Rules, found: Forecast) -> str:
    seat, wins = max(enumerate(found.wins, start=1), key=lambda each: each[1].value)
    rivals = [each for each in found.wins if each is not wins]
    if all(map(wins.differs_from, rivals)):
        odds = f"{seat_name(rules, seat)} wins {ROUGH_SHARE.say(wins.value)} of the time from here."
    else:
        odds = "It is too close to call."
    typical, long = (found.minutes.quantile(fraction) for fraction in (TYPICAL, LONG))
    if not typical.is_finite:
        return f"{odds} Most such games never end."
    if not long.value:
        return f"{odds} The game is already over."
    most = f", and 9 times in 10 it is over within {duration(long.value)}" if long.is_finite else ""
    return f"{odds} Expect about {duration(typical.value)} more{most}."
