"""Real games on the simulated curve, and their winners beside the simulated ones."""

import math

import numpy as np

from pipelines.features.playtests.winners import Winners
from pipelines.render.charts.comparison import POINTS, length_axis, reach
from pipelines.render.charts.model import Axis, Lines, Ranking, Series
from pipelines.render.charts.palette import PALETTE
from pipelines.stats.distribution import Distribution
from pipelines.stats.intervals import Estimate, Z, exact
from pipelines.stats.units import ROUGH_SHARE

REAL, SIMULATED = "Logged", "Simulated"
TITLES = {"minutes": "The games on the simulated curve", "turns": "The same in turns"}
NOTES = {"minutes": "The curve is at the fitted pace.", "turns": "No pace comes into this."}


def beside(colour: int) -> int:
    """The variant keeps its colour for the simulation, and real games have one unlike it."""
    return 0 if colour % len(PALETTE) in (1, 4, 5) else 1


def real_on_simulated(real: Distribution, simulated: Distribution, unit: str, colour: int) -> Lines:
    end = 1.04 * max(reach([simulated]), real.values[-1])
    limits = np.unique(np.linspace(0, end, 2 * POINTS).round(2 if unit == "minutes" else 0))
    shares = simulated.count_up_to(limits) / simulated.total
    curve = [with_luck(share, real.total) for share in shares.tolist()]
    ranks = np.unique(np.linspace(0, real.total - 1, POINTS).round().astype(int))
    places = [exact((rank + 0.5) / real.total) for rank in ranks.tolist()]
    dots = "Each dot is a game" if real.total <= POINTS else "The dots are a spread of the games"
    return Lines(
        TITLES[unit],
        f"{dots}. By luck, a log of this size strays about as far as the band. {NOTES[unit]}",
        length_axis(unit),
        Axis("Games over", ROUGH_SHARE, (0, 1.02)),
        [
            Series(SIMULATED, colour, limits.tolist(), curve),
            Series(REAL, beside(colour), real.values[ranks].round(2).tolist(), places, dots=True),
        ],
    )


def with_luck(share: float, games: int) -> Estimate:
    """Where the share among so few games falls, 95 times in 100."""
    reach = Z * math.sqrt(share * (1 - share) / games)
    return Estimate(share, max(0, share - reach), min(1, share + reach))


def real_winners(winners: Winners, colour: int) -> Ranking:
    names = [side.name for side in winners.sides]
    return Ranking(
        "Who won",
        "Each side's share of its games, with its 95% interval.",
        Axis("Games won", ROUGH_SHARE, (-0.02, 1.02)),
        [
            Series(SIMULATED, colour, names, [side.expected for side in winners.sides]),
            Series(REAL, beside(colour), names, [side.share for side in winners.sides]),
        ],
    )
