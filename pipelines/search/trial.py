"""A quick look at one set of house rules, and what the tuner makes of it."""

import math
from dataclasses import dataclass

import numpy as np

from engine import Rules
from engine.batch import play_batch
from engine.columns import Array
from engine.effects import has_chance
from engine.kernel.codes import NOBODY, Outcome
from pipelines.analysis.summary import comeback_share, race_comeback, rout_minutes
from pipelines.search.advice import EXCITING, FAMILIAR, PREDICTABLE
from pipelines.search.house_rules import HouseRules
from pipelines.search.question import IN_TIME, MOST_ROUTS, SEAT_TOLERANCE
from pipelines.search.routine import private_seed

# The search asks a little more than is promised, so that fresh games bear it out.
SAFETY = 0.008
EASY_RACE = 10  # wars that anyone can keep count of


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
    tallies = play_batch(cut_short(space, rules), private_seed(asked.seed), range(games)).tallies
    outcome, winner = tallies["outcome"], tallies["winner"]
    played = asked.pace.minutes(tallies.__getitem__)
    minutes = np.sort(np.where(outcome <= Outcome.DRAW, played, np.inf))
    wins = np.bincount(winner - NOBODY, minlength=rules.players + 1)[1:].tolist()
    shares = [won / total for total in (games, sum(wins) or 1) for won in wins]
    quick, slow = np.minimum(minutes[[games // 10, games * 9 // 10]], 2 * asked.minutes)
    in_time, routs = minutes.searchsorted([asked.minutes, rout_minutes(asked.minutes)], "right")
    return Trial(
        rules=rules,
        games=games,
        changes=len(space.changes(rules)),
        late=1 - int(in_time) / games,
        loops=np.count_nonzero(outcome == Outcome.ENDLESS) / games,
        routs=int(routs) / games,
        first_seat_wins=wins[0] / (sum(wins) or 1),
        unfairness=max(abs(a - b) for a, b in zip(shares, 2 * asked.wanted_wins, strict=True)),
        suspense=suspense_of(rules, tallies),
        spread=float(slow - quick) / asked.minutes,
        unused=max(0, 1 - float(slow) / asked.minutes),
        wars_a_minute=int(tallies["seats"]["wars_won"].sum()) / max(float(played.sum()), 1e-9),
    )


def cut_short(space: HouseRules, rules: Rules) -> Rules:
    """A game that is already late needn't be played out, unless it might prove endless."""
    if not has_chance(rules):
        return rules
    turns = math.ceil(60 * space.question.minutes / space.question.pace.turn) + 1
    return rules.change(give_up_after=min(turns, rules.give_up_after))


def suspense_of(rules: Rules, tallies: Array) -> float:
    """In a race, players watch the wars won and not the cards held."""
    if rules.wars_to_win:
        came_back = tallies["race_deficit"] >= race_comeback(rules)
        lead_changes = tallies["race_lead_changes"]
    else:
        came_back = (
            tallies["lowest_cards"] <= comeback_share(rules.players) * tallies["lowest_total"]
        )
        lead_changes = tallies["lead_changes"]
    comebacks = np.count_nonzero(came_back & (tallies["winner"] != NOBODY))
    wars = int(tallies["small_wars"].sum() + tallies["big_wars"].sum())
    games = len(tallies)
    return suspense(comebacks / games, int(lead_changes.sum()) / games, wars / games)


def suspense(comebacks: float, lead_changes: float, wars: float) -> float:
    """Each counts about equally in Classic War. The hundredth war thrills less than the first."""
    return 3 * comebacks + 0.4 * math.log1p(lead_changes) + 0.3 * math.log1p(wars)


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
