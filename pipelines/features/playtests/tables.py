"""The tables of a playtest."""

from itertools import islice
from textwrap import shorten

from engine.words import count
from pipelines.features.playtests.findings import logged_quantile
from pipelines.features.playtests.log import Log, LoggedGame
from pipelines.features.playtests.playtest import Playtest
from pipelines.features.playtests.winners import DRAWS
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.distribution import Distribution
from pipelines.stats.measures import LONG, TYPICAL
from pipelines.stats.units import MINUTES, ROUGH_SHARE, TURNS, Unit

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
