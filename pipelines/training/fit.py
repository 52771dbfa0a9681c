"""Fits the expert's network by self-play: `python -m pipelines.training.fit`.

Each round, experts play with the network as it stands, and it learns how those games turned out.
"""

from pathlib import Path
from random import Random

import numpy as np
import typer

from engine.columns import Array
from engine.self_play import GIVEN_UP, WEIGHTS, play_for_samples, save_network
from pipelines.training.curriculum import practice_rules
from pipelines.training.network import Adam, chances, untrained_network

ROUNDS = 1_100
RULES_A_ROUND, GAMES_A_RULE = 40, 120  # with one deck
BATCH_SIZE, MOST_SAMPLES_A_RULE = 1_024, 4_000
FIRST_RATE, LAST_RATE = 4e-3, 5e-5
EXPLORING_A_DECK = 12  # turns, on average
SHORTEST_SIGHT, SIGHTS_A_GAME = 3.3, 6  # how many positions ahead a target looks, on average


def fit(rounds: int = ROUNDS, seed: int = 1) -> Array:
    rng, trainer = Random(seed), Adam(untrained_network(seed))
    for number in range(rounds):
        features, targets = practise(trainer.network, rng)
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - number / rounds) ** 2
        order = np.random.default_rng([seed, number]).permutation(len(targets))
        for samples in np.array_split(order, len(order) // BATCH_SIZE):
            trainer.step(features[samples], targets[samples], rate)
    return trainer.network


def practise(network: Array, rng: Random) -> tuple[Array, Array]:
    """Positions, and what the network should have made of each."""
    played = [practise_one_rule(network, rng) for _ in range(RULES_A_ROUND)]
    features, targets = map(np.concatenate, zip(*played, strict=True))
    return features, targets


def practise_one_rule(network: Array, rng: Random) -> tuple[Array, Array]:
    rules = practice_rules(rng)
    explores_until = int(rng.expovariate(1 / (EXPLORING_A_DECK * rules.decks)))
    games, seed = GAMES_A_RULE // rules.decks, rng.getrandbits(64)
    samples, winners = play_for_samples(rules, seed, games, network, explores_until)
    story = samples["game"] * rules.players + samples["seat"]  # a seat's positions in one game
    order = np.argsort(story, kind="stable")
    is_last, winner = np.diff(story[order], append=-1) != 0, winners[samples["game"][order]]
    predicted = chances(network, samples["features"])[order]
    outcomes = np.where(winner == 0, 1 / rules.players, winner == samples["seat"][order] + 1)
    outcomes = np.where(winner == GIVEN_UP, predicted, outcomes)
    targets = returns(predicted, outcomes, is_last, trust_in_outcome(is_last))
    kept = np.random.default_rng(seed).permutation(len(order))[:MOST_SAMPLES_A_RULE]
    return samples["features"][order[kept]], targets[kept].astype(np.float32)


def trust_in_outcome(is_last: Array) -> float:
    """The λ of TD(λ): the rest goes to the network's view of the next position.

    The network's errors add up each time that it learns from itself, so λ grows with the length of
    the games, to keep those times few.
    """
    positions_a_game = len(is_last) / max(1, int(is_last.sum()))
    return 1 - 1 / max(SHORTEST_SIGHT, positions_a_game / SIGHTS_A_GAME)


def returns(predicted: Array, outcomes: Array, is_last: Array, trust: float) -> Array:
    """Each position's target blends what was predicted at the next ones with the outcome."""
    targets = np.where(is_last, outcomes, (1 - trust) * np.roll(predicted, -1))
    carried, reach = np.where(is_last, 0, trust), 1
    while carried.max(initial=0) > 1e-4:  # each pass doubles how far ahead a target looks
        targets[:-reach] += carried[:-reach] * targets[reach:]
        carried[:-reach] *= carried[reach:]
        reach *= 2
    return targets


def main(rounds: int = ROUNDS, out: Path = WEIGHTS) -> None:
    """Fit the expert's network by self-play."""
    save_network(fit(rounds), out)
    print(f"Wrote {out}")


if __name__ == "__main__":
    typer.run(main)
