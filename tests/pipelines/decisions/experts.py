"""Experts whose play is known, and which take no time to learn."""

from engine import learnt
from engine.kernel.codes import OfferFeature
from engine.kernel.policy.habits import HABITS, as_policies


def two_lines():
    """The weakest card in a battle, and the strongest in a war."""
    weights = HABITS["weakest"].copy()
    as_policies(weights)[0]["cards"][1] = as_policies(HABITS["strongest"])[0]["cards"][1]
    return weights


def answering(*offers):
    """For each effect, the weights of the named `OfferFeature`s."""
    weights = HABITS["weakest"].copy()
    for index, features in enumerate(offers):
        for name, weight in features.items():
            as_policies(weights)[0]["offers"][index][OfferFeature[name.upper()]] = weight
    return weights


def teach(monkeypatch, rules, weights):
    monkeypatch.setitem(learnt.known, learnt.lesson_of(rules), weights)
    return rules
