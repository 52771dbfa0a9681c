"""A game in progress at a real table: who will win, how long it has left, and whether it ends."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine import Rules, threads
from engine.batch import Batch, Watch, play_batch
from engine.rules.choices import CHOOSING, STYLE
from engine.rules.deals import Deal, deal_for
from engine.rules.idle import has_chance
from engine.rules.seats import choosers
from engine.rules.suits import suits_matter
from engine.words import capital, count, series
from pipelines.experts import expert_of
from pipelines.features.replay.result import ReplayResult, patient
from pipelines.features.result import Answer
from pipelines.features.table.counts import has_a_graveyard
from pipelines.render.charts.model import Axis, Lines, Series
from pipelines.render.comparison import POINTS, reach
from pipelines.render.document import Block, Pair
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.comparison import seat_name
from pipelines.stats.measures import LONG, TYPICAL
from pipelines.stats.measuring import sample_of
from pipelines.stats.pace import Pace
from pipelines.stats.summary import Sample
from pipelines.stats.units import MINUTES, ROUGH_SHARE, SHARE, duration
from pipelines.store.shards import BATCH, DEFAULT_GAMES, cut
from pipelines.store.workers import in_order

PILOT, FEWEST_GAMES = 20, 200
MOST_WASTED = 4_000_000  # turns in games that are given up: some positions have no other kind


def cards_left_out(rules: Rules, deal: Deal) -> int:
    """Of those dealt, unless the rules themselves take many out of a game."""
    missing = sum(deal_for(rules).hand_sizes) - sum(deal.hand_sizes)
    return 0 if has_a_graveyard(rules) else max(0, missing)


def provisos(rules: Rules, deal: Deal) -> Iterator[str]:
    """What an answer rests on that the table hasn't said."""
    if missing := cards_left_out(rules, deal):
        piles = " If any are in won piles, enter those too." if rules.won_cards != "under" else ""
        yield f"The other {count(missing, 'card')} of the deck are taken to be out of play.{piles}"
    if rules.mad:
        styles = series(dict.fromkeys(map(STYLE.say, rules.styles)))
        yield f"Players are taken to decide as {styles}. Other choices can change the result."
    if ways := dict.fromkeys(f"“{CHOOSING.say(seat.choosing)}”" for seat in choosers(rules)):
        yield f"The way of choosing is {series(ways)}. Other choices can change the result."
    if rules.choose_from > 1:
        yield from on_held_cards(rules, deal)
    if deal.stock and suits_matter(rules):
        yield "The suits of the cards that weren't counted are left to chance."


def on_held_cards(rules: Rules, deal: Deal) -> Iterator[str]:
    full = "Everyone is taken to start with a full hand"
    if deal.in_order:
        yield f"{full}: the first {rules.choose_from} cards of their line, and then their pile."
    else:
        yield f"{full}. Which of their cards are in it is left to chance."
    if rules.showing == "in_turn":
        yield f"{seat_name(rules, 1)} is taken to show first next, whoever won the last turn."


def condition(rules: Rules, deal: Deal) -> str:
    """To go before a result that is certain only if the `provisos` hold."""
    if rules.mad or choosers(rules):
        return "If everyone decides as Warlab would, "
    has_all = not cards_left_out(rules, deal)
    return "" if has_all else f"With just these {count(sum(deal.hand_sizes), 'card')}, "


def forecast(rules: Rules, deal: Deal, seed: int, pace: Pace, games: int = DEFAULT_GAMES) -> Sample:
    expert = expert_of(rules)

    def play(batch: range, watch: Watch) -> Batch:
        return play_batch(rules, seed, batch, deal=deal, watch=watch, expert=expert)

    pilot = sample_of([play_batch(rules, seed, range(PILOT), deal=deal, expert=expert)], pace)
    if wasted := rules.give_up_after * pilot.count("unfinished") // PILOT:
        games = min(games, max(FEWEST_GAMES, MOST_WASTED // wasted))
    batches = list(cut(range(games), BATCH))
    return sample_of(list(in_order(play, batches, threads.allowed())), pace)


def is_settled(rules: Rules, deal: Deal) -> bool:
    """Whether the deal alone decides everything."""
    return deal.in_order and not has_chance(rules)


class SettledGame(ReplayResult):
    """The rest of a game that leaves nothing to chance."""

    @classmethod
    def of(cls, rules: Rules, deal: Deal, pace: Pace) -> "SettledGame":
        return cls(patient(rules), deal=deal, pace=pace, condition=condition(rules, deal))

    def answer(self) -> list[str]:
        if self.on_the_loop:
            return [capital(f"{self.condition}this game never ends."), *self.on_the_loop]
        at_least = "more than" if self.game.outcome == "unfinished" else "about"
        left = f"It will take {at_least} {duration(self.minutes)}."
        return [self.outcome("more turn"), f"These rules leave nothing to chance. {left}"]


@dataclass(frozen=True)
class Forecast(Answer):
    rules: Rules
    sample: Sample
    colour: int = 0

    def answer(self) -> list[str]:
        return [forecast_headline(self.rules, self.sample)]

    def details(self) -> list[Block]:
        return [
            Pair([time_left(self.sample, self.colour), forecast_table(self.rules, self.sample)])
        ]


def forecast_headline(rules: Rules, found: Sample) -> str:
    seat, *others = sorted(range(1, rules.players + 1), key=found.winner.count_of, reverse=True)
    wins, rivals = found.wins(seat), map(found.wins, others)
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


def time_left(found: Sample, colour: int) -> Lines:
    # A little beyond, so that the line is seen to rise even if every game takes as long.
    minutes = np.linspace(0, 1.1 * reach([found.minutes]), POINTS).round(2).tolist()
    series = Series("Over by then", colour, minutes, list(map(found.minutes.share_up_to, minutes)))
    axes = Axis("Minutes from now", MINUTES), Axis("Games over", SHARE, (0, 1.02))
    return Lines("Chance that it is over in time", "", *axes, [series])


def forecast_table(rules: Rules, found: Sample) -> Table:
    numbers = range(1, rules.players + 1)
    shares = {f"{seat_name(rules, seat)} wins": found.wins(seat) for seat in numbers}
    shares |= {"A draw": found.rate("draw"), "No end": found.rate("endless", "unfinished")}
    rows = [[Entry(label), Entry.of(share, SHARE)] for label, share in shares.items()]
    rows += [
        [Entry(label), Entry.of(found.minutes.quantile(fraction), MINUTES)]
        for label, fraction in (("Typical time left", TYPICAL), ("If it runs long", LONG))
    ]
    caption = f"From {found.minutes.total:,} games played on from here, with 95% intervals."
    return Table("From here", caption, labels("From here", "Estimate"), rows)
