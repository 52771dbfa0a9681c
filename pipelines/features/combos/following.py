"""Shares of wars and of turns, which come in clusters: those of one game are alike.

The store doesn't keep each game's chains. So some of the games are played again in small groups,
and the spread between the groups gives the design effect (Kish; Korn and Graubard).
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine import Rules
from engine.batch import play_batch
from engine.reading.chains import WAR_NAMES
from pipelines.render.table import Entry, Table, labels
from pipelines.stats import intervals
from pipelines.stats.intervals import Estimate
from pipelines.stats.summary import Summary
from pipelines.stats.units import SHARE

MOST_REPLAYED = 4000  # games
MOST_GROUPS = 100
END = ""  # of a chain


class Cluster(NamedTuple):
    turns: int
    chains: Mapping[str, int]  # the turns with each


@lru_cache(maxsize=16)
def replayed(rules: Rules, seed: int, games: int) -> list[Cluster]:
    def play(group: range) -> Cluster:
        batch = play_batch(rules, seed, group)
        times = zip(batch.chains, batch.chain_counts("times").tolist(), strict=True)
        return Cluster(int(batch.columns["turns"].sum()), {c: n for c, n in times if c and n})

    size = -(-games // MOST_GROUPS)
    return [play(range(games)[start : start + size]) for start in range(0, games, size)]


def groups_of(run: Summary) -> list[Cluster]:
    return replayed(run.variant.rules, run.seed, min(run.games, MOST_REPLAYED))


def design_effect(hits: Sequence[int], totals: Sequence[int]) -> float:
    """The variance of a ratio over that of independent trials, never taken as less than 1."""
    groups, total = int(np.count_nonzero(totals)), sum(totals)
    if groups < 2:
        return max(1, total)  # no spread to go by, so they count as one trial
    share = sum(hits) / total
    if share in (0, 1):
        return 1
    squares = float(np.sum((np.array(hits) - share * np.array(totals)) ** 2))
    effect = squares * groups / (groups - 1) / (total * share * (1 - share))
    return min(total, max(1, effect * (intervals.student_t(groups - 1) / intervals.Z) ** 2))


def after(war: str, chains: Mapping[str, int]) -> Counter[str]:
    """How often each kind of war came next."""
    following = Counter[str]()
    for chain, times in chains.items():
        for this, then in zip(chain, [*chain[1:], END], strict=True):
            following[then] += times * (this == war)
    return +following


def what_follows(run: Summary) -> dict[str, dict[str, Estimate]]:
    """For each kind of war, the chance of each kind next. The empty kind is the chain's end."""
    chains = {each.chain: each.times for each in run.chains}
    seen = {war: counts for war in WAR_NAMES if (counts := after(war, chains))}
    kinds = [war for war in "SB" if war in seen] + [END]
    found = {}
    for war, counts in seen.items():
        groups = [after(war, group.chains) for group in groups_of(run)]
        totals = [group.total() for group in groups]
        # The row's greatest, since a rare kind's own rests on too few sightings.
        effect = max(design_effect([group[then] for group in groups], totals) for then in kinds)
        found[war] = {
            then: intervals.clustered_share(counts[then], counts.total(), effect) for then in kinds
        }
    return found


def turns_opening_with(war: str, run: Summary) -> Estimate:
    """For rules whose games all end, since a summary counts the turns of no others."""

    def opened(chains: Mapping[str, int]) -> int:
        return sum(times for chain, times in chains.items() if chain[0] == war)

    groups = groups_of(run)
    effect = design_effect([opened(each.chains) for each in groups], [e.turns for e in groups])
    hits = opened({each.chain: each.times for each in run.chains})
    return intervals.clustered_share(hits, int(run.turns.sum), effect)


def follows_table(run: Summary) -> Table:
    following = what_follows(run)
    kinds = next(iter(following.values()), {})
    rows = [
        [Entry(WAR_NAMES[war]), *(Entry.of(chance, SHARE) for chance in chances.values())]
        for war, chances in following.items()
    ]
    header = labels("After a", *(WAR_NAMES.get(kind, "Chain ends") for kind in kinds))
    return Table("What follows what", "", header, rows or [labels("No game had a war.")])
