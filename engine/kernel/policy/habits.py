"""The fixed habits, as policies. All but `random` accept every optional effect."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.kernel.codes import CardFeature, OfferFeature
from engine.kernel.state import Policy

POLICY = Policy.dtype()
Weights = NDArray[np.int16]  # a row for each `Policy`


def as_policies(weights: Weights) -> NDArray[Any]:
    return np.ascontiguousarray(weights).reshape(-1).view(POLICY)


def weights_of(cards: Mapping[int, int], offers: Mapping[int, int]) -> Weights:
    """The same at every moment, and for every effect."""
    policy = np.zeros(1, POLICY)
    for part, weights in {"cards": cards, "offers": offers}.items():
        policy[part][..., list(weights)] = list(weights.values())
    return policy.view(np.int16)


def with_offers_of(source: Weights, weights: Weights) -> Weights:
    """It picks cards as it did, and answers optional effects as the source does."""
    mixed = weights.copy()
    as_policies(mixed)["offers"] = as_policies(source)["offers"]
    return mixed


def two_line_rule(at_peace: str, at_war: str) -> Weights:
    """One habit for the opening cards, and another for wars."""
    weights = HABITS[at_peace].copy()
    as_policies(weights)["cards"][:, 1] = as_policies(HABITS[at_war])["cards"][:, 1]
    return weights


HABITS = {
    "random": weights_of({CardFeature.CHANCE: 1}, {OfferFeature.CHANCE: 1}),
    "strongest": weights_of({CardFeature.STRENGTH: 1}, {}),
    "weakest": weights_of({CardFeature.STRENGTH: -1}, {}),
    "just_enough": weights_of({CardFeature.STRENGTH: -1, CardFeature.IS_STRONGER: 8}, {}),
}
