"""The expert's network in NumPy, where it can be trained."""

import numpy as np

from engine.columns import Array
from engine.self_play import NETWORK

LAYERS = ("first", "second", "last")
MOMENTUM, MEMORY = 0.9, 0.999  # Adam's


def layers_of(network: Array) -> list[tuple[Array, Array]]:
    """Each layer's weights and biases: the network's own, not copies."""
    return [(network[f"{name}_weights"][0], network[f"{name}_biases"][0]) for name in LAYERS]


def untrained_network(seed: int) -> Array:
    network, rng = np.zeros(1, NETWORK), np.random.default_rng(seed)
    for weights, _ in layers_of(network):
        weights[:] = rng.normal(0, len(weights) ** -0.5, weights.shape)
    return network


def activations(network: Array, features: Array) -> list[Array]:
    """What goes into each layer, and then the chance of winning."""
    *hidden, (last_weights, last_biases) = layers_of(network)
    values = [features]
    for weights, biases in hidden:
        values.append(np.maximum(values[-1] @ weights + biases, 0))
    log_odds = values[-1] @ last_weights + last_biases
    return [*values, 0.5 + 0.5 * np.tanh(log_odds / 2)]


def chances(network: Array, features: Array) -> Array:
    return activations(network, features)[-1][:, 0]


def gradient(network: Array, features: Array, targets: Array) -> Array:
    """Of the cross-entropy, in the form of a network."""
    *inputs, predicted = activations(network, features)
    slopes, error = np.zeros(1, NETWORK), (predicted - targets[:, None]) / len(targets)
    for depth in reversed(range(len(LAYERS))):
        weights, biases = layers_of(slopes)[depth]
        weights[:], biases[:] = inputs[depth].T @ error, error.sum(axis=0)
        if depth:
            error = np.dot(error, layers_of(network)[depth][0].T) * (inputs[depth] > 0)
    return slopes


class Adam:
    """Improves a network in place."""

    def __init__(self, network: Array) -> None:
        self.network, self.numbers = network, network.view(np.float32)
        self.mean, self.square = np.zeros_like(self.numbers), np.zeros_like(self.numbers)
        self.steps = 0

    def step(self, features: Array, targets: Array, rate: float) -> None:
        slopes = gradient(self.network, features, targets).view(np.float32)
        self.steps += 1
        self.mean += (1 - MOMENTUM) * (slopes - self.mean)
        self.square += (1 - MEMORY) * (slopes**2 - self.square)
        # Left to fade, the averages of idle neurons become denormal numbers, which are slow.
        self.mean[abs(self.mean) < 1e-15] = 0
        spread = np.sqrt(self.square / (1 - MEMORY**self.steps)) + 1e-8
        self.numbers -= rate * self.mean / spread
