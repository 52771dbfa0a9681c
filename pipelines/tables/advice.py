"""The tuner's options side by side."""

from collections.abc import Callable

from engine.rules.seats import seats
from pipelines.analysis.comparison import OF_A_RACE, SUSPENSE
from pipelines.analysis.intervals import Estimate
from pipelines.analysis.measures import LONG, MEASURES, TYPICAL
from pipelines.analysis.summary import rout_minutes
from pipelines.analysis.units import MINUTES, PER_GAME, SHARE, Unit, duration
from pipelines.tables.model import Entry, Table, labels
from pipelines.tuner.advice import Advice, Option


def alike(estimates: list[Estimate], unit: Unit) -> list[Entry]:
    rounding = unit.fit(*estimates)
    return [Entry.rounded(each, rounding) for each in estimates]


Rows = dict[str, tuple[Unit, Callable[[Option], Estimate]]]


def wins_of(seat: int) -> Callable[[Option], Estimate]:
    return lambda option: option.run.wins(seat)


def options_table(advice: Advice) -> Table:
    asked, run = advice.best.question, advice.best.run
    smallest = min((option.rules for option in advice.options), key=lambda rules: rules.players)
    measures: Rows = {
        "Over in time": (SHARE, lambda option: option.in_time),
        "In time, however you pick up": (SHARE, lambda option: option.least_in_time),
        "Typical game": (MINUTES, lambda option: option.run.minutes.quantile(TYPICAL)),
        "Long game": (MINUTES, lambda option: option.run.minutes.quantile(LONG)),
        f"Over within {duration(rout_minutes(asked.minutes))}": (
            SHARE,
            lambda option: option.routs,
        ),
    }
    if any(option.rules.players > 2 for option in advice.options):
        measures["Someone sits out over a quarter"] = (SHARE, lambda o: o.run.left_watching())
    # Two players may have one name, so these aren't keyed by it.
    wins = [(f"{seat.name} wins", (SHARE, wins_of(seat.number))) for seat in seats(smallest)]
    wars: Rows = {"Wars": (PER_GAME, lambda option: option.run.wars.mean())}
    rows = [
        [Entry(label), *alike(list(map(of, advice.options)), unit)]
        for label, (unit, of) in (*measures.items(), *wins, *wars.items())
    ]
    races = [bool(option.rules.wars_to_win) for option in advice.options]
    felt = [*(() if all(races) else SUSPENSE), *(OF_A_RACE if any(races) else ())]
    for measure in (MEASURES[key] for key in felt):
        entries = alike([measure.of(option.run) for option in advice.options], measure.unit)
        rows.append([Entry(measure.label, hint=measure.meaning), *entries])
    caption = f"From {run.games:,} games each that the search never saw, with 95% intervals."
    header = labels("Measure", *(option.title for option in advice.options))
    return Table("The figures", caption, header, rows)
