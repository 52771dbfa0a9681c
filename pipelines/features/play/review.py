"""A finished game, by rollouts: the chances of winning it, and the decisions that cost most."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from engine import Rules, progress, threads
from engine.batch import Batch, play_batch
from engine.columns import Array
from engine.learnt import expert_for, needs_an_expert
from engine.orders import PICK, from_a_question, from_a_turn
from engine.rules.seats import seats
from engine.words import count
from pipelines.features.play.sitting import Question, Sitting
from pipelines.features.play.view import option
from pipelines.features.result import Answer
from pipelines.render.charts.model import Axis, Lines, Series, place_of_seat
from pipelines.render.document import Block, Text
from pipelines.search.halving import Round, Search
from pipelines.stats.comparison import seat_name
from pipelines.stats.intervals import Estimate, exact, share
from pipelines.stats.pairing import correlation_of
from pipelines.stats.units import COUNT, ROUGH_SHARE
from pipelines.store.workers import each_of

WORK = 3_000_000  # turns played for each stage, which keeps the wait the same for any game
POINTS = 40  # on the chart
FEWEST, MOST = 24, 4000  # rollouts of one answer
SHORTLIST, FINALISTS, MOST_TOLD = 40, 8, 3
WORTH_TELLING = 0.05  # the least loss of winning chances
FRESH = 10**9  # the first of the rollouts that no search has seen

Alternative = tuple[int, int]  # a question's place, and an answer that wasn't given


class Mistake(NamedTuple):
    place: int  # among the questions
    better: int  # the answer
    as_played: Estimate  # the chance of winning
    at_best: Estimate
    cost: Estimate


@dataclass(frozen=True)
class Review(Answer):
    sitting: Sitting
    chances: Sequence[Series]
    mistakes: Sequence[Mistake]
    examined: int  # decisions

    def answer(self) -> list[str]:
        made = len(self.sitting.questions)
        if not made:
            return ["There was nothing to decide, so it was all luck."]
        some = f"{self.examined:,} looked at, of the " if self.examined < made else ""
        among = f"Of the {some}{count(made, 'decision')}"
        least = f"{100 * WORTH_TELLING:.0f} points"
        if self.mistakes:
            return [f"{among}, {'these' if self.mistakes[1:] else 'this'} cost most."]
        return [f"{among}, none clearly cut the chance of winning by {least} or more."]

    def in_words(self, mistake: Mistake) -> str:
        rules, question = self.sitting.rules, self.sitting.questions[mistake.place]
        given, better = (
            quoted_option(rules, question, answer)
            for answer in (self.sitting.answers[mistake.place], mistake.better)
        )
        who = seat_name(rules, question.seat) if self.sitting.people[1:] else "you"
        return (
            f"In turn {question.turn:,}, {who} chose {given}, which wins "
            f"{ROUGH_SHARE.with_interval(mistake.as_played)} of games from there. "
            f"Choosing {better} wins {ROUGH_SHARE.with_interval(mistake.at_best)}."
        )

    def details(self) -> Iterator[Block]:
        axes = Axis("Turn", COUNT, whole=True), Axis("Chance of winning", ROUGH_SHARE, (0, 1))
        yield Lines("Winning chances", "After each turn.", *axes, self.chances)
        yield Text(
            "Each figure is from playing the game on many times from that moment. Everyone keeps "
            "the cards that they had, with those out of the chooser's sight shuffled. People's "
            "seats are then played by the expert, which is good but not perfect, and the others as "
            "they were. A decision is named only if fresh games confirm that another wins more.",
            "aside",
        )


def quoted_option(rules: Rules, question: Question, answer: int) -> str:
    _, label, card = option(rules, question, answer)
    return label if card else f"“{label}”"


def review(sitting: Sitting) -> Review:
    """A rollout has to play the game up to its moment too, which is half of it on average."""
    sitting = replace(sitting, rules=with_experts(sitting.rules, sitting.people))
    if needs_an_expert(sitting.rules):
        expert_for(sitting.rules)  # here, where its progress is seen
    whole_games = rollouts(sitting, from_a_turn(sitting.orders, 0), range(FEWEST))
    affordable = int(WORK / (1 + len(sitting.turns) / 2 + whole_games.columns["turns"].mean()))
    with progress.step(0.25):
        chances = winning_chances(sitting, affordable)
    others = sum(len(question.options) for question in sitting.questions)
    examined = range(0, len(sitting.questions), 1 + others * FEWEST // (2 * affordable + 1))
    return Review(sitting, chances, mistakes(sitting, examined, affordable), len(examined))


def with_experts(rules: Rules, people: Sequence[int]) -> Rules:
    ways = [("expert",) * 2 if s.number in people else (s.choosing, s.style) for s in seats(rules)]
    choosing, styles = zip(*ways, strict=True)
    return rules.change(choosing=choosing, styles=styles if rules.mad else rules.styles)


def rollouts(sitting: Sitting, orders: Array, games: range) -> Batch:
    return play_batch(sitting.rules, sitting.seed, games, orders=orders)


def each_gets(rollouts: int, among: int) -> int:
    return min(max(rollouts // max(among, 1), FEWEST), MOST)


def winning_chances(sitting: Sitting, affordable: int) -> list[Series]:
    assert sitting.ending
    last = sitting.turn
    turns = range(0, last, 1 + last // POINTS)
    games = range(each_gets(affordable, len(turns)))

    def winners(turn: int) -> Array:
        return rollouts(sitting, from_a_turn(sitting.orders, turn), games).columns["winner"]

    played, series = each_of(turns, winners, threads.allowed()), []
    for seat in sitting.people:
        shares = [share(int(np.sum(each == seat)), len(games)) for each in played]
        shares.append(exact(float(sitting.ending.winner == seat)))
        name = seat_name(sitting.rules, seat)
        series.append(Series(name, place_of_seat(seat), [*turns, last], shares))
    return series


def mistakes(sitting: Sitting, examined: range, affordable: int) -> list[Mistake]:
    """The likeliest are found by successive halving, and then judged on other luck."""

    @cache
    def wins(place: int, answer: int, games: range) -> Array:
        seat = sitting.questions[place].seat
        orders = from_a_question(sitting.orders, start_of_step(sitting, place), seat, answer)
        return np.asarray(rollouts(sitting, orders, games).columns["winner"] == seat)

    def compared(alternative: Alternative, games: range) -> Mistake:
        place, answer = alternative
        given, other = (wins(place, each, games) for each in (sitting.answers[place], answer))
        as_played, at_best = (share(int(each.sum()), len(games)) for each in (given, other))
        correlation = correlation_of(given, other)
        return Mistake(place, answer, as_played, at_best, at_best.minus(as_played, correlation))

    alternatives = [
        (place, answer)
        for place in examined
        for answer in sitting.questions[place].options
        if answer != sitting.answers[place]
    ]
    rounds = [
        Round(each_gets(2 * affordable, len(alternatives) + len(examined)), SHORTLIST),
        Round(each_gets(affordable, 2 * SHORTLIST), FINALISTS),
    ]
    search = Search[Alternative, Mistake](lambda each, n: compared(each, range(n)))
    with progress.step(0.55):
        finalists = search.halve(alternatives, rounds, [lambda each: -each.cost.value])
    fresh = range(FRESH, FRESH + each_gets(affordable, 2 * FINALISTS))
    judged = each_of(finalists, lambda each: compared(each, fresh), threads.allowed())
    sure = [each for each in judged if each.cost.low >= WORTH_TELLING and each.cost.excludes(0)]
    worst = {each.place: each for each in sorted(sure, key=lambda each: each.cost.value)}
    return sorted(worst.values(), key=lambda each: -each.cost.value)[:MOST_TOLD]


def start_of_step(sitting: Sitting, place: int) -> int:
    """The first of the picks that were made together with this one, and so unseen by it."""
    question = sitting.questions[place]
    if question.kind != PICK or sitting.rules.showing == "in_turn":
        return place
    kinds = [event.kind for event in reversed(sitting.before(question))]
    return place - kinds[: [*kinds, "compare"].index("compare")].count("ask")
