"""What a log showed, whether it is the visitor's or the sample."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from engine import InputError, Variant
from engine.words import count, quoted
from pipelines.features.playtests import charts, findings
from pipelines.features.playtests.fitting import WOBBLE, ChoiceFit, fit_choices
from pipelines.features.playtests.log import read_log
from pipelines.features.playtests.playtest import Playtest
from pipelines.features.playtests.simulated import LEAST_GAMES, simulate_set_up
from pipelines.features.playtests.storage import saved_logs
from pipelines.features.result import Answer
from pipelines.render.charts.model import Chart
from pipelines.render.document import Block, Pair, listed
from pipelines.stats.figures import estimate_data
from pipelines.stats.pace import CASUAL, Pace
from pipelines.stats.units import MINUTES
from pipelines.store.saved import History, every_version

SAMPLE_GAMES, SAMPLE_PACE = 12, 4.5
SAMPLE_SEED = 2024  # not the usual one, or the log would be compared with its own games


@dataclass(frozen=True)
class PlaytestResult(Answer):
    found: Playtest
    is_sample: bool = False
    usual: Pace = CASUAL  # by which minutes have been shown so far
    colour: int = 0

    @cached_property
    def choices(self) -> ChoiceFit | None:
        return fit_choices(self.found.pairs, self.usual)

    def answer(self) -> list[str]:
        found = self.found
        if self.is_sample:
            return [
                "Time a few real games, and find the pace that your table plays at.",
                f"Until you enter yours, here are {found.games} games simulated at {SAMPLE_PACE:g} "
                f"seconds a turn. They fit {findings.fitted(found)}.",
            ]
        usual = [findings.on_the_usual_pace(found, self.usual)] if found.is_believable else []
        if found.is_believable and found.has_choices:
            usual.append(findings.on_choosing(found, self.choices))
        return [findings.headline(found), *usual, *findings.remarks(found)]

    def charts(self) -> Iterator[Chart]:
        found = self.found
        yield charts.real_on_simulated(*found.minutes, "minutes", self.colour)
        if found.turns:
            yield charts.real_on_simulated(*found.turns, "turns", self.colour)
        if found.winners:
            yield charts.real_winners(found.winners, self.colour)

    def details(self) -> list[Block]:
        as_read = [] if self.is_sample else findings.what_was_read(self.found)
        return [
            Pair([*self.charts(), charts.playtest_table(self.found)]),
            *listed("What this log can show", findings.limits(self.found)),
            *listed("How the log was read", as_read),
        ]

    def data(self) -> dict[str, Any]:
        choice = self.choices and estimate_data(self.choices.seconds)
        return findings.playtest_data(self.found) | {"seconds_a_choice": choice}


@dataclass(frozen=True)
class Logged:
    """Those games of a saved log that were played by some rules."""

    log: str
    games: int
    typical_minutes: float | None  # none if the log can't be read as it is

    def __str__(self) -> str:
        if self.typical_minutes is None:
            return f"{quoted(self.log)}, which Playtests can't read yet"
        typically = "of" if self.games == 1 else "typically"
        length = f"{typically} {MINUTES.say(self.typical_minutes)}"
        return f"{count(self.games, 'game')} in {quoted(self.log)}, {length}"


def logged_under(home: Path, history: History) -> dict[int, list[Logged]]:
    """By version. A game is of the nearest that have its rules, whoever was seated."""
    versions = {number: history.variant(number) for number in history.numbers}
    found: dict[int, list[Logged]] = {number: [] for number in versions}
    others = list(every_version(home))

    @cache
    def numbers_of(played: Variant) -> list[int]:
        apart = {number: distance(each, played) for number, each in versions.items()}
        return [number for number in versions if apart[number] == min(apart.values()) < math.inf]

    for log in saved_logs(home).values():
        try:
            games = read_log(log.text, log.variant, log.answers, others).games
        except InputError:
            for number in numbers_of(log.variant):
                found[number].append(Logged(log.name, 0, None))
            continue
        for number in versions:
            if minutes := [g.seconds / 60 for g in games if number in numbers_of(g.variant)]:
                found[number].append(Logged(log.name, len(minutes), median(minutes)))
    return found


def distance(version: Variant, played: Variant) -> float:
    """In how many ways they are seated differently. Infinite, if that isn't all that differs."""
    seating = {key: getattr(played.rules, key) for key in ("players", "countries", "names")}
    other = {key: value for key, value in seating.items() if value != getattr(version.rules, key)}
    with suppress(InputError):
        if version.change(**other).rules == played.rules:
            return len(other)
    return math.inf


def sample_log(variant: Variant) -> str:
    """Made up, to show what a real one will."""
    played, lines = simulate_set_up(variant, LEAST_GAMES, SAMPLE_SEED), ["Time, Winner, Turns"]
    wobbles = np.random.default_rng(SAMPLE_SEED).lognormal(0, WOBBLE, SAMPLE_GAMES)
    times = played.work[:SAMPLE_GAMES] * SAMPLE_PACE * wobbles
    for time, seat, turns in zip(times, played.winners, played.turns, strict=False):
        minutes, seconds = divmod(round(time), 60)
        winner = f"Player {seat}" if seat else "Draw"
        lines.append(f"{minutes}:{seconds:02}, {winner}, {turns}")
    return "\n".join(lines)
