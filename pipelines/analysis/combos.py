"""Chains of wars: how long they get, and which are common or rare."""

from collections import Counter
from dataclasses import dataclass

from engine.chains import chain_name
from pipelines.analysis import intervals
from pipelines.analysis.intervals import Estimate
from pipelines.analysis.summary import ChainCount, Summary
from pipelines.analysis.units import ROUGH_SHARE, once_in

COMMON = 0.1  # above this a share reads better as a percentage than as "1 in N"


@dataclass(frozen=True)
class Combo:
    chain: str
    per_game: Estimate  # the share of games with exactly this chain
    example: int

    @property
    def name(self) -> str:
        return chain_name(self.chain)


def how_often(per_game: Estimate) -> str:
    if per_game.value >= COMMON:
        return f"{ROUGH_SHARE.say(per_game.value)} of games"
    return f"1 game in {once_in(per_game.value)}"


def how_often_interval(per_game: Estimate) -> str:
    if per_game.value >= COMMON:
        return ROUGH_SHARE.interval(per_game) + "%"
    return f"{once_in(per_game.high)}–{once_in(per_game.low)}"


def commonest_and_rarest(run: Summary, each: int = 3) -> tuple[list[Combo], list[Combo]]:
    """Of chains of two wars or more. Of those seen equally seldom, the longest comes first."""
    chains = [count for count in run.chains if len(count.chain) > 1]
    chains.sort(key=lambda count: (-count.games, len(count.chain), count.chain))
    commonest, rarest = chains[:each], chains[each:][::-1][:each]
    return [combo(run, count) for count in commonest], [combo(run, count) for count in rarest]


def combo(run: Summary, count: ChainCount) -> Combo:
    return Combo(count.chain, intervals.share(count.games, run.games), count.first_game)


def chains_per_game(run: Summary) -> dict[int, Estimate]:
    """By length. Chains come up nearly independently, so their counts are taken as Poisson."""
    times: Counter[int] = Counter()
    for count in run.chains:
        times[len(count.chain)] += count.times
    return {length: intervals.rate(times[length], run.games) for length in sorted(times)}
