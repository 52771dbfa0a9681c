"""A quick look at one set of house rules, and what the tuner makes of it."""

import math
from dataclasses import dataclass

from engine import Rules
from engine.batch import play_batch
from engine.rules.effects import has_chance
from pipelines.analysis.measures import LONG
from pipelines.analysis.measuring import sample_of
from pipelines.analysis.quantities import MINUTES_TAKEN, Among, Quantity
from pipelines.analysis.summary import Sample
from pipelines.search.routine import private_seed
from pipelines.tuner.advice import EXCITING, FAMILIAR, PREDICTABLE
from pipelines.tuner.house_rules import HouseRules
from pipelines.tuner.question import IN_TIME, MOST_ROUTS, SEAT_TOLERANCE

# The search asks a little more than is promised, so that fresh games bear it out.
SAFETY = 0.008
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
    routs: float
    first_seat_wins: float
    unfairness: float  # the most that a seat's wins are from what was asked for
    suspense: float
    spread: float  # of the middle 80% of games, as a share of the time allowed
    unused: float  # the share of the time that even a long game leaves over
    wars_a_minute: float  # wars won, by anyone


def try_rules(space: HouseRules, rules: Rules, games: int) -> Trial:
    asked = space.question
    batch = play_batch(cut_short(space, rules), private_seed(asked.seed), range(games))
    run = sample_of([batch], asked.pace)
    wins = [run.winner.count_of(seat) for seat in range(1, rules.players + 1)]
    shares = [won / total for total in (games, sum(wins) or 1) for won in wins]
    quick, slow = (
        min(run.minutes.at(part * games), 2 * asked.minutes) for part in (1 - LONG, LONG)
    )
    return Trial(
        rules=rules,
        games=games,
        changes=len(space.changes(rules)),
        late=1 - run.minutes.share_up_to(asked.minutes).value,
        loops=run.count("endless") / games,
        routs=run.routs(asked.minutes).value,
        first_seat_wins=wins[0] / (sum(wins) or 1),
        unfairness=max(abs(a - b) for a, b in zip(shares, 2 * asked.wanted_wins, strict=True)),
        suspense=suspense(run),
        spread=(slow - quick) / asked.minutes,
        unused=max(0, 1 - slow / asked.minutes),
        wars_a_minute=run.of(WARS_WON).sum / max(run.of(MINUTES_PLAYED).sum, 1e-9),
    )


def cut_short(space: HouseRules, rules: Rules) -> Rules:
    """A game that is already late needn't be played out, unless it might prove endless."""
    if not has_chance(rules):
        return rules
    turns = math.ceil(60 * space.question.minutes / space.question.pace.turn) + 1
    return rules.change(give_up_after=min(turns, rules.give_up_after))


def suspense(run: Sample) -> float:
    """Each counts about equally in Classic War. The hundredth war thrills less than the first."""
    swings, wars = math.log1p(run.felt_lead_changes().average), math.log1p(run.wars.average)
    return 3 * run.felt_comebacks().value + 0.4 * swings + 0.3 * wars


def shortfall(trial: Trial, doubt: float = 0, *, any_seats: bool = False) -> float:
    """Far above any matter of taste. `doubt` forgives what a short trial can't be sure of."""
    late = max(0, trial.late - (1 - IN_TIME - SAFETY) - doubt)
    unfair = 0 if any_seats else max(0, trial.unfairness - (SEAT_TOLERANCE - SAFETY) - 1.5 * doubt)
    routs = max(0, trial.routs - (MOST_ROUTS - SAFETY) - doubt)
    missed = late + unfair + 100 * trial.loops
    return 20 * min(1, missed / SAFETY) + 200 * missed + 4 * min(1, routs / SAFETY) + 6 * routs


def fuss(trial: Trial) -> float:
    return trial.changes + max(0, trial.rules.wars_to_win - EASY_RACE) / 12


def exciting(trial: Trial) -> float:
    return 0.12 * fuss(trial) - trial.suspense + 0.3 * trial.unused


def familiar(trial: Trial) -> float:
    return 0.6 * fuss(trial) - 0.15 * trial.suspense + 0.5 * trial.unused


def predictable(trial: Trial) -> float:
    return 3 * trial.spread + 0.05 * fuss(trial) - 0.3 * trial.suspense + 1.9 * trial.unused


TASTES = {EXCITING: exciting, FAMILIAR: familiar, PREDICTABLE: predictable}
