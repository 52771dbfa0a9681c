"""Playing the rules between two variants, to split their difference among the changes."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import accumulate, pairwise

import numpy as np

from engine import Rules, RulesError, Variant
from engine.batch import LARGEST_SEED, checked, play_batch
from engine.rules.changes import Changes, Subset
from engine.rules.countries import COUNTRY
from engine.rules.idle import departures
from engine.rules.seats import countries_of
from pipelines import progress
from pipelines.lineups import Score, play_lineup
from pipelines.stats import pairing, shapley
from pipelines.stats.comparison import Comparison
from pipelines.stats.course import games_followed
from pipelines.stats.distribution import Distribution
from pipelines.stats.intervals import UNKNOWN, Estimate, spread
from pipelines.stats.measures import COMPARED, Measure, are_comparable
from pipelines.stats.measuring import sample_of
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.quantities import MINUTES_TAKEN, TURNS_TAKEN
from pipelines.stats.shapley import Figure, Shapley
from pipelines.stats.side_games import course_of, edge_of
from pipelines.stats.standings import play_standings
from pipelines.stats.summary import COMEBACK_THRESHOLD, Summary
from pipelines.stats.units import SHARE
from pipelines.store.shards import DEFAULT_GAMES, checked_workers, cut
from pipelines.store.workers import each_of

MOST_GAMES = 200_000  # each thread holds one run in memory
AT_A_TIME = 2500  # games between reports of progress
SPREAD = Measure(
    "countries_spread",
    "Countries' spread",
    replace(SHARE, suffix=SHARE.gap_suffix),
    "The strongest country's share of the wins, less the weakest's, over all lineups.",
    lambda run: UNKNOWN,  # one table can't tell
)


@dataclass(frozen=True)
class Asked:
    games: int = DEFAULT_GAMES
    seed: int = 1
    pace: Pace = CASUAL
    threshold: float = COMEBACK_THRESHOLD
    countries: bool = False  # how even they are, which takes games of every lineup
    decisions: bool = False  # whether they matter, which takes games against fixed styles

    def __post_init__(self) -> None:
        checked("games", self.games, 1, MOST_GAMES)
        checked("seed", self.seed, 0, LARGEST_SEED)

    @property
    def games_a_pairing(self) -> int:
        """By default, as many as a ranking has."""
        return -(-self.games // 2)


@dataclass(frozen=True, eq=False)
class Attribution:
    changes: Changes
    asked: Asked
    runs: Mapping[Subset, Summary]  # only the old and the new have more than their lengths
    figures: Mapping[Subset, Mapping[str, Figure]]  # by measure

    @cached_property
    def measures(self) -> dict[str, Measure]:
        """Those that either variant has."""
        new, keys = self.changes.new.rules, {*self.figures[frozenset()], *self.of_the_new}
        both = Comparison([self.runs[frozenset()], self.runs[self.changes.every]])
        named = (replace(each, label=both.label_of(each)) for each in COMPARED.values())
        every = (*named, SPREAD, *map(wins_of, countries_of(new)))
        return {each.key: each for each in every if each.key in keys}

    @property
    def of_the_new(self) -> Mapping[str, Figure]:
        return self.figures[self.changes.every]

    def figure(self, made: Subset, key: str) -> Estimate:
        return self.figures[made].get(key, LACKING).estimate

    def ends(self, key: str) -> tuple[Estimate, Estimate]:
        return self.figure(frozenset(), key), self.figure(self.changes.every, key)

    def whole(self, key: str) -> Estimate:
        """As Compare has it."""
        (old, new), measure = self.ends(key), self.measures[key]
        if not are_comparable(measure, self.changes.old.rules, self.changes.new.rules):
            return UNKNOWN
        pair = pairing.PairedRuns(self.runs[self.changes.every], self.runs[frozenset()])
        return new.minus(old, pair.correlation(key))

    @cached_property
    def values(self) -> dict[str, Shapley]:
        orders = shapley.orders_of(len(self.changes), self.asked.seed)
        return {
            key: Shapley({at: own.get(key, LACKING) for at, own in self.figures.items()}, orders)
            for key in self.measures
        }

    @cached_property
    def parts(self) -> dict[str, list[Estimate]]:
        """Each change's, for each measure that can be split."""
        wholes = {key: self.whole(key) for key in self.measures}
        places = range(len(self.changes))
        return {
            key: [whole] if len(places) == 1 else list(map(self.values[key].part, places))
            for key, whole in wholes.items()
            if whole.is_finite and self.values[key].usable
        }


LACKING = Figure(UNKNOWN)


def wins_of(country: str) -> Measure:
    label, meaning = f"{COUNTRY.say(country)} wins", "Its share of the wins, over all lineups."
    return Measure(f"country_{country}", label, SHARE, meaning, SPREAD.of)


def attribute(changes: Changes, asked: Asked, workers: int | None = None) -> Attribution:
    """Nothing is stored, and rules that differ only in what is idle are played once."""
    subsets_of = partial(shapley.subsets_of, seed=asked.seed)
    changes, threads = changes.playable(subsets_of), checked_workers(workers)
    rules = {made: changes.rules(made) for made in subsets_of(len(changes))}
    ends = {game_of(each.rules) for each in (changes.old, changes.new)}
    distinct = {game_of(each): each for each in rules.values()}

    def play(game: object) -> tuple[Summary, dict[str, Figure]]:
        run = played(Variant("", changes.new.base, distinct[game]), asked)
        return run if game in ends else lengths_only(run), figures_of(run)

    with progress.step(0.3 if asked.countries else 1):
        found = dict(zip(distinct, each_of(list(distinct), play, threads), strict=True))
    runs, figures = {}, {}
    score = cache(lambda game, seed, games: play_lineup(Rules(**dict(game)), seed, games))
    for made, own in progress.steps(rules.items()):
        run, figures[made] = found[game_of(own)]
        runs[made] = replace(run, variant=changes.variant(made), rules=own)
        if asked.countries and own.mad:
            figures[made] = figures[made] | of_countries(own, changes, asked, threads, score)
    return Attribution(changes, asked, runs, figures)


def game_of(rules: Rules) -> object:
    """Equal for rules that give the same games."""
    return tuple(departures(rules).items())


def played(variant: Variant, asked: Asked) -> Summary:
    """What Compare has for it, without the store. Each of the first batches is a block."""
    rules, paired = variant.rules, min(asked.games, pairing.MOST_GAMES)
    blocks = pairing.BLOCKS if paired >= pairing.FEWEST_GAMES else 1
    sizes = map(len, np.array_split(np.arange(paired), blocks))
    plan = [range(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
    plan += cut(range(paired, asked.games), AT_A_TIME)
    with progress.step(0.6):
        batches = [play_batch(rules, asked.seed, games) for games in progress.steps(plan)]
    whole, *each = (
        replace(sample_of(some, asked.pace), comeback_threshold=asked.threshold)
        for some in (batches, *([batch] for batch in batches[:blocks]))
    )
    run = Summary(**vars(whole), variant=variant, run="", seed=asked.seed, chains=[])
    with progress.step(0.1):
        run = replace(
            run, course=course_of(run), by_block=pairing.figures_of(each) if each[1:] else {}
        )
    return replace(run, edge=edge_of(run) if asked.decisions else None)


def figures_of(run: Summary) -> dict[str, Figure]:
    def figure(measure: Measure) -> Figure:
        followed = games_followed(run.games) if measure.each_game else pairing.MOST_GAMES
        unseen = pairing.UNSEEN / min(run.games, followed)
        unshared = 1 - pairing.OF_QUANTILES if measure.is_quantile else unseen
        return Figure(measure.of(run), pairing.figure_by_block(run, measure.key), unshared)

    return {
        key: figure(each) for key, each in COMPARED.items() if not math.isnan(each.of(run).value)
    }


def lengths_only(run: Summary) -> Summary:
    """A hundredth of the memory."""
    kept = {each: merged(run.of(each)) for each in (MINUTES_TAKEN, TURNS_TAKEN)}
    return replace(run, of=kept.__getitem__, course=None, by_block={})


def merged(lengths: Distribution) -> Distribution:
    return Distribution(*np.unique(lengths.values, return_counts=True), lengths.total)


def of_countries(
    rules: Rules, changes: Changes, asked: Asked, workers: int, score: Callable[..., Score]
) -> dict[str, Figure]:
    """A change to one country leaves the lineups without it as they were, and already played."""
    variant, games = Variant("", changes.new.base, rules), asked.games_a_pairing
    try:
        rates = play_standings(
            variant, games, asked.seed, workers, lambda at, *how: score(game_of(at), *how)
        ).win_rates
    except RulesError:  # some lineup can't be dealt
        return {}
    figures = {wins_of(country).key: Figure(rate) for country, rate in rates.items()}
    return {SPREAD.key: Figure(spread(list(rates.values()))), **figures}
