"""An edition, and how it stands against each goal."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine import Rules, Variant
from engine.rules.countries import COUNTRY
from engine.rules.parameters import Parameter
from engine.words import count, series
from pipelines.features.editions.figures import Figures
from pipelines.features.editions.question import Goals, Question
from pipelines.search.space import burdens, country_parameters, every_parameter
from pipelines.stats.intervals import UNKNOWN, Estimate
from pipelines.stats.units import MINUTES, SHARE, span

GOALS = {
    "length": "Typical game",
    "countries": "Even countries",
    "seats": "Even seats",
    "decisions": "Decisions matter",
    "powers": "Powers matter",
    "playable": "Easy to play",
}
AS_IT_STANDS = "As it stands"  # the title of the rules before any search
MUSTS = ("length", "countries", "seats")


@dataclass(frozen=True)
class Edition:
    title: str
    rules_file: str
    tables: list[Figures]

    @cached_property
    def variant(self) -> Variant:
        return Variant.from_bytes(self.rules_file.encode())

    def rules_for(self, players: int) -> Rules:
        return self.variant.change(players=players).rules

    def measures(self, table: Figures) -> dict[str, Estimate]:
        return table.measures(self.rules_for(table.players))


@dataclass(frozen=True)
class Verdict:
    goal: str
    players: int
    figure: str
    detail: str
    miss: str  # empty if the goal is met


def changed_parameters(was: Mapping[str, Any], now: Rules) -> list[Parameter]:
    every = (parameter for parameter in every_parameter(now) if not parameter.seat)
    return [parameter for parameter in every if parameter.value_in(was) != parameter.value_in(now)]


def changes_in_all(edition: Edition, question: Question) -> int:
    """One that holds at several sizes of table counts once."""
    pairs = ((question.as_written(t.players), edition.rules_for(t.players)) for t in edition.tables)
    return len({(p, p.value_in(now)) for was, now in pairs for p in changed_parameters(was, now)})


def verdicts(edition: Edition, question: Question) -> list[Verdict]:
    """By goal, and then by table."""
    found = [
        Verdict(goal, table.players, *said)
        for table in edition.tables
        for goal, said in judged(table, edition.rules_for(table.players), question)
    ]
    return sorted(found, key=lambda verdict: list(GOALS).index(verdict.goal))


def standing(edition: Edition, question: Question) -> tuple[int, ...]:
    """The least is best."""
    missed = [verdict.goal for verdict in verdicts(edition, question) if verdict.miss]
    return sum(goal in MUSTS for goal in missed), len(missed), changes_in_all(edition, question)


Said = tuple[str, str, str]


def judged(table: Figures, rules: Rules, question: Question) -> Iterator[tuple[str, Said]]:
    goals, even = question.goals, 1 / table.players
    seats = {f"Player {seat}": share for seat, share in enumerate(table.seats, start=1)}
    yield "length", on_length(table.typical, goals)
    yield "seats", on_evenness(seats, even, goals.seats_within)
    yield "playable", on_playing(question.as_written(table.players), rules, goals)
    if table.edge:
        yield "decisions", on_reaching({"the expert": table.edge.head_to_head}, goals.expert_wins)
    if table.countries:
        yield "countries", on_evenness(table.countries, even, goals.within(table.players))
        yield "powers", on_reaching(table.worth, goals.powers_win)


def on_length(typical: Estimate, goals: Goals) -> Said:
    (low, high), rounding = goals.minutes, MINUTES.fit(typical)
    figure = rounding.say(typical.value)
    miss = f"a typical game takes {figure}" if typical.is_finite else "most games don't end"
    return figure, rounding.interval(typical), "" if low <= typical.value <= high else miss


def on_evenness(shares: Mapping[str, Estimate], even: float, within: float) -> Said:
    if not all(share.is_finite for share in shares.values()):
        return SHARE.say(math.nan), "", "too few games are won"
    off = {name: share for name, share in shares.items() if abs(share.value - even) > within}
    worst = sorted(off, key=lambda name: -abs(off[name].value - even))
    named = [f"{name} takes {SHARE.say(off[name].value)} of the wins" for name in worst]
    if len(named) > 3:
        named[2:] = [f"{len(worst) - 2} more are off"]
    margin = max(share.margin for share in shares.values())
    figure = span(SHARE.say, (share.value for share in shares.values())).replace("% to ", "–")
    return figure, f"each ±{100 * margin:.1f}", series(named)


def on_reaching(shares: Mapping[str, Estimate], least: float) -> Said:
    known = {name: share for name, share in shares.items() if share.is_finite}
    name = min(known, key=lambda each: known[each].value, default="")
    share, whose = known.get(name, UNKNOWN), f"{name}, " if len(shares) > 1 else ""
    rounding = SHARE.fit(share)
    only = f"{name} wins only {rounding.say(share.value)} head to head"
    miss = only if name else "too few games are won"
    detail = whose + rounding.interval(share)
    return rounding.say(share.value), detail, "" if share.value >= least else miss


def on_playing(was: Mapping[str, Any], now: Rules, goals: Goals) -> Said:
    changes = len(changed_parameters(was, now))
    faults = [
        f"{COUNTRY.say(country)} {burden}"
        for country, own in country_parameters(now).items()
        for burden in burdens({each: each.value_in(now) for each in own})
    ]
    detail = series(faults)
    if changes > goals.most_changes:
        faults.append(f"there are {changes} changes")
    return count(changes, "change"), detail, series(faults)
