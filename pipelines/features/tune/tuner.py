"""Minutes in, house rules out."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import product

from engine import Rules, Variant, progress, threads
from engine.batch import play_batch
from engine.rules.cards import deck
from pipelines.experts import expert_of
from pipelines.features.tune.habits import play_habits
from pipelines.features.tune.handicaps import Handicapper
from pipelines.features.tune.house_rules import HouseRules
from pipelines.features.tune.option import HABIT_GAMES, Option, worth_offering
from pipelines.features.tune.question import MOST_BOXES, Question
from pipelines.features.tune.trial import (
    Objective,
    Trial,
    inexactness,
    objectives,
    safest,
    shortfall,
    try_rules,
)
from pipelines.search.halving import Round, Search, private_seed
from pipelines.search.space import can_race
from pipelines.stats.measures import LONG
from pipelines.stats.measuring import sample_of, summarise
from pipelines.stats.summary import Summary
from pipelines.store.shards import DEFAULT_GAMES
from pipelines.store.store import Store
from pipelines.store.workers import each_of

PILOT = 60
SIFTING = (Round(120, 24), Round(600, 10))
BEFORE_HANDICAPS = Round(600, 5)
HANDICAPPING = (Round(400, 10), Round(600, 6))
CLIMBING = (Round(400, 6), Round(2500, 2))
CLIMBING_STEPS = 4
FINAL = Round(12_000, 2)
CLOSE_CALL = Round(36_000, 1)
CORRECTIONS = 3
USUAL_WORK = 350  # cards laid in a game, up to which the rounds are played in full
CROWD_EFFORT = 0.75
TURNS_PILOT = 300
TURN_SHARES = (1, 0.96, 0.92, 0.85, 0.7)  # of the turns that would fill the time in a long game
SEARCHING = 0.85  # of the work; the rest is measuring what was found


class Tuner:
    def __init__(self, question: Question) -> None:
        self.question, self.space = question, HouseRules(question)
        self.handicapper = Handicapper(self.space)
        # Long games get fewer trials, by a rule that doesn't depend on the machine's speed.
        turns = min(60 * question.minutes / question.pace.turn, 700 * question.decks**2)
        self.effort = min(1, USUAL_WORK / (turns * question.players)) ** 0.6
        if question.players > 2:  # more to try, and each slower
            self.effort *= CROWD_EFFORT
        play = partial(try_rules, self.space, habits_from=self.rounds(SIFTING[-1])[0].games)
        self.search: Search[Rules, Trial] = Search(play)

    def rounds(self, *rounds: Round) -> list[Round]:
        return [Round(math.ceil(games * self.effort), kept) for games, kept in rounds]

    def goals(self, *, any_seats: bool = False) -> list[Objective]:
        def loss(objective: Objective, trial: Trial) -> float:
            is_short = trial.games < CLIMBING[-1].games * self.effort
            doubt = 0.35 / math.sqrt(trial.games) if is_short else 0
            return shortfall(trial, doubt, any_seats=any_seats) + objective(trial)

        liked = [*objectives(self.question).values(), safest]
        return [partial(loss, objective) for objective in liked]

    def options(self, store: Store, kept: bool) -> list[Option]:
        """Searches on a seed of its own, and measures what it finds on the question's."""
        with progress.step(SEARCHING):
            picks = self.picks(self.finalists())
        asked, options = self.question, []
        play = partial(store.run, games=DEFAULT_GAMES, seed=asked.seed)
        for place, (title, rules) in enumerate(progress.steps(picks.items())):
            # Its name says how long it is, which only its games can tell.
            variant = Variant("", asked.base.base, rules)
            option = confirmed(title, summarise(play(variant), variant, asked.pace), self.space)
            variant = variant.called(f"{option.name} ({title.lower()})" if place else option.name)
            play(variant, kept=kept)
            options.append(replace(option, run=replace(option.run, variant=variant)))
        return worth_offering(options)

    def finalists(self) -> list[Trial]:
        """It looks further only while nothing does all that is asked."""
        with progress.step(0.2):
            usual = self.gather(self.space.shapes(), self.endings)
        with progress.step(0.4):
            beam = self.shortlist(usual)
        with progress.step(0.2):
            beam = self.climbed(beam)
        finalists = self.final(beam)
        if all(map(shortfall, finalists)):
            lasting = self.gather(self.space.lasting_shapes(), self.lasting_endings)
            beam = self.shortlist(lasting)
            finalists += self.final(beam)
        if all(map(shortfall, finalists)):
            finalists += self.final(self.climbed(beam))
        # Rules that were played again are known better.
        longest = {trial.rules: trial for trial in sorted(finalists, key=lambda trial: trial.games)}
        return list(longest.values())

    def shortlist(self, found: list[Rules]) -> list[Rules]:
        if self.question.chances:
            with progress.step(0.5):
                even = self.sift(found, BEFORE_HANDICAPS, self.goals_before_favour())
            left = self.handicapped(even)
        else:
            left = self.sift(found, SIFTING[-1], self.goals())
        return self.search.halve(left, self.rounds(CLIMBING[-1]), self.goals())

    def climbed(self, beam: list[Rules]) -> list[Rules]:
        rounds = self.rounds(*CLIMBING)
        best = self.search.climb(beam, self.neighbours, CLIMBING_STEPS, rounds, self.goals())
        return [*best, *beam, *(each for rules in best for each in self.safer(rules))]

    def final(self, found: list[Rules]) -> list[Trial]:
        """While the leader's win chances are in doubt, they are played for longer and corrected."""
        final, close_call = self.rounds(FINAL, CLOSE_CALL)
        search, lead = self.search, self.goals()[0]
        trials = search.play_all(list(dict.fromkeys(found)), final.games)
        for _ in range(CORRECTIONS if self.question.chances and trials else 0):
            nearest = sorted(trials.values(), key=lambda trial: lead(trial) + inexactness(trial))
            leader = nearest[0]
            if not shortfall(leader):
                if not inexactness(leader):
                    break
                trials |= search.play_all([leader.rules], close_call.games)
            again = self.head_starts([trial.rules for trial in nearest[: final.kept]])
            trials = search.play_all(again, final.games) | trials
        return list(trials.values())

    def gather(self, seeds: list[Rules], grow: Callable[[Rules], Iterable[Rules]]) -> list[Rules]:
        grown = each_of(seeds, lambda rules: list(grow(rules)), threads.allowed())
        return [rules for several in grown for rules in several]

    def endings(self, shape: Rules) -> list[Rules]:
        """Played to the last card if that nearly fits, or as about the longest race that does."""
        pilot = self.search.trial(shape, PILOT)
        if shape.won_cards == "aside" or "wars_to_win" in self.question.own:
            return [shape]
        if not can_race(self.space.start):  # so only a turn limit can cut it short
            limits = turn_limits(self.space, shape)[::2] if pilot.late else []
            return ([shape] if pilot.late < 0.4 or not limits else []) + limits
        wars = pilot.wars_a_minute * self.question.minutes
        race = round(max(0, wars - 1.3 * math.sqrt(wars)) / shape.players) + 1
        races = self.space.races(shape, race) if pilot.late and pilot.routs < 0.9 else []
        return ([shape] if pilot.late < 0.4 or not races else []) + races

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

    def sift(self, found: list[Rules], last: Round, goals: list[Objective]) -> list[Rules]:
        """The first round is blind to habits, so its best are joined by shorter races."""
        with progress.step(0.5):
            left = self.search.halve(found, self.rounds(SIFTING[0]), goals)
        left += [shorter for rules in left for shorter in self.space.shorter_races(rules)]
        return self.search.halve(left, self.rounds(last), goals)

    def goals_before_favour(self) -> list[Objective]:
        """A head start does less in a race, so games without one keep a place of their own."""
        goals = self.goals(any_seats=True)
        return [*goals, lambda trial: goals[0](trial) + 1000 * bool(trial.rules.wars_to_win)]

    def handicapped(self, even: list[Rules]) -> list[Rules]:
        """Every game gets a first guess and a better one before any is judged."""
        first, *later = self.rounds(*HANDICAPPING)
        guesses = self.head_starts(even)
        with progress.step(0.5):
            self.search.play_all(guesses, first.games)
        better = [*even, *guesses, *self.head_starts(even)]
        return self.search.halve(better, [first, *later], self.goals())

    def head_starts(self, found: list[Rules]) -> list[Rules]:
        """The same games, with the head starts that look best after all the trials so far."""
        trials = self.search.trials.values()
        return self.handicapper.suggestions(found, trials) if self.question.chances else []

    def neighbours(self, rules: Rules) -> list[Rules]:
        return [*self.space.neighbours(rules), *self.head_starts([rules])]

    def safer(self, rules: Rules) -> list[Rules]:
        """In case a race that seemed to fit turns out a little too long."""
        race = rules.wars_to_win
        shorter = race - max(1, race // 15)
        return self.space.changed(rules, wars_to_win=shorter) if race > 1 else []

    def picks(self, finalists: list[Trial]) -> dict[str, Rules]:
        """The best for each objective, of those that do as well on the musts and really differ."""
        picks: dict[str, Rules] = {}
        bar = min(map(shortfall, finalists))
        able = [trial for trial in finalists if shortfall(trial) <= bar + 0.25]
        for title, objective in objectives(self.question).items():
            rivals = [t for t in able if all(really_differ(t.rules, p) for p in picks.values())]
            if rivals:
                best = min(rivals, key=lambda t: shortfall(t) + inexactness(t) + objective(t))
                picks[title] = best.rules
        return picks


def turn_limits(space: HouseRules, rules: Rules) -> list[Rules]:
    """Around as many turns as fit. A count of turns is the one ending whose time hardly varies."""
    asked = space.question
    most = min(MOST_BOXES, math.ceil(60 * asked.minutes / asked.pace.turn))
    limited = (space.changed(rules, turn_limit=most) or [rules])[0]
    pilot = sample_of(
        [play_batch(limited, private_seed(asked.seed), range(TURNS_PILOT), expert=space.expert)],
        asked.pace,
    )
    fitting = pilot.turns.quantile(LONG).value * asked.minutes / pilot.minutes.quantile(LONG).value
    if not math.isfinite(fitting):
        return [limited]
    limits = (max(1, int(min(most, fitting * share))) for share in TURN_SHARES)
    rounded = dict.fromkeys(turns - turns % 5 if turns > 40 else turns for turns in limits)
    return [each for turns in rounded for each in space.changed(rules, turn_limit=turns)]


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


def tune(question: Question, store: Store, *, kept: bool = False) -> list[Option]:
    return Tuner(question).options(store, kept)


def confirmed(title: str, run: Summary, space: HouseRules) -> Option:
    """With every habit played on the run's seed too, which the search never used."""
    habits = play_habits(run.rules, space.question, run.seed, HABIT_GAMES, expert_of(run.rules))
    return Option(title, run, space.question, len(space.changes(run.rules)), habits)
