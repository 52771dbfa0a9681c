"""What an edition may give a country."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine import Rules
from engine.columns import Array
from engine.rules.parameters import Parameter
from pipelines.search.loadouts import Loadouts
from pipelines.search.space import burdens, country_parameters, has_a_power_of_its_own

# A builder of nukes has exactly one of these. At those amounts they are about as strong.
TRIGGERS = {"nuke_every": 80, "nuke_wars": 3}


@dataclass(frozen=True, eq=False)
class EditionLoadouts(Loadouts):
    """Even what is hard to play is tried: an edition pays for it, and is said to miss that goal."""

    def worth_trying(self, parameter: Parameter) -> Sequence[int]:
        return parameter.range.values

    @cached_property
    def values(self) -> Array:
        every = super().values
        triggers = every[:, [parameter.power in TRIGGERS for parameter in self.parameters]]
        has_one = np.count_nonzero(triggers, axis=1) == 1
        return np.asarray(every[has_one | (triggers == triggers[0]).all(axis=1)])

    @cached_property
    def places(self) -> Array:
        """A trigger goes by how often it comes, so that none at all is the weakest."""
        places = super().places
        for at, parameter in enumerate(self.parameters):
            if usual := TRIGGERS.get(parameter.power):
                waits = self.values[:, at]
                places[:, at] = 2 * np.log1p(usual / np.where(waits, waits, np.inf))
        return places

    @cached_property
    def is_pointless(self) -> Array:
        """By loadout: its own power is gone, or has become a handicap."""
        loadouts = map(self.amounts, range(len(self.values)))
        return np.array([not self.keeps_its_power(amounts) for amounts in loadouts])

    def keeps_its_power(self, amounts: dict[Parameter, int]) -> bool:
        own = {parameter: n for parameter, n in amounts.items() if parameter not in self.locked}
        if any(k.power == "safe_level" and n >= self.rules.radiation_below for k, n in own.items()):
            return False
        has_cards = any(n for k, n in amounts.items() if k.power == "extra_cards")
        return has_cards or has_a_power_of_its_own(amounts)

    @cached_property
    def is_a_burden(self) -> Array:
        return np.array([bool(burdens(self.amounts(pick))) for pick in range(len(self.values))])


def loadouts_of(rules: Rules, locked: frozenset[Parameter]) -> list[EditionLoadouts]:
    return [EditionLoadouts(rules, own, locked) for own in country_parameters(rules).values()]
