"""The tuner's options side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.rules.seats import seats
from pipelines.features.tune.option import Option
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.comparison import OF_A_RACE, SUSPENSE
from pipelines.stats.intervals import UNKNOWN, Estimate
from pipelines.stats.measures import LONG, MEASURES, TYPICAL
from pipelines.stats.summary import rout_minutes
from pipelines.stats.units import MINUTES, PER_GAME, SHARE, Unit, exact_duration

RACE_COMEBACKS = (
    " A comeback in the race is a win from two wars behind (one, in a race to one or two). It is "
    "another measure than a comeback in cards held, which Compare calls “Comebacks”."
)


def options_table(options: Sequence[Option], *, with_intervals: bool = True) -> Table:
    rows = [
        [e if with_intervals else replace(e, detail="") for e in row] for row in rows_of(options)
    ]
    intervals = ", with 95% intervals" if with_intervals else ""
    caption = f"From {options[0].run.games:,} games each that the search never saw{intervals}."
    if any(option.rules.wars_to_win for option in options):
        caption += RACE_COMEBACKS
    header = labels("Measure", *(option.title for option in options))
    return Table("The figures", caption, header, rows, folded=True)


def rows_of(options: Sequence[Option]) -> Iterator[list[Entry]]:
    def row(label: str, unit: Unit, estimates: list[Estimate], hint: str = "") -> list[Entry]:
        rounding = unit.fit(*estimates)
        return [Entry(label, hint=hint), *(Entry.rounded(each, rounding) for each in estimates)]

    runs = [option.run for option in options]
    quick = exact_duration(rout_minutes(options[0].question.minutes))
    yield row("Over in time", SHARE, [option.in_time for option in options])
    yield row("In time, however you pick up", SHARE, [option.least_in_time for option in options])
    yield row("Typical game", MINUTES, [run.minutes.quantile(TYPICAL) for run in runs])
    yield row("Long game", MINUTES, [run.minutes.quantile(LONG) for run in runs])
    yield row(f"Over within {quick}", SHARE, [option.routs for option in options])
    if any(run.players > 2 for run in runs):
        yield row("Someone sits out over a quarter", SHARE, [run.left_watching() for run in runs])
    for seat in seats(min(runs, key=lambda run: run.players).rules):
        yield row(f"{seat.name} wins", SHARE, [run.wins(seat.number) for run in runs])
    yield row("Wars", PER_GAME, [run.wars.mean() for run in runs])
    # Each game goes by what its players watch: the wars won in a race, and otherwise the cards.
    for is_a_race in sorted({bool(run.rules.wars_to_win) for run in runs}):
        for measure in (MEASURES[key] for key in (OF_A_RACE if is_a_race else SUSPENSE)):
            own = [
                measure.of(r) if bool(r.rules.wars_to_win) == is_a_race else UNKNOWN for r in runs
            ]
            is_in_cards = not is_a_race and runs[0].rules.goal == "cards"
            label = f"{measure.label} in cards held" if is_in_cards else measure.label
            yield row(label, measure.unit, own, measure.meaning)
