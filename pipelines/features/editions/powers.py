"""What an edition may give a country."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import Rules
from engine.columns import Array
from engine.rules.parameters import Parameter
from engine.rules.powers import POWERS
from engine.rules.seats import countries_of
from pipelines.search.loadouts import Kits
from pipelines.search.space import burdens, has_a_power_of_its_own, powers_and_extras

# Further than a patch's, since a long game dilutes most powers. An edition that goes past what is
# playable pays for it in the search, and is said to miss that goal.
STOPS = {
    "nuke_every": (0, 10, 15, 20, 30, 40, 50, 60, 80, 100, 150),
    "nuke_wars": (0, 1, 2, 3, 4, 5, 6, 8, 10),
    "extra_cards": (0, 2, 4, 6, 8, 10, 12, 16, 20, 24, 30),
}
# A builder of nukes has exactly one of these. At those amounts they are about as strong.
TRIGGERS = {"nuke_every": 80, "nuke_wars": 3}


@dataclass(frozen=True, eq=False)
class EditionKits(Kits):
    def choices(self, lever: Parameter) -> list[int]:
        now, others = lever.value_in(self.rules), STOPS.get(lever.power, POWERS[lever.power].stops)
        if lever.power == "safe_level":
            others = others[: self.rules.radiation_below]
        return list(dict.fromkeys([now, *(() if lever in self.locked else others)]))

    @cached_property
    def values(self) -> Array:
        every = super().values
        triggers = every[:, [lever.power in TRIGGERS for lever in self.levers]]
        has_one = np.count_nonzero(triggers, axis=1) == 1
        return np.asarray(every[has_one | (triggers == triggers[0]).all(axis=1)])

    @cached_property
    def places(self) -> Array:
        """A trigger goes by how often it comes, so that none at all is the weakest."""
        places = super().places
        for at, lever in enumerate(self.levers):
            if usual := TRIGGERS.get(lever.power):
                waits = self.values[:, at]
                places[:, at] = 2 * np.log1p(usual / np.where(waits, waits, np.inf))
        return places

    def amounts(self, kit: int) -> dict[Parameter, int]:
        return dict(zip(self.levers, self.values[kit].tolist(), strict=True))

    @cached_property
    def is_pointless(self) -> Array:
        """By kit: its own power is gone, or has become a handicap."""
        kits = map(self.amounts, range(len(self.values)))
        return np.array([not self.keeps_its_power(amounts) for amounts in kits])

    def keeps_its_power(self, amounts: dict[Parameter, int]) -> bool:
        own = {lever: n for lever, n in amounts.items() if lever not in self.locked}
        if any(k.power == "safe_level" and n >= self.rules.radiation_below for k, n in own.items()):
            return False
        return has_a_power_of_its_own(amounts) or any(n for k, n in amounts.items() if is_dealt(k))

    @cached_property
    def is_a_burden(self) -> Array:
        return np.array([bool(burdens(self.amounts(kit))) for kit in range(len(self.values))])


def is_dealt(lever: Parameter) -> bool:
    return lever.power == "extra_cards"


def levers_by_country(rules: Rules) -> dict[str, list[Parameter]]:
    every = powers_and_extras(rules) if rules.mad else []
    return {
        c: own
        for c in countries_of(rules)
        if (own := [parameter for parameter in every if parameter.country == c])
    }


def kits_of(rules: Rules, locked: frozenset[Parameter]) -> list[EditionKits]:
    return [EditionKits(rules, own, locked) for own in levers_by_country(rules).values()]
