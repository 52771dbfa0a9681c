"""Fitting the expert's network."""

from random import Random

import numpy as np
import pytest

from engine import Rules
from engine.kernel.expert.judging import fitted_network
from engine.kernel.state import FEATURES
from engine.self_play import GIVEN_UP, play_for_samples
from pipelines.training import fit, network


def cross_entropy(weights, features, targets):
    chances = network.chances(weights, features).astype(float).clip(1e-9, 1 - 1e-9)
    return -np.mean(targets * np.log(chances) + (1 - targets) * np.log(1 - chances))


def test_the_gradient_is_the_slope_of_the_loss():
    chance, weights = np.random.default_rng(1), network.untrained_network(1)
    features, targets = chance.random((200, FEATURES), np.float32), chance.random(200, np.float32)
    slopes = network.gradient(weights, features, targets).view(np.float32)
    before, step = cross_entropy(weights, features, targets), 1e-3
    weights.view(np.float32)[:] -= step * slopes
    fall = before - cross_entropy(weights, features, targets)
    assert fall == pytest.approx(step * slopes @ slopes, rel=0.05)


def test_a_target_blends_later_predictions_with_the_outcome_of_its_own_game():
    predicted, outcomes = np.array([0.1, 0.2, 0.4, 0.9, 0.8]), np.array([1, 1, 1, 0, 0])
    is_last, trust = np.array([False, False, True, False, True]), 0.7
    second = (1 - trust) * 0.4 + trust
    expected = [(1 - trust) * 0.2 + trust * second, second, 1, (1 - trust) * 0.8, 0]
    assert fit.returns(predicted, outcomes, is_last, trust) == pytest.approx(expected)


def test_a_target_looks_further_ahead_in_longer_games():
    def trust(positions):
        return fit.trust_in_outcome(np.arange(1, 10 * positions + 1) % positions == 0)

    assert trust(5) == trust(15) == pytest.approx(1 - 1 / fit.SHORTEST_SIGHT)
    assert trust(20 * fit.SIGHTS_A_GAME) == pytest.approx(0.95)


def test_only_experts_give_samples_and_a_game_given_up_is_no_draw():
    rules = Rules.preset("mad", styles="dove,expert", give_up_after=5)
    samples, winners = play_for_samples(rules, 1, 50, fitted_network(), explores_until=0)
    assert set(samples["seat"]) == {1}
    assert set(winners) == {GIVEN_UP}


@pytest.mark.slow
def test_a_short_fit_is_repeatable_and_predicts_better_than_none():
    fitted = fit.fit(rounds=2)
    assert fitted.tobytes() == fit.fit(rounds=2).tobytes()
    features, outcomes = fit.practise(fitted_network(), Random(1))
    untrained = cross_entropy(network.untrained_network(1), features, outcomes)
    assert cross_entropy(fitted, features, outcomes) < untrained


def test_the_fitted_network_knows_its_chances():
    rules = Rules.preset("mad", countries=["usa", "germany"])
    samples, winning = play_for_samples(rules, 1, 10_000, fitted_network(), explores_until=0)
    predicted = network.chances(fitted_network(), samples["features"])
    winners = winning[samples["game"]] - 1
    shares = np.where(winners < 0, 0.5, winners == samples["seat"])
    for fifth in range(5):
        alike = (predicted * 5).astype(int) == fifth
        assert shares[alike].mean() == pytest.approx(predicted[alike].mean(), abs=0.05)
