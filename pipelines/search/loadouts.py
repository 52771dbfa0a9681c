"""Everything that a patch may give one country, and one pairing played with it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import numpy as np

from engine import Rules, RulesError
from engine.columns import Array
from engine.rules.parameters import Parameter
from engine.rules.seats import countries_of
from pipelines.lineups import play_lineup, seated
from pipelines.search.space import levers, most_playable, stops

Changes = tuple[tuple[Parameter, int], ...]
Pairing = tuple[int, int]  # places among the countries, the lower first
Picks = tuple[int, ...]  # a kit for each country

MOST_KITS = 1000  # of a new country, since a search holds a number for every two


@dataclass(frozen=True, eq=False)
class Kits:
    """A kit is a value for each of the country's levers. Kit 0 is the rules as they are."""

    rules: Rules
    levers: Sequence[Parameter]
    locked: frozenset[Parameter]

    @classmethod
    def of_each_country(cls, rules: Rules, locked: frozenset[Parameter]) -> list["Kits"]:
        return [
            cls(rules, [x for x in levers(rules) if x.country == c], locked)
            for c in countries_of(rules)
        ]

    @property
    def country(self) -> str:
        return self.levers[0].country

    @cached_property
    def can_all_be_dealt(self) -> Array:
        """By kit: if every seat had as many extra cards, or they are as they were."""
        is_dealt = {cards: is_dealt_to_all(self.rules, cards) for cards in set(self.extra_cards)}
        return np.array([is_dealt[n] or n <= self.extra_cards[0] for n in self.extra_cards])

    def choices(self, lever: Parameter) -> list[int]:
        now = lever.value_in(self.rules)
        others = [] if lever in self.locked else stops(lever, self.rules)
        most = most_playable(lever, self.levers)
        return list(dict.fromkeys([now, *(each for each in others if each <= most)]))

    @cached_property
    def values(self) -> Array:
        """By kit and lever."""
        choices = list(map(self.choices, self.levers))
        if self.country in self.rules.new_countries and math.prod(map(len, choices)) > MOST_KITS:
            return self.least_changed(choices)
        return np.array(list(product(*choices)))

    def least_changed(self, choices: list[list[int]]) -> Array:
        """Those with the fewest changes and, of those with as many, the smallest."""
        kits: list[tuple[int, ...]] = []
        for length in range(len(choices) + 1):
            for moved in combinations(range(len(choices)), length) if len(kits) < MOST_KITS else ():
                kits += product(*(e[1:] if at in moved else e[:1] for at, e in enumerate(choices)))
        values = np.array(kits)
        upheavals = np.abs(self.placed(values) - self.placed(values[:1])).sum(axis=1)
        return values[np.lexsort((upheavals, (values != values[0]).sum(axis=1)))[:MOST_KITS]]

    @cached_property
    def lengths(self) -> Array:
        """How many changes each kit makes."""
        return np.asarray((self.values != self.values[0]).sum(axis=1))

    @cached_property
    def places(self) -> Array:
        return self.placed(self.values)

    def placed(self, values: Array) -> Array:
        """On scales where one step has a like effect whichever the lever."""
        return np.column_stack(
            [scale(lever, values[:, at]) for at, lever in enumerate(self.levers)]
        )

    @cached_property
    def upheavals(self) -> Array:
        return np.asarray(np.abs(self.places - self.places[0]).sum(axis=1))

    @property
    def extra_cards(self) -> Array:
        return self.values[:, [lever.setting for lever in self.levers].index("extra_cards")]

    def changes(self, kit: int) -> Changes:
        values = zip(self.levers, self.values[kit].tolist(), self.values[0].tolist(), strict=True)
        return tuple((lever, value) for lever, value, was in values if value != was)


def changes_of(kits: Sequence[Kits], picks: Picks) -> Changes:
    return sum((own.changes(kit) for own, kit in zip(kits, picks, strict=True)), ())


def pairings(kits: Sequence[Kits]) -> list[Pairing]:
    return list(combinations(range(len(kits)), 2))


def scale(lever: Parameter, values: Array) -> Array:
    if lever.setting == "extra_cards":
        return values / 12
    if lever.power == "extra_nukes":
        return 2.4 * np.log1p(values / 1.5)
    return values * 1.2 if lever.power == "safe_level" else np.log(values + 0.5)


def patched(rules: Rules, changes: Changes) -> Rules:
    return rules.change(**{lever.key: value for lever, value in changes})


def can_be_dealt(rules: Rules, cards: int, other_cards: int) -> bool:
    """With those extra cards for two countries, whichever they are."""
    pair = countries_of(rules)[:2]
    try:
        rules.change(countries=pair, extra_cards=dict(zip(pair, (cards, other_cards), strict=True)))
    except RulesError:
        return False
    return True


def is_dealt_to_all(rules: Rules, cards: int) -> bool:
    country = countries_of(rules)[0]
    try:
        rules.change(countries=[country] * rules.players, extra_cards={country: cards})
    except RulesError:
        return False
    return True


def play_pairing(
    kits: Sequence[Kits], pairing: Pairing, chosen: tuple[int, int], seed: int, games: int
) -> tuple[int, int]:
    """Each side's wins, with half the games from either seat."""
    one, other = (kits[country].changes(kit) for country, kit in zip(pairing, chosen, strict=True))
    rules, lineup = patched(kits[0].rules, one + other), tuple(kits[at].country for at in pairing)
    home, away = (
        play_lineup(seated(rules, seats), seed, math.ceil(games / 2)).wins
        for seats in (lineup, lineup[::-1])
    )
    return home[0] + away[1], home[1] + away[0]
