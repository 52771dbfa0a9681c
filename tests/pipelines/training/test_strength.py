"""The expert beats the fixed styles. The seeds are fixed, so these don't fail by chance."""

import pytest

from engine import Rules
from engine.rules.countries import COUNTRY
from pipelines import simulate
from pipelines.training.strength import (
    BUNDLES,
    CONDITIONS,
    LONG_RULES,
    OPPONENTS,
    experts_share,
    long_rules,
    powers_share,
)


def test_it_wins_62_percent_against_a_raider():
    assert experts_share(Rules.preset("mad"), "raider", games=10_000) >= 0.62


@pytest.mark.parametrize("country", COUNTRY.labels)
def test_it_wins_54_percent_against_a_raider_of_the_same_country(country):
    assert experts_share(Rules.preset("mad", countries=[country] * 2), "raider") >= 0.54


@pytest.mark.slow
@pytest.mark.parametrize("opponent", ["raider", "hawk", "doomsday"])
@pytest.mark.parametrize("condition", CONDITIONS)
def test_it_wins_more_than_its_share_under_other_rules(condition, opponent):
    rules = Rules.preset("mad", **CONDITIONS[condition])
    assert experts_share(rules, opponent, games=3_000 // (rules.players - 1)) > 1 / rules.players


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("name", LONG_RULES)
def test_it_beats_every_fixed_style_in_long_games(name, players):
    shares = [experts_share(long_rules(name, players), each, games=1_000) for each in OPPONENTS]
    assert min(shares) > 1 / players


@pytest.mark.slow
@pytest.mark.parametrize("bundle", BUNDLES)
@pytest.mark.parametrize("name", LONG_RULES)
def test_no_power_is_a_handicap_in_long_games(name, bundle):
    """One that seldom comes into play is worth 50%, give or take a few games."""
    assert powers_share(long_rules(name), BUNDLES[bundle], games=1_000) > 0.495


def test_neither_seat_has_the_edge_between_experts():
    winners = simulate(Rules.preset("mad"), games=20_000)["winner"].drop_nulls()
    assert (winners == 1).mean() == pytest.approx(0.5, abs=0.015)
