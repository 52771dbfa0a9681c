"""Playing until a measure is known well enough."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from engine import InputError, progress
from engine.words import quoted
from pipelines.stats import intervals
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import Measure, measure_named
from pipelines.stats.summary import Summary
from pipelines.store.shards import BATCH, MOST_GAMES

DEFAULT_MEASURE = "comebacks"
ROUGHEST_SHARE = 0.1
MOST_GROWTH = 20  # a margin from few games is itself rough
QUANTILE_GROWTH = 4
DOUBT = 10  # a standard deviation from n games may be too high by this over √n


@dataclass(frozen=True)
class Precision:
    measure: Measure
    margin: float  # either side of the estimate

    @classmethod
    def read(cls, typed: str, measure: str = DEFAULT_MEASURE) -> "Precision":
        """`0.1%` or `0.001` for a share, `0.05` for others; `wars=0.05` names the measure too."""
        named, _, number = typed.rpartition("=")
        chosen = measure_named(named or measure)
        if chosen.each_game:
            raise InputError(
                f"--precision can't narrow {chosen.key}, which is from a run's first games only."
            )
        match = re.fullmatch(r"\s*±?\s*([0-9]*\.?[0-9]+(?:e-?[0-9]{1,2})?)\s*(%?)\s*", number)
        is_share = chosen.unit.scale == 100
        margin = float(match[1]) / (100 if match[2] else 1) if match else 0
        if not match or not margin or (margin > ROUGHEST_SHARE if is_share else match[2]):
            example = "0.1% or 0.001, up to 10%" if is_share else "0.05"
            raise InputError(
                f"--precision for {chosen.key} must be a margin such as {example}, "
                f"not {quoted(typed)}."
            )
        return cls(chosen, margin)

    def reach(self, summarise: Callable[[int], Summary], games: int) -> Summary:
        """`summarise` is given ever more games, from `games` on."""
        while not (estimate := self.estimate_in(run := summarise(games))).margin <= self.margin:
            needed = self.games_needed(estimate, games)
            if games == MOST_GAMES or self.fewest_games(estimate, games) > MOST_GAMES:
                about = f"about {needed:.2g}" if MOST_GAMES < needed < math.inf else "too many"
                raise InputError(
                    f"That precision would take {about} games, and the most is {MOST_GAMES:,}. "
                    "Ask for a wider margin."
                )
            growth = QUANTILE_GROWTH if self.measure.is_quantile else MOST_GROWTH
            wanted = min(max(1.05 * needed, 1.1 * games), growth * games)
            games = min(math.ceil(wanted / BATCH) * BATCH, MOST_GAMES)
            progress.start_again()
        return run

    def estimate_in(self, run: Summary) -> Estimate:
        estimate = self.measure.of(run)
        if not math.isfinite(estimate.low):
            raise InputError(f"These rules give no value for {self.measure.key} to narrow down.")
        return estimate

    def games_needed(self, estimate: Estimate, games: int) -> float:
        """If the estimate stays where it is."""
        if self.measure.unit.scale == 100:
            return games_for_a_share(estimate.value, self.margin)
        if not math.isfinite(estimate.high):
            return 2 * games
        # A margin shrinks as 1/√n, but as 1/n while every game has given the same value.
        is_constant = not self.measure.is_quantile and not noise_in(estimate, games)
        return games * (estimate.margin / self.margin) ** (1 if is_constant else 2)

    def fewest_games(self, estimate: Estimate, games: int) -> float:
        """With all the luck that the games so far leave room for."""
        if self.measure.unit.scale == 100:
            return games_for_a_share(min(estimate.low, 1 - estimate.high), self.margin)
        if self.measure.is_quantile:
            return games  # lengths come in steps, so its interval may close altogether
        least_noise = noise_in(estimate, games) * max(0, 1 - DOUBT / math.sqrt(games))
        return max(games * (least_noise / self.margin) ** 2, intervals.Z**2 / self.margin)


def games_for_a_share(share: float, margin: float) -> float:
    """Wilson's interval solved for n. Its wider side is towards a half."""
    bound = min(share, 1 - share) + margin
    return intervals.Z**2 * bound * (1 - bound) / margin**2


def noise_in(mean: Estimate, games: int) -> float:
    """The narrower side of its interval, or nothing if that is only for games not yet seen."""
    reach = min(mean.value - mean.low, mean.high - mean.value)
    return reach if reach > 1.001 * intervals.unseen(mean.value, games) else 0
