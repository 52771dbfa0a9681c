"""The expert sees no hidden card, finds the plain best move, and never stalls a game."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Rules, play
from pipelines import simulate
from tests.engine import strategies
from tests.engine.agreement import play_both
from tests.engine.stacked import mad
from tests.engine.strategies import examples, seeds
from tests.reference.cards import WILD, deck

DECISIONS = {"launch", "free_strike", "steal", "negate", "declare_kamikaze", "name_wild"}
COUNTRIES = strategies.COUNTRIES[1:]


def test_it_is_the_default_style():
    assert Rules.preset("mad", players=3).styles == ("expert",) * 3


def first_pass(game, hands):
    """The events of the turns that drew only on the dealt hands, and the places compared."""
    drawn, latest, compared, kept = Counter(), {}, set(), []
    for event in game.events:
        if event.kind in ("lay", "radiation"):
            latest[event.seat] = (event.seat - 1, drawn[event.seat])
            drawn[event.seat] += 1
            if drawn[event.seat] > len(hands[event.seat - 1]):
                return [each for each in kept if each.turn < event.turn], compared
        elif event.kind == "compare":
            compared |= {latest[seat] for seat in event.seats}
        kept.append(event)
    return kept, compared


def reorder_hidden(hands, compared, chance):
    """Every card that was never compared goes anywhere, into other hands too."""
    hidden = [(s, p) for s, hand in enumerate(hands) for p in range(len(hand))]
    hidden = [place for place in hidden if place not in compared]
    cards = [hands[seat][place] for seat, place in hidden]
    chance.shuffle(cards)
    reordered = [list(hand) for hand in hands]
    for (seat, place), card in zip(hidden, cards, strict=True):
        reordered[seat][place] = card
    return reordered


def face_down(events):
    hidden = ("dealt", "lay", "radiation")
    return [replace(event, card=None) if event.kind in hidden else event for event in events]


def decisions_without_hidden_cards(rules, chance):
    """Insists that they are the same when hidden cards are reordered, and returns them."""
    cards = [*deck(rules), WILD, WILD, WILD]
    hands = [chance.choices(cards, k=chance.randint(3, 40)) for _ in range(rules.players)]
    events, compared = first_pass(play(rules, hands=hands, record=True), hands)
    again = play(rules, hands=reorder_hidden(hands, compared, chance), record=True)
    assert face_down(again.events[: len(events)]) == face_down(events)
    return [event.kind for event in events if event.kind in DECISIONS]


@examples(100)
@given(strategies.rules(mad=True), seeds)
def test_reordering_hidden_cards_changes_no_decision_under_any_rules(rules, seed):
    rules = rules.change(styles=["expert"] * rules.players)
    decisions_without_hidden_cards(rules, Random(seed))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.slow
def test_reordering_hidden_cards_changes_no_kind_of_decision(players):
    chance, made = Random(players), set()
    for _ in range(400):
        rules = Rules.preset("mad", players=players, countries=chance.sample(COUNTRIES, players))
        made.update(decisions_without_hidden_cards(rules, chance))
    assert made == DECISIONS


@examples(60)
@given(st.lists(st.sampled_from(COUNTRIES), min_size=2, max_size=4), seeds)
def test_the_reference_agrees_on_whole_games_between_experts(countries, seed):
    play_both(Rules.preset("mad", players=len(countries), countries=countries), seed=seed)


class TestPlainBestMoves:
    def test_it_launches_to_destroy_an_enemys_last_card(self):
        game = mad("2 3 4 5", "A", styles="expert dove")
        assert (game.winner, game.turns, game.ending) == (1, 1, "nuke")

    def test_it_does_not_poison_itself_over_one_card(self):
        game = mad("2 " * 26, "A " * 26, styles="expert expert", give_up_after=1)
        assert game.launches == (0, 0)

    def test_it_steals_to_poison_an_enemy(self):
        game = mad("5 2 2 2 A" + " 7" * 21, "5" + " 3" * 25, styles="expert dove", give_up_after=1)
        assert game.nukes == (4, 2)

    def test_it_takes_the_cards_when_a_steal_would_leave_it_none(self):
        only_enemy_armed = {"countries": "none usa", "nukes": 0, "extra_nukes": {"usa": 3}}
        hands = "5 2 2 2 A", "5" + " 3" * 25
        game = mad(
            *hands, styles="expert dove", give_up_after=1, radiation="off", **only_enemy_armed
        )
        assert game.cards == (10, 21)

    def test_britain_answers_a_lost_war_with_its_free_strike(self):
        hands = "5" + " 3" * 25, "5 2 2 2 A" + " 7" * 21
        game = mad(*hands, styles="expert raider", countries="britain none", give_up_after=1)
        assert (game.launches, game.nukes) == ((1, 0), (3, 3))

    def test_it_keeps_a_spare_launch_for_the_wars_to_come(self):
        game = mad("2 " * 78, "A " * 78, styles="expert expert", nukes=8, give_up_after=20)
        assert game.launches == (0, 0)

    def test_the_ussr_negates_a_launch_that_would_finish_it(self):
        game = mad("A", "2 3 4 5 6 7", styles="expert hawk", countries="ussr none", give_up_after=1)
        assert (game.power_uses[0], game.cards[0]) == (1, 2)

    def test_japan_declares_on_an_enemy_too_poor_to_fight(self):
        hands = "A" + " 2" * 9, "3 K K"
        game = mad(*hands, styles="expert dove", countries="japan none", nukes=0, radiation="off")
        assert (game.winner, game.turns, game.ending) == (1, 1, "kamikaze")

    def test_france_ties_on_purpose_with_an_enemy_too_poor_to_fight(self):
        hands = "W" + " 2" * 9, "9 K K"
        game = mad(*hands, styles="expert dove", countries="france none", nukes=0, radiation="off")
        assert (game.winner, game.turns, game.last_chain) == (1, 1, "B")


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"players": 4},
        {"radiation": "off"},
        {"radiation": "launches"},
        {"radiation": "launches", "pickup": "seat_order"},
        {"pickup": "seat_order"},
        {"pickup": "winner_first", "war_down": 1},
        {"countries": ["usa", "usa"], "usa_every": 5},
        {"countries": ["italy", "italy"], "italy_below": 0},
    ],
    ids=str,
)
def test_games_between_experts_end(settings):
    games = simulate(Rules.preset("mad", **settings), games=2_000, workers=1)
    assert (games["outcome"] == "unfinished").sum() == 0
