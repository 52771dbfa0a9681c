"""The fewest, smallest changes to the countries that make them even, confirmed on fresh games.

Two players have the search in `duels.py`. For more, strengths are levelled and not pairings.
"""

import math
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from engine import InputError, Rules, Variant, progress, threads
from engine.batch import play_batch
from engine.rules.effects import EFFECTS
from engine.rules.parameters import Parameter
from pipelines.experts import Expert, expert_of
from pipelines.features.patch.duels import DuelSearch
from pipelines.lineups import Score, at_a_table_of, every_lineup, play_lineup, ring_of, seated
from pipelines.search.halving import private_seed
from pipelines.search.levelling import Leveller
from pipelines.search.loadouts import Loadouts, changes_of
from pipelines.search.space import Changes, patch_notes, patch_parameters, patched
from pipelines.stats.felt import feelings
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import TYPICAL
from pipelines.stats.pace import CASUAL
from pipelines.stats.standings import AVERAGE_WITHIN_A_CROWD, Standings, play_standings, play_tables

SEARCHING = 0.6  # of the time; the rest goes on confirming
SURER = 3  # times the games, for the patch that is recommended
TIMED = 4000  # games, enough to tell a tenth in length from noise
SURVEY, LOOKS = 60_000, (*[6000] * 8, 12_000, 12_000, 24_000, 24_000)  # games, for a crowd
# Even tables have many more nukes, and longer games, than the survey's: it is only a first guess.
SURVEY_WEIGHT = 0.05
PRICES = (0.4, 3, 12, 40)  # of a change, in misfit: the recommended patch's, then shorter ones'
USUAL_TURNS = 120  # in a game, up to which all these are played in full


@dataclass(frozen=True)
class Patch:
    variant: Variant
    notes: list[str]
    standings: Standings  # on games that the search never saw
    turns: Estimate  # of a typical game, with every country in every seat

    def on_length(self, unpatched: "Patch") -> list[str]:
        """Nothing, unless a player would feel the difference."""
        length, ours, theirs = feelings("turns")[0], self.turns.value, unpatched.turns.value
        is_felt = self.turns.differs_from(unpatched.turns) and length.strength(ours, theirs) >= 1
        return [f"With this patch, a game {length.words(ours, theirs)}."] if is_felt else []


def best_patches(
    variant: Variant, locked: frozenset[Parameter], seed: int, games: int
) -> list[Patch]:
    """For the variant's own size of table, from no change up to the recommended patch."""
    players = variant.rules.players
    rules = at_a_table_of(variant, players).rules
    every_lineup(rules)  # refuses rules that can't be dealt to begin with
    if locked >= set(patch_parameters(rules)):
        raise InputError("Every country setting is locked, so there is nothing to patch.")
    expert = expert_of(rules)
    asked = (Loadouts.of_each_country(rules, locked), private_seed(seed), expert)
    with progress.step(SEARCHING):
        found = DuelSearch(*asked).best_of_each_length() if players == 2 else for_a_crowd(*asked)
    # Where the countries at a table have the same powers under two patches, it is played once.
    shared, patches = cache(play_lineup), []

    def play(changes: Changes, table: Rules, seed: int, games: int) -> Score:
        seen = tuple(change for change in changes if change[0].country in table.countries)
        if expert is not None and any(each.setting == EFFECTS for each, _ in changes):
            seen = changes  # since it learns every country's rules
        return shared(seated(patched(rules, seen), table.countries), seed, games)

    for changes in progress.steps(found):
        new = variant.with_rules(patched(variant.rules, changes), "patched") if changes else variant
        played = games * (SURER if changes == found[-1] else 1)
        standings = play_standings(new, played, seed, threads.allowed(), partial(play, changes))
        timed = play_tables(
            ring_of(patched(rules, changes)), TIMED, seed, CASUAL, threads.allowed()
        )
        turns = timed.sample.turns.quantile(TYPICAL)
        patches.append(Patch(new, patch_notes(variant.rules, changes), standings, turns))
    return patches


def for_a_crowd(loadouts: list[Loadouts], seed: int, expert: Expert) -> list[Changes]:
    table = Leveller(loadouts, AVERAGE_WITHIN_A_CROWD, seed, expert)
    turns = [play_batch(at, seed, range(30)).columns["turns"] for at in ring_of(table.rules)]
    effort = min(1, math.sqrt(USUAL_TURNS / max(float(np.mean(turns)), 1)))
    costs = [[price * (own.lengths + 0.1 * own.distances) for own in loadouts] for price in PRICES]
    with progress.step(0.35):
        table.survey(math.ceil(effort * SURVEY), SURVEY_WEIGHT)
    table.refine(costs[0], [math.ceil(effort * games) for games in LOOKS])
    recommended, *others = (changes_of(loadouts, table.best(each).picks) for each in costs)
    shorter = {len(each): each for each in ((), *others) if len(each) < len(recommended)}
    return [*sorted(shorter.values(), key=len), recommended]
