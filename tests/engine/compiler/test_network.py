"""The network that plays is compiled, and the one that is trained is NumPy's. They must agree."""

import numpy as np
import pytest

from engine import Rules
from engine.kernel.compiler.dense import add_softsigns, hidden_layer, output_layer
from engine.kernel.compiler.structs import Float32
from engine.kernel.expert.judging import Activations, as_chance, fitted_network, log_odds
from engine.self_play import play_for_samples
from pipelines.training import network
from tests.engine.compiler.tiny import callable_from_python, compiled

# `as_chance` takes (1 + x/64)**64 for exp(x), which moves a chance by up to this much.
ROUGHNESS = 0.004

compiled_log_odds, compiled_chance = map(callable_from_python, (log_odds, as_chance))


@pytest.mark.parametrize(
    ("inputs", "outputs", "rectified"), [(7, 8, True), (2, 3, True), (64, 4, True), (8, 1, False)]
)
def test_a_small_layer_is_exact_and_writes_only_its_outputs(inputs, outputs, rectified):
    dense = hidden_layer(inputs, outputs) if rectified else output_layer(inputs)

    @compiled
    def apply(x: list[Float32], w: list[Float32], b: list[Float32], y: list[Float32]) -> None:
        dense(x, w, b, y)

    chance = np.random.default_rng(1)
    for _ in range(10):
        shapes = (inputs, (inputs, outputs), outputs)
        given, weights, biases = (chance.integers(-9, 9, each).astype("f4") for each in shapes)
        results, sums = np.full(outputs + 4, 0.5, "f4"), given @ weights + biases
        apply(given, weights, biases, results)
        assert results.tolist() == [*(sums.clip(0) if rectified else sums), *[0.5] * 4]


def test_softsigns_of_any_kind_of_number_are_weighted_and_added():
    @compiled
    def apply(results: list[Float32], count: int, amount: float) -> None:
        add_softsigns(results, 0.5, ((count, 1), (amount, count), (count > 0, 3.0)))

    results = np.ones(4, "f4")
    apply(results, 3, -9.0)
    assert results.tolist() == [1.375, 0.625, 1.125, 1]


def test_the_fitted_network_judges_real_positions_as_its_twin_does():
    weights, rules = fitted_network(), Rules.preset("mad", countries=["usa", "germany"])
    features = play_for_samples(rules, 1, 300, weights, explores_until=0)[0]["features"]
    activations = np.zeros(len(features), Activations.dtype())
    activations["features"] = features
    odds = np.array([compiled_log_odds(weights, each) for each in activations[:, None]])
    _, first, second, chances = network.activations(weights, features)
    assert chances.min() < 0.1 < 0.9 < chances.max()
    np.testing.assert_allclose(activations["first"], first, atol=1e-4)
    np.testing.assert_allclose(activations["second"], second, atol=1e-4)
    np.testing.assert_allclose(1 / (1 + np.exp(-odds)), chances[:, 0], atol=1e-5)
    np.testing.assert_allclose(list(map(compiled_chance, odds)), chances[:, 0], atol=ROUGHNESS)


def test_as_chance_is_close_to_the_logistic_function_and_never_falls():
    odds = np.array([-1e30, *np.linspace(-70, 70, 2801), 1e30])
    chances = np.array(list(map(compiled_chance, odds)))
    np.testing.assert_allclose(chances, 0.5 + 0.5 * np.tanh(odds / 2), atol=ROUGHNESS)
    assert np.diff(chances).min() > -1e-15
    assert compiled_chance(0.0) == 0.5
