"""A position from a game without chance plays on to that game's end."""

from collections import deque

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from engine import InputError, Rules, play
from engine.game import only_game, play_one
from engine.rules.deals import Deal
from engine.rules.position import resumed, with_won_piles
from tests.engine import strategies
from tests.engine.strategies import examples
from tests.reference.chance import Chance
from tests.reference.dealing import deal
from tests.reference.game import play_to_the_end
from tests.reference.habits import Weakest
from tests.reference.nukes import arm
from tests.reference.powers import power
from tests.reference.result import History
from tests.reference.state import Game, Seat


def position_after(turns, rules, number):
    """As someone at the table would write it down. The reference plays up to there."""
    chance = Chance(1, number)
    hands = deal(rules, chance)
    seats = [Seat(n, deque(hand), chooser=Weakest()) for n, hand in enumerate(hands, start=1)]
    for seat in seats if rules.mad else ():
        arm(rules, seat, None)
    game = Game(rules.change(give_up_after=turns), chance, seats)
    play_to_the_end(game, History(hands))
    counts = {"turns": turns, "reversed": max(0, game.reversed_until - turns)}
    counts["big_wars"] = sum(turn.chain.count("B") for turn in game.turns)
    for seat in seats:
        own = {"wars": seat.wars_won, "nukes": seat.nukes, "strikes": seat.free_strikes}
        own |= {
            "kamikazes": seat.kamikazes,
            "dose": sum(n < seat.safe_level for n in seat.left_after_launches),
        }
        own["points"] = seat.points
        for index, effect in enumerate(rules.effects):
            counts[f"uses.{seat.number}.{index + 1}"] = effect.uses - seat.uses[index]
        counts |= {f"{key}.{seat.number}": value for key, value in own.items()}
        for enemy in seats:
            left = power(rules, seat.country, "negations") - seat.negated[enemy]
            counts[f"negations.{seat.number}.{enemy.number}"] = left
    cards = with_won_piles([tuple(s.pile) for s in seats], [tuple(s.won) for s in seats])
    return resumed(rules, cards, counts)


def assert_plays_on(rules, number, share):
    whole = play(rules, 1, number)
    turns = max(1, int(share * whole.turns))
    position = position_after(turns, rules, number)
    for record in (False, True):  # by the fast paths, and by the general code
        rest = only_game(play_one(rules, 99, 0, position, record=record))
        assert (rest.winner, turns + rest.turns) == (whole.winner, whole.turns)
        assert (rest.ending, rest.cards, rest.nukes) == (whole.ending, whole.cards, whole.nukes)
        assert rest.points == whole.points


def test_positions_from_war_20xx():
    rules = Rules.preset("20xx")
    ended = [number for number in range(60) if play(rules, 1, number).outcome == "won"]
    assert len(ended) > 50
    for number in ended:
        assert_plays_on(rules, number, number / 60)


@pytest.mark.parametrize("mad", [False, True], ids=["plain", "mad"])
@examples(150)
@given(data=st.data(), number=st.integers(0, 999), share=st.floats(0, 0.99))
def test_positions_under_any_rules(mad, data, number, share):
    rules = data.draw(strategies.rules(mad) | strategies.invented_rules(mad))
    piles = ["reserve"] + ["aside"] * (not rules.rescue)
    piles += ["under"] * all(effect.then != "forfeit" for effect in rules.effects)
    rules = rules.change(
        pickup=data.draw(st.sampled_from(strategies.PICKUPS[1:])),
        won_cards=data.draw(st.sampled_from(piles)),
        styles=[style.replace("expert", "hawk") for style in rules.styles],
        give_up_after=400,
        choosing="weakest",
        choose_from=1,
        war_size=rules.war_size.replace("die", "growing"),
    )
    whole = play(rules, 1, number)
    assume(whole.outcome in ("won", "draw") and whole.turns > 1)
    assert_plays_on(rules, number, share)


def test_a_position_knows_who_is_asked_first():
    rules = Rules.preset("mad", players=3, styles="doomsday " * 3, pickup="winner_first")
    for number in range(20):
        assert_plays_on(rules, number, 0)


def test_a_won_pile_in_no_known_order_keeps_its_cards():
    position = with_won_piles([("2", "3"), ("4", "5")], [("A", "A", "A"), ()], in_order=False)
    games = [only_game(play_one(Rules(won_cards="aside"), 1, n, position)) for n in range(20)]
    assert {game.cards for game in games} == {(3, 4)}


def test_a_count_that_would_have_ended_the_game_is_refused():
    with pytest.raises(InputError, match="Player 2's wars won” can be 0 to 4"):
        resumed(Rules(wars_to_win=5), Deal.of_hands([("A",), ("2",)]), {"wars.2": 5})
