"""The charts and tables of a playtest."""

import math
from itertools import islice
from textwrap import shorten

import numpy as np

from engine.words import count
from pipelines.features.playtests.findings import logged_quantile
from pipelines.features.playtests.log import Log, LoggedGame
from pipelines.features.playtests.playtest import Playtest
from pipelines.features.playtests.winners import DRAWS, Winners
from pipelines.render.charts.model import PALETTE, Axis, Lines, Ranking, Series
from pipelines.render.comparison import POINTS, length_axis, reach
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.distribution import Distribution
from pipelines.stats.intervals import Estimate, Z, exact
from pipelines.stats.measures import LONG, TYPICAL
from pipelines.stats.units import MINUTES, ROUGH_SHARE, TURNS, Unit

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


ENOUGH_FOR_A_TAIL = 10  # games
FIRST_ROWS = 5


def playtest_table(found: Playtest) -> Table:
    rows = length_rows(*found.minutes, MINUTES, "")
    rows += length_rows(*found.turns, TURNS, ", in turns") if found.turns else []
    for side in found.winners.sides if found.winners else ():
        label = side.name if side.name == DRAWS else f"{side.name} wins"
        real = Entry(ROUGH_SHARE.say(side.share.value), f"{side.wins:,} of {side.games:,}")
        rows.append([Entry(label), real, Entry.of(side.expected, ROUGH_SHARE)])
    caption = "The 95% intervals are of the simulation alone, at exactly the fitted pace."
    return Table("Side by side", caption, labels("Measure", "Logged", "Simulated"), rows)


def length_rows(
    real: Distribution, simulated: Distribution, unit: Unit, suffix: str
) -> list[list[Entry]]:
    fractions = {"Typical game": TYPICAL}
    fractions |= {"Long game": LONG} if real.total >= ENOUGH_FOR_A_TAIL else {}
    return [
        [
            Entry(label + suffix),
            Entry(unit.say(logged_quantile(real, fraction))),
            Entry.of(simulated.quantile(fraction), unit),
        ]
        for label, fraction in fractions.items()
    ]


def first_rows(log: Log) -> Table:
    """Each as it was written, beside what was taken from it."""
    games = {game.row: game for game in log.games}
    rows = [
        [Entry(shorten(text, 60, placeholder="…")), as_read(games.get(number))]
        for number, text in islice(log.rows.items(), FIRST_ROWS)
    ]
    caption = (
        f"The first {FIRST_ROWS} of {len(log.rows):,} rows." if len(log.rows) > len(rows) else ""
    )
    return Table("The first rows", caption, labels("As written", "As read"), rows, prose=True)


def as_read(game: LoggedGame | None) -> Entry:
    if game is None:
        return Entry("Left out")
    minutes, seconds = divmod(round(game.seconds), 60)
    time = f"{minutes} min {seconds} s" if seconds else f"{minutes} min"
    more = (game.winner and f"winner: {game.winner}", game.turns and count(game.turns, "turn"))
    return Entry(time, ", ".join(str(each) for each in more if each))
