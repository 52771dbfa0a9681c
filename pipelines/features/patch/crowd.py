"""Patches for three or four players, where it is strengths that are levelled and not pairings."""

import math

import numpy as np

from engine import Rules
from engine.batch import play_batch
from engine.rules.parameters import Parameter
from pipelines import progress
from pipelines.lineups import ring_of
from pipelines.search.levelling import Leveller
from pipelines.search.loadouts import Changes, Kits, Picks, changes_of
from pipelines.search.routine import private_seed
from pipelines.stats.standings import AVERAGE_WITHIN_A_CROWD

SURVEY, LOOKS = 60_000, (*[6000] * 8, 12_000, 12_000, 24_000, 24_000)  # games
# Even tables have many more nukes, and longer games, than the survey's: it is only a first guess.
SURVEY_WEIGHT = 0.05
PRICES = (0.4, 3, 12, 40)  # of a change, in misfit: the recommended patch's, then shorter ones'
USUAL_TURNS = 120  # in a game, up to which all these are played in full


def best_for_a_crowd(
    rules: Rules, locked: frozenset[Parameter], seed: int, workers: int
) -> list[Changes]:
    """Of a few lengths, from none up to the recommended one."""
    kits, seed = Kits.of_each_country(rules, locked), private_seed(seed)
    table = Leveller(kits, AVERAGE_WITHIN_A_CROWD, seed)
    turns = np.mean([play_batch(at, seed, range(30)).columns["turns"] for at in ring_of(rules)])
    effort = min(1, math.sqrt(USUAL_TURNS / max(float(turns), 1)))

    def best(price: float, caution: float = 1) -> Picks:
        costs = [price * (own.lengths + 0.1 * own.upheavals) for own in kits]
        return table.best(costs, caution=caution).picks

    with progress.step(0.35):
        table.survey(math.ceil(effort * SURVEY), workers, SURVEY_WEIGHT)
    for place, games in enumerate(progress.steps(LOOKS)):
        picks = best(PRICES[0], caution=(place / len(LOOKS)) ** 2)
        table.look_at(picks, math.ceil(effort * games), workers)
    recommended, *others = (changes_of(kits, best(price)) for price in PRICES)
    shorter = {len(each): each for each in ((), *others) if len(each) < len(recommended)}
    return [*sorted(shorter.values(), key=len), recommended]
