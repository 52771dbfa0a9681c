"""Everything that a search may give one country."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import numpy as np

from engine import Rules, RulesError
from engine.columns import Array
from engine.rules.effects import EFFECTS
from engine.rules.parameters import Parameter
from engine.rules.seats import countries_of, own_powers
from pipelines.search.space import Changes, most_playable, patch_parameters

Picks = tuple[int, ...]  # a loadout for each country

MOST_LOADOUTS = 1000  # of a country that users made or added to: a search holds their square


@dataclass(frozen=True, eq=False)
class Loadouts:
    """Each is a value for every one of the country's parameters. Number 0 is as the rules are."""

    rules: Rules
    parameters: Sequence[Parameter]
    locked: frozenset[Parameter]

    @classmethod
    def of_each_country(cls, rules: Rules, locked: frozenset[Parameter]) -> list["Loadouts"]:
        every = patch_parameters(rules)
        return [
            cls(rules, [p for p in every if p.country == c], locked) for c in countries_of(rules)
        ]

    @property
    def country(self) -> str:
        return self.parameters[0].country

    def worth_trying(self, parameter: Parameter) -> Sequence[int]:
        """For a patch, which takes no power away and asks for nothing that is hard to play."""
        is_needed = parameter.power in own_powers(self.rules, self.country)
        least = 1 if is_needed and parameter.power != "safe_level" else 0
        most = most_playable(parameter, self.parameters)
        values = parameter.range.fine or parameter.range.values
        return [n for n in values if least <= abs(n) <= most]

    def choices(self, parameter: Parameter) -> list[int]:
        others = () if parameter in self.locked else self.worth_trying(parameter)
        if parameter.power == "safe_level":  # it is a power only below everyone else's
            others = others[: self.rules.radiation_below]
        return list(dict.fromkeys([parameter.value_in(self.rules), *others]))

    @cached_property
    def values(self) -> Array:
        """By loadout and parameter."""
        choices = list(map(self.choices, self.parameters))
        has_own_rules = any(each.setting == EFFECTS for each in self.parameters)
        is_new = has_own_rules or self.country in self.rules.new_countries
        if is_new and math.prod(map(len, choices)) > MOST_LOADOUTS:
            return self.least_changed(choices)
        return np.array(list(product(*choices)))

    def least_changed(self, choices: list[list[int]]) -> Array:
        """Those with the fewest changes and, of those with as many, the smallest."""
        rows: list[tuple[int, ...]] = []
        for length in range(len(choices) + 1):
            if len(rows) >= MOST_LOADOUTS:
                break
            for moved in combinations(range(len(choices)), length):
                rows += product(*(e[1:] if at in moved else e[:1] for at, e in enumerate(choices)))
        values = np.array(rows)
        distances = np.abs(self.placed(values) - self.placed(values[:1])).sum(axis=1)
        return values[np.lexsort((distances, (values != values[0]).sum(axis=1)))[:MOST_LOADOUTS]]

    @cached_property
    def lengths(self) -> Array:
        """How many changes each makes."""
        return np.asarray((self.values != self.values[0]).sum(axis=1))

    @cached_property
    def places(self) -> Array:
        return self.placed(self.values)

    def placed(self, values: Array) -> Array:
        """On scales where one step has a like effect whichever the parameter."""
        scales = (each.range.scale or (lambda n: np.log(n + 0.5)) for each in self.parameters)
        return np.column_stack([scale(values[:, at]) for at, scale in enumerate(scales)])

    @cached_property
    def distances(self) -> Array:
        """How far each is from the rules as they are."""
        return np.asarray(np.abs(self.places - self.places[0]).sum(axis=1))

    @property
    def extra_cards(self) -> Array:
        return self.values[:, [each.setting for each in self.parameters].index("extra_cards")]

    @cached_property
    def can_all_be_dealt(self) -> Array:
        """If every seat had as many extra cards, or they are as they were."""
        seats = countries_of(self.rules)[:1] * self.rules.players
        is_dealt = {n: can_be_dealt(self.rules, seats, [n]) for n in set(self.extra_cards)}
        return np.array([is_dealt[n] or n <= self.extra_cards[0] for n in self.extra_cards])

    def amounts(self, pick: int) -> dict[Parameter, int]:
        return dict(zip(self.parameters, self.values[pick].tolist(), strict=True))

    def changes(self, pick: int) -> Changes:
        was = self.amounts(0)
        return tuple((each, n) for each, n in self.amounts(pick).items() if n != was[each])


def changes_of(loadouts: Sequence[Loadouts], picks: Picks) -> Changes:
    return sum((own.changes(pick) for own, pick in zip(loadouts, picks, strict=True)), ())


def can_be_dealt(rules: Rules, countries: Sequence[str], extra_cards: Sequence[int]) -> bool:
    try:
        extras = dict(zip(dict.fromkeys(countries), extra_cards, strict=True))
        rules.change(countries=countries, extra_cards=extras)
    except RulesError:
        return False
    return True
