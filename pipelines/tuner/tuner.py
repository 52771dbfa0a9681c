"""Minutes in, house rules out."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import product

from engine import Rules, Variant
from engine.rules.cards import deck
from pipelines.analysis.measuring import summarise
from pipelines.analysis.summary import Summary
from pipelines.runs.shards import checked_workers
from pipelines.runs.simulate import DEFAULT_GAMES
from pipelines.runs.store import Store
from pipelines.runs.workers import Progress, each_of, part_of, unwatched
from pipelines.search.routine import Round, Search, held
from pipelines.tuner.advice import HABIT_GAMES, Advice, Option, advise
from pipelines.tuner.habits import play_habits
from pipelines.tuner.handicaps import shared_out, tilt
from pipelines.tuner.house_rules import HouseRules
from pipelines.tuner.length import name_for
from pipelines.tuner.question import Question
from pipelines.tuner.trial import Trial, safest, shortfall, tastes, try_rules
from pipelines.tuner.turn_limits import turn_limits

Goal = Callable[[Trial], float]

PILOT = 60
SIFTING = (Round(120, 24), Round(600, 10))
BEFORE_HANDICAPS = Round(600, 5)
HANDICAPPING = 500
CLIMBING = (Round(400, 6), Round(2500, 2))
CLIMBING_STEPS = 4
SECOND_LOOK = (Round(600, 4), Round(2500, 2))
FINAL = Round(12_000, 99)
USUAL_WORK = 350  # cards laid in a game, up to which the rounds are played in full
CROWD_EFFORT = 0.75
STAGES = 6


class Tuner:
    def __init__(self, question: Question, workers: int) -> None:
        self.question, self.space = question, HouseRules(question)
        # Long games get fewer trials, by a rule that doesn't depend on the machine's speed.
        turns = min(60 * question.minutes / question.pace.turn, 700 * question.decks**2)
        self.effort = min(1, USUAL_WORK / (turns * question.players)) ** 0.6
        if question.players > 2:  # more to try, and each slower
            self.effort *= CROWD_EFFORT
        play = partial(try_rules, self.space, habits_from=self.rounds(SIFTING[-1])[0].games)
        self.search: Search[Rules, Trial] = Search(play, workers)

    def rounds(self, *rounds: Round) -> list[Round]:
        return [Round(math.ceil(games * self.effort), kept) for games, kept in rounds]

    def goals(self, *, any_seats: bool = False) -> list[Goal]:
        def loss(taste: Goal, trial: Trial) -> float:
            is_short = trial.games < CLIMBING[-1].games * self.effort
            doubt = 0.35 / math.sqrt(trial.games) if is_short else 0
            return shortfall(trial, doubt, any_seats=any_seats) + taste(trial)

        liked = [*tastes(self.question).values(), safest]
        return [partial(loss, taste) for taste in liked]

    def finalists(self, progress: Progress) -> list[Trial]:
        stage = [part_of(progress, part, STAGES) for part in range(STAGES)]
        search, goals = self.search, self.goals()
        endings = self.gather(self.space.shapes(), self.endings, stage[0])
        if self.question.chances:
            even = self.sift(endings, BEFORE_HANDICAPS, self.goals_before_favour(), stage[1])
            leaning = self.gather(even, self.handicaps, stage[2])
            left = search.halve(leaning, self.rounds(SIFTING[-1]), goals, held(stage[2]))
        else:
            left = self.sift(endings, SIFTING[-1], goals, stage[1])
        beam = search.halve(left, self.rounds(CLIMBING[-1]), goals, unwatched)
        rounds = self.rounds(*CLIMBING)
        best = search.climb(beam, self.space.neighbours, CLIMBING_STEPS, rounds, goals, stage[3])
        last = dict.fromkeys(
            [*best, *beam, *(each for rules in best for each in self.safer(rules))]
        )
        finalists = self.final(list(last), stage[4])
        if min(finalists, key=goals[0]).is_hasty:
            finalists += self.final(self.longer(held(stage[4])), held(stage[4]))
        return finalists

    def final(self, found: list[Rules], watch: Progress) -> list[Trial]:
        return list(self.search.play_all(found, self.rounds(FINAL)[0].games, watch).values())

    def longer(self, watch: Progress) -> list[Rules]:
        """A second look, for when the best games leave much of the time unused."""
        found = self.gather(self.space.lasting_shapes(), self.lasting_endings, watch)
        if self.question.chances:
            rounds = self.rounds(Round(BEFORE_HANDICAPS.games, 1))
            even = self.search.halve(found, rounds, self.goals_before_favour(), watch)
            found = self.gather(even, self.handicaps, watch)
        return self.search.halve(found, self.rounds(*SECOND_LOOK), self.goals(), watch)

    def lasting_endings(self, shape: Rules) -> list[Rules]:
        """A long race can run out of wars. A turn limit is one more chore, but ends those games."""
        races = self.endings(shape)
        plain = (self.space.changed(shape, wars_to_win=0, turn_limit=1) or [shape])[0]
        limits = [] if shape.won_cards == "aside" else turn_limits(self.space, plain)[::2]
        both = (
            self.space.changed(race, turn_limit=limited.turn_limit)
            for race, limited in product(races, limits)
        )
        return [*races, *limits, *(rules for allowed in both for rules in allowed)]

    def sift(
        self, found: list[Rules], last: Round, goals: list[Goal], watch: Progress
    ) -> list[Rules]:
        """The first round is blind to habits, so its best are joined by shorter races."""
        left = self.search.halve(found, self.rounds(SIFTING[0]), goals, part_of(watch, 0, 2))
        left += [shorter for rules in left for shorter in self.space.shorter_races(rules)]
        return self.search.halve(left, self.rounds(last), goals, part_of(watch, 1, 2))

    def gather(
        self, seeds: list[Rules], grow: Callable[[Rules], Iterable[Rules]], progress: Progress
    ) -> list[Rules]:
        grown = each_of(seeds, lambda rules, _: list(grow(rules)), self.search.workers, progress)
        return [rules for several in grown for rules in several]

    def endings(self, shape: Rules) -> list[Rules]:
        """Played to the last card if that nearly fits, or as about the longest race that does."""
        pilot = self.search.trial(shape, PILOT)
        if shape.won_cards == "aside" or "wars_to_win" in self.question.own:
            return [shape]
        wars = pilot.wars_a_minute * self.question.minutes
        race = round(max(0, wars - 1.3 * math.sqrt(wars)) / shape.players) + 1
        races = self.space.races(shape, race) if pilot.late and pilot.routs < 0.9 else []
        return [shape] * (pilot.late < 0.4 or not races) + races

    def goals_before_favour(self) -> list[Goal]:
        """Extra cards hardly help in a race, so games without one keep a place of their own."""
        goals = self.goals(any_seats=True)
        return [*goals, lambda trial: goals[0](trial) + 1000 * bool(trial.rules.wars_to_win)]

    def handicaps(self, rules: Rules) -> Iterable[Rules]:
        """For a few numbers of best cards, the head start that comes nearest."""
        wanted, games = self.question.wanted_wins, math.ceil(HANDICAPPING * self.effort)
        starts = self.space.head_starts(rules)
        for best in (shared_out(cards, wanted) for cards in (0, 2, 4, 8)):

            def tilt_with(cards: tuple[int, ...], best: tuple[int, ...] = best) -> float:
                found = self.space.changed(rules, head_start=cards, head_start_best=best)
                return tilt(self.search.trial(found[0], games).wins, wanted) if found else 1

            place = bisect_left(starts, tilt(wanted, wanted), key=tilt_with)
            for cards in starts[max(0, place - 1) : place + 1]:
                yield from self.space.changed(rules, head_start=cards, head_start_best=best)
            if place == 0:
                return

    def safer(self, rules: Rules) -> list[Rules]:
        """In case a race that seemed to fit turns out a little too long."""
        race = rules.wars_to_win
        shorter = race - max(1, race // 15)
        return self.space.changed(rules, wars_to_win=shorter) if race > 1 else []

    def picks(self, finalists: list[Trial]) -> dict[str, Rules]:
        """The best for each taste, of those that do as well on the musts and really differ."""
        picks: dict[str, Rules] = {}
        bar = min(map(shortfall, finalists))
        able = [trial for trial in finalists if shortfall(trial) <= bar + 0.25]
        able = [trial for trial in able if not trial.is_hasty] or able
        for title, taste in tastes(self.question).items():
            rivals = [t for t in able if all(really_differ(t.rules, p) for p in picks.values())]
            if rivals:
                picks[title] = min(rivals, key=lambda t: shortfall(t) + taste(t)).rules
        return picks


def really_differ(one: Rules, other: Rules) -> bool:
    """More than by a war in the race, a rank in the deck or a card in the head start."""
    sizes = sorted(len(deck(rules)) for rules in (one, other))
    return (
        sizes[1] > 1.25 * sizes[0]
        or abs(one.war_down - other.war_down) > 1
        or bool(one.wars_to_win) != bool(other.wars_to_win)
        or bool(one.rescue) != bool(other.rescue)
        or (one.small_wars, one.won_cards) != (other.small_wars, other.won_cards)
    )


def tune(
    question: Question,
    store: Store,
    *,
    kept: bool = False,
    workers: int | None = None,
    progress: Progress = unwatched,
) -> Advice:
    """Searches on a seed of its own, and measures what it finds on the question's."""
    tuner, options = Tuner(question, checked_workers(workers)), []
    picks = tuner.picks(tuner.finalists(progress))
    for place, (title, rules) in enumerate(picks.items()):
        watch = part_of(part_of(progress, STAGES - 1, STAGES), place, len(picks))
        play = partial(store.run, games=DEFAULT_GAMES, seed=question.seed, workers=workers)
        # Its name says how long it is, which only its games can tell.
        variant = Variant("", question.base.base, rules)
        measured = summarise(play(variant, progress=watch), variant, question.pace)
        variant = variant.called(name_for(measured, question) + f" ({title.lower()})" * bool(place))
        play(variant, kept=kept)
        options.append(confirmed(title, replace(measured, variant=variant), tuner.space))
    return advise(options)


def confirmed(title: str, run: Summary, space: HouseRules) -> Option:
    """With every habit played on the run's seed too, which the search never used."""
    habits = play_habits(run.rules, space.question, run.seed, HABIT_GAMES)
    return Option(title, run, space.question, len(space.changes(run.rules)), habits)
