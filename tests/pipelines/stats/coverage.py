"""How often each interval that Warlab shows holds the figure of a far larger run.

`python -m tests.pipelines.stats.coverage` prints the table in docs/reference/method.md.
"""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest import mock

import numpy as np
import polars as pl

from engine import Rules, Variant
from engine.batch import play_batch
from engine.rules.countries import COUNTRIES
from pipelines.features.balance import tournament
from pipelines.features.combos.following import turns_opening_with, what_follows
from pipelines.features.combos.hunt import hunt
from pipelines.features.combos.records import last_chains
from pipelines.features.sweep.deal import wins_by_top_cards
from pipelines.features.table.counts import deal_of_counts
from pipelines.features.table.result import forecast
from pipelines.lineups import title_of
from pipelines.render import comparison as charts
from pipelines.stats.combos import commonest_and_rarest
from pipelines.stats.comparison import Comparison
from pipelines.stats.decisions import expert_against, experts_edge
from pipelines.stats.measures import LONG, MEASURES, TYPICAL
from pipelines.stats.measuring import sample_of
from pipelines.stats.pace import CASUAL
from pipelines.stats.pairing import BLOCKS, PairedRuns, figures_of
from pipelines.stats.strategies import Arena
from pipelines.stats.summary import ChainCount, Summary
from pipelines.store.columns import FIRST_COLUMNS
from pipelines.store.frames import games_frame
from pipelines.store.store import Store
from pipelines.store.views import database

TRUE_SEED = 10**6  # samples have the seeds from 1 up
VARIANTS = {
    "Classic": Variant.preset("classic"),
    "War 20XX": Variant.preset("20xx"),
    "M.A.D.": Variant.preset("mad", countries="japan,france"),
    "a tiny deck": Variant.preset("20xx", lowest="Q"),
    "endless loops": Variant.preset("classic", lowest="9", pickup="seat_order", small_wars=True),
    "a race of four": Variant.preset("classic", players=4, wars_to_win=3),
    "rare wars": Variant.preset("classic", suits=1, jokers=2, turn_limit=2),
    "nearly one length": Variant.preset("classic", lowest="7", turn_limit=14),
}
PAIRS = {
    "many games differ": ({"turn_limit": 40}, {"turn_limit": 44}),
    "few games differ": ({"turn_limit": 200}, {"turn_limit": 210}),
    "they soon part": ({"war_down": 1}, {}),
    "mirrored": ({"head_start": [4, 0]}, {"head_start": [0, 4]}),
}
CHARTS = (
    charts.length_distribution,
    charts.over_within,
    charts.comeback_depth,
    charts.lead_changes,
    charts.chain_lengths,
)


@dataclass
class Coverage:
    """Intervals are counted by kind, and singly: a kind's average could hide a bad one."""

    shown: Counter = field(default_factory=Counter)
    missed: Counter = field(default_factory=Counter)
    missed_singly: Counter = field(default_factory=Counter)

    def check(self, kind, which, estimate, truth):
        if not math.isnan(estimate.value) and not math.isnan(truth):
            is_missed = not estimate.low - 1e-12 <= truth <= estimate.high + 1e-12
            self.shown[kind] += 1
            self.missed[kind] += is_missed
            self.missed_singly[kind, which] += is_missed

    def check_all(self, kind, case, estimates, truths):
        for key in estimates.keys() & truths.keys():
            self.check(kind, (case, key), estimates[key], truths[key].value)

    def by_kind(self):
        return {kind: 1 - self.missed[kind] / shown for kind, shown in self.shown.items()}

    def singly(self, samples):
        return {key: 1 - missed / samples for key, missed in self.missed_singly.items()}


def unstored(variant, games, seed):
    """What `summarise` gives, without the store, which would take most of the time."""
    batch = play_batch(variant.rules, seed, range(games))
    counts = zip(batch.chains, batch.tree[["times", "games", "first_game"]].tolist(), strict=True)
    chains = [ChainCount(chain, *count) for chain, count in counts if count[0]]
    of = sample_of([batch], CASUAL).of
    return Summary(variant.rules, games, CASUAL, of, variant, "", seed, chains)


def kind_of(measure):
    return (
        "quantiles" if measure.is_quantile else "shares" if measure.unit.scale > 1 else "averages"
    )


def of_summaries(coverage, name, sizes, samples, true_games):
    """Measures, their differences from another variant, chart bands and combos."""
    variant, other = VARIANTS[name], Variant.preset("classic", lowest="J")
    truth, true_other = (unstored(each, true_games, TRUE_SEED) for each in (variant, other))
    truths = {key: (m.of(truth).value, m.of(true_other).value) for key, m in MEASURES.items()}
    true_combos = {each.chain: each.games / truth.games for each in truth.chains}
    for games in sizes:
        for seed in range(1, samples + 1):
            run, baseline = unstored(variant, games, seed), unstored(other, games, seed)
            for key, measure in MEASURES.items():
                estimate, (value, base) = measure.of(run), truths[key]
                coverage.check(kind_of(measure), (name, games, key), estimate, value)
                gap = estimate.minus(measure.of(baseline))
                coverage.check("differences", (name, games, key), gap, value - base)
            for combo in (each for listed in commonest_and_rarest(run) for each in listed):
                which = (name, games, combo.chain)
                coverage.check("combos", which, combo.per_game, true_combos.get(combo.chain, 0))
            for chart in CHARTS:
                drawn = chart(Comparison([run, truth])).series
                points = (dict(zip(series.x, series.y, strict=True)) for series in drawn)
                kind = "the chain chart" if chart is charts.chain_lengths else "other chart bands"
                coverage.check_all(kind, (name, games, chart.__name__), *points)


def in_blocks(variant, games, seed):
    """As `paired` gives it."""
    batch = play_batch(variant.rules, seed, range(games))
    blocks = [replace(batch, tallies=each) for each in np.array_split(batch.tallies, BLOCKS)]
    by_block = figures_of([sample_of([block], CASUAL) for block in blocks])
    of = sample_of([batch], CASUAL).of
    return Summary(variant.rules, games, CASUAL, of, variant, "", seed, [], by_block=by_block)


def of_pairs(coverage, name, games, samples, true_games):
    variants = [Variant.preset("classic", lowest="9", **each) for each in PAIRS[name]]
    truths = [unstored(each, true_games, TRUE_SEED) for each in variants]
    truth = {key: m.of(truths[0]).value - m.of(truths[1]).value for key, m in MEASURES.items()}
    for seed in range(1, samples + 1):
        runs = PairedRuns(*(in_blocks(each, games, seed) for each in variants))
        for key, measure in MEASURES.items():
            which = (name, games, key)
            coverage.check("paired differences", which, runs.difference(measure), truth[key])


def of_wars(coverage, name, sizes, samples, true_games):
    def follows(run):
        return {(war, then): e for war, row in what_follows(run).items() for then, e in row.items()}

    def opening(run):
        return {} if run.turns.counted < run.games else {"S": turns_opening_with("S", run)}

    truth = unstored(VARIANTS[name], true_games, TRUE_SEED)
    kinds = {"what follows what": follows, "share of turns": opening}
    truths = {kind: of(truth) for kind, of in kinds.items()}
    for games in sizes:
        for seed in range(1, samples + 1):
            run = unstored(VARIANTS[name], games, seed)
            for kind, of in kinds.items():
                coverage.check_all(
                    kind, (name, games), of(run) if truths[kind] else {}, truths[kind]
                )


def of_hunts(coverage, samples, true_games):
    """The last is hunted until it has been seen often enough, which could bias it."""
    rules = VARIANTS["a tiny deck"].rules
    for chain, games, limit in (("SS", 30, 30), ("SSSSS", 500, 500), ("SSSSS", 500, 30_000)):
        truth = hunt(rules, chain, TRUE_SEED, 10 * true_games).per_game.value
        for seed in range(1, samples + 1):
            found = hunt(rules, chain, seed, games, limit)
            coverage.check("hunts", (chain, limit), found.per_game, truth)


def of_forecasts(coverage, samples, true_games):
    def figures(seed, games):
        found = forecast(rules, deal, seed, CASUAL, games)
        times = (found.minutes.quantile(TYPICAL), found.minutes.quantile(LONG))
        shares = (*map(found.wins, (1, 2)), found.rate("draw"), found.rate("endless", "unfinished"))
        shares += (found.minutes.share_up_to(1),)
        return dict(enumerate((*times, *shares)))

    rules = Rules(lowest="9", short_war="draw")
    deal = deal_of_counts(rules, [20, 4], {"A": [3, 1]})
    truths = figures(TRUE_SEED, true_games)
    for seed in range(1, samples + 1):
        coverage.check_all("forecasts", "", figures(seed, 200), truths)


def of_stored_runs(coverage, store, samples, true_games):
    def figures(seed, games):
        run = store.run(Variant.preset("20xx", lowest="9", deal="shuffled"), games, seed)
        endings = dict(list(last_chains(run).items())[: None if seed == TRUE_SEED else 8])
        return {"wins by top cards": wins_by_top_cards(run), "last turns": endings}

    truths = figures(TRUE_SEED, true_games)
    for seed in range(1, samples + 1):
        for kind, estimates in figures(seed, 300).items():
            coverage.check_all(kind, "", estimates, truths[kind])


def unstored_lab(variant, games, seed):
    """What `play_tournament` gives, without storing a run for each of its many lineups."""

    def run(named, games, seed, **_):
        batch, run = play_batch(named.rules, seed, range(games)), title_of(named.rules.countries)
        rows = games_frame([batch], set(FIRST_COLUMNS).intersection(batch.columns))
        return SimpleNamespace(id=run, rows=rows.with_columns(run=pl.lit(run)))

    def views(runs):
        return database().cursor().register("games", pl.concat(each.rows for each in runs))

    with mock.patch.object(tournament, "views_of_several", views):
        return tournament.play_tournament(variant, SimpleNamespace(run=run), games, seed)


def of_labs(coverage, store, players, games, samples):
    def figures(lab):
        standings, own = lab.standings, lab.figures
        return {
            "the lab's win rates": standings.win_rates
            | {(c, "draws"): standings.draws(c) for c in COUNTRIES},
            "matchups": {
                (a, b): standings.matchup(a, b) for a in COUNTRIES for b in COUNTRIES if a < b
            }
            | {c: own[c]["against_no_country"] for c in COUNTRIES},
            "habits": {
                (country, name): estimate
                for country in own
                for name, estimate in own[country].items()
                if name not in ("win_rate", "draws", "against_no_country")
            },
        }

    variant = Variant.preset("mad", players=players, styles="hawk")
    truths = figures(
        tournament.play_tournament(variant, store, min(500 * games, 60_000), TRUE_SEED)
    )
    for seed in range(1, samples + 1):
        for kind, estimates in figures(unstored_lab(variant, games, seed)).items():
            coverage.check_all(kind, players, estimates, truths[kind])


def of_edges(coverage, players, samples, true_games):
    """Each against the true figures for the style that it found best."""
    tables = [Rules.preset("mad", players=players)]
    truth = cache(lambda rival: expert_against(rival, Arena(tables, TRUE_SEED, true_games)))
    for seed in range(1, samples + 1):
        edge = experts_edge(tables, seed, 300)
        for figure in ("share", "head_to_head", "launches"):
            true = getattr(truth(edge.rival), figure).value
            coverage.check("the expert's edge", (players, figure), getattr(edge, figure), true)


WIDE_SIZES, WIDE_SAMPLES, WIDE_TRUTH = (10, 100, 1000), 400, 400_000
WIDE_LABS = 60


def wide_summaries(coverage):
    for name in VARIANTS:
        of_summaries(coverage, name, WIDE_SIZES, WIDE_SAMPLES, WIDE_TRUTH)


def wide_wars(coverage):
    for name in VARIANTS:
        of_wars(coverage, name, WIDE_SIZES, WIDE_SAMPLES, WIDE_TRUTH)
    of_hunts(coverage, WIDE_SAMPLES, WIDE_TRUTH)


def wide_pairs(coverage):
    for name in PAIRS:
        of_pairs(coverage, name, 1000, WIDE_SAMPLES, WIDE_TRUTH)


def wide_tables(coverage):
    for players in (2, 3):
        of_edges(coverage, players, WIDE_SAMPLES, WIDE_TRUTH)
    of_forecasts(coverage, WIDE_SAMPLES, WIDE_TRUTH)


def wide_stored(coverage):
    with TemporaryDirectory() as folder:
        of_stored_runs(coverage, Store(Path(folder)), WIDE_SAMPLES, WIDE_TRUTH)
        of_labs(coverage, Store(Path(folder)), 2, 40, WIDE_LABS)
        of_labs(coverage, Store(Path(folder)), 3, 300, WIDE_LABS // 4)


# No two have a kind of interval in common, so they can be run apart.
WIDE = (wide_summaries, wide_wars, wide_pairs, wide_tables, wide_stored)

if __name__ == "__main__":
    found = Coverage()
    for part in WIDE:
        part(found)
    for kind, covered in found.by_kind().items():
        print(f"| {kind} | {covered:.1%} |")
