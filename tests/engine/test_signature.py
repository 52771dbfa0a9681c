"""A fingerprint of each preset's games, so that no change of behaviour is an accident.

Stored runs and shared game numbers rely on a seed giving the same games for ever. If you change
that on purpose, raise `engine.RULES_VERSION`, or `EXPERT_VERSION` if only the expert has changed.
Then record the new signatures here.
"""

import hashlib
import json

import pytest

from engine import Rules, play
from engine.kernel.expert.judging import fitted_network
from engine.rules.settings import SETTINGS
from tests.engine.signatures import RECORDED, every_parameter, signatures_of, values_of

GAMES = 300
FIELDS = [
    "outcome",
    "winner",
    "turns",
    "flips",
    "small_wars",
    "big_wars",
    "longest_chain",
    "lead_changes",
    "cards",
    "nukes",
    "graveyard",
]
STYLES = ["hawk", "raider", "doomsday", "dove"]
WORKLOADS = {
    "classic": ("classic", {}),
    "20xx": ("20xx", {}),
    "mad": ("mad", {"styles": ["hawk", "raider"]}),
    "allies": (
        "mad",
        {"players": 4, "countries": ["britain", "ussr", "usa", "france"], "styles": STYLES},
    ),
    "axis": (
        "mad",
        {"players": 3, "countries": ["japan", "germany", "italy"], "styles": STYLES[:3]},
    ),
    "experts": ("mad", {"countries": ["usa", "japan"]}),
    "four experts": ("mad", {"players": 4, "countries": ["britain", "ussr", "italy", "france"]}),
}
EXPERT_WEIGHTS = "2c011715f229abf3"
SIGNATURES = {
    "experts": "538f1c4db19ba593",
    "four experts": "beba5a9b3ab90125",
    "classic": "7dfe03973b8b3ce7",
    "20xx": "652f7154052fbd48",
    "mad": "7d4a2bc940a88bff",
    "allies": "283baef3e0547512",
    "axis": "8523c9c0908f28cf",
}


def signature(games):
    # The share is rounded so that the width of a float is no part of the rules.
    records = [
        [*(getattr(game, field) for field in FIELDS), f"{game.lowest_share or 0:.3f}"]
        for game in games
    ]
    return hashlib.sha256(json.dumps(records).encode()).hexdigest()[:16]


@pytest.mark.parametrize("workload", WORKLOADS)
def test_a_seed_gives_the_games_that_it_always_gave(workload):
    preset, settings = WORKLOADS[workload]
    rules = Rules.preset(preset, ask_order="seat", **settings)
    games = [play(rules, seed=1, game=number) for number in range(GAMES)]
    assert signature(games) == SIGNATURES[workload]


def test_the_experts_weights_are_those_of_this_expert_version():
    assert hashlib.sha256(fitted_network().tobytes()).hexdigest()[:16] == EXPERT_WEIGHTS


def slow_if_large(key):
    values = sum(len(values_of(parameter)) for parameter in every_parameter(key))
    return pytest.param(key, marks=[pytest.mark.slow] * (values > 50))


@pytest.mark.parametrize("key", [slow_if_large(key) for key in SETTINGS])
def test_every_value_of_a_setting_gives_the_games_that_it_always_gave(key):
    recorded = json.loads(RECORDED.read_text())
    for parameter, found in signatures_of(key).items():
        assert found
        assert found == recorded.get(parameter), (
            "If it is new: uv run python -m tests.engine.signatures"
        )
