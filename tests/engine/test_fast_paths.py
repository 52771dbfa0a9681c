"""The fast paths are only quicker ways to the general code's games."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Rules
from engine.batch import play_batch
from engine.kernel.calls import FIRST_ROOM
from engine.kernel.fast_paths.supported import SUPPORTED, FastPaths, fast_paths_for
from engine.rules.countries import POWER_SETTINGS
from engine.rules.deals import Deal
from engine.rules.powers import POWERS
from engine.rules.settings import SETTINGS
from tests.engine import strategies
from tests.engine.strategies import examples, game_numbers, seeds

COUNTED = ("times", "games", "first_game")
RULES = {
    "duel": strategies.rules(mad=False, tables=st.just(2)),
    "plain": strategies.rules(mad=False),
    "mad": strategies.rules(mad=True),
    "invented": st.booleans().flatmap(strategies.invented_rules),
}


def chain_counts(batch):
    counts = batch.tree[list(COUNTED)].tolist()
    return {chain: count for chain, count in zip(batch.chains, counts, strict=True) if count[0]}


def assert_fast_paths_change_nothing(rules, seed=1, first=0, games=60, **options):
    numbers = range(first, first + games)
    quick = play_batch(rules, seed, numbers, **options)
    general = play_batch(rules, seed, numbers, fast_paths=False, **options)
    for name in general.tallies.dtype.names:
        np.testing.assert_array_equal(quick.tallies[name], general.tallies[name], err_msg=name)
    assert quick.chains == general.chains
    assert chain_counts(quick) == chain_counts(general)
    np.testing.assert_array_equal(quick.answers, general.answers)
    assert quick.hunt.tobytes() == general.hunt.tobytes()


@pytest.mark.parametrize("kind", RULES)
@examples(150)
@given(data=st.data(), seed=seeds, first=game_numbers, hunted=st.text("SBK", max_size=3))
def test_seeded_games(kind, data, seed, first, hunted):
    assert_fast_paths_change_nothing(data.draw(RULES[kind]), seed, first, hunted=hunted)


@pytest.mark.parametrize("kind", RULES)
@examples(50)
@given(data=st.data(), seed=seeds, in_order=st.booleans())
def test_given_hands(kind, data, seed, in_order):
    rules = data.draw(RULES[kind])
    hands = [tuple(hand) for hand in data.draw(strategies.hands(rules))]
    assert_fast_paths_change_nothing(rules, seed, deal=Deal.of_hands(hands, in_order))


@pytest.mark.parametrize("won_cards", ["under", "reserve", "reshuffle", "aside"])
@pytest.mark.parametrize("pickup", strategies.PICKUPS)
@pytest.mark.parametrize(
    ("preset", "changes"),
    [
        ("classic", {}),
        ("20xx", {}),
        ("20xx", {"decks": 4, "jokers": 8, "war_down": 5, "short_war": "last_card"}),
        ("classic", {"players": 3}),
        ("mad", {"players": 4, "styles": ["raider", "hawk", "dove", "doomsday"]}),
        ("mad", {"players": 3, "countries": ["usa", "japan", "ussr"], "usa_every": 50}),
    ],
    ids=["classic", "20xx", "largest", "three", "mad", "experts"],
)
def test_whole_decks_played_to_the_end(preset, changes, pickup, won_cards):
    """Only these games last long enough for hands to be rewound, and for long cycles."""
    rules = Rules.preset(preset, pickup=pickup, won_cards=won_cards, **changes)
    assert_fast_paths_change_nothing(rules, games=40)


def test_a_batch_with_more_chains_than_it_first_had_room_for():
    rules = Rules.preset("20xx", lowest="K", jokers=0, decks=4, war_down=0, give_up_after=100)
    batch = play_batch(rules, 1, range(400))
    assert len(batch.tree) > FIRST_ROOM
    assert batch.tree["times"] @ [len(chain) for chain in batch.chains] == sum(
        batch.tallies["small_wars"] + batch.tallies["big_wars"]
    )
    assert_fast_paths_change_nothing(rules, games=400)


def test_every_setting_and_power_has_been_classed():
    """Until it is, it takes no fast path: right, but several times slower."""
    assert SUPPORTED.keys() == (SETTINGS.keys() - POWER_SETTINGS.keys()) | POWERS.keys()


def test_a_setting_that_the_fast_paths_do_not_support_takes_none(monkeypatch):
    monkeypatch.delitem(SUPPORTED, "underdog")
    assert [fast_paths_for(Rules(**each)) for each in ({}, {"players": 3}, {"underdog": True})] == [
        *(FastPaths.BOTH, FastPaths.MELEE, FastPaths.NEITHER)
    ]
