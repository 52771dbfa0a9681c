"""A quick look at one set of house rules, and what the tuner makes of it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from engine import Rules
from engine.batch import play_batch
from engine.rules.idle import has_chance
from pipelines.features.tune.habits import Habit, order_matters, play_habits
from pipelines.features.tune.house_rules import HouseRules
from pipelines.features.tune.option import EASIEST, EXCITING, FAMILIAR, PREDICTABLE, suspense
from pipelines.features.tune.question import (
    HABIT_SEAT_TOLERANCE,
    LEAST_LONG,
    MOST_LEFT_WATCHING,
    MOST_ROUTS,
    MOST_STUCK,
    SEAT_TOLERANCE,
    Question,
)
from pipelines.search.halving import private_seed
from pipelines.stats.measures import LONG
from pipelines.stats.measuring import sample_of
from pipelines.stats.quantities import MINUTES_TAKEN, Among, Quantity

# The search asks a little more than is promised, so that fresh games bear it out.
SAFETY = 0.008
HABIT_SHARE = 5  # a habit is played this many times fewer games
STUCK = 4  # times the time allowed, after which the search takes a game to be looping
EASY_RACE = 10  # wars that anyone can keep count of
# Of games that were cut short too.
WARS_WON = Quantity(lambda games: games.of_all_seats("wars_won"), Among.ALL)
MINUTES_PLAYED = Quantity(MINUTES_TAKEN.value, Among.ALL)


@dataclass(frozen=True)
class Trial:
    rules: Rules
    games: int
    changes: int
    late: float  # the share of games not over in time
    loops: float
    stalls: float
    routs: float
    left_watching: float
    wins: tuple[float, ...]  # each seat's share of the games won
    unfairness: float  # the most that a seat's wins are from what was asked for
    suspense: float
    spread: float  # of the middle 80% of games, as a share of the time allowed
    unused: float  # the share of the time that even a long game leaves over
    wars_a_minute: float  # wars won, by anyone
    most_late: float  # that the question allows
    habits: list[Habit]


Objective = Callable[[Trial], float]  # less is better


def try_rules(space: HouseRules, rules: Rules, games: int, *, habits_from: int = 0) -> Trial:
    """Habits are dear: trials shorter than `habits_from` skip them, and short ones play a few."""
    asked, seed = space.question, private_seed(space.question.seed)
    # A game that is already late needn't be played out, unless it might prove endless.
    # With a rescue it might: drawn wars can put away so many cards that no more wars come up.
    may_stall = bool(rules.rescue) and games >= habits_from
    played = cut_short(asked, rules, STUCK if may_stall else 1) if has_chance(rules) else rules
    run = sample_of([play_batch(played, seed, range(games), expert=space.expert)], asked.pace)
    habits = []
    if games >= habits_from:
        few = math.ceil(games / HABIT_SHARE)
        habits = play_habits(
            cut_short(asked, rules, STUCK),
            asked,
            seed,
            few,
            space.expert,
            quick=games < 3 * habits_from,
        )
    won = run.winner.counted or 1
    quick, slow = (
        min(run.minutes.at(part * games), 2 * asked.minutes) for part in (1 - LONG, LONG)
    )
    return Trial(
        rules=rules,
        games=games,
        changes=len(space.changes(rules)),
        late=1 - run.minutes.share_up_to(asked.minutes).value,
        loops=run.count("endless") / games,
        stalls=run.count("unfinished") / games if may_stall else 0,
        routs=run.routs(asked.minutes).value,
        left_watching=run.left_watching().value if rules.players > 2 else 0,
        wins=tuple(run.winner.count_of(seat + 1) / won for seat in range(rules.players)),
        unfairness=max(asked.seat_gaps(run)),
        suspense=suspense(run),
        spread=(slow - quick) / asked.minutes,
        unused=max(0, 1 - slow / asked.minutes),
        wars_a_minute=run.of(WARS_WON).sum / max(run.of(MINUTES_PLAYED).sum, 1e-9),
        most_late=1 - asked.in_time,
        habits=habits,
    )


def cut_short(asked: Question, rules: Rules, times_over: int = 1) -> Rules:
    turns = math.ceil(times_over * 60 * asked.minutes / asked.pace.turn) + 1
    return rules.change(give_up_after=min(turns, rules.give_up_after))


def excess(share: float, most: float, doubt: float) -> float:
    return max(0, share - (most - min(SAFETY, most / 2)) - doubt)


def habit_shortfall(trial: Trial, habit: Habit, doubt: float, *, any_seats: bool) -> float:
    return (
        excess(1 - habit.in_time.value, trial.most_late, doubt)
        + excess(habit.never_ends.value, MOST_STUCK, doubt / 3)
        + excess(habit.left_watching.value, MOST_LEFT_WATCHING, doubt)
        + (0 if any_seats else excess(max(habit.seat_gaps), HABIT_SEAT_TOLERANCE, 2 * doubt))
    )


def shortfall(trial: Trial, doubt: float = 0, *, any_seats: bool = False) -> float:
    """Far above any objective. `doubt` forgives what a short trial can't be sure of."""
    late = excess(trial.late, trial.most_late, doubt)
    unfair = 0 if any_seats else excess(trial.unfairness, SEAT_TOLERANCE, 1.5 * doubt)
    watching = excess(trial.left_watching, MOST_LEFT_WATCHING, doubt)
    more_doubt = doubt * math.sqrt(HABIT_SHARE)
    habits = (habit_shortfall(trial, h, more_doubt, any_seats=any_seats) for h in trial.habits)
    late += excess(trial.stalls, MOST_STUCK, doubt / 3)
    missed = late + unfair + watching + 100 * trial.loops + max(habits, default=0) / 2
    hasty = excess(trial.routs, MOST_ROUTS, doubt) + excess(trial.unused, 1 - LEAST_LONG, doubt) / 4
    # A little too short is better than any miss, but a near miss is better than nothing but routs.
    return 20 * min(1, missed / SAFETY) + 200 * missed + 4 * min(1, hasty / SAFETY) + 40 * hasty


def inexactness(trial: Trial) -> float:
    """For long trials. Win chances that only just pass are less likely to on fresh games."""
    return 30 * max(0, trial.unfairness - SEAT_TOLERANCE / 2)


def fuss(trial: Trial) -> float:
    can_loop = bool(trial.stalls) or any(habit.never_ends.value for habit in trial.habits)
    is_dealt_twice = bool(trial.rules.head_start and trial.rules.head_start_best)
    return (
        trial.changes
        + max(0, trial.rules.wars_to_win - EASY_RACE) / 12
        + 0.5 * (can_loop + is_dealt_twice)
    )


def exciting(trial: Trial) -> float:
    return 0.12 * fuss(trial) - trial.suspense + 0.3 * trial.unused


def familiar(trial: Trial) -> float:
    return 0.6 * fuss(trial) - 0.15 * trial.suspense + 0.5 * trial.unused


def predictable(trial: Trial) -> float:
    return 3 * trial.spread + 0.05 * fuss(trial) - 0.3 * trial.suspense + 1.9 * trial.unused


def easiest(trial: Trial) -> float:
    # A second kind of war is the hardest of the changes to pick up.
    return fuss(trial) + 0.5 * trial.rules.small_wars - 0.1 * trial.suspense + 0.5 * trial.unused


def safest(trial: Trial) -> float:
    """It keeps whatever comes nearest to the musts, and no habit can spoil."""
    return 0.01 * exciting(trial) + 0.5 * order_matters(trial.rules)


def objectives(asked: Question) -> dict[str, Objective]:
    """By title, the one to lead with first."""
    if asked.is_for_a_young_child:
        return {EASIEST: easiest, EXCITING: exciting, PREDICTABLE: predictable}
    return {EXCITING: exciting, FAMILIAR: familiar, PREDICTABLE: predictable}
