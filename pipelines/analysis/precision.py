"""Playing until a measure is known well enough."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from engine import InputError
from engine.words import quoted
from pipelines.analysis.measures import Measure, measure_named
from pipelines.analysis.summary import Summary
from pipelines.runs.shards import BATCH, MOST_GAMES

DEFAULT_MEASURE = "comebacks"
ROUGHEST_SHARE = 0.1
MOST_GROWTH = 20  # a margin from few games is itself rough


@dataclass(frozen=True)
class Precision:
    measure: Measure
    margin: float  # either side of the estimate

    @classmethod
    def read(cls, typed: str, measure: str = DEFAULT_MEASURE) -> "Precision":
        """`0.1%` or `0.001` for a share, `0.05` for others; `wars=0.05` names the measure too."""
        named, _, number = typed.rpartition("=")
        chosen = measure_named(named or measure)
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
        while (margin := self.margin_in(run := summarise(games))) > self.margin:
            needed = games * (margin / self.margin) ** 2 if math.isfinite(margin) else 2 * games
            if needed > MOST_GAMES or games == MOST_GAMES:
                raise InputError(
                    f"That precision would take about {needed:.2g} games, and the most is "
                    f"{MOST_GAMES:,}. Ask for a wider margin."
                )
            wanted = min(max(1.05 * needed, 1.1 * games), MOST_GROWTH * games)
            games = min(math.ceil(wanted / BATCH) * BATCH, MOST_GAMES)
        return run

    def margin_in(self, run: Summary) -> float:
        estimate = self.measure.of(run)
        if not estimate.is_finite:
            raise InputError(f"These rules give no value for {self.measure.key} to narrow down.")
        return estimate.margin
