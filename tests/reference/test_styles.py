"""The two decisions that no fixed style uses, so that comparing with the kernel can't test them."""

import pytest

from engine import Rules
from tests import reference
from tests.reference.cards import LOWEST_RANK
from tests.reference.styles import STYLES, Dove


class Contrarian(Dove):
    def declares_having_won_or_tied(self, game, seat, target):
        return True

    def name_wild(self, game, seat, other_cards):
        return LOWEST_RANK


@pytest.fixture(autouse=True)
def doves_are_contrarian(monkeypatch):
    monkeypatch.setitem(STYLES, "dove", Contrarian())


def first_turn(country, *hands):
    rules = Rules.preset(
        "mad",
        players=3,
        countries=[country, "none", "none"],
        styles=["dove", "hawk", "hawk"],
        war_down=0,
        give_up_after=1,
    )
    return reference.play(rules, hands=[hand.split() for hand in hands])


@pytest.mark.parametrize(
    ("second", "third", "nukes"),
    [("3", "5", (4, 3, 2)), ("5", "5", (4, 2, 3)), ("5", "9", (4, 3, 2))],
)
def test_japan_can_declare_on_the_best_other_card_before_anyone_launches(second, third, nukes):
    game = first_turn("japan", "9 K", f"{second} 2", f"{third} 2")
    assert (game.last_chain, game.launches, game.nukes) == ("K", (0, 0, 0), nukes)


def test_france_can_name_another_rank():
    # As the top rank, the wild would start a war with the ace.
    assert first_turn("france", "W", "A", "3").last_chain == ""
