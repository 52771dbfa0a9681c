"""Playing the rules between two variants, to split their difference among the changes."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from engine import Rules, RulesError, Variant, progress
from engine.batch import LARGEST_SEED, Batch, checked, play_batch
from engine.columns import Array
from engine.rules.changes import Changes, Subset
from engine.rules.countries import COUNTRY
from engine.rules.idle import departures
from engine.rules.seats import countries_of
from pipelines.lineups import at_a_table_of, every_lineup, games_a_lineup, seed_of
from pipelines.stats import pairing, shapley
from pipelines.stats.comparison import Comparison
from pipelines.stats.course import games_followed
from pipelines.stats.decisions import has_decisions
from pipelines.stats.intervals import UNKNOWN, Estimate, exact, share, spread
from pipelines.stats.measures import COMPARED, EXPERTS_EDGE, Measure, are_comparable
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.quantities import MINUTES_TAKEN, TURNS_TAKEN
from pipelines.stats.shapley import Figure, Shapley
from pipelines.stats.side_games import edge_of, with_its_course
from pipelines.stats.summary import COMEBACK_THRESHOLD, Summary
from pipelines.stats.units import SHARE
from pipelines.store.shards import BATCH, DEFAULT_GAMES, checked_workers, cut
from pipelines.store.workers import each_of

Found = TypeVar("Found")

MOST_GAMES = 200_000  # each thread holds one run in memory
OF_A_COUNTRY = "country_"  # begins the key of its share of the wins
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
        keys = {*self.figures[frozenset()], *self.figures[self.changes.every]}
        named = (replace(each, label=self.comparison.label_of(each)) for each in COMPARED.values())
        every = (*named, SPREAD, *map(wins_of, countries_of(self.changes.new.rules)))
        return {each.key: each for each in every if each.key in keys}

    @cached_property
    def comparison(self) -> Comparison:
        """Of the old and the new, or of the one if nothing changed."""
        return Comparison(
            [self.runs[at] for at in dict.fromkeys([frozenset(), self.changes.every])]
        )

    def figure(self, made: Subset, key: str) -> Estimate:
        return self.figures[made].get(key, LACKING).estimate

    def ends(self, key: str) -> tuple[Estimate, Estimate]:
        return self.figure(frozenset(), key), self.figure(self.changes.every, key)

    def whole(self, key: str) -> Estimate:
        """As Compare has it."""
        (old, new), measure = self.ends(key), self.measures[key]
        if not are_comparable(measure, self.changes.old.rules, self.changes.new.rules):
            return UNKNOWN
        if key in COMPARED:
            return new.minus(old, self.comparison.pairing(-1).correlation(key))
        return self.since_the_old(self.changes.every, key)

    def since_the_old(self, made: Subset, key: str) -> Estimate:
        old, new = (self.figures[at].get(key, LACKING) for at in (frozenset(), made))
        return shapley.average_step([(old, new)])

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
    return Measure(OF_A_COUNTRY + country, label, SHARE, meaning, SPREAD.of)


def attribute(changes: Changes, asked: Asked, workers: int | None = None) -> Attribution:
    subsets_of = partial(shapley.subsets_of, seed=asked.seed)
    changes = changes.playable(subsets_of)
    return play_subsets(changes, subsets_of(len(changes)), asked, workers)


def play_subsets(
    changes: Changes, subsets: Iterable[Subset], asked: Asked, workers: int | None
) -> Attribution:
    """Nothing is stored."""
    variants, threads = {made: changes.variant(made) for made in subsets}, checked_workers(workers)
    ends = {game_of(each.rules) for each in (changes.old, changes.new)}

    def play(rules: Rules) -> tuple[Summary, dict[str, Figure]]:
        run = played(Variant("", changes.new.base, rules), asked)
        run = replace(run, by_block=dict(run.by_block))  # which lets go of the games
        return run if game_of(rules) in ends else lengths_only(run), figures_of(run)

    with progress.step(0.3 if asked.countries else 1):
        found = once_each([each.rules for each in variants.values()], play, threads)
    lineups = {made: lineups_of(each) for made, each in variants.items() if asked.countries}
    wins = once_each([*chain(*lineups.values())], partial(wins_by_block, asked=asked), threads)
    runs, figures = {}, {}
    for made, variant in variants.items():
        run, own = found[variant.rules]
        runs[made] = replace(run, variant=variant, rules=variant.rules)
        if asked.decisions and not has_decisions(run.rules):  # so nobody can do better than even
            own = own | {EXPERTS_EDGE.key: Figure(exact(1 / run.players))}
        figures[made] = own | of_countries({table: wins[table] for table in lineups.get(made, ())})
    return Attribution(changes, asked, runs, figures)


def game_of(rules: Rules) -> object:
    """Equal for rules that differ only in what is idle, as an absent country's power is."""
    return tuple(departures(rules).items())


def once_each(
    tables: Sequence[Rules], play: Callable[[Rules], Found], workers: int
) -> dict[Rules, Found]:
    """Rules that give the same games are played once."""
    games = {rules: game_of(rules) for rules in tables}
    distinct = {game: rules for rules, game in games.items()}
    found = dict(zip(distinct, each_of(list(distinct.values()), play, workers), strict=True))
    return {rules: found[game] for rules, game in games.items()}


def played(variant: Variant, asked: Asked) -> Summary:
    """What Compare has for it, without the store."""

    def batches() -> Iterator[Batch]:
        for numbers in cut(range(asked.games), BATCH):
            yield play_batch(variant.rules, asked.seed, numbers)
            progress.report(numbers.stop, asked.games)

    with progress.step(0.6):
        run = pairing.paired_from(batches(), variant, asked.seed, asked.pace, asked.threshold)
    with progress.step(0.1):
        run = with_its_course(run)
    return replace(run, edge=edge_of(run) if asked.decisions else None)


def figures_of(run: Summary) -> dict[str, Figure]:
    """Blocks are trusted as far as `pairing` trusts them."""
    figures = {}
    for key, measure in COMPARED.items():
        if not math.isnan((estimate := measure.of(run)).value):
            followed = games_followed(run.games) if measure.each_game else pairing.MOST_GAMES
            unseen = pairing.UNSEEN / min(run.games, followed)
            unshared = 1 - pairing.OF_QUANTILES if measure.is_quantile else unseen
            figures[key] = Figure(estimate, pairing.figure_by_block(run, key), unshared)
    return figures


def lengths_only(run: Summary) -> Summary:
    """A small part of the memory."""
    kept = {each: run.of(each) for each in (MINUTES_TAKEN, TURNS_TAKEN)}
    return replace(run, of=kept.__getitem__, course=None, by_block={})


def lineups_of(variant: Variant) -> list[Rules]:
    """None without countries, or if one of them can't be dealt."""
    with suppress(RulesError):
        if variant.rules.mad:
            return every_lineup(at_a_table_of(variant, variant.rules.players).rules)
    return []


def wins_by_block(table: Rules, asked: Asked) -> Array:
    """And by seat, in the games that a ranking plays of that lineup."""
    games = games_a_lineup(asked.games_a_pairing, table.players, countries_of(table))
    wins = np.zeros((pairing.BLOCKS, 1 + table.players), np.int64)
    for numbers in cut(range(games), BATCH):
        winners = play_batch(table, seed_of(table.countries, asked.seed), numbers).columns["winner"]
        np.add.at(wins, (np.array(numbers) % pairing.BLOCKS, winners), 1)
        progress.report(numbers.stop, games)
    return wins[:, 1:]


def of_countries(wins: Mapping[Rules, Array]) -> dict[str, Figure]:
    """The spread errs with its two ends, though as with a quantile, others may take their place."""
    tallies: dict[str, Any] = defaultdict(int)
    for table, by_seat in wins.items():
        for seat, country in enumerate(table.countries):
            tallies[wins_of(country).key] += np.array([by_seat[:, seat], by_seat.sum(axis=1)])
    rates = {key: share(*each.sum(axis=1).tolist()) for key, each in tallies.items() if each.any()}
    if not rates:
        return {}
    with np.errstate(invalid="ignore"):  # a block may have no game that was won
        by_block = {key: np.divide(*tallies[key]) for key in rates}
    figures = {
        key: Figure(rate, by_block[key], pairing.UNSEEN / tallies[key][1].sum())
        for key, rate in rates.items()
    }
    weakest, *_, strongest = sorted(rates, key=lambda key: rates[key].value)
    gap = by_block[strongest] - by_block[weakest]
    return figures | {SPREAD.key: Figure(spread([*rates.values()]), gap, 1 - pairing.OF_QUANTILES)}
