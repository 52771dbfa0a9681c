"""Variants side by side: each measure, and its difference from a baseline."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine import Rules
from engine.rules.countries import COUNTRY, NO_COUNTRY
from engine.rules.seats import seats
from pipelines.stats.goals import IN_TERMS_OF, goes_by_cards_held
from pipelines.stats.intervals import UNKNOWN, Estimate
from pipelines.stats.measures import COMPARED, Measure, are_comparable
from pipelines.stats.pairing import PairedRuns
from pipelines.stats.summary import COMEBACK_THRESHOLD, Summary, player_name, with_names
from pipelines.stats.units import ROUGH_SHARE, Rounding

LENGTH_UNITS = {"minutes": "Minutes", "turns": "Turns"}
SUSPENSE = ("comebacks", "lead_changes")
OF_A_RACE = ("race_comebacks", "race_lead_changes")
# The headline figures of each topic, in either unit.
TOPICS = {
    "length": ("typical_minutes", "typical_turns", "long_minutes", "long_turns", "routs"),
    "fun": ("wars_a_minute", "wars_in_100_turns", "dull_minutes", "dull_turns", "settled"),
    "comebacks": (*SUSPENSE, *OF_A_RACE),
    "chains": ("wars", "longest_chain", "launches"),
}


@dataclass(frozen=True)
class Cell:
    rounding: Rounding  # the same along a row
    estimate: Estimate
    baseline: Estimate | None  # none in the baseline's own column
    note: str = ""
    correlation: float = 0  # with the baseline's figure
    is_real: bool | None = None  # as paired games have it; without them, the intervals decide

    @property
    def differs(self) -> bool:
        if self.is_real is None:
            return bool(self.baseline and self.estimate.differs_from(self.baseline))
        return self.is_real

    @property
    def difference(self) -> Estimate:
        return self.estimate.minus(self.baseline, self.correlation) if self.baseline else UNKNOWN

    @property
    def change(self) -> str:
        """Against the baseline, in a word or two."""
        if self.baseline is None or math.isnan(self.estimate.value + self.baseline.value):
            return ""
        if not self.differs:
            return "≈ same share" if self.difference.excludes(0) else "≈ same"
        if self.difference.is_finite:
            return self.rounding.gap(self.estimate, self.baseline)
        return "shorter" if self.estimate.is_finite else ""


@dataclass(frozen=True)
class Row:
    measure: Measure
    cells: list[Cell]
    label: str


@dataclass(frozen=True)
class Comparison:
    summaries: Sequence[Summary]
    baseline: int = 0  # a place among the summaries
    colours: Sequence[int] = ()  # a place in the palette for each; by default, in order
    before: Mapping[int, Summary] = field(default_factory=dict)  # the last move, by place

    @property
    def coloured(self) -> list[tuple[int, Summary]]:
        return list(zip(self.colours or range(len(self.summaries)), self.summaries, strict=True))

    @property
    def has_a_threshold(self) -> bool:
        """Whether any variant's comebacks go by it."""
        return any(goes_by_cards_held(run.rules) for run in self.summaries)

    def describe_pace(self) -> str:
        return self.summaries[0].pace.describe(*(run.variant.rules for run in self.summaries))

    def measures(self, unit: str = "minutes") -> list[Measure]:
        shown = (measure for measure in COMPARED.values() if measure.suits(unit))
        return [measure for measure in shown if any(map(measure.matters, self.summaries))]

    def rows(self, unit: str = "minutes", topic: str = "") -> list[Row]:
        measures = self.measures(unit)
        return [self.row(each) for each in measures if not topic or each.key in TOPICS[topic]]

    def is_comparable(self, measure: Measure, place: int) -> bool:
        """With the baseline."""
        ours, theirs = self.summaries[place].rules, self.summaries[self.baseline].rules
        return place != self.baseline and are_comparable(measure, ours, theirs)

    def row(self, measure: Measure) -> Row:
        estimates, label = [measure.of(run) for run in self.summaries], self.label_of(measure)
        baseline, places = estimates[self.baseline], range(len(estimates))
        pairs = {n: self.pairing(n) for n in places if self.is_comparable(measure, n)}
        real = [place for place, pair in pairs.items() if pair.differ_in(measure)]
        rounding = measure.unit.fit(
            *estimates, baseline=baseline, real=[estimates[place] for place in real]
        )

        def cell(place: int) -> Cell:
            note = note_on(measure, self.summaries[place].rules, is_named=label != measure.label)
            if place not in pairs:
                return Cell(rounding, estimates[place], None, note)
            correlation = pairs[place].correlation(measure.key)
            return Cell(rounding, estimates[place], baseline, note, correlation, place in real)

        return Row(measure, list(map(cell, places)), label)

    def pairing(self, place: int) -> PairedRuns:
        return PairedRuns(self.summaries[place], self.summaries[self.baseline])

    def label_of(self, measure: Measure) -> str:
        """With a player's name, if it is the same wherever there is such a seat.

        Comebacks have their plain label only at the usual threshold, which all other pages use.
        """
        threshold = self.summaries[0].comeback_threshold
        if measure.key == "comebacks" and threshold != COMEBACK_THRESHOLD and self.has_a_threshold:
            return f"{measure.label} from {ROUGH_SHARE.say(threshold)} of an even share"
        runs = filter(measure.matters, self.summaries)
        labels = {with_names(run.variant.rules, measure.label) for run in runs}
        return labels.pop() if len(labels) == 1 else measure.label


def note_on(measure: Measure, rules: Rules, is_named: bool = False) -> str:
    """What a lead is in, or whose a seat's wins are. `is_named` if the label has that name."""
    if measure.key in SUSPENSE and not goes_by_cards_held(rules):
        return f"{IN_TERMS_OF[rules.goal]}:"
    table = {f"wins_{seat.number}": seat for seat in seats(rules)}
    seat = table.get(measure.key)
    if seat is None:
        return ""
    country = "" if seat.country == NO_COUNTRY else COUNTRY.say(seat.country)
    return country if is_named else seat.given_name or country


def seat_name(rules: Rules, number: int) -> str:
    """Its own name, or its country if no other seat has the same, or `Player 2`."""
    seat, countries = seats(rules)[number - 1], [each.country for each in seats(rules)]
    name = player_name(rules, number)
    if seat.country == NO_COUNTRY:
        return name
    is_enough = not seat.given_name and countries.count(seat.country) == 1
    return COUNTRY.say(seat.country) if is_enough else f"{name} ({COUNTRY.say(seat.country)})"
