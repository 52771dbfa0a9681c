"""What holds under any rules. test_bounds.py runs this file again with array bounds checked."""

import contextlib
from collections import Counter
from dataclasses import asdict
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Rules, RulesError, learnt, play
from engine.columns import MAD_SEATS
from engine.learning import HABITS
from engine.limits import MOST_CARDS, MOST_EFFECTS, MOST_HELD, MOST_MAD_SEATS, MOST_SEATS, MOST_USES
from engine.rules.kinds import Number
from engine.rules.settings import SETTINGS
from pipelines import simulate
from pipelines.store.columns import FORMULAS
from tests.engine import strategies
from tests.engine.agreement import play_both
from tests.engine.strategies import any_rules, examples, game_numbers, seeds
from tests.reference.cards import deck
from tests.reference.dealing import shares, wilds

KINDS = {
    "plain": strategies.rules(mad=False),
    "mad": strategies.rules(mad=True),
    "invented": strategies.invented_rules(mad=False),
    "invented mad": strategies.invented_rules(mad=True),
    "held": strategies.held_cards(),
}


def as_row(game):
    """A game's fields under the names of `simulate`'s columns."""
    row = {}
    for name, value in asdict(game).items():
        if isinstance(value, tuple):
            seats = MOST_MAD_SEATS if name in MAD_SEATS else MOST_SEATS
            seats = MOST_EFFECTS if name == "fired" else seats
            padded = value + (None,) * (seats - len(value))
            row |= {f"{name}_{seat}": each for seat, each in enumerate(padded, start=1)}
        elif name not in ("chains", "events"):
            row[name] = value
    return row


@pytest.mark.parametrize("kind", KINDS)
@examples(150)
@given(data=st.data(), seed=seeds, first=game_numbers)
def test_kernel_and_reference_agree_on_seeded_games(kind, data, seed, first):
    rules = data.draw(KINDS[kind])
    for number in range(first, first + 4):
        play_both(rules, seed=seed, game=number)


@pytest.mark.parametrize("kind", KINDS)
@examples(150)
@given(data=st.data(), seed=seeds, number=game_numbers)
def test_kernel_and_reference_agree_on_given_hands(kind, data, seed, number):
    rules = data.draw(KINDS[kind])
    play_both(rules, seed=seed, game=number, hands=data.draw(strategies.hands(rules)))


@examples(100)
@given(KINDS["held"] | KINDS["invented"], seeds)
def test_kernel_and_reference_agree_whatever_the_expert_has_learnt(rules, seed):
    """But for leaving things to chance, since the reference couldn't tell how much it used."""
    rules = rules.change(choosing="expert")
    weights = np.random.default_rng(seed).integers(-500, 500, len(HABITS["random"]), np.int16)
    weights[HABITS["random"] != 0] = 0
    with patch.dict(learnt.known, {learnt.lesson_of(rules): weights}):
        play_both(rules, seed=seed)


@pytest.mark.parametrize(
    ("preset", "changes"),
    [("classic", {}), ("20xx", {}), ("mad", {"styles": ["hawk", "raider"]})],
    ids=["classic", "20xx", "mad"],
)
def test_kernel_and_reference_agree_on_the_presets(preset, changes):
    rules = Rules.preset(preset, **changes)
    for number in range(25):
        play_both(rules, game=number)


@examples(100)
@given(any_rules, seeds)
def test_no_card_is_made_or_lost(rules, seed):
    dealt = sum(shares(rules)) + sum(len(wilds(rules, index)) for index in range(rules.players))
    for number in range(20):
        game = play(rules, seed=seed, game=number)
        assert sum(game.cards) + game.graveyard == dealt


@examples(100)
@given(any_rules, seeds)
def test_nobody_sits_out_where_the_store_says_that_nobody_can(rules, seed):
    if FORMULAS["sat_out"](rules):
        assert {play(rules, seed, number).sat_out for number in range(10)} == {(0,) * rules.players}


@examples(50)
@given(any_rules, seeds)
def test_a_replay_equals_its_row(rules, seed):
    rows = simulate(rules, games=12, seed=seed, workers=1).to_dicts()
    assert [row["game"] for row in rows] == list(range(12))
    for row in rows:
        replay = as_row(play(rules, seed=seed, game=row["game"]))
        assert {name: row[name] for name in replay} == pytest.approx(replay)


@examples(15)
@given(any_rules, seeds, st.integers(1, 3000), st.integers(2, 5))
def test_the_number_of_workers_changes_nothing(rules, seed, games, workers):
    alone = simulate(rules, games=games, seed=seed, workers=1)
    assert simulate(rules, games=games, seed=seed, workers=workers).equals(alone)


@pytest.mark.parametrize("won_cards", ["under", "reserve", "reshuffle", "aside"])
class TestExtremes:
    def test_the_largest_deck(self, won_cards):
        rules = largest_game(won_cards=won_cards, war_joins="everyone", give_up_after=500)
        for number in range(3):
            game = play_both(rules, game=number)
            assert sum(game.cards) + game.graveyard == 248

    def test_the_largest_hands_of_the_largest_deck(self, won_cards):
        held = {"choose_from": MOST_HELD, "showing": "in_turn", "choosing": "random"}
        game = play_both(largest_game(won_cards=won_cards, give_up_after=500, **held))
        assert sum(game.cards) + game.graveyard == 248

    @pytest.mark.parametrize("pickup", ["random", "newest_first", "high_first"])
    def test_every_card_of_the_largest_deck_in_one_pot(self, won_cards, pickup):
        rules = largest_game(won_cards=won_cards, pickup=pickup, war_down=0)
        mirrored = ["W"] * 8 + deck(rules)[::4]
        hands = [[*mirrored[1:-1], "W", last] for last in ("2", "5", "8", "JK")]
        game = play_both(rules, hands=hands)
        assert (game.biggest_pot, game.cards) == (248, (0, 0, 0, 248))

    @pytest.mark.parametrize("pickup", ["random", "newest_first", "winner_first"])
    def test_a_chain_of_over_a_hundred_big_wars(self, won_cards, pickup):
        rules = Rules.preset("classic", decks=4, war_down=0, won_cards=won_cards, pickup=pickup)
        mirrored = deck(rules)[::2]
        game = play_both(rules, hands=[[*mirrored[1:], "A"], [*mirrored[1:], "2"]])
        assert (game.winner, game.chains) == (1, {"B" * 103: 1})

    def test_a_chain_of_over_a_hundred_mixed_wars(self, won_cards):
        rules = Rules.preset("20xx", decks=4, jokers=8, war_down=0, won_cards=won_cards)
        half = deck(rules)[::2]
        # Shifted by a card, the two halves tie except where one rank gives way to the next.
        game = play_both(rules, hands=[[*half[1:], "2"], half])
        assert (game.winner, game.last_chain) == (2, "BBBBBBBS" * 13 + "BBB")

    def test_one_last_card_against_the_rest_of_the_deck(self, won_cards):
        rules = Rules.preset(
            "classic", decks=4, war_down=0, short_war="last_card", won_cards=won_cards
        )
        game = play_both(rules, hands=[["7"], ["7"] * 206 + ["2"]])
        assert (game.winner, game.last_chain) == (1, "B" * 206)


@pytest.mark.parametrize("style", ["doomsday", "expert"])
@pytest.mark.parametrize("won_cards", ["under", "reserve", "reshuffle"])
@pytest.mark.parametrize("rival", ["7", "W"])
def test_the_most_eventful_turn_is_recorded_whole(style, won_cards, rival):
    """Every negation is used, in the longest chain that the most cards can make."""
    most = dict.fromkeys(("nukes", "ussr_negations"), MOST_USES)
    rules = Rules.preset(
        "mad",
        players=MOST_MAD_SEATS,
        countries=["ussr"] * MOST_MAD_SEATS,
        styles=style,
        extra_nukes={"ussr": MOST_USES},
        decks=4,
        war_down=0,
        short_war="last_card",
        won_cards=won_cards,
        give_up_after=3,
        **most,
    )
    hands = [[rival]] * 3 + [[rival] * (MOST_CARDS - 4) + ["9"]]
    game = play(rules, hands=hands, record=True)
    assert game == play_both(rules, hands=hands)
    if style == "doomsday":
        assert sum(event.kind == "negate" for event in game.events) == sum(game.launches) == 4 * 198


@examples(40)
@given(st.data(), seeds)
def test_rules_at_their_limits_are_recorded_and_agree(data, seed):
    """Each number is at one end of its range."""
    numbers = {key: each.kind for key, each in SETTINGS.items() if isinstance(each.kind, Number)}
    ends = {
        key: data.draw(st.sampled_from([n.least, n.most, n.most])) for key, n in numbers.items()
    }
    mad = data.draw(st.booleans())
    ends |= {"cards_up": 2, "choosing": "just_enough"}
    if mad:
        ends |= {"players": min(ends["players"], MOST_MAD_SEATS), "rescue": 0}
    table = data.draw(strategies.rules(mad, tables=st.just(ends["players"])))
    ends |= {"give_up_after": 60, "lowest": "2", "highest": "A", "ace": "high", "deal": "shuffled"}
    with contextlib.suppress(RulesError):
        rules = table.change(**ends)
        assert play(rules, seed, record=True) == play_both(rules, seed=seed)


def every_turn(**parts):
    return [{"when": "shown", "on": "others", "amount": 20} | parts] * MOST_EFFECTS


@pytest.mark.slow
@pytest.mark.parametrize("won_cards", ["under", "reserve", "reshuffle"])
@pytest.mark.parametrize(
    "effects",
    [
        every_turn(then="take"),
        every_turn(then="give", when="war"),
        every_turn(then="take", amount=1)[:6] + every_turn(then="give", amount=1)[:6],
        every_turn(then="draw", amount=None),
        every_turn(then="swap", on=None, amount=None),
        every_turn(then="points"),
        every_turn(then="add"),
        every_turn(then="keep", when="lost", amount=None),
        every_turn(then="discard", when="turn_ends"),
    ],
    ids=lambda effects: f"{effects[0]['then']} {effects[0]['amount']}",
)
def test_twelve_effects_fire_for_eight_seats_all_through_the_longest_chain(effects, won_cards):
    settings = {"war_down": 0, "short_war": "last_card", "war_cards": "7", "give_up_after": 2}
    rules = Rules(players=8, decks=4, won_cards=won_cards, effects=effects, **settings)
    hands = [["7"]] * 7 + [["7"] * (MOST_CARDS - 8) + ["9"]]
    game = play(rules, hands=hands, record=True)
    assert game == play_both(rules, hands=hands)
    assert sum(game.cards) + game.graveyard == MOST_CARDS
    assert sum(event.kind == "fire" for event in game.events) == sum(game.fired)


@examples(50)
@given(st.booleans().flatmap(strategies.invented_rules), seeds)
def test_events_account_for_every_card_and_point(rules, seed):
    game = play(rules, seed, record=True)
    cards, points, on_the_table = Counter(), Counter(), 0
    gains = dict.fromkeys(("dealt", "pick_up", "rescued", "receive"), 1)
    gains |= dict.fromkeys(("lay", "radiation", "give", "hand_over", "discard"), -1)
    for event in game.events:
        count = 1 if event.count is None else event.count
        cards[event.seat] += gains.get(event.kind, 0) * count
        points[event.seat] += count if event.kind == "points" else 0
        on_the_table += {"lay": 1, "pick_up": -1, "bury": -1, "burn": -1}.get(event.kind, 0) * count
        if event.kind == "swap":
            cards[event.seat], cards[event.seats[0]] = cards[event.seats[0]], cards[event.seat]
    for seat in range(1, rules.players + 1):
        assert (cards[seat], points[seat]) == (game.cards[seat - 1], game.points[seat - 1])
    assert on_the_table == 0


def largest_game(**changes):
    france = {"countries": ["france"] * 4, "styles": ["raider"] * 4, "france_wilds": 8}
    return Rules.preset("mad", players=4, decks=4, jokers=8, **france, **changes)
