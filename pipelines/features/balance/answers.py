"""What experts were asked in many games between the countries, and what they answered."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine import Rules, RulesError
from engine.batch import play_batch
from engine.rules.countries import COUNTRY
from engine.self_play import Decision, Situation

COUNTRIES = list(COUNTRY.labels)
GAMES = 42_000  # between two players; more players take longer, so they play fewer
SITUATIONS = np.arange(2 ** len(Situation))


@dataclass(frozen=True)
class Answers:
    counts: NDArray[Any]  # of no and yes, by country, question and situation
    games: NDArray[Any]  # that each country played

    def of(self, *countries: str) -> "Answers":
        places = list(map(COUNTRIES.index, countries))
        return Answers(self.counts[places], self.games[places])

    def when(self, situation: Situation, holds: bool = True) -> "Answers":
        matches = (SITUATIONS & situation != 0) == holds
        return Answers(self.counts * matches[:, None], self.games)

    def asked(self, *questions: Decision) -> int:
        return int(self.counts[:, questions].sum())

    def yes(self, *questions: Decision) -> int:
        return int(self.counts[:, questions, :, 1].sum())

    def share(self, *questions: Decision) -> float:
        return self.yes(*questions) / self.asked(*questions)

    def a_game(self, *questions: Decision) -> float:
        return self.yes(*questions) / int(self.games.sum())


def measure_answers(rules: Rules, seed: int) -> Answers:
    """Every set of different countries meets, with the rules' number of players."""
    counts = np.zeros((len(COUNTRIES), len(Decision), len(SITUATIONS), 2), np.int64)
    games, tables = np.zeros(len(COUNTRIES), np.int64), tables_under(rules)
    each = GAMES // (len(tables) * (rules.players - 1) ** 2)
    for number, table in enumerate(tables):
        batch = play_batch(table, seed, range(number * each, (number + 1) * each))
        for seat, country in enumerate(table.countries):
            counts[COUNTRIES.index(country)] += batch.answers[seat]
            games[COUNTRIES.index(country)] += each
    return Answers(counts, games)


def tables_under(rules: Rules) -> list[Rules]:
    """Countries take turns in the first seat. One that the deck can't be dealt to is left out."""
    tables, refusals = [], []
    for number, countries in enumerate(combinations(COUNTRIES, rules.players)):
        first = number % rules.players
        seated = countries[first:] + countries[:first]
        try:
            tables.append(rules.change(countries=seated, styles=["expert"] * rules.players))
        except RulesError as refusal:
            refusals.append(refusal)
    if not tables:
        raise refusals[0]
    return tables
