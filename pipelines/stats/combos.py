"""Chains of wars: how long they get, and which are common or rare."""

from dataclasses import dataclass, replace

from engine.reading.chains import chain_name
from pipelines.stats import intervals
from pipelines.stats.intervals import Estimate
from pipelines.stats.quantities import LONGEST_CHAIN_SEEN
from pipelines.stats.summary import ChainCount, Summary
from pipelines.stats.units import ROUGH_SHARE, once_in_with_interval

COMMON = 0.1  # above this a share reads better as a percentage than as "1 in N"
SELDOM = 10  # games


@dataclass(frozen=True)
class Combo:
    chain: str
    per_game: Estimate  # the share of games with exactly this chain
    example: int

    @property
    def name(self) -> str:
        return chain_name(self.chain)


def how_often(per_game: Estimate) -> tuple[str, str]:
    """The figure, and its interval."""
    if per_game.value >= COMMON:
        rounding = ROUGH_SHARE.fit(per_game)
        return f"{rounding.say(per_game.value)} of games", f"{rounding.interval(per_game)}%"
    games, interval = once_in_with_interval(per_game)
    return f"1 game in {games}", interval if per_game.low else f"{interval.split('–')[0]} or rarer"


def commonest_and_rarest(run: Summary, each: int = 3) -> tuple[list[Combo], list[Combo]]:
    """Of chains of two wars or more. Of those seen equally seldom, the longest comes first."""
    chains = [count for count in run.chains if len(count.chain) > 1]
    chains.sort(key=lambda count: (-count.games, len(count.chain), count.chain))
    commonest, rarest = chains[:each], chains[each:][::-1][:each]
    return [combo(run, count) for count in commonest], [combo(run, count) for count in rarest]


def combo(run: Summary, count: ChainCount) -> Combo:
    """One seen seldom has no lower bound: of countless rare chains, some turn up by luck."""
    chance = intervals.share(count.games, run.games)
    chance = replace(chance, low=0) if count.games < SELDOM else chance
    return Combo(count.chain, chance, count.first_game)


def games_with_a_chain(run: Summary) -> dict[int, Estimate]:
    """The share of all games with a chain of at least each length, up to the longest seen."""
    longest = run.of(LONGEST_CHAIN_SEEN)
    return {wars: longest.share_from(wars) for wars in range(1, int(longest.values[-1]) + 1)}
