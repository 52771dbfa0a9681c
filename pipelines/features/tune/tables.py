"""The tuner's options side by side."""

from collections.abc import Callable

from engine.rules.seats import seats
from pipelines.features.tune.advice import Advice, Option
from pipelines.render.table import Entry, Table, labels
from pipelines.stats.comparison import OF_A_RACE, SUSPENSE
from pipelines.stats.intervals import UNKNOWN, Estimate
from pipelines.stats.measures import LONG, MEASURES, TYPICAL, Measure
from pipelines.stats.summary import rout_minutes
from pipelines.stats.units import MINUTES, PER_GAME, SHARE, Unit, exact_duration

RACE_COMEBACKS = (
    " A comeback in the race is a win from two wars behind (one, in a race to one or two). It is "
    "another measure than a comeback in cards held, which Compare calls “Comebacks”."
)


def alike(estimates: list[Estimate], unit: Unit) -> list[Entry]:
    rounding = unit.fit(*estimates)
    return [Entry.rounded(each, rounding) for each in estimates]


Rows = dict[str, tuple[Unit, Callable[[Option], Estimate]]]


def wins_of(seat: int) -> Callable[[Option], Estimate]:
    return lambda option: option.run.wins(seat)


def suspense_row(measure: Measure, advice: Advice, is_a_race: bool) -> list[Entry]:
    """Each game by what its players watch: the wars won in a race, and otherwise the cards."""
    estimates = [
        measure.of(option.run) if bool(option.rules.wars_to_win) == is_a_race else UNKNOWN
        for option in advice.options
    ]
    label = measure.label + (" in cards held" if not is_a_race else "")
    return [Entry(label, hint=measure.meaning), *alike(estimates, measure.unit)]


def options_table(advice: Advice) -> Table:
    asked, run = advice.best.question, advice.best.run
    smallest = min((option.rules for option in advice.options), key=lambda rules: rules.players)
    measures: Rows = {
        "Over in time": (SHARE, lambda option: option.in_time),
        "In time, however you pick up": (SHARE, lambda option: option.least_in_time),
        "Typical game": (MINUTES, lambda option: option.run.minutes.quantile(TYPICAL)),
        "Long game": (MINUTES, lambda option: option.run.minutes.quantile(LONG)),
        f"Over within {exact_duration(rout_minutes(asked.minutes))}": (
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
    races = {bool(option.rules.wars_to_win) for option in advice.options}
    for is_a_race in sorted(races):
        for key in OF_A_RACE if is_a_race else SUSPENSE:
            rows.append(suspense_row(MEASURES[key], advice, is_a_race))
    caption = f"From {run.games:,} games each that the search never saw, with 95% intervals."
    caption += RACE_COMEBACKS * (True in races)
    header = labels("Measure", *(option.title for option in advice.options))
    return Table("The figures", caption, header, rows)
