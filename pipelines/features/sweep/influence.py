"""Which single change moves a measure most."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from engine import Rules, RulesError, Variant, progress, threads
from engine.learnt import lesson_of, needs_an_expert
from engine.rules.cards import deck, ranks, top_card
from engine.rules.choices import RANK_ORDER
from engine.rules.countries import Countries, PerCountry
from engine.rules.idle import why_idle
from engine.rules.kinds import CardList, Name, Number, PerSeat
from engine.rules.parameters import (
    EffectParameter,
    Parameter,
    effect_parameters,
    parameters,
    with_part,
)
from engine.rules.seats import countries_of
from engine.rules.vocabulary import Pattern
from pipelines.experts import expert_of
from pipelines.features.result import Answer
from pipelines.render.charts.model import Axis, Ranking, Series
from pipelines.render.comparison import entry
from pipelines.render.document import Block, notes
from pipelines.render.table import Entry, Table, labels
from pipelines.search.halving import private_seed
from pipelines.stats.comparison import Cell
from pipelines.stats.intervals import Estimate
from pipelines.stats.measures import EXPERTS_EDGE, Measure
from pipelines.stats.measuring import summarise
from pipelines.stats.pace import Pace
from pipelines.stats.pairing import PairedRuns, paired
from pipelines.stats.side_games import with_its_course
from pipelines.stats.standings import play_tables
from pipelines.stats.summary import Summary
from pipelines.store.store import Store
from pipelines.store.workers import each_of

NOT_HOUSE_RULES = ("ace", "highest", "give_up_after")
RANKS_A_STEP = 4
MOST_ROWS = 8
SHARES_TO_WIN = (0, 0.6, 0.7, 0.8, 0.9)  # of the deck


def usual_values(parameter: Parameter, rules: Rules) -> list[Any]:
    """Where a sweep of it starts."""
    if parameter.key == "lowest":
        order = RANK_ORDER[rules.ace]
        return list(order[: order.index(rules.highest)])[::-1]
    if parameter.key == "highest":
        order = RANK_ORDER[rules.ace]
        return list(order[order.index(rules.lowest) + 1 :])
    if parameter.key == "cards_to_win":
        return [round(share * len(deck(rules))) for share in SHARES_TO_WIN]
    if isinstance(parameter.kind, Pattern):
        return [(rank,) for rank in dict.fromkeys(deck(rules))]
    if isinstance(parameter.kind, CardList):
        low, top = rules.lowest, top_card(rules)
        by_setting: dict[str, list[tuple[str, ...]]] = {
            "missing": [(top,), (top, top)],
            "upsets": [(f"{low}>{top}",)],
        }
        return [(), *by_setting.get(parameter.setting, [(top,), (low,)])]
    if isinstance(parameter.kind, Name):
        return ["Ann", "Bo"]
    if isinstance(parameter.kind, Countries):
        return list(parameter.kind.with_new(rules.new_countries).labels)
    if isinstance(parameter.kind, PerSeat):
        return [
            (each,) * rules.players
            for each in usual_values(Parameter(parameter.setting, "1"), rules)
        ]
    if isinstance(parameter.kind, PerCountry):
        return [parameter.read({country: 2}) for country in countries_of(rules)]
    return list(parameter.range.coarse or parameter.every_value() or parameter.range.values)


def working_parameters(rules: Rules) -> list[Parameter]:
    """Those that could change a game of these rules."""
    working = (
        parameter
        for parameter in (*effect_parameters(rules), *parameters(rules))
        if not why_idle(rules, parameter.setting, parameter.country)
    )
    return [
        parameter
        for parameter in working
        if parameter.setting != "names" and not is_said_alone(parameter)
    ]


def is_said_alone(parameter: Parameter) -> bool:
    """`head_start.1` is just `head_start`."""
    return parameter.seat == 1 and Parameter(parameter.setting).is_first_seats


def next_values(parameter: Parameter, rules: Rules) -> list[Any]:
    now = parameter.value_in(rules)
    if parameter.key == "lowest":
        return list(ranks(rules)[RANKS_A_STEP:][:1])
    values = usual_values(parameter, rules)
    if isinstance(parameter.kind, Pattern):  # the ranks on either side, if it asks for just one
        at = values.index(now) if now in values else len(values) + 1
        return [value for value in values[max(0, at - 1) : at + 2] if value != now]
    if isinstance(parameter.kind, Number):
        now = rules.war_down if now is None else now  # of a rule that calls the usual war
        return [v for v in values if v < now][-1:] + [v for v in values if v > now][:1]
    return [value for value in values if value != now]


def without_each_rule(variant: Variant) -> Iterator[tuple[str, Variant]]:
    working = working_parameters(variant.rules)
    rules = {int(each.part): each for each in working if isinstance(each, EffectParameter)}
    for number, parameter in rules.items():
        changes = with_part(variant.rules, number, "enabled", False)
        with suppress(RulesError):  # a game for points can't do without its only way to score
            yield f"{parameter.rule_name()}: off", variant.change(**changes)


def single_changes(variant: Variant) -> Iterator[tuple[str, Variant]]:
    rules = variant.rules
    yield from without_each_rule(variant)
    for parameter in working_parameters(rules):
        is_of_another_seat = parameter.seat > 1
        adds_a_hand = parameter.key == "choose_from" and rules.choose_from == 1  # a game of its own
        if parameter.setting in NOT_HOUSE_RULES or is_of_another_seat or adds_a_hand:
            continue
        for value in next_values(parameter, rules):
            with suppress(RulesError):
                changed = variant.change(**parameter.turned(rules, value))
                yield f"{parameter.label}: {parameter.say(value)}", changed


@dataclass(frozen=True)
class Influence:
    usual: Summary
    changed: dict[str, Summary]  # by the change, in words
    screened_out: int = 0

    def ranked(self, measure: Measure) -> list[tuple[str, Estimate]]:
        """The changes that move it beyond noise, the greatest first."""
        pairs = {label: PairedRuns(run, self.usual) for label, run in self.changed.items()}
        gaps = [(k, two.difference(measure)) for k, two in pairs.items() if two.differ_in(measure)]
        return sorted((gap for gap in gaps if gap[1].is_finite), key=lambda gap: -abs(gap[1].value))


def play_single_changes(
    variant: Variant, store: Store, games: int, seed: int, pace: Pace, measure: Measure
) -> Influence:
    """They serve for any measure but the expert's edge, unless an expert has to learn them."""

    def play(each: Variant) -> Summary:
        run = store.run(each, games, seed, workers=1)
        return with_its_course(
            paired(run, summarise(run, each, pace)), measure.key == EXPERTS_EDGE.key
        )

    changes = dict(single_changes(variant))
    with progress.step(0.2 if needs_an_expert(variant.rules) else 0):
        minor = screened_out(variant.rules, changes, measure, games, seed, pace)
    changes = {label: each for label, each in changes.items() if label not in minor}
    usual, *others = each_of([variant, *changes.values()], play, threads.allowed())
    return Influence(usual, dict(zip(changes, others, strict=True)), len(minor))


def screened_out(
    rules: Rules, changes: dict[str, Variant], measure: Measure, games: int, seed: int, pace: Pace
) -> list[str]:
    """Of those that an expert would have to learn, all but the few that move the measure most.

    The usual expert plays them. None, for a measure that needs more than the games' rows.
    """
    if not needs_an_expert(rules) or measure.each_game or measure.key == EXPERTS_EDGE.key:
        return []
    expert = expert_of(rules)

    def figure(table: Rules) -> float:
        played = play_tables([table], games, private_seed(seed), pace, expert=expert)
        return measure.of(played.sample).value

    new = {
        label: each.rules
        for label, each in changes.items()
        if needs_an_expert(each.rules) and lesson_of(each.rules) != lesson_of(rules)
    }
    usual, *figures = each_of([rules, *new.values()], figure, threads.allowed())
    gaps = np.nan_to_num(np.abs(np.subtract(figures, usual)), posinf=0)  # which can't be ranked
    return [[*new][place] for place in np.argsort(-gaps, kind="stable")[MOST_ROWS:]]


@dataclass(frozen=True)
class InfluenceResult(Answer):
    influence: Influence
    measure: Measure
    colour: int = 0

    @cached_property
    def greatest(self) -> dict[str, Cell]:
        """Each against the rules as they are, and all rounded alike."""
        usual, changed, measure = self.influence.usual, self.influence.changed, self.measure
        before, ranked = measure.of(usual), self.influence.ranked(measure)[:MOST_ROWS]
        after = {label: measure.of(changed[label]) for label, _ in ranked}
        rounding = measure.unit.fit(*after.values(), baseline=before, real=list(after.values()))

        def cell(label: str) -> Cell:
            shared = PairedRuns(changed[label], usual).correlation(measure.key)
            return Cell(rounding, after[label], before, correlation=shared, is_real=True)

        return {label: cell(label) for label in after}

    def answer(self) -> list[str]:
        tried = len(self.influence.changed) + self.influence.screened_out
        measured = f"“{self.measure.label}”"
        if not self.greatest:
            return [f"None of {tried} single changes moves {measured} by a measurable amount."]
        label, cell = next(iter(self.greatest.items()))
        return [
            f"Of {tried} single changes, “{label}” moves {measured} most: {cell.change}, "
            f"from {cell.rounding.say(self.measure.of(self.influence.usual).value)}."
        ]

    def details(self) -> Iterator[Block]:
        if not (changes := self.greatest):
            return
        measure, estimates = self.measure, [cell.estimate for cell in changes.values()]
        yield Ranking(
            measure.title,
            "After each change alone. The dotted line is the rules as they are.",
            Axis(measure.title, measure.unit),
            [Series(measure.label, self.colour, [*changes], estimates)],
            measure.of(self.influence.usual).value,
        )
        rows = [[Entry(label), entry(cell)] for label, cell in changes.items()]
        yield Table("Single changes", "", labels("Change", measure.label), rows)
        if passed_over := self.influence.screened_out:
            yield from notes(
                f"The expert learnt each of these changes. Another {passed_over} did less when it "
                "played them as it plays the usual rules, so it didn't learn those."
            )
