"""A fingerprint of the games under every value of every setting.

`python -m tests.engine.signatures` records those that are new, and changes none. No expert plays,
so a refit leaves them all as they are.
"""

import hashlib
import json
from contextlib import suppress
from dataclasses import astuple
from itertools import combinations
from pathlib import Path

from engine import Rules, RulesError, play
from engine.rules.cards import JOKER, RANK_ORDER
from engine.rules.kinds import CardList, Name, Number, Upsets
from engine.rules.parameters import parameters_of
from engine.rules.settings import SETTINGS
from engine.rules.vocabulary import ACTIONS

RECORDED = Path(__file__).with_name("signatures.json")
GAMES = 3
FIELDS = 27  # of `Game`, as first released
SHORT = {"give_up_after": 300, "styles": "raider", "ask_order": "seat"}
# Between them, every setting has an effect and every value can be played.
TABLES = [
    Rules.preset("classic", lowest="6", decks=2, **SHORT),
    Rules.preset("classic", ace="low", **SHORT),
    Rules.preset("20xx", players=3, deal="shuffled", **SHORT),
    Rules.preset("mad", players=4, countries="usa,ussr,britain,france", **SHORT).change(
        styles="hawk"
    ),
    Rules.preset("mad", players=3, countries="germany,japan,italy", **SHORT),
]
DIGITS = Rules(maths="digits", ace="low", highest="9", cards_up=3, **SHORT)
HABITS = ["just_enough", "random", "strongest", "weakest"]
SCORING = [{"when": "won", "then": "points", "amount": "table"}]
HOLDING = [
    table.change(choose_from=4, showing="in_turn", choosing=HABITS[: table.players])
    for table in TABLES
]
# Adding to `TABLES` would change every signature.
TABLES_FOR = {
    "courts": [Rules(maths="product", **SHORT), Rules(war_size="rank_down", jokers=2, **SHORT)],
    "new_countries": [
        Rules.preset("mad", players=3, countries="peru,usa,ussr", new_countries="peru", **SHORT),
    ],
    "cards_up": [Rules(maths="product", **SHORT)],
    "goal": [Rules(players=3, effects=SCORING, turn_limit=60)],
    "points_to_win": [Rules(goal="points", effects=SCORING, **SHORT)],
    "choosing": [Rules(effects=[{"when": "won", "then": "take", "optional": True}], **SHORT)],
    **dict.fromkeys(("choose_from", "refill", "showing"), HOLDING),
    "rescue": [Rules(players=5, turn_limit=300), Rules(lowest="10", wars_to_win=30, **SHORT)],
}
ASKED = {"card": "red", "against": "same_suit", "staked": "AS", "in_war": True, "standing": "ahead"}
ASKED |= {"margin": 1, "every": 3, "only": "japan", "uses": 2, "on": "rival", "amount": -3}


def values_of(parameter):
    """Of a number that can be very large: the first hundred, and each power of ten."""
    kind = parameter.kind
    if isinstance(kind, Upsets):
        return [(f"{low}>{high}",) for low, high in combinations([*RANK_ORDER["high"], JOKER], 2)]
    if isinstance(kind, CardList):
        return [(), *((card,) for card in [*RANK_ORDER["high"], JOKER])]
    if isinstance(kind, Name):
        return ["", "Ada"]
    if not isinstance(kind, Number):
        return [value for value in parameter.every_value() if value != "expert"]
    numbers = [*range(101), *(10**power for power in range(3, 10))]
    return [number for number in numbers if kind.least <= number <= kind.most]


def signature_of(parameter, value):
    games = []
    for table in TABLES_FOR.get(parameter.setting, TABLES):
        with suppress(RulesError):  # without its preset, so that no other setting follows
            rules = Rules(**dict(table)).change(**parameter.turned(table, value))
            rules = rules.change(styles=[each.replace("expert", "raider") for each in rules.styles])
            games += [astuple(play(rules, 7, number))[:FIELDS] for number in range(GAMES)]
    if (parameter.key, value) == ("maths", "digits"):
        games = [astuple(play(DIGITS, 7, number))[:FIELDS] for number in range(GAMES)]
    assert games, f"No table can play {parameter.key}={value}."
    return digest(games)


def digest(games):
    return hashlib.sha256(json.dumps(games, sort_keys=True).encode()).hexdigest()[:5]


def signatures_of_effects():
    """Of each action at each of its moments, and of each condition."""
    table = TABLES[-1].change(won_cards="reserve", jokers=2, radiation="off", give_up_after=60)
    tried = {
        f"{when} {then}": {"when": when, "then": then, "card": "picture"}
        for then, action in ACTIONS.items()
        for when in action.moments
    }
    tried |= {part: {"when": "shown", "then": "add", part: value} for part, value in ASKED.items()}

    def games(effect):
        played = (play(table.change(effects=[effect]), 7, number) for number in range(GAMES))
        return [(*astuple(game)[:FIELDS], game.points, game.fired) for game in played]

    return {"effects": {name: digest(games(effect)) for name, effect in tried.items()}}


def every_parameter(key):
    return parameters_of(key, 2, ["peru"] * (key == "new_countries"))


def signatures_of(key):
    """For each of its parameters, each value's."""
    if key == "effects":
        return signatures_of_effects()
    parameters = every_parameter(key)
    return {d.key: {d.write(v): signature_of(d, v) for v in values_of(d)} for d in parameters}


if __name__ == "__main__":
    known = json.loads(RECORDED.read_text())
    for setting in SETTINGS:
        known |= {key: found | known.get(key, {}) for key, found in signatures_of(setting).items()}
    lines = (f"{json.dumps(key)}: {json.dumps(found)}" for key, found in known.items())
    RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
