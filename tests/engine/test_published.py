"""Figures that other people published, and some that follow by arithmetic.

The seeds are fixed, so these tests don't fail by chance. A sound change to how chance is used
would still pass them: each allows four standard errors.
"""

from itertools import permutations
from math import sqrt

import polars as pl
import pytest

from engine import Rules, play
from pipelines import simulate

GAMES = 40_000
STANDARD_ERRORS = 4


def run(preset, games=GAMES, **settings):
    return simulate(Rules.preset(preset, **settings), games=games, seed=1, workers=1)


def share_of(games, expected):
    error = sqrt(expected * (1 - expected) / len(games))
    return pytest.approx(expected, abs=STANDARD_ERRORS * error)


def assert_mean_between(values, low, high):
    margin = STANDARD_ERRORS * values.std() / sqrt(len(values))
    assert low - margin <= values.mean() <= high + margin


def assert_quantile_between(values, quantile, low, high):
    margin = STANDARD_ERRORS * sqrt(quantile * (1 - quantile) / len(values))
    assert values.quantile(quantile - margin) <= high
    assert values.quantile(quantile + margin) >= low


def test_game_length_with_one_card_staked():
    """From github.com/tgvoskuilen/War-Simulator."""
    turns = run("classic", war_down=1)["turns"]
    assert_mean_between(turns, 440, 445)
    assert_quantile_between(turns, 0.5, 330, 335)
    assert_quantile_between(turns, 0.95, 1160, 1160)


def test_game_length_with_reshuffled_won_piles():
    """From github.com/sambecker/rustwar, which leaves out a last turn that is cut short."""
    games = run("classic", won_cards="reshuffle").cast({pl.selectors.integer(): pl.Int64})
    cut_short = games["turns"] + games["big_wars"] - games["flips"]
    assert_mean_between(games["turns"] - cut_short, 232.8, 233.3)


def test_the_spread_of_game_lengths_when_short_wars_stake_fewer():
    """From github.com/glesica/war: the percentage of games in each hundred turns."""
    turns = run("classic", short_war="fewer")["turns"]
    for hundreds, percent in enumerate([20.47, 29.51, 18.83, 11.75, 7.35]):
        assert (turns // 100 == hundreds).mean() == share_of(turns, percent / 100)


@pytest.mark.parametrize(
    ("size", "endless"), [(5, 30), (6, 0), (7, 2304), pytest.param(8, 0, marks=pytest.mark.slow)]
)
@pytest.mark.slow
def test_the_number_of_endless_deals_of_distinct_cards(size, endless):
    """From OEIS A400411."""
    cards = [str(rank) for rank in range(2, size + 2)]
    rules = Rules.preset("classic", suits=1, highest=cards[-1], pickup="winner_first")
    cut = (size + 1) // 2
    games = (play(rules, hands=[deal[:cut], deal[cut:]]) for deal in permutations(cards))
    assert sum(game.outcome == "endless" for game in games) == endless


@pytest.mark.parametrize(
    ("preset", "jokers", "big", "small"),
    [("classic", 0, 1 / 17, 0), ("20xx", 2, 53 / 729, 100 / 729), ("20xx", 0, 1 / 13, 24 / 169)],
)
def test_the_chance_that_the_opening_cards_start_a_war(preset, jokers, big, small):
    chains = run(preset, games=200_000, jokers=jokers, give_up_after=1)["last_chain"].cast(str)
    assert chains.str.starts_with("B").mean() == share_of(chains, big)
    assert chains.str.starts_with("S").mean() == share_of(chains, small)
