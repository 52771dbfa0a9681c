"""Fits the expert's network by self-play: `python -m pipelines.expert.fit`.

Each round, experts play with the network as it stands, and it learns how those games turned out.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

from engine.self_play import WEIGHTS, play_for_samples, save_network
from pipelines.expert.curriculum import practice_rules
from pipelines.expert.network import Adam, Floats, chances, untrained_network

ROUNDS = 1_100
RULES_A_ROUND, GAMES_A_RULE = 60, 60
BATCH_SIZE, MOST_SAMPLES_A_RULE = 1_024, 4_000
FIRST_RATE, LAST_RATE = 4e-3, 5e-5
TRUST_IN_OUTCOME = 0.7  # the λ of TD(λ): the rest goes to the network's view of the next position


def fit(rounds: int = ROUNDS, seed: int = 1) -> Floats:
    chance, trainer = Random(seed), Adam(untrained_network(seed))
    for number in range(rounds):
        features, targets = practise(trainer.network, chance)
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - number / rounds) ** 2
        order = np.random.default_rng([seed, number]).permutation(len(targets))
        for samples in np.array_split(order, len(order) // BATCH_SIZE):
            trainer.step(features[samples], targets[samples], rate)
    return trainer.network


def practise(network: Floats, chance: Random) -> tuple[Floats, Floats]:
    """Positions, and what the network should have made of each."""
    played = [practise_one_rule(network, chance) for _ in range(RULES_A_ROUND)]
    features, outcomes, is_last = map(np.concatenate, zip(*played, strict=True))
    return features, returns(chances(network, features), outcomes, is_last)


def practise_one_rule(network: Floats, chance: Random) -> tuple[Floats, Floats, Floats]:
    """Each seat's positions in order, its share of the win, and which was its last in a game."""
    rules, explores_until = practice_rules(chance), int(chance.expovariate(1 / 12))
    samples, winners = play_for_samples(
        rules, chance.getrandbits(64), GAMES_A_RULE, network, explores_until
    )
    story = samples["game"] * rules.players + samples["seat"]
    order = np.argsort(story, kind="stable")[:MOST_SAMPLES_A_RULE]
    is_last = np.diff(story[order], append=-1) != 0
    winner = winners[samples["game"][order]]
    outcomes = np.where(winner == 0, 1 / rules.players, winner == samples["seat"][order] + 1)
    return samples["features"][order], outcomes.astype(np.float32), is_last


def returns(predicted: Floats, outcomes: Floats, is_last: Floats) -> Floats:
    """Each position's target blends what was predicted at the next ones with the outcome."""
    targets = np.where(is_last, outcomes, (1 - TRUST_IN_OUTCOME) * np.roll(predicted, -1))
    carried = np.where(is_last, 0, TRUST_IN_OUTCOME).astype(np.float32)
    for reach in (1, 2, 4, 8, 16):  # each pass doubles how far ahead a target looks
        targets = targets + carried * np.roll(targets, -reach)
        carried = carried * np.roll(carried, -reach)
    return targets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    save_network(fit(options.rounds), options.out)
    print(f"Wrote {options.out}")


if __name__ == "__main__":
    main()
