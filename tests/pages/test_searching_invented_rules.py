"""Invented rules on the pages that search."""

import pytest

from dashboard import balancing
from engine import Variant

SEVENS = '{"name":"Pickpocket","when":"won","card":"7","then":"take","amount":2%s}'
OURS = "v1=classic&v1.effects=[" + SEVENS % "" + "]"
ITALY = "v1=mad&v1.styles=raider&v1.effects=[" + SEVENS % ',"only":"italy"' + "]"


def test_a_sweep_of_a_rules_amount_and_card(visit):
    user = visit(f"sweep?{OURS}&down=none&across_values=52&cell_games=100")
    user.select("Vary", "Pickpocket (rule 1): amount")
    assert user.control("Pickpocket").value == "1, 2, 3, 4, 5, 6"
    user.select("Vary", "Pickpocket (rule 1): card")
    assert len(user.traces("sweep")[0]["y"]) == 13


@pytest.mark.slow
def test_a_countrys_rule_can_be_changed_by_hand(visit):
    user = visit(f"balance?{ITALY}&pairing_games=200&view=what_if&what_if=effects.1.amount:5")
    assert "Italy: Pickpocket (rule 1), amount 5, was 2" in user.text
    user = visit(f"balance?{ITALY}&pairing_games=200&view=what_if&what_if=effects.2.amount:5")
    assert "there is no such rule for a country" in user.text


def test_an_amount_can_be_locked(visit):
    user = visit(f"design?{OURS}&tables=2&games=200&view=edition")
    user.select("What must stay", "Pickpocket (rule 1): amount")
    assert user.link["lock"] == "effects.1.amount"


def test_a_class_is_offered_only_sums_that_can_be_played(visit):
    user = visit("tune?children=4&minutes=1&maths=sum&cards_up=3&negatives=yes")
    assert "each card that is red" in user.texts("wl-rule-card")[0]
    user.select("Sums to practise", "Place value")
    assert "Red cards are negative" not in user.labels()
    assert "turns up three cards, and puts them in any order" in user.texts("wl-rule-card")[0]


@pytest.mark.parametrize(
    ("line", "locks", "seed", "key"),
    [
        ("mad?ask_order=seat", "", 1, "e3442c36"),
        (
            "mad?ask_order=seat&players=3&new_countries=canada.wilds:2&pickup=high_first",
            "usa",
            7,
            "61a9e84b",
        ),
    ],
)
def test_a_patch_keeps_the_key_that_older_links_hold(monkeypatch, line, locks, seed, key):
    monkeypatch.setattr(balancing, "LOCKS", type("Locks", (), {"value": locks}))
    monkeypatch.setattr(balancing, "SEED", type("Seed", (), {"value": seed}))
    assert balancing.patch_key(Variant.from_line(line)) == key
